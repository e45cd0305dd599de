"""What data without a known shape must have estimated: its tangents, and a view of it."""

import numpy as np

from ..progress import tracked
from ..subspace import search_eigen
from ..types import Array
from .geometry import orthonormal

NEIGHBOURHOODS = (24, 72, 216)
OUTLINE = 6  # a sparse outline in the plane is straight only over so few points
BLOCK = 16


def principal_axes(points: Array, count: int) -> Array:
    """(count, d) leading principal axes of a sample of the rows."""
    most = min(1000, max(32, 2**22 // points.shape[1]))
    rows = points[:: -(-len(points) // most)]
    rows = rows - rows.mean(0)

    def times(axes: Array) -> Array:
        return (axes.astype(rows.dtype) @ rows.T @ rows).astype(np.float64)

    return search_eigen(times, rows.shape[1], count, rounds=6).vectors.astype(rows.dtype)


def _patches(points: Array, at: Array, size: int) -> Array:
    """(M, size, d): the points nearest to each row of `at`, about their own mean."""
    distances = np.einsum("nd,nd->n", points, points) - 2 * at @ points.T
    patches = points[np.argpartition(distances, size - 1, axis=1)[:, :size]]
    patches -= patches.mean(1, keepdims=True)
    return patches


def _directions(patches: Array) -> float:
    """The median of (Σλ)² / Σλ² over patches: how many directions share their variance."""
    size, width = patches.shape[1:]
    flipped = patches.transpose(0, 2, 1)
    products = (flipped @ patches if width < size else patches @ flipped).astype(float)
    squares = (products**2).sum((1, 2))
    ratios = np.trace(products, axis1=1, axis2=2) ** 2 / np.where(squares > 0, squares, 1)
    return float(np.median(ratios))


def local_shape(points: Array) -> tuple[int, int]:
    """(tangents, neighbours) at the size of neighbourhood in which the data looks thinnest.

    A small patch sees the data's thickness and a large one its bends: each adds directions.
    """
    count, width = points.shape
    at = points[:: -(-count // BLOCK)]
    sizes = [size for size in NEIGHBOURHOODS if 8 * size <= count and size * width < 100_000]
    sizes = sizes or [min(count, max(3, count // 8), NEIGHBOURHOODS[0])]
    if width == 2 and 8 * OUTLINE <= count < 8 * NEIGHBOURHOODS[1]:
        sizes.append(OUTLINE)
    # A patch of n points shows k equal directions as k / (1 + (k + 1) / n) of them.
    seen = [(_directions(_patches(points, at, size)), size) for size in sizes]
    found, size = min((k * (1 + (k + 1) / max(n, NEIGHBOURHOODS[0])), n) for k, n in seen)
    return max(1, min(round(found), width, size - 1)), size


def local_tangents(points: Array, at: Array, count: int, neighbours: int) -> Array:
    """(M, count, d): the leading principal axes of the neighbours of each row of `at`."""
    tangents = np.empty((len(at), count, points.shape[1]), points.dtype)
    for start in tracked(range(0, len(at), BLOCK)):
        patches = _patches(points, at[start : start + BLOCK], neighbours)
        flipped = patches.transpose(0, 2, 1)
        wide = points.shape[1] > neighbours
        vectors = np.linalg.eigh(patches @ flipped if wide else flipped @ patches)[1]
        leading = vectors[..., ::-1][..., :count].transpose(0, 2, 1)
        tangents[start : start + BLOCK] = orthonormal(leading @ patches) if wide else leading
    return tangents
