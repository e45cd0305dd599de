"""In many dimensions, noise lands on a thin shell of radius sigma * sqrt(d)."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
from scipy.special import gammaln, xlogy

from ...cache import cached
from ...progress import tracked
from ...types import Array, Stops
from ..histograms import densities
from .book import SHELL_DRAWS

MOST_DIMENSIONS = 64 * 64 * 3
BLOCK = 128
THIN = 0.1
"""A shell is thin if the distance varies by less than this share of its mean."""


def chi_mean(d: Array) -> Array:
    """The mean length of d standard normal numbers. Its variance is d - mean^2."""
    return np.sqrt(2) * np.exp(gammaln((d + 1) / 2) - gammaln(d / 2))


def chi_density(length: Array, d: Array) -> Array:
    return np.exp(xlogy(d - 1, length) - length**2 / 2 - (d / 2 - 1) * np.log(2) - gammaln(d / 2))


def _block(seed: int, index: int) -> Array:
    """(BLOCK, draws): the noise in one run of coordinates."""
    rng = np.random.default_rng([seed, 13, index])
    return rng.standard_normal((BLOCK, SHELL_DRAWS), np.float32)


@cached
def _lengths(seed: int, dimensions: tuple[int, ...]) -> Array:
    """(S, draws): the length of the first d coordinates of each draw, every one of them drawn."""
    lengths = np.empty((len(dimensions), SHELL_DRAWS))
    before = np.zeros(SHELL_DRAWS)
    for index in tracked(range(-(-max(dimensions) // BLOCK))):
        squares = _block(seed, index) ** 2
        for row, d in enumerate(dimensions):
            if (d - 1) // BLOCK == index:
                lengths[row] = np.sqrt(before + squares[: d - index * BLOCK].sum(axis=0))
        before += squares.sum(axis=0)
    return lengths


class Shape(StrEnum):
    CLOUD = auto()
    SHELL = auto()


@dataclass(frozen=True)
class Shell:
    findings: list[Shape]
    radius: Array  # (S,) sigma * sqrt(d), the root mean square distance
    mean: Array  # (S,) by the chi law
    thickness: Array  # (S,) deviation of the distance, by the chi law
    relative: Array  # (S,) thickness / mean
    distances: Array  # (S, draws)
    measured_mean: Array  # (S,)
    measured_thickness: Array  # (S,)
    dots: Array  # (S, draws, 2) at the true distance, towards the first two coordinates
    edges: Array  # (S, B + 1) distances
    histogram: Array  # (S, B)
    grid: Array  # (S, G) distances
    law: Array  # (S, G) the chi density


def measure_shell(sigma: float, seed: int, stops: Stops) -> Shell:
    """How far noise of deviation sigma carries a point, in each number of dimensions."""
    d = np.rint(stops).astype(int)
    distances = sigma * _lengths(seed, tuple(d.tolist()))
    mean = sigma * chi_mean(d)
    thickness = np.sqrt(sigma**2 * d - mean**2)

    towards = np.repeat(_block(seed, 0)[:2].T[None], len(d), axis=0)  # (S, draws, 2)
    towards[d == 1, :, 1] = 0
    towards /= np.linalg.norm(towards, axis=2, keepdims=True)
    low, high = np.maximum(mean - 4.5 * thickness, 0), mean + 4.5 * thickness
    edges, grid = np.linspace(low, high, 31, axis=1), np.linspace(low, high, 81, axis=1)
    return Shell(
        findings=[Shape.SHELL if share < THIN else Shape.CLOUD for share in thickness / mean],
        radius=sigma * np.sqrt(d),
        mean=mean,
        thickness=thickness,
        relative=thickness / mean,
        distances=distances,
        measured_mean=distances.mean(axis=1),
        measured_thickness=distances.std(axis=1, ddof=1),
        dots=distances[..., None] * towards,
        edges=edges,
        histogram=densities(distances, edges),
        grid=grid,
        law=chi_density(grid / sigma, d[:, None]) / sigma,
    )
