"""What can be done with any denoiser."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Shape, as_points, as_sigma, as_sigmas
from ..errors import InputError
from ..progress import checkpoint
from ..types import Array, Denoise


def as_film(
    clean: ArrayLike,
    noise: ArrayLike | None,
    sigmas: Sequence[float] | Array,
    shape: Shape | None = None,
) -> tuple[Array, Array, Array]:
    """Checked points, noise and levels. Where there is no noise, it has no rows."""
    start = as_points(clean, "x", shape)
    drift = start[:0] if noise is None else as_points(noise, "noise", start.shape[1:])
    if noise is not None and len(drift) != len(start):
        raise InputError("unequal_rows", noise=len(drift), points=len(start))
    levels = as_sigmas(sigmas)
    if levels.ndim != 1:
        raise InputError("sigmas_not_a_list", shape=levels.shape)
    if noise is not None and np.inf in levels:
        raise InputError("infinite_noise")
    return start, drift, levels


def along(f: Denoise, clean: Array, noise: Array | None, sigmas: Sequence[float] | Array) -> Array:
    """(S, M, d): f(clean + sigma * noise, sigma) for each of S noise levels.

    A denoiser with a `film` method does all the levels at once.
    """
    if film := getattr(f, "film", None):
        return film(clean, noise, sigmas)
    start, drift, levels = as_film(clean, noise, sigmas)
    frames = []
    for sigma in levels.tolist():
        checkpoint()
        frames.append(f(start + sigma * drift if len(drift) else start, sigma))
    return np.stack(frames) if frames else np.empty((0, *start.shape))


def across(f: Denoise, x: Array, sigmas: Sequence[float] | Array) -> Array:
    """(S, M, d): f(x, sigma) at fixed points x, for each of S noise levels."""
    return along(f, x, None, sigmas)


def score(f: Denoise, x: Array, sigma: float) -> Array:
    """(M, d): the gradient of log p_sigma, which is (f(x) - x) / sigma^2 by Tweedie's formula."""
    sigma = as_sigma(sigma)
    if sigma == 0:
        raise InputError("score_at_zero")
    return (f(x, sigma) - x) / sigma / sigma
