"""Too few points: below the gaps between them, stored points read 0 and fresh ones read high."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.geometry import random_sphere, sphere_tangents
from ...data.source import Source
from ...denoisers.exact_errors import sphere_errors
from ...fitted import denoiser_for
from ...types import Array, Stops
from .ball import ball_for
from .findings import is_trusted
from .noise import spread_noise
from .readings import Reading, agree, squared_errors


class Agreement(StrEnum):
    """Of the readings on fresh and on stored points."""

    AGREE = auto()
    DISAGREE = auto()


@dataclass(frozen=True)
class Scarcity:
    fresh: Reading
    stored: Reading
    trusted: Array  # (S,)
    exact: Array  # (S,) with infinitely many points

    def finding(self, sigma: float, every: Stops) -> Agreement:
        """At any σ, from readings that were taken at `every` stop."""
        return Agreement.AGREE if is_trusted(sigma, every, self.trusted) else Agreement.DISAGREE


def sample_floor(count: int) -> float:
    """The mean squared distance from a point of the unit sphere to the nearest of `count` random
    ones. The squared distance to one of them is uniform on [0, 4]."""
    return 4 / (count + 1)


@cached
def scarcity(sphere: Source, seed: int, stops: Stops, tests: int = 6000) -> Scarcity:
    """Readings on a sphere in three columns. Both sets of points get the same noise, along and
    across the surface, so that chance nearly cancels between them."""
    points, f, rng = load(sphere).points, denoiser_for(sphere), np.random.default_rng(seed)
    noise, _ = spread_noise(tests, 3, rng)

    def read(clean: Array) -> Array:
        frames = np.concatenate([sphere_tangents(clean), clean[:, None]], axis=1)
        return squared_errors(f, clean, np.einsum("mk,mkd->md", noise, frames), stops)

    fresh = read(random_sphere(len(noise), rng))
    stored = read(points[rng.integers(len(points), size=len(noise))])
    return Scarcity(
        Reading.of(fresh), Reading.of(stored), agree(fresh, stored), sphere_errors(stops, 2).total
    )


def neighbourhood(sphere: Source, seed: int, count: int = 1500) -> Array:
    """(count, 2): the stored points nearest to the ball's centre, seen from above it."""
    ball, points = ball_for(sphere, seed), load(sphere).points
    nearness = points @ ball.clean
    nearest = np.argsort(-nearness)[: min(count, int((nearness > 0).sum()))]
    return (points[nearest] - ball.clean) @ ball.axes[:2].T
