"""A weighted average that sees only a window around each pixel (after Kamb and Ganguli, 2024)."""

import copy
import math

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_examples, as_points, as_row_sigmas, as_sigma, flat
from ..errors import InputError
from ..threads import cores, for_each, slices
from ..types import Array
from .fast.frame import Frame
from .fast.simd import LANES, aligned_zeros
from .fast.window_kernels import UNREACHABLE, folded_window, window_average

_ROUNDING = 1.2e-7  # of a float32 cost, as a share of the largest that it could be
_COARSE = 0.01  # the largest rounding error of a log-weight that is accepted
_TASK = 2**23  # pixels of stored pictures that are compared between two checkpoints


class WindowDenoiser:
    """At pixel p, picture i has the weight exp(-sum_q K(p - q) |x(q) - x_i(q)|^2 / 2 sigma^2).

    K(r) = exp(-|r|^2 / 2 width^2), so an infinite width gives `Denoiser`. The pictures are
    (N, H, W) or (N, H, W, C). It prepares its own copy of them once, and many threads may then
    call it. sigma is one number, or one for each picture of x.
    """

    def __init__(self, pictures: ArrayLike, width: float) -> None:
        examples = as_examples(pictures, "pictures")
        if examples.ndim not in (3, 4):
            raise InputError("window_needs_pictures", shape=examples.shape)
        self.count, self.shape = len(examples), examples.shape[1:]
        self._set_width(width)
        examples = examples.reshape(*examples.shape[:3], -1)
        frame = Frame(flat(examples))  # an exact change to about unit size
        self._centre, self._unit = frame.origin.reshape(examples.shape[1:]), frame.unit
        vectors = -(-self.count // LANES)
        # Rows a large power of two apart would fight for the cache.
        size = (vectors + (vectors % 8 == 0)) * LANES
        self._stored = aligned_zeros((*examples.shape[1:], size), examples.dtype)
        inside = self._stored[..., : self.count]
        np.subtract(np.moveaxis(examples, 0, -1), self._centre[..., None], out=inside)
        inside /= self._unit
        self._largest = float(max(inside.max(), -inside.min(), 0.5))
        self.nbytes = self._stored.nbytes

    def __call__(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        """The weighted average at each pixel, in the shape of x."""
        return self._average(x, sigma, with_sources=False)[0]

    def sources(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        """(M, H, W): the picture with the most weight at each pixel, the first of equal ones."""
        return self._average(x, sigma, with_sources=True)[1]

    def with_width(self, width: float) -> WindowDenoiser:
        """The same pictures, not copied again, under another window."""
        other = copy.copy(self)
        other._set_width(width)
        return other

    def _set_width(self, width: float) -> None:
        try:
            self.width = as_sigma(width)
        except InputError:
            raise InputError("bad_window_width", width=width) from None
        least = max(self.width, 1e-3)  # this reaches no neighbour either
        self._windows = [folded_window(length, least) for length in self.shape[1::-1]]

    def _average(self, x: ArrayLike, sigma: ArrayLike, with_sources: bool) -> tuple[Array, Array]:
        given = as_points(x, "x", self.shape)
        with np.errstate(over="ignore", divide="ignore"):
            offsets = given.reshape(len(given), *self._centre.shape) - self._centre
            inside = np.clip(offsets / self._unit, -1e150, 1e150)
            precisions = np.clip(
                (self._unit / as_row_sigmas(sigma, len(given))) ** 2, 1e-200, 1e200
            )
            is_coarse = self._is_coarse(inside, precisions)
        means = np.empty(inside.shape)
        sources = np.empty(inside.shape[:3] if with_sources else (len(inside), 0, 0), np.intp)
        for dtype, chosen in ((np.float32, ~is_coarse), (np.float64, is_coarse)):
            if chosen.any():
                queries = inside[chosen].astype(dtype, order="C")
                means[chosen], sources[chosen] = self._sum(
                    queries, precisions[chosen], sources[chosen]
                )
        pictures = (means * self._unit + self._centre).reshape(given.shape)
        return pictures.astype(np.result_type(given, self._stored)), sources

    def _is_coarse(self, inside: Array, precisions: Array) -> Array:
        """(M,): whether float32 is too coarse, or too short in range, for a query's weights."""
        rows, columns, channels = inside.shape[1:]
        span = 1 + math.sqrt(2 * math.pi) * self.width  # at least the sum of K along a line
        area = min(span, rows) * min(span, columns)
        farthest = np.abs(inside).max(axis=(1, 2, 3), initial=0)
        costliest = area * channels * self._largest * (self._largest / 2 + farthest)
        too_large = (costliest > 1e15) | (precisions < 1e-15)
        return too_large | (_ROUNDING * costliest * precisions > _COARSE)

    def _sum(self, x: Array, precisions: Array, sources: Array) -> tuple[Array, Array]:
        """The kernel's means and sources, computed in the type of x."""
        stored = self._stored.astype(x.dtype, copy=False)
        windows = [(taps.astype(x.dtype), reach) for taps, reach in self._windows]
        rows, columns, _, size = stored.shape
        padding = np.zeros(size, x.dtype)
        padding[self.count :] = UNREACHABLE if x.dtype == np.float32 else 1e250
        means = np.empty_like(x)

        def work(part: slice) -> None:
            across = aligned_zeros((columns, rows | 1, size), x.dtype)
            line = aligned_zeros((max(rows, columns), size), x.dtype)
            data = (stored, padding, *windows)
            window_average(
                *data, x[part], precisions[part], across, line, means[part], sources[part]
            )

        for_each(work, slices(len(x), min(_TASK // stored.size, math.ceil(len(x) / cores()))))
        return means, sources
