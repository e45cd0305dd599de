"""Prepares the data once, and gives each weighted sum to the quickest method that is accurate."""

import math
from collections.abc import Callable

import numpy as np

from ...threads import for_each, serial_blas, slices
from ...types import Array
from .frame import Frame
from .scan import Scan
from .scan_kernels import SPAN_TOLERANCE, squared_distances
from .span import find_span
from .spectrum import principal_directions
from .tree import WIDEST, Tree

Queries = Callable[[slice], tuple[Array, Array]]
"""Some rows of the clean points and of the noise, in the frame."""

_TREE_TASK = 1024  # sums in one task: a millisecond or so
_TREE_NUMBERS = 2**20  # means that such a task holds


def sharpness(sigmas: Array) -> Array:
    """1 / 2 sigma^2, clipped at a sigma so small or so large that the weights no longer change."""
    return 0.5 / np.minimum(np.maximum(sigmas, 1e-60), 1e14) ** 2


def _of_part(values: Array, part: slice) -> Array:
    """(S, 1) or (S, M) values as a contiguous array with a column for each query in `part`."""
    if values.shape[1] == 1:
        return values.repeat(part.stop - part.start, axis=1)
    return values[:, part].copy()


def squared_lengths(start: Array, drift: Array, sigmas: Array) -> Array:
    """(S, M): |start + sigma * drift|^2, where a drift with no rows stands for none."""
    squares = np.vecdot(start, start)
    if not len(drift):
        return np.broadcast_to(squares, (len(sigmas), len(start)))
    steps = sigmas[:, None]
    return squares + steps * (2 * np.vecdot(start, drift) + steps * np.vecdot(drift, drift))


class Sums:
    """Works in the coordinates of `frame`. Only `fill` writes its means in the data's own."""

    def __init__(self, data: Array) -> None:
        self.frame = Frame(data)
        self.rows = rows = self.frame.enter(data, data.dtype.type)
        count, width = rows.shape
        centre = rows.mean(axis=0, dtype=np.float64).astype(rows.dtype)
        norms = squared_distances(rows, centre.astype(np.float64))
        self.spread = math.sqrt(norms.mean())
        with serial_blas():
            # A span is worth having if the tree can use it, or if it saves the scan 15%.
            useful = max(min(WIDEST, width - 1), int(0.85 * count * width / (count + width)))
            span = find_span(rows, centre, self.spread, useful) if width > 3 else None
        self.tree, self.span, self.centre = None, span, centre.astype(np.float64)
        if span and len(span.axes) <= WIDEST:
            self.tree = Tree(span.coordinates)
        elif width <= WIDEST:
            self.tree, self.span = Tree(rows), None
        if not span and self.centre @ self.centre < self.spread**2:
            centre = np.zeros_like(
                centre
            )  # the origin is near enough, and the scan then needs no copy
            norms = squared_distances(rows, np.zeros(width))
        self.scan = Scan(rows, centre, norms, self.span)
        held = [rows, self.scan.points, self.scan.halves, self.scan.axes, self.tree]
        held += [self.span.axes, self.span.coordinates] if self.span else []
        self.nbytes = sum({id(part): part.nbytes for part in held if part is not None}.values())

    def fill(self, queries: Queries, sigmas: Array, out: Array, stats: Array) -> None:
        """Writes (S, M, d) means into `out`, and (S, M, 4) statistics unless `stats` is empty.

        `sigmas` is (S, 1). For queries without noise it may be (S, M), to give each its own.
        """
        if self.tree and not self.span:
            self._by_tree(self.tree, queries, sigmas, out, stats)
            return
        with serial_blas():
            if self.tree and self._span_serves(sigmas.min()):
                self._by_tree(self.tree, queries, sigmas, out, stats)
            elif self.tree and len(sigmas) > 1 and self._span_serves(sigmas.max()):
                for s in range(len(sigmas)):
                    self.fill(queries, sigmas[s : s + 1], out[s : s + 1], stats[s : s + 1])
            else:
                self._by_scan(queries, sigmas, out, stats)

    def weights(self, point: Array, noise: Array | None, sigmas: Array) -> Array:
        """(S, N) weights at point + sigma * noise."""
        squares, slopes = squared_distances(self.rows, point), 0.0
        if noise is not None:  # a squared distance is linear in sigma, but for a common term
            pace = 1 / max(float(np.linalg.norm(noise)), 1e-300)
            slopes = (squared_distances(self.rows, point + pace * noise) - squares) / pace
        weights = np.zeros((len(sigmas), len(squares)))
        for row, sigma, sharp in zip(weights, sigmas, sharpness(sigmas), strict=True):
            gains = squares if noise is None else squares + sigma * slopes
            gains = (gains.min() - gains) * sharp
            np.exp(gains, out=row, where=gains > -700)
            row *= 1 / row.sum()
        return weights

    def directions(self, point: Array, sigma: float, count: int) -> tuple[Array, Array]:
        """The leading eigenvalues and vectors of Cov[x0 | x], in the frame's columns."""
        weights = self.weights(point, None, np.array([sigma]))[0]
        with serial_blas():
            if self.span and self._span_serves(sigma):
                values, vectors = principal_directions(self.span.coordinates, weights, count)
                return values, vectors @ self.span.axes
            return principal_directions(self.rows, weights, count)

    def _span_serves(self, sigma: float) -> bool:
        """Whether the data lies so near its span that, at this sigma, the span can stand for it."""
        return self.scan.error <= SPAN_TOLERANCE * min(sigma, self.spread) and sigma > 0

    def _by_tree(
        self, tree: Tree, queries: Queries, sigmas: Array, out: Array, stats: Array
    ) -> None:
        sharp, span, detailed = sharpness(sigmas), self.span, len(stats) > 0
        shifts = sigmas[:, 0].copy()

        def work(part: slice) -> None:
            clean, noise = queries(part)
            levels = shifts, _of_part(sharp, part)
            if span is None:
                means, found = tree.average(clean, noise, *levels, detailed)
            else:
                offsets = clean - self.centre
                inside, drift = offsets @ span.axes.T, noise @ span.axes.T
                means, found = tree.average(inside, drift, *levels, detailed)
                means = (means.reshape(-1, len(span.axes)) @ span.axes).reshape(-1, *clean.shape)
                means += self.centre
                if detailed:
                    outside = offsets - inside @ span.axes, noise - drift @ span.axes
                    found[..., 1] += squared_lengths(*outside, shifts)
            if detailed:
                stats[:, part] = found
            self.frame.leave(means, out, 0, part.start)

        size = min(_TREE_TASK, _TREE_NUMBERS // self.rows.shape[1]) // len(sigmas)
        for_each(work, slices(out.shape[1], size))

    def _by_scan(self, queries: Queries, sigmas: Array, out: Array, stats: Array) -> None:
        sharp, detailed = sharpness(sigmas), len(stats) > 0
        parts = self.scan.parts(out.shape[1], len(sigmas))

        def work(part: slice) -> None:
            levels = sigmas[:, 0], _of_part(sharp, part)
            frames = self.scan.average(*queries(part), *levels, detailed, len(parts) == 1)
            for s, (means, found) in enumerate(frames):
                self.frame.leave(means[None], out, s, part.start)
                if detailed:
                    stats[s, part] = found

        for_each(work, parts)
