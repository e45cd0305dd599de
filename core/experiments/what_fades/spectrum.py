"""A square picture's frequencies, gathered into rings of equal |k| (in cycles per picture).

The transform is orthonormal, so noise of size sigma has power sigma^2 at every frequency.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.fft import irfft2, rfft2

from ...cache import cached
from ...types import Array

SILENCE = 1e-12
"""Power below this is rounding error. It keeps the logarithm finite for a blank picture."""


def transform(pictures: Array) -> Array:
    """(..., side, side, C) -> (..., side, side // 2 + 1, C): the other half is a mirror image."""
    return rfft2(pictures, axes=(-3, -2), norm="ortho")


def restore(waves: Array) -> Array:
    return irfft2(waves, axes=(-3, -2), norm="ortho")


@dataclass(frozen=True)
class Rings:
    radius: Array  # (side, side // 2 + 1): |k| of each stored frequency
    copies: Array  # the same shape: 2 where it also stands for its mirror image, else 1
    index: Array  # the same shape: |k| rounded, the ring it belongs to
    counts: Array  # (R,): frequencies in each ring

    def mean(self, values: Array) -> Array:
        """A value per stored frequency -> (R,) its mean over each ring."""
        return np.bincount(self.index.ravel(), (self.copies * values).ravel()) / self.counts

    def cross(self, first: Array, second: Array) -> Array:
        """(R,): the product of two transforms, averaged over each ring and over the colours."""
        return self.mean((first * second.conj()).real.mean(axis=-1))

    def power(self, waves: Array) -> Array:
        return np.maximum(self.cross(waves, waves), SILENCE)

    def filtered(self, waves: Array, gain: Array) -> Array:
        """The picture left when each ring is multiplied by its gain, (R,)."""
        return restore(waves * gain.astype(waves.real.dtype)[self.index, None])


@cached
def rings_of(side: int) -> Rings:
    """For an even side."""
    down, across = np.fft.fftfreq(side, 1 / side), np.arange(side // 2 + 1)
    radius = np.hypot(down[:, None], across)
    copies = np.broadcast_to(np.where(across % (side // 2) == 0, 1, 2), radius.shape)
    index = np.rint(radius).astype(np.intp)
    return Rings(radius, copies, index, np.bincount(index.ravel(), copies.ravel()))


def wiener_gain(power: ArrayLike, sigma: ArrayLike) -> Array:
    """P / (P + sigma^2): the factor that leaves a wave of power P with the least squared error."""
    return np.asarray(power) / np.add(power, np.square(sigma))


def is_level(power: Array) -> bool:
    """Whether all these powers are the same, to within one per cent."""
    return bool(power.max() < 1.01 * power.min())


def fit_power_law(power: Array) -> tuple[float, float]:
    """(C, alpha) of P = C / k^alpha for rings k = 1, 2, ...; each octave has the same weight."""
    k = np.arange(1, len(power) + 1)
    rise, level = np.polyfit(np.log(k), np.log(power), 1, w=k**-0.5)
    return float(np.exp(level)), float(-rise)


def crossing(power: Array, sigma: float) -> float:
    """The highest k at which rings 1, 2, ... stand above sigma^2, along straight log-log pieces.

    It is 0 where none does, and the last ring where that one does.
    """
    above = np.flatnonzero(power > sigma**2)
    if not above.size:
        return 0.0
    k = int(above[-1]) + 1
    if k == len(power):
        return float(k)
    part = np.log(power[k - 1] / sigma**2) / np.log(power[k - 1] / power[k])
    return float(k * (1 + 1 / k) ** part)
