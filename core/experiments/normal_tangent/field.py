"""Noisy points, where the weighted average sends them, and its field of arrows."""

from dataclasses import dataclass

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.source import Source
from ...denoisers.tools import across, along
from ...fitted import denoiser_for, exact_for, soonest_denoiser_for
from ...types import Array, Stops
from .pairs import Measured, Sizes, balanced_pairs, mean_errors, sizes_of

DATA_DRAWN = {"plane": 900, "space": 1400}
GRID = 15
RINGS = 16  # the levels in which a lattice gives the weights


@dataclass(frozen=True)
class Pull:
    """Points are in the coordinates of the data's view."""

    clean: Array  # (M, 2 or 3)
    noise: Array  # the same shape: ε
    landed: Array  # (stops, M, 2 or 3)
    before: Array  # (M, 2): ε along one tangent and one normal at x₀
    after: Array  # (stops, M, 2): (f(x) − x₀) / σ along the same two
    sizes: Sizes
    errors: Measured


@dataclass(frozen=True)
class Field:
    grid: Array  # (n, 2)
    arrows: Array  # (stops, n, 2): f(x) − x
    scores: Array  # the same over σ²
    spacing: float


@dataclass(frozen=True)
class Probed:
    landed: Array  # (stops, 2 or 3)
    exact: Array | None  # the same by the exact formula, where there is one
    radius: Array  # (stops,): |f(x)|
    length: Array  # |f(x) − x|
    weights: Array  # (stops, drawn data): each over the largest
    score: Array  # (stops, 2 or 3)


@dataclass(frozen=True)
class ProbedLattice:
    """A datum's weight, over the largest, follows from its squared distance less the `nearest`."""

    landed: Array  # (stops, places, 2)
    nearest: Array  # (places,): the least squared distance to a drawn datum
    off_view: Array  # (drawn data,): the part of each squared distance that is outside the view
    rings: Array  # (stops, RINGS): up to this much beyond the nearest, ...
    weights: Array  # (RINGS,): ... the weight is about this


@cached
def drawn_data(source: Source) -> tuple[Array, Array]:
    """The rows of the data that a picture shows, and their places in the view."""
    data = load(source)
    total = len(data.points)
    count = min(total, DATA_DRAWN[source.kind])
    rows = np.linspace(0, total - 1, count).astype(int)
    if data.dimension == 2:  # evenly spaced rows of a lattice would fall into stripes
        rows = np.random.default_rng(0).permutation(total)[:count]
    return rows, data.view(data.points[rows])


@cached
def pull(source: Source, sigmas: Stops, seed: int) -> Pull:
    """Adds noise to fresh points, denoises them, and takes the error along the axes at x₀."""
    data, f = load(source), soonest_denoiser_for(source)
    pairs = balanced_pairs(data, seed)
    clean, noise = pairs.clean, pairs.noise
    landed = along(f, clean, noise, sigmas)  # f(x₀ + σε, σ) at each σ
    axes = pairs.axes[:, [0, -1]]  # one tangent, and the outward normal
    return Pull(
        clean=data.view(clean),
        noise=noise @ data.axes.T,
        landed=data.view(landed),
        before=np.einsum("md,mad->ma", noise, axes),
        after=np.einsum("smd,mad->sma", landed - clean, axes) / np.reshape(sigmas, (-1, 1, 1)),
        sizes=sizes_of(f, pairs),
        errors=mean_errors(landed, pairs, sigmas),
    )


@cached
def field(source: Source, sigmas: Stops) -> Field:
    """f(x) − x on a grid over the plane."""
    ticks = np.linspace(-1, 1, GRID) * load(source).extent * 1.05
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    arrows = across(soonest_denoiser_for(source), grid, sigmas) - grid
    return Field(grid, arrows, arrows / np.square(sigmas)[:, None, None], ticks[1] - ticks[0])


@cached
def _squares(source: Source) -> Array:
    """Each drawn datum's squared distance from the view's origin, in all its columns."""
    data = load(source)
    return np.square(data.points[drawn_data(source)[0]] - data.centre).sum(1)


def probe(source: Source, sigmas: Stops, place: tuple[float, ...]) -> Probed:
    """The weighted average at one point of the view, and the weights that make it."""
    data = load(source)
    x = data.centre + np.array([place]) @ data.axes
    landed, exact = across(soonest_denoiser_for(source), x, sigmas)[:, 0], exact_for(source)
    squares = _squares(source) - 2 * drawn_data(source)[1] @ place  # |x − xᵢ|², but for a constant
    exponents = np.outer(-0.5 / np.square(sigmas), squares - squares.min()).astype(np.float32)
    return Probed(
        landed=data.view(landed),
        exact=data.view(across(exact, x, sigmas)[:, 0]) if exact else None,
        radius=np.linalg.norm(landed, axis=1),
        length=np.linalg.norm(landed - x, axis=1),
        weights=np.exp(exponents.clip(-30, 0)),
        score=(landed - x) @ data.axes.T / np.square(sigmas)[:, None],
    )


def probe_lattice(source: Source, sigmas: Stops, places: Array) -> ProbedLattice:
    """The weighted average at many points of a plane view."""
    data, shown = load(source), drawn_data(source)[1]
    landed = across(denoiser_for(source), data.centre + places @ data.axes, sigmas)
    squares = places @ (-2 * shown.T)  # (places, drawn data), so it is added to in place
    squares += _squares(source)
    edges = np.linspace(1, 0.1, RINGS + 1) ** 2  # of the weights, from 1 down to 0.01
    return ProbedLattice(
        landed=data.view(landed),
        nearest=squares.min(axis=1) + np.square(places).sum(1),
        off_view=_squares(source) - np.square(shown).sum(1),
        rings=np.outer(-2 * np.square(sigmas), np.log(edges[1:])),
        weights=(edges[:-1] + edges[1:]) / 2,
    )
