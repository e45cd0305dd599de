"""A picture taken apart: single waves, their growing sum, and what each size of wave draws."""

from dataclasses import dataclass

import numpy as np

from ...cache import cached
from ...data.pictures import Portrait
from ...types import Array, Stops
from .bands import CONTRAST, band_picture, drowning_levels, members
from .spectrum import SILENCE, rings_of, wiener_gain
from .subject import SIDE, subject_of

SINGLE = ((0, 1), (3, 0), (3, 4), (0, 16))
"""Waves to look at: how often each repeats down and across the picture."""
SUMS = (1, 4, 16)
"""The last ring of each partial sum."""
SIZES = ((1, 4), (5, 16), (17, 64))
"""The rings of broad shapes, middling features and fine detail."""


@dataclass(frozen=True)
class Parts:
    """Single waves and sizes are in grey, at equal contrast."""

    single: list[Array]
    frequencies: Array  # of the single waves
    sums: list[Array]
    counts: Array  # the waves in each sum, and then in the whole picture
    sizes: list[Array]


def _single(brightness: Array, down: int, across: int) -> Array:
    """The picture's own wave of that frequency, so its stripes lie where the picture has them."""
    turns = np.add.outer(down * np.arange(SIDE), across * np.arange(SIDE)) / SIDE
    wave = np.cos(2 * np.pi * turns + np.angle(brightness[down, across]))[..., None]
    if not across:
        return wave[:, :1]  # one column says it all
    return wave[::2, ::2] if down else wave[:1]


def _at_contrast(picture: Array) -> Array:
    return picture * CONTRAST / np.sqrt(picture.var() + SILENCE)


@cached
def parts_of(portrait: Portrait, flat: bool) -> Parts:
    waves = subject_of(portrait, flat).waves
    brightness = waves.mean(axis=-1, keepdims=True)
    counted = tuple((1, last) for last in (*SUMS, SIDE))
    return Parts(
        single=[_at_contrast(_single(brightness[..., 0], *wave)) for wave in SINGLE],
        frequencies=np.hypot(*np.transpose(SINGLE)),
        sums=[band_picture(waves, (0, last)) for last in SUMS],
        counts=members(counted) @ rings_of(SIDE).counts,
        sizes=[_at_contrast(band_picture(brightness, band, soft=True)) for band in SIZES],
    )


def picture_shares(portrait: Portrait, flat: bool, stops: Stops) -> Array:
    """(S, sizes): how much of the noisy picture's power at each size is the clean picture's."""
    return wiener_gain(drowning_levels(portrait, flat, SIZES) ** 2, np.array(stops)[:, None])
