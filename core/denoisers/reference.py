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


def window_weights(pictures: Array, x: Array, sigma: float, width: float) -> Array:
    """(N, H, W): each pixel's own weights, for (N, H, W, C) pictures and one noisy x."""
    places = np.indices(x.shape[:2]).reshape(2, -1).T
    window = np.exp(-0.5 * (((places[:, None] - places) / width) ** 2).sum(axis=-1))  # K(p - q)
    squares = ((x - pictures) ** 2).sum(axis=-1)
    exponents = -0.5 * squares.reshape(len(pictures), -1) @ window / sigma**2
    closeness = np.exp(exponents - exponents.max(axis=0))
    return (closeness / closeness.sum(axis=0)).reshape(squares.shape)


def window_average(pictures: Array, noisy: Array, sigma: float, width: float) -> Array:
    """(M, H, W, C): `WindowDenoiser`, as its formula reads."""
    each = (window_weights(pictures, x, sigma, width) for x in noisy)
    return np.array([(weights[..., None] * pictures).sum(axis=0) for weights in each])
