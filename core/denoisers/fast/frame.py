"""Coordinates in which the data has about unit size and no constant column.

The change is exact. A column is shifted only when it lies so far from zero that the subtraction
does not round (Sterbenz's lemma), and the unit is a power of two.
"""

import math

import numpy as np

from ...jit import frozen, kernel
from ...types import Array

_FAR = 26  # beyond 2^26 units, a squared distance in float64 no longer tells the points apart


class Frame:
    def __init__(self, data: Array) -> None:
        low, high = data.min(axis=0), data.max(axis=0)
        varies = low < high
        varies[0] |= not varies.any()  # a single point keeps one column
        self.columns, self.constant = np.flatnonzero(varies), np.flatnonzero(~varies)
        near, far = np.minimum(abs(low), abs(high)), np.maximum(abs(low), abs(high))
        distant = (np.sign(low) == np.sign(high)) & (far / 2 <= near)
        self.origin = np.where(distant | ~varies, low, 0).astype(np.float64)
        size = max((high - self.origin).max(), (self.origin - low).max())
        self.exponent = min(max(math.frexp(size)[1], -1000), 1000)
        self.unit = 2.0**self.exponent
        self._safe = self.unit * 2.0 ** (_FAR - 1) - float(abs(self.origin).max())

    def enter(self, x: Array, dtype: type = np.float64) -> Array:
        """(M, d) points in the frame's columns and unit."""
        inside: Array = np.empty((len(x), len(self.columns)), dtype)
        _enter(frozen(x), self.columns, self.origin, 1 / self.unit, inside)
        return inside

    def enter_noise(self, noise: Array) -> Array:
        """(M, d) noise in the frame's columns. It has no unit: sigma carries that."""
        return np.ascontiguousarray(noise.take(self.columns, axis=1), np.float64)

    def leave(self, inside: Array, out: Array, first: int = 0, start: int = 0) -> None:
        """Writes (S, M, columns) points into `out`, from frame `first` and row `start` on."""
        _leave(inside, self.columns, self.origin, self.unit, out, first, start)

    def scaled(self, sigmas: Array) -> Array:
        """Noise levels in the frame's unit, held below a size that is as good as infinite."""
        return np.minimum(sigmas, 1e30 * self.unit) / self.unit

    def is_near(self, size: float) -> bool:
        """Whether coordinates of at most this size surely can do without `bring_near`."""
        return size <= self._safe

    def bring_near(self, x: Array) -> tuple[Array, Array]:
        """Points at any distance, in the frame, each divided by 4^n to bring it near. Gives n too.

        Far away, the log-weights are x . x_i / sigma^2 but for a negligible term. So dividing x
        by 4^n and sigma by 2^n changes no weight.
        """
        half = x[:, self.columns].astype(np.float64) / 2 - self.origin[self.columns] / 2
        size = abs(half).max(axis=1)
        steps = np.where(
            size > 0, np.maximum(np.frexp(size)[1] - self.exponent - _FAR + 1, 0) // 2, 0
        )
        return np.ldexp(half, 1 - self.exponent - 2 * steps[:, None]), steps


@kernel
def _enter(x: Array, columns: Array, origin: Array, scale: float, inside: Array) -> None:
    for m in range(len(x)):
        if len(columns) == len(origin):
            for k in range(len(columns)):
                inside[m, k] = (x[m, k] - origin[k]) * scale
        else:
            for k in range(len(columns)):
                column = np.uint64(columns[k])
                inside[m, k] = (x[m, column] - origin[column]) * scale


@kernel
def _leave(
    inside: Array, columns: Array, origin: Array, unit: float, out: Array, first: int, start: int
) -> None:
    for s in range(inside.shape[0]):
        for m in range(inside.shape[1]):
            row = out[first + s, start + m]
            if len(columns) == len(origin):
                for k in range(len(row)):
                    row[k] = origin[k] + inside[s, m, k] * unit
            else:
                for k in range(len(row)):
                    row[k] = origin[k]
                for k in range(len(columns)):
                    column = np.uint64(columns[k])
                    row[column] = origin[column] + inside[s, m, k] * unit
