"""Reads a sample at its nearest neighbours, and finds the ball that reads the same.

The denoiser's reading is the slope of log(weight within reach) on log(sigma). Its finest usable
form counts the neighbours in place of weighing them: how fast does their number grow with their
distance? In many dimensions most points lie near an edge, so this falls well short of the truth.
It falls short in the same way for a ball with as many points, whose dimension is known.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ..types import Array
from .pairs import SCALE_NEIGHBOUR, Pairs

NEIGHBOURS = np.array([2, 4, 8, 16, 32, 64])
COUNTS = np.array([30, 45, 65, 129, 300, 600, 1250, 2500, 5000])
RECORDED = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256])
DIMENSIONS = np.append(RECORDED, 2 ** np.arange(9, 21))
TABLE = Path(__file__).with_name("balls.csv")
"""The readings of balls, for each of COUNTS and RECORDED. `record_balls.py` writes it."""


@dataclass(frozen=True)
class Comparison:
    """A sample beside balls with as many points. Each array has one entry for each scale."""

    count: int  # the distinct points that were read
    neighbours: Array  # rising: how many neighbours the scale takes in
    sigmas: Array  # the noise that carries the median point that far, in the data's units
    readings: Array
    errors: Array  # standard errors of the readings
    dimensions: Array  # of the ball that has the same reading

    def balls(self, dimensions: ArrayLike) -> Array:
        """(dimensions, scales): the readings of balls of these dimensions, with as many points."""
        wanted = np.log(np.atleast_1d(dimensions))
        known = np.log(DIMENSIONS)
        shortfalls = _log_readings(self.count) - known
        return np.exp([wanted + np.interp(wanted, known, row) for row in shortfalls]).T


def scales_for(count: int) -> Array:
    """The numbers of neighbours that leave out at least half of `count` points."""
    return NEIGHBOURS[count > 2 * NEIGHBOURS]


def neighbour_readings(nearest: Array, neighbours: Array) -> tuple[Array, Array]:
    """Readings and standard errors, from each point's rising distances `nearest` (N, m).

    Each compares the outer three quarters of that many neighbours with the ones before them. On a
    flat sheet of k dimensions, log(distance) grows by 1 / (k j) from neighbour j to the next.
    """
    logs = np.log(nearest)
    on_a_line = np.append(0, np.cumsum(1 / np.arange(1, logs.shape[1])))
    readings, errors = [], []
    for last in neighbours:
        middle = max(last // 4, 1)
        inner, outer = slice(last // 16, middle), slice(middle, last)
        growth = logs[:, outer].mean(axis=1) - logs[:, inner].mean(axis=1)
        growth /= on_a_line[outer].mean() - on_a_line[inner].mean()
        # No point may count for much more than most do.
        growth = growth.clip(max=2 * np.quantile(growth, 0.75))
        readings.append(1 / max(growth.mean(), 1e-3))  # all distances may be equal
        # Neighbours share their distances, so only some of the points are independent.
        independent = len(growth) / np.sqrt(last / 2 + 1)
        errors.append(growth.std() / np.sqrt(independent) * readings[-1] ** 2)
    return np.array(readings), np.array(errors)


@cache
def _table() -> Array:
    """(COUNTS, DIMENSIONS, NEIGHBOURS) log readings. In k dimensions, distances vary by about
    1 / sqrt(k) of their size, so past the recorded balls a reading is linear in sqrt(k)."""
    recorded = np.loadtxt(TABLE, delimiter=",")[:, 2:].reshape(len(COUNTS), len(RECORDED), -1)
    roots, last = np.sqrt(DIMENSIONS)[:, None], len(RECORDED) - 1
    slopes = (recorded[:, [last]] - recorded[:, [last - 1]]) / (roots[last] - roots[last - 1])
    beyond = recorded[:, [last]] + slopes * (roots[last + 1 :] - roots[last])
    return np.log(np.concatenate([recorded, beyond], axis=1))


def _log_readings(count: int) -> Array:
    """(scales, DIMENSIONS) for balls of `count` points, between the two nearest recorded counts."""
    place = np.interp(np.log(count), np.log(COUNTS), np.arange(len(COUNTS)))
    below = min(int(place), len(COUNTS) - 2)
    fewer, more = _table()[below : below + 2, :, : len(scales_for(count))]
    return (fewer + (place - below) * (more - fewer)).T


def ball_dimensions(readings: Array, count: int) -> Array:
    """At each scale, the dimension of the ball of `count` points that has this reading."""
    corrections = [
        np.interp(np.log(reading), logs, np.log(DIMENSIONS) - logs)
        for reading, logs in zip(readings, _log_readings(count), strict=True)
    ]
    return readings * np.exp(corrections)


def compare_with_balls(pairs: Pairs, unit: float, rank: int) -> Comparison:
    """`pairs` has distances in `unit`s, between points that span `rank` directions."""
    count = len(pairs.nearest)
    neighbours = scales_for(count)
    fine = neighbours <= SCALE_NEIGHBOUR
    parts = (pairs.nearest, neighbours[fine]), (pairs.sampled, neighbours[~fine])
    readings, errors = np.hstack([neighbour_readings(*part) for part in parts])
    dimensions = ball_dimensions(readings, count)
    # Noise moves a point by about sigma sqrt(k) along a shape of k dimensions.
    reach = np.median(pairs.sampled[:, neighbours - 1], axis=0) * unit
    sigmas = reach / np.sqrt(np.clip(np.median(dimensions), 1, rank))
    return Comparison(count, neighbours, sigmas, readings, errors, dimensions)


NO_COMPARISON = Comparison(0, *np.empty((5, 0)))
