"""How results are judged against the data."""

import numpy as np

from ...types import Array

TOGETHER = 0.01
"""Points this close, as a share of the data's spread, count as being in one place."""
DIRECTIONS = 24


def _squared_distances(x: Array, others: Array) -> Array:
    """(M, N), good enough to rank but not to tell a small distance from zero."""
    return (x**2).sum(1)[:, None] - 2 * x @ others.T + np.einsum("nd,nd->n", others, others)


def places(x: Array, tolerance: float) -> int:
    """How many places M points take up. Those within `tolerance` of each other share one."""
    from scipy.sparse.csgraph import connected_components

    centred = x - x.mean(0, dtype=float)
    close = _squared_distances(centred, centred) <= tolerance**2
    return int(connected_components(close, directed=False, return_labels=False))


class Mismatch:
    """The sliced Wasserstein distance from `count` points to the data, over the data's own width.

    It is 0 for the data's distribution and 1 for a heap at the data's mean. The slices run from
    the mean to data points, because in many columns a random direction would miss the data.
    `by_chance` is what `count` random picks of the data itself score, on average.
    """

    def __init__(self, data: Array, count: int) -> None:
        picked = data[np.random.default_rng(0).permutation(len(data))[:DIRECTIONS]] - data.mean(0)
        lengths = np.linalg.norm(picked, axis=1, keepdims=True)
        self._slices = (picked / np.where(lengths > 0, lengths, 1)).T  # (d, K)
        shadows = data @ self._slices
        ranks = ((np.arange(count) + 0.5) / count * len(data)).astype(int)
        self._quantiles = np.sort(shadows, axis=0)[ranks]  # (count, K)
        self._width = float(np.sqrt(shadows.var(0).mean())) or 1.0
        picks = np.random.default_rng(0).integers(len(data), size=(16, count))
        self.by_chance = float(self._distance(shadows[picks]).mean())
        self.nbytes = self._slices.nbytes + self._quantiles.nbytes

    def __call__(self, x: Array) -> Array:
        """(..., count, d) points give (...) distances."""
        return self._distance(x @ self._slices)

    def _distance(self, shadows: Array) -> Array:
        gaps = np.sort(shadows, axis=-2) - self._quantiles
        return np.sqrt((gaps**2).mean(axis=(-2, -1))) / self._width
