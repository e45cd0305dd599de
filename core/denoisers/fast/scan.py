"""The weighted sum in many dimensions: BLAS in float32, and float64 wherever that matters.

One product scores every point. A query that many points share gets its mean from a second product.
One that few points share, or whose scores are too coarse for its sigma, is summed again exactly
over the points that the scores cannot rule out. Long data goes in tiles that fit the cache.
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from ...progress import checkpoint
from ...threads import cores, for_each, slices
from ...types import Array
from .scan_kernels import finish, merge, offsets_from, weigh
from .simd import LANES
from .span import Span, row_chunks

_TILE = 4608  # points that are scored at a time
_QUERIES = 256  # queries that are scored at a time
_NUMBERS = 2**20  # means that a task holds
_SHARED_WORK = 2**20  # multiply-adds below which a second thread costs more than it saves
_EXACT_COST = 24  # of a point's column in an exact sum, in multiply-adds of BLAS

Frames = Iterator[tuple[Array, Array]]
"""For each sigma, (M, d) means and (M, 4) statistics, in arrays that the next may overwrite."""


class Scan:
    def __init__(self, rows: Array, centre: Array, norms: Array, span: Span | None) -> None:
        """`norms` are the squared distances of the (N, d) `rows` from `centre`."""
        self.rows, self.centre = rows, centre.astype(np.float64)
        self.axes = span.axes.astype(np.float32, copy=False) if span else None
        self.error = span.error if span else 0.0
        if span:
            self.points = span.coordinates.astype(np.float32, copy=False)
        elif rows.dtype == np.float32 and not centre.any():
            self.points = rows
        else:
            self.points = points = np.empty(rows.shape, np.float32)
            for_each(lambda p: np.subtract(rows[p], centre, points[p]), row_chunks(*rows.shape))
        self.halves = (norms / 2).astype(np.float32)
        self.radius = math.sqrt(norms.max())
        self._tiles = slices(len(rows), _TILE)

    def parts(self, queries: int, levels: int) -> list[slice]:
        """Cuts the queries into tasks. Only sizes decide, so a busy machine gives the same bits."""
        if self._splits_data(queries, levels):
            return [slice(0, queries)]
        held = self.rows.shape[1] * (levels if len(self._tiles) > 1 else 1)
        tasks = len(slices(queries, min(_QUERIES, _NUMBERS // held)))
        if queries * levels * self.points.size > 8 * _SHARED_WORK:
            return _per_core(queries, tasks)
        return slices(queries, -(-queries // tasks))

    def _splits_data(self, queries: int, levels: int) -> bool:
        """Whether cores share out the data, not the queries: for a few, reading it is the cost."""
        few = levels == 1 and queries <= min(_QUERIES // 2, len(self.rows) // 16)
        return few and self.axes is None and self.points.size > _SHARED_WORK

    def average(
        self,
        clean: Array,
        noise: Array,
        sigmas: Array,
        sharpness: Array,
        detailed: bool,
        alone: bool,
    ) -> Frames:
        """The sums at clean + sigma * noise, where `sharpness` (S, M) is 1 / 2 sigma^2.

        `alone` says that no other task shares the call.
        """
        inside = self._project(clean, self.centre), self._project(noise, 0 * self.centre)
        over = partial(self._over_tile, clean, noise, inside, sigmas, sharpness, detailed)
        shares = [self._tiles]
        if alone and self._splits_data(len(clean), len(sigmas)):
            runs = _per_core(len(self.rows), len(self._tiles))
            shares = [runs[part] for part in _per_core(len(runs), 1)]
        elif len(self._tiles) == 1:
            return over(self._tiles[0])

        means = np.zeros((len(shares), len(sigmas), *clean.shape))
        stats = np.zeros((*means.shape[:-1], 4))

        def add(share: int) -> None:
            for tile in shares[share]:
                for s, frame in enumerate(over(tile)):
                    merge(means[share, s], stats[share, s], *frame, sharpness[s])

        for_each(add, range(len(shares)))
        for share in range(1, len(shares)):
            merge(means[0, 0], stats[0, 0], means[share, 0], stats[share, 0], sharpness[0])
        return zip(means[0], stats[0], strict=True)

    def _project(self, x: Array, centre: Array) -> Array:
        offsets = offsets_from(centre, x)
        return offsets if self.axes is None else offsets @ self.axes.T

    def _over_tile(
        self,
        clean: Array,
        noise: Array,
        inside: tuple[Array, Array],
        sigmas: Array,
        sharpness: Array,
        detailed: bool,
        tile: slice,
    ) -> Frames:
        rows, points = self.rows[tile], self.points[tile]
        # An odd number of vectors, since rows a power of two apart would fight for the cache.
        halves = np.full((-(-len(rows) // LANES) | 1) * LANES, 1e37, np.float32)
        halves[: len(rows)] = self.halves[tile]  # the padding scores -1e37, and never counts
        # Scores are linear in the query, so two products serve every sigma.
        scores, slopes = (_products(x, points, len(halves)) for x in inside)
        weights = scores if len(sigmas) == 1 else np.empty_like(scores)
        means, stats = np.empty(clean.shape), np.empty((len(clean), 4))
        shared = np.empty(len(clean), np.int64)
        cost = points.size + (0 if self.axes is None else self.axes.size)
        few = max(1, cost // (_EXACT_COST * (rows.shape[1] + 16)))
        data = (rows, self.centre, halves, self.radius, self.error, few)
        for sigma, sharp in zip(sigmas, sharpness, strict=True):
            checkpoint()
            queries = (clean, noise, scores, slopes, sigma, sharp, detailed)
            if count := weigh(*data, *queries, weights, means, stats, shared):
                sums = weights[:count, : len(rows)] @ points
                finish(
                    sums if self.axes is None else sums @ self.axes,
                    self.centre,
                    shared,
                    means,
                    stats,
                )
            yield means, stats


def _per_core(count: int, runs: int) -> list[slice]:
    """`count` items in at least `runs` runs, the same number for each core."""
    return slices(count, -(-count // (runs + -runs % cores())))


def _products(x: Array, points: Array, padded: int) -> Array:
    scores = np.empty((len(x), padded), np.float32)
    scores[:, len(points) :] = 0
    if 0 < 6 * len(x) < points.shape[1]:  # BLAS reads wide data sooner when it stands on the left
        scores[:, : len(points)] = (points @ x.T).T
    elif len(x):
        np.matmul(x, points.T, out=scores[:, : len(points)])
    return scores
