"""The weighted average as its formula reads. `Denoiser` gives the same numbers, much faster."""

import numpy as np

from ..types import Array


def weights(data: Array, x: Array, sigma: float) -> Array:
    """(N,): how likely each of the (N, d) data points is to be the original of one noisy x."""
    exponents = -0.5 * (((x - data) / sigma) ** 2).sum(axis=1)
    # Subtracting the largest changes no ratio, and keeps exp from rounding every weight to 0.
    closeness = np.exp(exponents - exponents.max())
    return closeness / closeness.sum()


def weighted_average(data: Array, noisy: Array, sigma: float) -> Array:
    """(M, d): for each noisy point, the average of the data under its weights."""
    return np.array([weights(data, x, sigma) @ data for x in noisy])
