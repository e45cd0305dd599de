"""The density along a level line through the data, with its peaks and valleys."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...data.datasets import load
from ...data.source import Source
from ...types import Array
from ..brownian import sigma_at
from .density import binned, half_widths

SAMPLES = 221
RIPPLE = 0.01
"""A rise or fall of less than this share of a curve's height cannot be seen."""


def find_peaks(profile: Array) -> list[int]:
    """Where a curve peaks. It must rise to a peak, and fall from it, by more than a ripple."""
    ripple, peaks = RIPPLE * profile.max(), []
    low, top = 0.0, None  # the valley behind us, and the highest place since we climbed out of it
    heights = [*profile.tolist(), 0.0]
    for place, height in enumerate(heights):
        if top is None:
            low = min(low, height)
            top = place if height > low + ripple else None
        elif height > heights[top]:
            top = place
        elif height < heights[top] - ripple:
            peaks.append(top)
            low, top = height, None
    return peaks


def cut_level(source: Source) -> float:
    """The y of the data point nearest the middle, so that the line meets the data."""
    heights = load(source).points[:, 1]
    return float(heights[np.abs(heights - heights.mean()).argmin()])


def cut_through(source: Source, sigmas: Array, halves: Array) -> tuple[Array, Array]:
    """x from -half to half, and the density there, each (S, SAMPLES)."""
    data, level = binned(source), np.array([cut_level(source)])
    x = np.linspace(-halves, halves, SAMPLES, axis=1)
    return x, np.concatenate([data.density(x[k], level, sigma) for k, sigma in enumerate(sigmas)])


@dataclass(frozen=True)
class Change:
    x: Array  # (SAMPLES,)
    before: Array  # (SAMPLES,)
    after: Array  # (SAMPLES,)
    peaks: list[int]  # of `before`
    valleys: list[int]


def change_along_cut(source: Source, time: float, later: float) -> Change:
    """The same stretch of the cut at two times."""
    sigmas = sigma_at([time, later])
    x, (before, after) = cut_through(source, sigmas, half_widths(source, sigmas[[0, 0]]))
    peaks = find_peaks(before)
    valleys = [left + int(before[left:right].argmin()) for left, right in pairwise(peaks)]
    return Change(x[0], before, after, peaks, valleys)
