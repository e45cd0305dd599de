"""Wiener estimates at many noise levels, as weighted sums of a few fixed pictures.

An estimate is g x0 + (sigma g) eps, wave by wave. The first two pictures are x0 and eps themselves,
which a film holds anyway. What they leave over is smooth in sigma, so a few singular vectors over
the levels hold it all, and only those few are transformed back.
"""

from dataclasses import dataclass

import numpy as np

from ...types import Array, Stops
from .spectrum import SILENCE, restore, rings_of, transform, wiener_gain

TOLERANCE = 1 / 127.5
"""The root mean square that the sum may leave out of an estimate: one grey level of 255."""


@dataclass(frozen=True)
class Estimates:
    """The estimate at stop s is the sum over k of weights[s, k] * terms[k]."""

    terms: tuple[Array, ...]  # K of (side, side, C)
    weights: Array  # (S, K)


def wiener_estimates(clean: Array, noise: Array, power: Array, stops: Stops) -> Estimates:
    """The filter's output for clean + sigma * noise. `power` is given for each stored frequency."""
    levels, group = np.unique(power.ravel(), return_inverse=True)
    sigma = np.array(stops)[:, None]
    gain = wiener_gain(levels, sigma)  # (S, G); all 0 at an infinite sigma
    factors = np.stack([gain, gain * np.where(np.isinf(sigma), 0, sigma)], axis=1)  # (S, 2, G)
    waves = transform(np.stack([clean, noise]))
    energy = rings_of(len(clean)).copies * np.sum(np.abs(waves) ** 2, axis=-1) / clean.size
    energy = np.array([np.bincount(group, part.ravel()) for part in energy])  # (2, G)
    plain = np.sum(factors * energy, axis=-1) / (energy.sum(axis=-1) + SILENCE)  # (S, 2)
    rest = factors - plain[..., None]
    rows = (rest * np.sqrt(energy)).reshape(len(stops), -1)  # a row's length is its picture's RMS
    squares, vectors = np.linalg.eigh(rows @ rows.T)
    left_out = np.cumsum(squares * vectors**2, axis=1).max(axis=0)
    weights = vectors[:, min(np.searchsorted(left_out, TOLERANCE**2), len(stops) - 1) :]
    parts = np.tensordot(weights.T, rest, 1).astype(np.float32)  # (K - 2, 2, G)
    terms = [restore(np.sum(waves * p[:, group].reshape(2, *power.shape, 1), 0)) for p in parts]
    return Estimates((clean, noise, *terms), np.column_stack([plain, weights]))
