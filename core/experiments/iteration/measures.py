"""Distances among results, and how many places they take up."""

import numpy as np
lazy from scipy.sparse.csgraph import connected_components

from ...types import Array

TOGETHER = 0.01
"""Points this close, as a share of the data's spread, count as being in one place."""


def squared_distances(x: Array, others: Array) -> Array:
    """(M, N), good enough to rank but not to tell a small distance from zero."""
    return (x**2).sum(1)[:, None] - 2 * x @ others.T + np.einsum("nd,nd->n", others, others)


def places(x: Array, tolerance: float) -> int:
    """How many places M points take up. Those within `tolerance` of each other share one."""
    centred = x - x.mean(0, dtype=float)
    close = squared_distances(centred, centred) <= tolerance**2
    return int(connected_components(close, directed=False, return_labels=False))
