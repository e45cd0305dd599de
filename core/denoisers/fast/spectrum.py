"""The leading directions of a weighted cloud."""

import numpy as np

from ...progress import checkpoint
from ...subspace import largest_eigen, row_basis, search_eigen
from ...types import Array
from .span import row_chunks

_SMALL = 100  # up to this size, a full eigendecomposition is the quickest way
_LARGE = 1000  # beyond this size, it is too slow and too large even as a last resort
_HELD = 2**21  # numbers that may be kept between iterations


def principal_directions(points: Array, weights: Array, count: int) -> tuple[Array, Array]:
    """At most `count` falling eigenvalues of the weighted covariance, and their unit vectors."""
    kept = np.flatnonzero(weights > 1e-8 / len(weights))
    width, size = points.shape[1], min(len(kept), points.shape[1])
    shares, anchor = weights[kept], points[weights.argmax()].astype(np.float64)
    parts = row_chunks(len(kept), width)
    drift = sum(shares[part] @ (points[kept[part]] - anchor) for part in parts)

    def deviations(part: slice) -> Array:
        checkpoint()
        rows = points[kept[part]] - anchor
        rows -= drift
        rows *= np.sqrt(shares[part, None])
        return rows

    held = list(map(deviations, parts)) if len(kept) * width <= _HELD else None

    def times(basis: Array) -> Array:
        products = ((basis @ rows.T) @ rows for rows in held or map(deviations, parts))
        return sum(products, np.zeros_like(basis))

    if size > max(_SMALL, 4 * count):
        values, vectors, settled = search_eigen(times, width, count, 12 if size <= _LARGE else 60)
        if settled or size > _LARGE:
            return values, vectors
    if len(kept) < width:  # the matrix of the rows' products is smaller, with the same eigenvalues
        rows = deviations(slice(None))
        values, mixtures = largest_eigen(rows @ rows.T, count)
        return values, row_basis(mixtures @ rows)
    covariance = np.zeros((width, width))
    for rows in held or map(deviations, parts):
        covariance += rows.T @ rows
    return largest_eigen(covariance, count)
