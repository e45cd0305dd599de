"""Where mean shift ends, in theory: on spheres, and on Gaussian data."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.geometry import midpoints, on_circle
from ...data.source import Source
from ...denoisers.exact import bessel_ratio
from ...denoisers.linear import gains
from ...denoisers.weighted import Denoiser
from ...progress import tracked
from ...types import Array, Stops

SHAPES = ("pair", "circle", "sphere")
"""The unit spheres of dimension 0 (the points ±1), 1 and 2."""
VARIANCES = (4.0, 1.0, 0.09, 0.01)
ROUNDS = 100
WALKERS = 32


def collapse_sigma(dimension: int) -> float:
    """The σ from which everything ends at the centre.

    Near the centre f multiplies x by λ / σ², and a unit k-sphere has λ = 1 / (k + 1) on every axis.
    """
    return (dimension + 1) ** -0.5


def central_gain(sigma: float, dimension: int = 1) -> float:
    """What one round multiplies x by, near the centre."""
    return (collapse_sigma(dimension) / sigma) ** 2


def fixed_radius(sigma: float, dimension: int = 1) -> float:
    """The radius that x ← f(x) ends at: the largest root of r = A(r / σ²), by bisection."""
    return float(_fixed_radii(np.array(sigma), dimension))


def _fixed_radii(sigmas: Array, dimension: int) -> Array:
    radius, width = np.zeros(sigmas.shape), 1.0
    for _ in range(45):
        width /= 2
        trial = radius + width
        radius = np.where(bessel_ratio(trial / sigmas**2, dimension) > trial, trial, radius)
    return radius


@dataclass(frozen=True)
class Radii:
    """Rows follow SHAPES."""

    sigmas: Array  # (K,)
    exact: Array  # (3, K)
    tried: Array  # (T,): the σ of the simulation
    measured: Array  # (3, T): after ROUNDS applications of the weighted average
    collapse: Array  # (3,)


@cached
def final_radii() -> Radii:
    collapse = np.array([collapse_sigma(k) for k in range(len(SHAPES))])
    sigmas = np.union1d(np.linspace(0.02, 1.2, 237), collapse)
    tried = np.linspace(0.15, 1.15, 11)
    shapes = [np.array([[1.0], [-1.0]])] + [load(Source(name, 1000)).points for name in SHAPES[1:]]
    measured = np.empty((len(shapes), len(tried)))
    for row in tracked(range(len(shapes))):
        f = Denoiser(shapes[row])
        for column, sigma in enumerate(tried):
            x = shapes[row][:1]
            for _ in range(ROUNDS):
                x = f(x, sigma)
            measured[row, column] = np.linalg.norm(x)
    exact = np.array([_fixed_radii(sigmas, k) for k in range(len(SHAPES))])
    return Radii(sigmas, exact, tried, measured, collapse)


class Finding(StrEnum):
    RINGS = auto()  # the circle and the sphere both survive
    CIRCLE = auto()  # only the circle does
    CENTRE = auto()


@dataclass(frozen=True)
class Endings:
    """Where endless rounds lead, at each of S values of σ."""

    circle: Array  # (S,): the final radius
    sphere: Array
    start: Array  # (M, 2): points inside and outside the circle
    end: Array  # (S, M, 2)
    findings: tuple[Finding, ...]


def endings(stops: Stops) -> Endings:
    circle, sphere = (_fixed_radii(np.array(stops), dimension) for dimension in (1, 2))
    bearings = on_circle(2 * np.pi * midpoints(WALKERS))  # which no round changes
    start = bearings * np.resize([1.3, 0.45], WALKERS)[:, None]
    findings = tuple(
        Finding.RINGS if ball else Finding.CIRCLE if ring else Finding.CENTRE
        for ring, ball in zip(circle, sphere, strict=True)
    )
    return Endings(circle, sphere, start, circle[:, None, None] * bearings, findings)


def repeated_gains(sigma: float, rounds: int) -> Array:
    """(rounds + 1, axes): what is left of each axis of Gaussian data, (λ / (λ + σ²))ⁿ."""
    return gains(VARIANCES, sigma) ** np.arange(rounds + 1)[:, None]
