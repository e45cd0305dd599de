"""Finds the flat subspace that the data lies in, or very nearly, by random sketches.

The method is the blocked randomised range finder: random mixtures of the rows lie in the span, and
what the axes found so far leave of new mixtures measures what is still missing.
"""

from dataclasses import dataclass

import numpy as np

from ...subspace import new_directions
from ...threads import for_each, slices
from ...types import Array
from .tree import WIDEST

_FIRST_BLOCK, _BLOCK = 16, 96
_CHEAP_RANK = 256  # up to here, the search goes on until only rounding is left
_HIGHEST_RANK = 800
_CLOSE = 3e-5  # beyond that, it stops when this share of the spread is left
_CHUNK = 2**19  # numbers of the data that are copied at a time


@dataclass(frozen=True)
class Span:
    axes: Array  # (r, d), orthonormal
    coordinates: Array  # (N, r), from the centre
    error: float  # the greatest distance of a point from the subspace


def row_chunks(count: int, width: int) -> list[slice]:
    return slices(count, _CHUNK // width)


def find_span(rows: Array, centre: Array, spread: float, useful: int) -> Span | None:
    """The data's span, or None if it needs more than `useful` axes."""
    axes = _find_axes(rows, centre, spread, min(useful, _HIGHEST_RANK))
    if axes is None:
        return None
    axes = axes.astype(rows.dtype)
    coordinates = np.empty((len(rows), len(axes)), rows.dtype)
    errors = np.empty(len(rows))

    def project(part: slice) -> None:
        offsets = rows[part] - centre
        coordinates[part] = offsets @ axes.T
        offsets -= coordinates[part] @ axes
        errors[part] = np.einsum("nd,nd->n", offsets, offsets)

    for_each(project, row_chunks(*rows.shape))
    return Span(axes, coordinates, float(np.sqrt(errors.max())))


def _find_axes(rows: Array, centre: Array, spread: float, limit: int) -> Array | None:
    rounding = spread * (1e-6 if rows.dtype == np.float32 else 1e-10)
    rng = np.random.default_rng(0)
    axes = np.empty((0, rows.shape[1]))
    block = min(_BLOCK, max(_FIRST_BLOCK, _CHUNK // rows.shape[1]))
    while True:
        mixtures = _mix(rows, centre, block if len(axes) else _FIRST_BLOCK, rng)
        directions, sizes = new_directions(mixtures, axes)
        left = float(np.linalg.norm(sizes))  # the spread that the axes do not hold
        if len(axes) > _CHEAP_RANK and left < _CLOSE * spread:
            return axes
        if len(axes) > _BLOCK and left > spread / 3:  # it would need far more than `limit` axes
            return None
        found = directions[sizes > rounding]
        if not len(axes) and (flat := sizes > _CLOSE * spread).sum() <= min(WIDEST, limit):
            return directions[flat] if flat.any() else None
        if len(axes) + len(found) > limit:
            return axes if left < _CLOSE * spread and len(axes) else None
        axes = np.concatenate([axes, found])
        if len(found) < len(mixtures):
            return axes if len(axes) else None


def _mix(rows: Array, centre: Array, count: int, rng: np.random.Generator) -> Array:
    """(count, d) random mixtures of the centred rows, whose total length is about the spread."""
    shares = rng.standard_normal((count, len(rows)), np.float32).astype(rows.dtype, copy=False)
    mixtures = np.zeros((count, rows.shape[1]))

    def add(columns: slice) -> None:
        for part in slices(len(rows), 512):
            mixtures[:, columns] += shares[:, part] @ (rows[part, columns] - centre[columns])

    for_each(add, slices(rows.shape[1], 512))
    return mixtures / np.sqrt(count * len(rows))
