"""A Gaussian random picture of power C / |k|^slope, for which the Wiener filter is the best of all.

Its spectrum is known, so every result has an exact value to set beside the measured one.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...types import Array, Stops
from .estimates import Estimates, wiener_estimates
from .spectrum import restore, rings_of, transform, wiener_gain
from .subject import SIDE

VARIANCE = 0.25


class Surviving(StrEnum):
    """How many of the waves are stronger than the noise."""

    ALL = auto()
    SOME = auto()
    NONE = auto()


@dataclass(frozen=True)
class Field:
    constant: float
    clean: Array  # (side, side, 1)
    noise: Array
    estimates: Estimates
    cutoff: Array  # (S,): the |k| at which the power is sigma^2, kept to those in the picture
    surviving: Array  # (S,): waves whose power is above sigma^2
    exact_error: Array  # (S,): expected squared error of the estimate, per pixel
    error: Array  # (S,): the same, measured on this draw
    findings: list[Surviving]


def law(slope: float) -> tuple[float, Array]:
    """C, and the power of each stored frequency, for a pixel variance of VARIANCE and mean 0."""
    rings = rings_of(SIDE)
    shape = np.where(rings.radius > 0, np.maximum(rings.radius, 1) ** -slope, 0.0)
    constant = VARIANCE * SIDE**2 / float(np.sum(rings.copies * shape))
    return constant, constant * shape


def expected_powers(slope: float, k: float, sigma: float) -> tuple[float, float, float]:
    """The power at |k| = k: clean, with noise, and with noise after the filter."""
    power = law(slope)[0] / k**slope
    noisy = power + sigma**2
    return power, noisy, float(wiener_gain(power, sigma)) ** 2 * noisy


def field(slope: float, seed: int, stops: Stops) -> Field:
    constant, power = law(slope)
    white, noise = np.random.default_rng(seed).standard_normal((2, SIDE, SIDE, 1))
    clean = restore(transform(white) * np.sqrt(power)[..., None])
    estimates = wiener_estimates(clean, noise, power, stops)
    sigma, copies = np.array(stops), rings_of(SIDE).copies
    terms = np.array(estimates.terms)
    misses = (np.tensordot(weights, terms, 1) - clean for weights in estimates.weights)
    kept = np.array([np.sum(copies * wiener_gain(power, level)) for level in stops])
    surviving = np.array([copies[power > level**2].sum() for level in stops])
    ends = {0: Surviving.NONE, SIDE**2 - 1: Surviving.ALL}
    crossing = (constant / sigma**2) ** (1 / slope) if slope else np.full(len(sigma), np.inf)
    return Field(
        constant=constant,
        clean=clean,
        noise=noise,
        estimates=estimates,
        cutoff=np.where(surviving, np.minimum(crossing, rings_of(SIDE).radius.max()), 0),
        surviving=surviving,
        exact_error=sigma**2 * kept / SIDE**2,
        error=np.array([np.mean(miss**2) for miss in misses]),
        findings=[ends.get(count, Surviving.SOME) for count in surviving],
    )
