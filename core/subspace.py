"""Searches for a few directions among many columns, from random starts. Directions are rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
lazy from scipy.linalg import qr  # NumPy's would work on a float64 copy

from .progress import Progress, checkpoint
from .types import Array

Times = Callable[[Array], Array]
"""Multiplies each of (k, d) rows by a symmetric matrix, which need never be formed."""

HELD = 2**21
"""The numbers that a search may keep in its basis before it forgets the least useful rows."""


class Eigen(NamedTuple):
    values: Array  # (count,), falling
    vectors: Array  # (count, d), orthonormal
    settled: bool  # whether the search ended before it ran out of rounds


def row_basis(rows: Array) -> Array:
    """Orthonormal rows, of which the first n span the first n of `rows`, for every n."""
    if rows.dtype != np.float32:
        return np.linalg.qr(rows.T)[0].T
    return qr(rows.T, mode="economic", check_finite=False)[0].T


def new_directions(candidates: Array, known: Array) -> tuple[Array, Array]:
    """What `candidates` add to the orthonormal rows `known`: unit rows, and their falling sizes."""
    for _ in range(2):  # the second pass removes the rounding of the first
        candidates = candidates - (candidates @ known.T) @ known
    directions, sizes, _ = np.linalg.svd(candidates.T, full_matrices=False)
    return directions.T, sizes


def largest_eigen(matrix: Array, count: int) -> tuple[Array, Array]:
    """The `count` largest eigenvalues of a matrix's symmetric part, and their vectors as rows."""
    values, vectors = np.linalg.eigh((matrix + matrix.T) / 2)
    return values[::-1][:count], vectors.T[::-1][:count]


def search_eigen(
    times: Times, width: int, count: int, rounds: int, progress: Progress | None = None
) -> Eigen:
    """The `count` largest eigenvalues and their vectors, by block Lanczos with restarts.

    Each round solves the problem inside a small basis, then adds the directions by which the
    answers miss being eigenvectors. A whole block of them finds repeated eigenvalues too.
    """
    block = min(count + 4, width)
    basis = row_basis(np.random.default_rng(0).standard_normal((block, width)))
    images = times(basis)
    for done in range(1, rounds + 1):
        checkpoint()
        values, mixtures = largest_eigen(basis @ images.T, block)
        vectors, moved = mixtures @ basis, mixtures @ images
        misses = moved - values[:, None] * vectors
        size = np.abs(values)
        allowed = 1e-3 * size + 1e-7 * size.max()
        settled = bool((np.linalg.norm(misses, axis=1) <= allowed)[:count].all())
        if progress:
            progress(1.0 if settled else done / rounds)
        if settled or done == rounds:
            break
        if len(basis) > block and basis.size > HELD:
            basis, images = vectors, moved
        directions, sizes = new_directions(misses, basis)
        if len(added := directions[sizes > 1e-9 * size.max()]):
            basis, images = np.vstack([basis, added]), np.vstack([images, times(added)])
    return Eigen(values[:count], vectors[:count], settled)


def completed(values: Array, vectors: Array, count: int) -> tuple[Array, Array]:
    """Adds zero eigenvalues, with orthonormal vectors, until there are `count`."""
    if missing := count - len(values):
        spare = np.random.default_rng(0).standard_normal((missing, vectors.shape[1]))
        vectors = row_basis(np.concatenate([vectors, spare]))
    return np.pad(values, (0, missing)), vectors
