"""The leading directions of a weighted cloud."""

from collections.abc import Callable

import numpy as np

from ...progress import checkpoint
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
        products = (rows.T @ (rows @ basis) for rows in held or map(deviations, parts))
        return sum(products, np.zeros_like(basis))

    if size > max(_SMALL, 4 * count):
        values, vectors, settled = _iterate(times, width, count, 12 if size <= _LARGE else 60)
        if settled or size > _LARGE:
            return values, vectors
    if len(kept) < width:
        rows = deviations(slice(None))
        values, mixtures = _leading(rows @ rows.T, count)
        return values, np.linalg.qr(rows.T @ mixtures)[0].T
    covariance = np.zeros((width, width))
    for rows in held or map(deviations, parts):
        covariance += rows.T @ rows
    values, vectors = _leading(covariance, count)
    return values, vectors.T


def _iterate(
    times: Callable[[Array], Array], width: int, count: int, limit: int
) -> tuple[Array, Array, bool]:
    """Subspace iteration, which needs only products with the covariance."""
    images = times(np.random.default_rng(0).standard_normal((width, 2 * count + 8)))
    for _ in range(limit):
        basis = np.linalg.qr(images)[0]
        images = times(basis)
        values, mixtures = _leading(basis.T @ images, count)
        vectors = basis @ mixtures
        misses = np.linalg.norm(images @ mixtures - vectors * values, axis=0)
        if (misses <= 1e-3 * values + 1e-7 * values[0]).all():
            return values, vectors.T, True
    return values, vectors.T, False


def completed(values: Array, vectors: Array, count: int) -> tuple[Array, Array]:
    """Adds zero eigenvalues, with orthonormal vectors, until there are `count`."""
    if missing := count - len(values):
        spare = np.random.default_rng(0).standard_normal((missing, vectors.shape[1]))
        vectors = np.linalg.qr(np.concatenate([vectors, spare]).T)[0].T
    return np.pad(values, (0, missing)), vectors


def _leading(matrix: Array, count: int) -> tuple[Array, Array]:
    values, vectors = np.linalg.eigh(matrix)
    return np.maximum(values[::-1][:count], 0), vectors[:, ::-1][:, :count]
