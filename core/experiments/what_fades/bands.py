"""A picture split into bands of frequency, and when the noise overtakes each."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...book import DIFFUSION
from ...data.pictures import Portrait
from ...types import Array, Stops
from .spectrum import is_level, rings_of, transform
from .subject import SHOWN, SIDE, noise_of, subject_of

Band = tuple[int, int]
"""Its first and last ring."""

BANDS = ((1, 2), (3, 4), (5, 8), (9, 16), (17, 32), (33, 64))
CONTRAST = 0.36  # the standard deviation at which a single band is drawn


def members(bands: tuple[Band, ...]) -> Array:
    """(B, R): which rings make up each band."""
    ring = np.arange(len(rings_of(SIDE).counts))
    return np.array([(ring >= first) & (ring <= last) for first, last in bands])


def band_picture(waves: Array, band: Band, soft: bool = False) -> Array:
    """Only that band's waves, with no more pixels than they need: four to a wave.

    A `soft` band tails off at both ends, which spares the picture the ripples of a sharp cut.
    """
    rings, (first, last) = rings_of(SIDE), band
    gain = members((band,))[0]
    if soft:
        k = np.arange(len(rings.counts))
        gain = 1 / (1 + (k / (last + 0.5)) ** 4) - 1 / (1 + (k / (first - 0.5)) ** 4)
    stride = max(1, SIDE // max(32, 4 * last))
    return rings.filtered(waves, gain)[::stride, ::stride]


def drowning_levels(
    portrait: Portrait, flat: bool = False, bands: tuple[Band, ...] = BANDS
) -> Array:
    """(B,): the sigma at which each band's mean power equals the noise's."""
    counts = members(bands) * rings_of(SIDE).counts
    return np.sqrt(counts @ subject_of(portrait, flat).power / counts.sum(axis=1))


class Standing(StrEnum):
    """Which bands are stronger than the noise."""

    LEVEL = auto()  # they are equally strong, so it is all or none
    ALL = auto()
    COARSE = auto()  # the coarsest few
    UNEVEN = auto()  # some, and a coarser one has drowned
    SINGLE_WAVES = auto()  # none, but some ring inside a band is
    NONE = auto()


def _standing(levels: Array, strongest_ring: float, sigma: float) -> Standing:
    above = levels > sigma
    if is_level(levels**2):
        return Standing.LEVEL
    if above.all():
        return Standing.ALL
    if not above.any():
        return Standing.SINGLE_WAVES if strongest_ring > sigma**2 else Standing.NONE
    return Standing.COARSE if above[: above.sum()].all() else Standing.UNEVEN


@dataclass(frozen=True)
class Strip:
    """Picture b at stop s is weights[s, b, 0] * signal[b] + weights[s, b, 1] * noise[b]."""

    signal: list[Array]
    noise: list[Array]
    weights: Array  # (S, B, 2)
    snr: Array  # (S, B)
    standing: Array  # (S,): how many bands are above the noise
    drown_sigma: Array  # (B,)
    drown_time: Array  # (B,): on the book's schedule; past 1 for a band that outlasts it
    findings: list[Standing]


def strip(portrait: Portrait, flat: bool, summed: bool, seed: int, stops: Stops) -> Strip:
    """The noisy picture's bands at equal contrast, or `summed` with all that is coarser."""
    subject, levels = subject_of(portrait, flat), drowning_levels(portrait, flat)
    sigma, noise = np.array(stops)[:, None], transform(noise_of(seed))
    shown = [(0, last) for _, last in BANDS] if summed else BANDS
    spread = np.hypot(levels, sigma) * np.sqrt(members(BANDS) @ rings_of(SIDE).counts) / SIDE
    scale = np.ones_like(spread) if summed else CONTRAST / spread
    return Strip(
        signal=[band_picture(subject.waves, band) for band in shown],
        noise=[band_picture(noise, band) for band in shown],
        weights=np.stack([scale, scale * sigma], axis=-1),
        snr=(levels / sigma) ** 2,
        standing=np.sum(levels > sigma, axis=1),
        drown_sigma=levels,
        drown_time=levels**2 / (2 * DIFFUSION),
        findings=[_standing(levels, subject.power[SHOWN].max(), level) for level in stops],
    )
