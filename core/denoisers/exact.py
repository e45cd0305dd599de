"""The best denoisers of shapes whose E[x₀ | x] has a closed form: the truth to compare with."""

import math
from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.special import i0e, i1e, ive

from ..checks import as_rows, as_sigma
from ..types import Array

SHARP = 1e150
"""Stands for an infinite concentration: its square is still finite."""


def bessel_ratio(kappa: ArrayLike, dimension: int = 1) -> Array:
    """A(κ) = I_{(k+1)/2}(κ) / I_{(k-1)/2}(κ): the k-sphere's mean cosine under exp(κ cos θ)."""
    kappa = np.minimum(np.asarray(kappa, float), SHARP)
    if dimension == 1:
        return i1e(kappa) / i0e(kappa)
    low, high = 1e-3 * dimension, 1e7
    middle = np.clip(kappa, low, high)
    if dimension == 2:
        ratio = 1 / np.tanh(middle) - 1 / middle
    else:
        ratio = ive((dimension + 1) / 2, middle) / ive((dimension - 1) / 2, middle)
    small, n = np.minimum(kappa, low), dimension + 1
    series = small / n * (1 - small**2 / (n * (n + 2)))
    far = 1 - dimension / (2 * np.maximum(kappa, high))
    return np.where(kappa < low, series, np.where(kappa > high, far, ratio))


class ExactDenoiser(ABC):
    """A shape about the origin, in the span of the orthonormal rows of `frame`.

    Without a frame it lies in the first columns of whatever it is given.
    """

    def __init__(self, axes: int, frame: Array | None) -> None:
        self._axes = axes
        self.frame = frame

    @abstractmethod
    def _mean(self, inside: Array, sigma: float) -> Array:
        """E[x₀ | x], with both in the frame's coordinates: (M, axes)."""

    @abstractmethod
    def _gains(self, inside: Array, sigma: float) -> Array:
        """(M, axes): the Jacobian's eigenvalues, the last of them for the direction of x."""

    def _inside(self, x: ArrayLike) -> tuple[Array, Array]:
        """The coordinates of x in the frame, and the frame."""
        if self.frame is not None:
            return as_rows(x, "x", self.frame.shape[1]) @ self.frame.T, self.frame
        width = max(as_rows(x, "x").shape[1], self._axes)
        return as_rows(x, "x", width)[:, : self._axes].astype(float), np.eye(self._axes, width)

    def __call__(self, x: ArrayLike, sigma: float) -> Array:
        inside, frame = self._inside(x)
        return self._mean(inside, as_sigma(sigma)) @ frame

    def jacobian_trace(self, x: ArrayLike, sigma: float) -> Array:
        """(M,): trace Cov[x₀ | x] / σ²."""
        return self._gains(self._inside(x)[0], as_sigma(sigma)).sum(1)

    def jacobian_spectrum(self, point: ArrayLike, sigma: float, count: int) -> tuple[Array, Array]:
        """The Jacobian's largest eigenvalues (count,), falling, and their vectors (count, d)."""
        inside, frame = self._inside(np.reshape(point, (1, -1)))
        count = min(count, frame.shape[1])
        own = np.linalg.svd(inside)[2][::-1] @ frame
        # QR completes the shape's own axes with directions in which the Jacobian is zero.
        vectors = np.linalg.qr(np.vstack([own, np.eye(count, frame.shape[1])]).T)[0].T
        values = np.append(self._gains(inside, as_sigma(sigma))[0], np.zeros(count))
        return values[:count], vectors[:count]


class SphereDenoiser(ExactDenoiser):
    """The uniform unit sphere of a `dimension` (1 is the circle): f(x) = A(|x| / σ²) x / |x|."""

    def __init__(self, dimension: int = 1, frame: Array | None = None) -> None:
        super().__init__(dimension + 1, frame)
        self.dimension = dimension

    def _polar(self, inside: Array, sigma: float) -> tuple[Array, Array, float]:
        """|x|, kept above zero so that the centre needs no case of its own; κ; and 1 / σ²."""
        precision = min(max(sigma, SHARP**-0.25), SHARP) ** -2
        radius = np.clip(np.hypot.reduce(inside, axis=1), 1 / SHARP, SHARP)
        return radius, np.minimum(radius * precision, SHARP), precision

    def _mean(self, inside: Array, sigma: float) -> Array:
        radius, kappa, _ = self._polar(inside, sigma)
        return (bessel_ratio(kappa, self.dimension) / radius)[:, None] * inside

    def _gains(self, inside: Array, sigma: float) -> Array:
        """A / |x| along the sphere, and A'(κ) / σ² across it, where A' = 1 - A² - kA / κ."""
        k = self.dimension
        radius, kappa, precision = self._polar(inside, sigma)
        ratio = bessel_ratio(kappa, k)
        along = ratio / radius
        large = np.maximum(kappa, 1e4)  # from here on, the difference loses its digits
        far = k / (2 * large**2) * (1 - (k - 2) / (2 * large)) * precision
        across = np.where(kappa < 1e4, (1 - ratio**2) * precision - k * along, far)
        return np.column_stack([*[along] * k, np.maximum(across, 0)])


class LineDenoiser(ExactDenoiser):
    """A uniform straight line through the origin, or its part within ±`half_length`."""

    dimension = 1

    def __init__(self, direction: ArrayLike | None = None, half_length: float = math.inf) -> None:
        frame = None if direction is None else as_rows(np.reshape(direction, (1, -1)), "direction")
        super().__init__(1, None if frame is None else frame / np.linalg.norm(frame))
        self.half_length = half_length

    def moments(self, place: Array, sigma: float) -> tuple[Array, Array]:
        """The mean, and the variance / σ², of N(place, σ²) cut off at the ends of the line."""
        half = self.half_length
        if math.isinf(half) or sigma < 1e-12 * half:
            return place.clip(-half, half), (np.abs(place) <= half).astype(float)
        # Gauss–Legendre where the density is within e⁻³² of its peak. Unlike a difference of two
        # normal distribution functions, it keeps its digits far from the line and at a huge σ.
        sigma = min(sigma, 1e12 * half)
        peak = place.clip(-half, half)
        beyond = ((place - peak) / sigma).clip(-SHARP, SHARP)
        reach = 64 / (np.hypot(beyond, 8) + np.abs(beyond))
        low, high = (
            np.maximum((-half - peak) / sigma, -reach),
            np.minimum((half - peak) / sigma, reach),
        )
        nodes, weights = _LEGENDRE
        steps = (high + low) / 2 + (high - low) / 2 * nodes  # (M, nodes), in σ from the peak
        mass = weights * np.exp(steps * (beyond - steps / 2))
        mass /= mass.sum(1, keepdims=True)
        mean = (mass * steps).sum(1, keepdims=True)
        return peak + sigma * mean, (mass * (steps - mean) ** 2).sum(1, keepdims=True)

    def _mean(self, inside: Array, sigma: float) -> Array:
        return self.moments(inside, sigma)[0]

    def _gains(self, inside: Array, sigma: float) -> Array:
        return self.moments(inside, sigma)[1]


_LEGENDRE = np.polynomial.legendre.leggauss(40)
