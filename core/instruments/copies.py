"""Tells copies of the data from new samples."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.spatial import KDTree

from ..checks import as_examples, as_points, flat
from ..progress import Progress, checkpoint, tracked
from ..threads import slices
from ..types import Array

CHANCE = 1e-3
"""A few in a thousand truly new samples lie near enough to a row to pass for its copy."""
TRUSTED = 0.75  # of the estimated dimension
WIDEST_RATIO = 1 / 3
"""A copy is at least three times nearer to its row than to the next (Yoon et al., 2023)."""
ROUNDING = 1e-6
"""Where the data has no second row, a copy matches the first to this share of its size."""
TREE_COLUMNS = 8  # in more columns, a k-d tree is slower than comparing every pair
BLOCK = 2**18  # numbers held at a time


class Nearest(NamedTuple):
    index: Array  # type: ignore[assignment]  # (M,): the nearest row, the first of equal ones
    distance: Array  # (M,)
    copy: Array  # (M,) bool


def nearest(samples: ArrayLike, data: ArrayLike, *, progress: Progress | None = None) -> Nearest:
    """For each of (M, ...) samples: the nearest row of the data, its distance, and if it is a copy.

    A copy is far nearer to one row than to the next distinct one: so much nearer that a new
    sample would seldom be, given the data's dimension.
    """
    examples = as_examples(data)
    points, rows = flat(as_points(samples, "samples", examples.shape[1:])), flat(examples)
    distinct = _distinct(rows)
    search = _Search(rows if len(distinct) == len(rows) else rows[distinct])
    index, distances = search.neighbours(points, 2, progress)
    first, second = distances[:, 0], distances[:, -1]
    if len(distinct) == 1:
        copy = first <= ROUNDING * np.abs(rows[0]).max()
    else:
        copy = first <= WIDEST_RATIO * second
        if (first > CHANCE * second)[copy].any():  # only for these does the dimension decide
            copy &= first <= CHANCE ** (1 / search.dimension()) * second
    return Nearest(distinct[index[:, 0]], first, copy)


def _distinct(rows: Array) -> Array:
    """The rising indices of the rows that repeat no earlier row."""
    _, group, sizes = np.unique(rows.sum(axis=1), return_inverse=True, return_counts=True)
    kept = sizes[group] == 1
    suspects = np.flatnonzero(~kept)  # only rows with the same sum can be equal
    hashes = [hash((rows[i] + 0.0).tobytes()) for i in suspects]  # adding 0 turns −0 into 0
    kept[suspects[np.unique(hashes, return_index=True)[1]]] = True
    return np.flatnonzero(kept)


class _Search:
    """Finds neighbours among distinct (N, d) rows, in float64 and at about unit size."""

    def __init__(self, rows: Array) -> None:
        self.rows = rows
        self.centre = rows[:: -(-len(rows) // 64)].mean(axis=0, dtype=np.float64)  # near enough
        self.unit = 2.0 ** int(np.frexp(max(rows.max(), -rows.min()))[1] - 1)
        self.tree = None
        if rows.shape[1] <= TREE_COLUMNS:
            self.tree = KDTree(
                self._centred(rows), leafsize=32, balanced_tree=False, compact_nodes=False
            )

    def dimension(self) -> float:
        """Roughly, from how fast the distances to ten neighbours grow (Levina and Bickel, 2004).

        In k dimensions, a new sample is r times nearer to one row than to the next with a
        chance of 1 / rᵏ. Grids and sparse curves read too high, so only a share of k is trusted.
        """
        some = self.rows[:: -(-len(self.rows) // 32)]
        gaps = np.maximum(self.neighbours(some, 11)[1][:, 1:], np.finfo(float).tiny)
        growth = np.log(gaps[:, -1:]) - np.log(gaps[:, :-1])
        if not growth.any():
            return 1
        return max(TRUSTED * min(1 / growth.mean(), self.rows.shape[1]), 1)

    def neighbours(
        self, points: Array, count: int, progress: Progress | None = None
    ) -> tuple[Array, Array]:
        """(M, count) indices and rising distances of the nearest rows, or of all if fewer."""
        count = min(count, len(self.rows))
        index, distances = np.empty((len(points), count), np.intp), np.empty((len(points), count))
        size = BLOCK // 16 if self.tree else min(256, 4 * BLOCK // points.shape[1])
        for part in tracked(slices(len(points), size), progress):
            centred = self._centred(points[part])
            if self.tree:
                found = self.tree.query(centred, range(1, count + 1))[1]
            else:
                found = self._by_products(centred, count)
            found = np.minimum(found, len(self.rows) - 1)  # the tree's mark for "too far to tell"
            exact = np.column_stack([self._distances(points[part], rank) for rank in found.T])
            order = np.argsort(exact, axis=1, kind="stable")
            index[part] = np.take_along_axis(found, order, axis=1)
            distances[part] = np.take_along_axis(exact, order, axis=1)
        return index, distances

    def _centred(self, points: Array) -> Array:
        centred = points - self.centre
        centred /= self.unit
        return centred

    def _distances(self, points: Array, index: Array) -> Array:
        offsets = (points.astype(np.float64) - self.rows[index]) / self.unit
        return np.linalg.norm(offsets, axis=1) * self.unit

    def _by_products(self, points: Array, count: int) -> Array:
        """Ranks by |row|² / 2 − x·row, which is quick but cannot tell a small distance from 0."""
        every = np.arange(len(points))
        scores, indices = [], []
        for part in slices(len(self.rows), BLOCK // max(points.shape)):
            checkpoint()
            rows = self._centred(self.rows[part])
            table = points @ rows.T
            np.subtract(np.vecdot(rows, rows) / 2, table, out=table)
            for _ in range(min(count, len(rows))):
                best = table.argmin(axis=1)
                scores.append(table[every, best])
                indices.append(part.start + best)
                table[every, best] = np.inf
        order = np.argsort(scores, axis=0, kind="stable")[:count]
        return np.take_along_axis(np.array(indices), order, axis=0).T
