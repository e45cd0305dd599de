"""What is measured: any data set, a mystery in 50 columns, or a thick circle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...cache import cached
from ...data.dataset import Dataset, Draw
from ...data.datasets import MARGIN, load
from ...data.geometry import embed
from ...data.source import Source
from ...denoisers.exact import ExactDenoiser
from ...denoisers.exact_errors import exact_errors
from ...denoisers.weighted import Denoiser
from ...fitted import denoiser_for, exact_for
from ...types import Array
from .book import COLUMNS
from .shapes import Knot, Shape, Spheres

MYSTERIES = {"a": (2,), "b": (), "c": (1, 2), "d": (1, 1), "e": (2, 2)}
"""The dimensions of each mystery's spheres. The one without any is the knot."""
SHAPE_POINTS = 2400


@dataclass(frozen=True)
class Mystery:
    name: str = "a"

    @property
    def dimension(self) -> int:
        return sum(MYSTERIES[self.name]) or 1


@dataclass(frozen=True)
class ThickCircle:
    thickness: float = 0.02


Subject = Source | Mystery | ThickCircle


@dataclass(frozen=True)
class Specimen:
    """Data with its best available denoiser: a formula, or the average over the stored points."""

    data: Dataset
    f: Shape | Denoiser
    outline: Callable[[Array], Array]  # (M, d) points as marks to draw
    exact: Callable[[Sequence[float]], Array] | None  # the exact readings, where they are known

    def marks(self, most: int = 2400) -> Array:
        """The data as a picture. A regular pick from evenly spread points would show stripes."""
        points = self.data.points
        rows = np.random.default_rng(0).permutation(len(points))[:most]
        return self.outline(points[rows])


def _dataset(shape: Shape, points: Array, columns: int) -> Dataset:
    def draw(count: int, rng: np.random.Generator) -> Draw:
        fresh, tangents = shape.sample(count, rng)
        return Draw(embed(fresh, columns), lambda: embed(tangents, columns))

    dimension = shape.sample(1, np.random.default_rng(0))[1].shape[1]
    return Dataset(
        points=embed(points, columns),
        kind="plane" if columns == 2 else "space",
        draw=draw,
        dimension=dimension,
        tangent_count=dimension,
        spread=float(np.sqrt(points.var(axis=0).sum())),
        centre=np.zeros(columns),
        axes=np.eye(min(columns, 3), columns),
        extent=MARGIN,
        total=len(points),
    )


def _spheres(shape: Spheres, columns: int) -> Specimen:
    points, _ = shape.sample(SHAPE_POINTS, np.random.default_rng(0))
    data = _dataset(shape, points, columns)
    return Specimen(data, shape, shape.outline, shape.exact_readings)


@cached
def _made(subject: Mystery | ThickCircle) -> Specimen:
    if isinstance(subject, ThickCircle):
        return _spheres(Spheres((1,), subject.thickness), 2)
    if dimensions := MYSTERIES[subject.name]:
        return _spheres(Spheres(dimensions), COLUMNS)
    knot = Knot(SHAPE_POINTS)
    data = _dataset(knot, knot.points, COLUMNS)
    return Specimen(data, knot, data.view, None)


def _exact_readings(f: ExactDenoiser, sigmas: Sequence[float]) -> Array:
    return exact_errors(f, sigmas).total


def is_real(subject: Subject) -> bool:
    """Whether it is rows from the world, whose shape and dimension nobody knows."""
    return isinstance(subject, Source) and subject.name in ("digits", "table", "pictures")


def specimen(subject: Subject) -> Specimen:
    if not isinstance(subject, Source):
        return _made(subject)
    data = load(subject)
    best = exact_for(subject)
    exact = partial(_exact_readings, best) if best else None
    return Specimen(data, denoiser_for(subject), data.view, exact)
