"""Two noises added: variances add, and deviations add only when the noises move together."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
from numpy.typing import ArrayLike

from ...cache import cached
from ...threads import for_each
from ...types import Array, Stops
from ..histograms import densities, normal_density
from .book import PIXEL_DRAWS, PIXEL_NOISES

BATCH = 20_000
"""The draws are made a batch at a time. The histogram shows one batch."""


def total_deviation(first: float, second: float, correlation: ArrayLike = 0.0) -> Array:
    """sqrt(a^2 + b^2 + 2 rho a b), written so that rounding cannot make the variance negative."""
    return np.sqrt((first - second) ** 2 + 2 * np.add(1, correlation) * first * second)


@cached
def _draws(seed: int) -> tuple[Array, Array, Array]:
    """Mean (2,) and covariance (2, 2) of all the standard normal pairs, and a batch (2, BATCH)."""
    batches = PIXEL_DRAWS // BATCH
    sums, products = np.empty((batches, 2)), np.empty((batches, 2, 2))

    def draw(index: int) -> Array:
        pairs = np.random.default_rng([seed, 11, index]).standard_normal((2, BATCH), np.float32)
        sums[index], products[index] = pairs.sum(axis=1), np.einsum("im,jm->ij", pairs, pairs)
        return pairs

    for_each(draw, range(1, batches))
    shown = draw(0)
    mean = sums.sum(axis=0) / PIXEL_DRAWS
    return mean, products.sum(axis=0) / PIXEL_DRAWS - np.outer(mean, mean), shown


class Relation(StrEnum):
    AGAINST = auto()
    INDEPENDENT = auto()
    TOGETHER = auto()
    LOCKED = auto()


def _relation(correlation: float) -> Relation:
    if correlation > 0:
        return Relation.LOCKED if correlation == 1 else Relation.TOGETHER
    return Relation.AGAINST if correlation < 0 else Relation.INDEPENDENT


@dataclass(frozen=True)
class TwoNoises:
    findings: list[Relation]
    theory: Array  # (S,) deviation of the sum
    mean: Array  # (S,) over all the draws
    measured: Array  # (S,) deviation over all the draws
    tips: Array  # (S, 2) where the second noise ends, drawn from the end (first, 0) of the first
    angle: Array  # (S,) degrees inside the triangle, between the two noises
    edges: Array  # (B + 1,)
    histogram: Array  # (S, B)
    grid: Array  # (G,)
    bell: Array  # (S, G) the normal law of deviation `theory`; zero where that is a single point
    naive_bell: Array  # (G,) the law if deviations added


def add_two_noises(start: float, first: float, second: float, seed: int, stops: Stops) -> TwoNoises:
    """start + noise of deviation `first` + noise of deviation `second`, at each correlation."""
    correlation = np.array(stops)
    free = np.sqrt(1 - correlation**2)
    # The second noise is rho * z1 + sqrt(1 - rho^2) * z2, so the sum is tips @ (z1, z2).
    tips = np.stack([first + second * correlation, second * free], axis=1)
    mean, covariance, batch = _draws(seed)
    theory = total_deviation(first, second, correlation)

    reach = 2.6 * (first + second)
    edges = start + np.linspace(-reach, reach, 62)
    grid = start + np.linspace(-reach, reach, 241)
    width = np.where(theory > 0, theory, np.inf)[:, None]
    return TwoNoises(
        findings=[_relation(rho) for rho in stops],
        theory=theory,
        mean=start + tips @ mean,
        measured=np.sqrt(np.einsum("si,ij,sj->s", tips, covariance, tips)),
        tips=tips,
        angle=np.degrees(np.arccos(-correlation)),
        edges=edges,
        histogram=densities(tips.astype(np.float32) @ batch, (edges - start).astype(np.float32)),
        grid=grid,
        bell=normal_density(grid, start, width),
        naive_bell=normal_density(grid, start, first + second),
    )


@dataclass(frozen=True)
class Tries:
    places: Array  # (6, 3) one number's offset: at first, after one noise, and after both
    total: float  # the deviation of the sum, in theory
    measured: float  # over a batch of tries


def try_two_noises(seed: int) -> Tries:
    """The book's two noises on one number. They oppose each other in half of all tries, and so
    they do in every other one of those shown."""
    pushes = np.random.default_rng([seed, 14]).standard_normal((BATCH, 2)) * PIXEL_NOISES
    drawable = pushes[((np.abs(pushes) > 0.1) & (np.abs(pushes) < 0.45)).all(axis=1)]
    opposed = drawable.prod(axis=1) < 0
    shown = np.stack([drawable[~opposed][:3], drawable[opposed][:3]], axis=1).reshape(-1, 2)
    return Tries(
        places=np.pad(shown.cumsum(axis=1), ((0, 0), (1, 0))),
        total=float(total_deviation(*PIXEL_NOISES)),
        measured=float(pushes.sum(axis=1).std()),
    )
