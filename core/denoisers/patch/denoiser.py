"""From patches to pictures: overlaps are averaged, and smaller copies mend the coarse part."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike
from scipy.fft import dctn, idctn

from ...checks import as_numbers, as_row_sigmas
from ...errors import InputError
from ...jit import kernel
from ...progress import checkpoint
from ...threads import for_each, serial_blas, slices
from ...types import Array
from .bank import SIDE, shipped_bank
from .mixture import Mixture

STRIDE = 2  # pixels from one patch to the next
HALVINGS = 2
TRUSTED = 0.3  # of its frequencies, a half-size copy alone supplies the lowest
BLOCK = 128  # patches at a time
_TAPER = np.sin(np.pi * np.arange(1, SIDE + 1) / (SIDE + 1))  # a patch knows its middle best


@dataclass(frozen=True)
class PatchPosterior:
    """The denoised pictures, and what happened in each patch at their full size."""

    mean: Array  # (M, H, W, 3)
    weights: Array  # (M, rows, columns, kinds), summing to 1
    trace: Array  # (M, rows, columns): how many of the patch's directions survive
    tops: Array  # (rows,): each patch's first row of pixels
    lefts: Array  # (columns,)


class PatchDenoiser:
    """E[x₀ | x] for each small patch, under a mixture fitted to patches of other photographs.

    It follows Zoran and Weiss (2011), with the full posterior mean in place of the likeliest kind.
    """

    def __init__(self) -> None:
        self.bank = shipped_bank()

    def __call__(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        pictures, sigmas = _checked(x, sigma)
        mean = np.empty(pictures.shape, pictures.dtype)

        def denoise(index: int) -> None:
            mean[index] = self._denoise(pictures[index], sigmas[index])[0]

        _for_each_picture(denoise, len(pictures))
        return mean

    def posterior(self, x: ArrayLike, sigma: ArrayLike) -> PatchPosterior:
        pictures, sigmas = _checked(x, sigma)
        tops, lefts = map(_starts, pictures.shape[1:3])
        mean = np.empty(pictures.shape, pictures.dtype)
        trace = np.empty((len(pictures), len(tops), len(lefts)), np.float32)
        weights = np.empty((*trace.shape, len(self.bank.shares)), np.float32)

        def denoise(index: int) -> None:
            mean[index], weights[index], trace[index] = self._denoise(
                pictures[index], sigmas[index]
            )

        _for_each_picture(denoise, len(pictures))
        return PatchPosterior(mean, weights, trace, tops, lefts)

    def _denoise(
        self, picture: Array, sigma: float, halvings: int = HALVINGS
    ) -> tuple[Array, Array, Array]:
        """A patch cannot see blotches larger than itself. In a half-size copy, it can."""
        picture = picture.astype(np.float32, copy=False)
        mean, weights, trace = _average_overlaps(picture, Mixture(self.bank, sigma))
        height, width = (side // 2 for side in picture.shape[:2])
        if halvings and min(height, width) >= SIDE:
            # The lowest cosine waves make a smaller picture, whose noise is still white.
            scale = math.sqrt(height * width * 3 / picture.size)
            half = _from_waves(scale * _waves(picture)[:height, :width])
            coarse = _waves(self._denoise(half, scale * sigma, halvings - 1)[0]) / scale
            frequency = np.hypot(np.arange(height)[:, None] / height, np.arange(width) / width)
            trust = np.interp(frequency, (TRUSTED, 1), (1, 0))[..., None]
            waves = _waves(mean)
            waves[:height, :width] += trust * (coarse - waves[:height, :width])
            mean = _from_waves(waves)
        return mean, weights, trace


def _checked(x: ArrayLike, sigma: ArrayLike) -> tuple[Array, list[float]]:
    pictures = as_numbers(x, "x")
    if pictures.ndim != 4 or pictures.shape[3] != 3 or min(pictures.shape[1:3]) < SIDE:
        raise InputError("not_photos", found=pictures.shape, side=SIDE)
    sigmas = as_row_sigmas(sigma, len(pictures)).tolist()
    for picture, level in zip(pictures, sigmas, strict=True):
        low, high = picture.min(), picture.max()
        # Noise may throw single pixels far, but not the mean. Past 1e12, squares overflow.
        if max(-low, high) > 1e12 or abs(picture.mean()) > 3 + level:
            raise InputError("not_brightness", low=low, high=high)
    return pictures, sigmas


def _for_each_picture(work: Callable[[int], None], count: int) -> None:
    with serial_blas():
        for_each(work, range(count))


def _waves(picture: Array) -> Array:
    return dctn(picture, axes=(0, 1), norm="ortho")


def _from_waves(waves: Array) -> Array:
    return idctn(waves, axes=(0, 1), norm="ortho")


def _starts(length: int) -> Array:
    """Where patches begin along one side. The last one ends at the edge."""
    return np.append(np.arange(0, length - SIDE, STRIDE), length - SIDE)


def _average_overlaps(picture: Array, mixture: Mixture) -> tuple[Array, Array, Array]:
    """The denoised picture, and each patch's weights and trace, as (rows, columns, ...)."""
    tops, lefts = map(_starts, picture.shape[:2])
    every_top, every_left = np.repeat(tops, len(lefts)), np.tile(lefts, len(tops))
    patches = sliding_window_view(picture, (SIDE, SIDE, 3))[:, :, 0]
    total, cover = np.zeros(picture.shape), np.zeros(picture.shape[:2])
    weights, traces = [], []
    for block in slices(len(every_top), BLOCK):
        checkpoint()
        top, left = every_top[block], every_left[block]
        guesses, weight, trace = mixture.posterior(patches[top, left])
        _lay_down(guesses, top, left, _TAPER, total, cover)
        weights.append(weight)
        traces.append(trace)
    grid = len(tops), len(lefts)
    mean = (total / cover[..., None]).astype(np.float32)
    return mean, np.vstack(weights).reshape(*grid, -1), np.hstack(traces).reshape(grid)


@kernel
def _lay_down(
    patches: Array, tops: Array, lefts: Array, taper: Array, total: Array, cover: Array
) -> None:
    """Adds each tapered patch to `total`, and its taper to `cover`."""
    for i in range(len(patches)):
        for row in range(len(taper)):
            for column in range(len(taper)):
                y, x, weight = tops[i] + row, lefts[i] + column, taper[row] * taper[column]
                cover[y, x] += weight
                for channel in range(3):
                    total[y, x, channel] += weight * patches[i, row, column, channel]
