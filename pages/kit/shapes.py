"""Outlines for `layers.Paths`."""

import numpy as np
from numpy.typing import ArrayLike

from core.types import Array

from .layers import xy


def skyline(edges: Array, heights: Array) -> Array:
    """A histogram's outline (..., 2B + 2, 2), from edges (..., B + 1) and heights (..., B)."""
    padding = [(0, 0)] * (heights.ndim - 1) + [(1, 1)]
    return xy(np.repeat(edges, 2, axis=-1), np.pad(np.repeat(heights, 2, axis=-1), padding))


def band(x: Array, low: ArrayLike, high: ArrayLike) -> Array:
    """The outline (..., 2V, 2) of what lies between two curves over x (..., V)."""
    below, above = np.broadcast_arrays(xy(x, low), xy(x, high))
    return np.concatenate([above, below[..., ::-1, :]], axis=-2)
