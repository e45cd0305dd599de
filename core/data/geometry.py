"""Points on spheres, and ways to set a shape in more columns."""

import numpy as np

from ..types import Array

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def midpoints(count: int) -> Array:
    """The middles of `count` equal parts of [0, 1]."""
    return (np.arange(count) + 0.5) / count


def on_circle(angles: Array) -> Array:
    """(...,) angles as (..., 2) unit vectors."""
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def unit(vectors: Array) -> Array:
    """Each row at length 1. A zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def fibonacci_sphere(count: int) -> Array:
    """(count, 3) evenly spread points on the unit sphere."""
    height = 1 - 2 * midpoints(count)
    ring = np.sqrt(1 - height**2)[:, None] * on_circle(GOLDEN_ANGLE * np.arange(count))
    return np.column_stack([ring, height])


def wire_globe(parallels: int = 5, meridians: int = 6, vertices: int = 73) -> Array:
    """(parallels + meridians, vertices, 3): closed lines on the unit sphere, with z up.

    Without them, a sphere of dots reads as a disc. Each meridian is a whole great circle.
    """
    ring = on_circle(np.linspace(0, 2 * np.pi, vertices))
    latitudes = np.linspace(-np.pi / 2, np.pi / 2, parallels + 2)[1:-1]
    longitudes = np.linspace(0, np.pi, meridians, endpoint=False)
    lines = [np.c_[radius * ring, np.full(vertices, z)] for radius, z in on_circle(latitudes)]
    lines += [np.c_[np.outer(ring[:, 0], way), ring[:, 1]] for way in on_circle(longitudes)]
    return np.array(lines)


def random_sphere(count: int, rng: np.random.Generator, dimension: int = 2) -> Array:
    """(count, dimension + 1) uniform points on the unit sphere of that dimension."""
    return unit(rng.standard_normal((count, dimension + 1)))


def sphere_tangents(points: Array) -> Array:
    """(M, n - 1, n) orthonormal tangents at (M, n) unit vectors, by Householder reflection."""
    mirror = points.copy()
    mirror[:, 0] += np.where(points[:, 0] < 0, -1, 1)
    mirror = unit(mirror)
    return np.eye(points.shape[1])[1:] - 2 * mirror[:, 1:, None] * mirror[:, None, :]


def orthonormal(vectors: Array) -> Array:
    """Gram–Schmidt on the rows of each (k, d) matrix of a stack."""
    q, r = np.linalg.qr(np.swapaxes(vectors, -1, -2))
    signs = np.where(np.diagonal(r, axis1=-2, axis2=-1) < 0, -1, 1).astype(q.dtype)
    return np.ascontiguousarray(np.swapaxes(q, -1, -2) * signs[..., None])


def random_frame(axes: int, columns: int, rng: np.random.Generator) -> Array:
    """(axes, columns) orthonormal rows: the first rows of a uniformly random rotation."""
    return orthonormal(rng.standard_normal((axes, columns)))


def embed(points: Array, columns: int, rng: np.random.Generator | None = None) -> Array:
    """(..., n) points in `columns` columns: padded with zeros, and turned at random given `rng`."""
    axes = points.shape[-1]
    return points @ (np.eye(axes, columns) if rng is None else random_frame(axes, columns, rng))
