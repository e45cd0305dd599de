"""What every data set offers, whatever it is made from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..types import Array
from .source import Kind


class Draw:
    """Clean points that the data set does not hold: (M, d). For faces, `knobs` is (M, k)."""

    def __init__(
        self, points: Array, tangents: Callable[[], Array], knobs: Array | None = None
    ) -> None:
        self.points = points
        self.knobs = knobs
        self._tangents = tangents

    @cached_property
    def tangents(self) -> Array:
        """(M, k, d) orthonormal. Computed on first use: they can cost more than the points."""
        return self._tangents()


@dataclass(frozen=True, eq=False)
class Dataset:
    points: Array  # (N, d)
    kind: Kind
    draw: Callable[[int, np.random.Generator], Draw]
    dimension: int | None  # the true one, where it is known
    tangent_count: int  # k of a Draw's tangents
    spread: float  # the root mean square distance from the mean
    centre: Array  # (d,): the origin of the view
    axes: Array  # (2 or 3, d): the orthonormal axes of the view
    extent: float  # half the view's width, with a margin for noise
    total: int  # rows on offer, of which `points` may be a subsample
    picture_shape: tuple[int, ...] | None = None
    estimated: bool = False  # whether the tangents come from local PCA
    held_out: Array | None = None  # the rows that `draw` picks from, where it cannot make new ones
    knobs: Array | None = None  # (N, k), for faces

    @property
    def nbytes(self) -> int:
        arrays = (self.points, self.axes, self.held_out, self.knobs)
        return sum(array.nbytes for array in arrays if array is not None)

    def view(self, x: Array) -> Array:
        """(..., d) points as (..., 2 or 3) coordinates to draw. A direction is `v @ axes.T`."""
        return x @ self.axes.T - self.axes @ self.centre

    def as_pictures(self, x: Array) -> Array:
        """(..., d) points as (..., H, W, C) pictures."""
        return x.reshape(*x.shape[:-1], *(self.picture_shape or (1, -1, 1)))
