"""From a recipe to its data set."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
lazy from sklearn.datasets import load_digits

from ..cache import cached
from ..errors import InputError
from ..types import Array
from . import geometry, plane
from .dataset import Dataset, Draw
from .estimates import local_shape, local_tangents, principal_axes
from .source import Source
lazy from . import faces

__all__ = ["Dataset", "Draw", "load"]

MOST_BYTES = 25_000_000
MARGIN = 1.6


def _count(source: Source, row_bytes: int) -> int:
    return max(1, min(source.wanted, MOST_BYTES // row_bytes))


def _rng(source: Source) -> np.random.Generator:
    """A stream of its own, so that an experiment with the same seed draws other points."""
    return np.random.default_rng([source.seed, 0xDA7A])


def _dataset(source: Source, points: Array, axes: Array | None = None, **facts: Any) -> Dataset:
    """Fills in what follows from the points. Without `axes`, wide data is viewed by PCA."""
    count, width = points.shape
    mean, centre = points.mean(0), np.zeros(width, points.dtype)
    if axes is None and width > 3:
        axes, centre = principal_axes(points, 3), mean
    elif axes is None:
        axes = np.eye(width)
    squares = sum(float(((points[i : i + 256] - mean) ** 2).sum()) for i in range(0, count, 256))
    reach = np.quantile(np.abs(points @ axes.T - centre @ axes.T).max(1), 0.99)
    facts = {
        "tangent_count": facts["dimension"],
        "total": count,
        "extent": MARGIN * (float(reach) if reach > 1e-6 else 1.0),
        "spread": (squares / count) ** 0.5,
    } | facts
    points.flags.writeable = False
    return Dataset(points=points, kind=source.kind, centre=centre, axes=axes, **facts)


def _plane(source: Source) -> Dataset:
    sample: Callable[..., plane.Sample] = plane.mixture
    if source.name != "mixture":
        curve = plane.CURVES.get(source.name) or plane.traced(source.strokes)
        sample = partial(plane.sample_curve, curve)

    def draw(count: int, rng: np.random.Generator) -> Draw:
        points, tangents = sample(count, rng)
        return Draw(points, lambda: tangents)

    points, tangents = sample(_count(source, 16), None if source.even else _rng(source))
    return _dataset(
        source,
        points,
        draw=draw,
        dimension=tangents.shape[1],
        extent=max(MARGIN, 1.05 * float(np.abs(points).max())),
    )


def _sphere(source: Source) -> Dataset:
    rng = _rng(source)
    frame = np.eye(3) if source.columns == 3 else geometry.random_frame(3, source.columns, rng)
    dtype = np.float64 if source.columns <= 100 else np.float32
    count = _count(source, source.columns * np.dtype(dtype).itemsize)
    shell = geometry.fibonacci_sphere(count) if source.even else geometry.random_sphere(count, rng)

    def draw(count: int, rng: np.random.Generator) -> Draw:
        fresh = geometry.random_sphere(count, rng)
        return Draw(fresh @ frame, lambda: geometry.sphere_tangents(fresh) @ frame)

    points = shell.astype(dtype) @ frame.astype(dtype)
    return _dataset(source, points, frame, draw=draw, dimension=2, extent=MARGIN)


def _faces(source: Source) -> Dataset:
    size, knobs = source.size, source.knobs
    width = 3 * size**2
    count = _count(source, 4 * width)
    values = faces.knob_grid(count, knobs)
    if not source.even:
        values = _rng(source).uniform(-1, 1, (count, knobs))

    def draw(count: int, rng: np.random.Generator) -> Draw:
        fresh = rng.uniform(-faces.INSIDE, faces.INSIDE, (count, knobs))
        points = faces.draw_faces(fresh, size).reshape(count, width)
        return Draw(points, lambda: faces.face_tangents(fresh, size), fresh)

    points = faces.draw_faces(values, size).reshape(-1, width)
    shape = (size, size, 3)
    return _dataset(source, points, draw=draw, dimension=knobs, picture_shape=shape, knobs=values)


def _rows(source: Source, rows: Array, picture_shape: tuple[int, ...] | None) -> Dataset:
    """Data with no known shape. A tenth of it is held out, unless there are under ten rows."""
    if rows.shape[1] == 1:
        rows = np.column_stack([rows, np.zeros_like(rows)])
    order = _rng(source).permutation(len(rows))
    held = min(len(rows) // 10, 500)
    points = rows[order[held:][: _count(source, rows[0].nbytes)]]
    held_out = rows[order[:held]] if held else points
    tangent_count, neighbours = local_shape(points)

    def draw(count: int, rng: np.random.Generator) -> Draw:
        picked = held_out[rng.permutation(len(held_out))[:count]]
        turns = np.arange(count) % max(len(picked), 1)
        return Draw(
            picked[turns], lambda: local_tangents(points, picked, tangent_count, neighbours)[turns]
        )

    return _dataset(
        source,
        points,
        draw=draw,
        dimension=None,
        tangent_count=tangent_count,
        total=len(rows),
        picture_shape=picture_shape,
        estimated=True,
        held_out=held_out,
    )


def _digits(source: Source) -> Dataset:
    return _rows(source, (load_digits().data / 8 - 1).astype(np.float32), (8, 8, 1))


def _own(source: Source) -> Dataset:
    if source.own is None:
        raise InputError("no_own_data")
    return _rows(source, source.own.points, source.own.picture_shape)


_MAKERS = {"sphere": _sphere, "faces": _faces, "digits": _digits, "table": _own, "pictures": _own}


@cached
def _load(source: Source) -> Dataset:
    return _MAKERS.get(source.name, _plane)(source)


def load(source: Source) -> Dataset:
    """The data set of a recipe. Callers share it."""
    return _load(source.canonical())
