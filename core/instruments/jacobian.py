"""The directions that a denoiser lets through at one point."""

import numpy as np
from numpy.typing import ArrayLike

from ..checks import (
    as_count,
    as_denoiser,
    as_eigenvalue_count,
    as_examples,
    as_numbers,
    as_sigma,
    flat,
)
from ..errors import InputError
from ..progress import Progress
from ..subspace import largest_eigen, search_eigen
from ..threads import slices
from ..types import Array, Denoise
from .readings import BATCH_NUMBERS

STEP = 0.02
"""The length of a finite difference's step, as a share of σ."""
ROUNDS = 16
"""The most rounds of the search, unless the caller sets them. Each passes 2 (count + 4)
points through f."""


def jacobian_spectrum(
    f: Denoise,
    x: ArrayLike,
    sigma: float,
    count: int,
    *,
    rounds: int = ROUNDS,
    progress: Progress | None = None,
) -> tuple[Array, Array]:
    """The largest eigenvalues of f's Jacobian at one point x, (count,), and their unit vectors.

    Each vector has the shape of x. The best denoiser's Jacobian is symmetric. A network's is
    only nearly so, and then these belong to its symmetric part, within the directions searched.
    """
    checked, level = as_denoiser(f), as_sigma(sigma)
    point = as_examples(np.atleast_1d(as_numbers(x, "x"))[None], "x")[0].astype(np.float64)
    width = point.size
    count, rounds = as_eigenvalue_count(count, width), as_count(rounds, "rounds")
    if not 0 < level < np.inf:
        raise InputError("sigma_not_positive", sigma=level)

    def times(directions: Array) -> Array:
        """The Jacobian times each of (k, d) unit rows, by central differences."""
        changes = np.empty_like(directions)
        for part in slices(len(directions), BATCH_NUMBERS // width):
            steps = STEP * level * directions[part].reshape(-1, *point.shape)
            changes[part] = flat(checked(point + steps, level) - checked(point - steps, level))
        return changes / (2 * STEP * level)

    if own := getattr(f, "jacobian_spectrum", None):
        values, vectors = own(point, level, count)
    elif width <= rounds * (count + 4):  # every column costs no more than the search may
        values, vectors = largest_eigen(times(np.eye(width)), count)
    else:
        values, vectors, _ = search_eigen(times, width, count, rounds, progress)
    if progress:
        progress(1.0)
    return values, vectors.reshape(-1, *point.shape)
