"""The mean errors of the exact denoisers, by Gauss–Legendre quadrature of a fixed order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
lazy from scipy.special import ive, ndtr

from ..types import Array
from .exact import ExactDenoiser, LineDenoiser, SphereDenoiser, bessel_ratio

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(64)
REACH = 8.0  # in σ: the Gaussian's mass beyond it is below rounding


@dataclass(frozen=True)
class ExactErrors:
    """Mean squared errors ÷ σ², with the axes taken at x₀, and the mean of |f(x)|: each (S,)."""

    normal: Array
    tangent: Array
    radius: Array

    @property
    def total(self) -> Array:
        return self.normal + self.tangent


def _span(low: Array | float, high: Array) -> tuple[Array, Array]:
    """(S, nodes) places and weights for the integrals from `low` to `high`, (S, 1)."""
    return (high + low) / 2 + (high - low) / 2 * _NODES, (high - low) / 2 * _WEIGHTS


def sphere_errors(
    sigmas: Sequence[float] | Array, dimension: int = 1, project: bool = False
) -> ExactErrors:
    """For the unit sphere's best denoiser, or with `project` for the nearest point x / |x|.

    Given r = |x|, the angle θ between x and x₀ has the density exp(κ cos θ) with κ = r / σ², so
    E cos θ = A(κ) and E sin² θ = kA / κ. One integral is left, over r's non-central chi law.
    """
    k = dimension
    sigma = np.asarray(sigmas, float).clip(1e-4, 1e6)[:, None]
    radius, weight = _span(np.maximum(1 - REACH * sigma, 0), 1 + (REACH + math.sqrt(k)) * sigma)
    kappa = radius / sigma**2
    weight = weight * radius ** ((k + 1) / 2) * ive((k - 1) / 2, kappa)
    weight *= np.exp(-(((radius - 1) / sigma) ** 2) / 2)
    weight /= weight.sum(1, keepdims=True)
    cosine = bessel_ratio(kappa, k)
    length = np.ones_like(cosine) if project else cosine
    tangent = length**2 * k * cosine / kappa
    total = (length - cosine) ** 2 + (1 - cosine) * (1 + cosine)
    return ExactErrors(
        normal=(weight * np.maximum(total - tangent, 0) / sigma**2).sum(1),
        tangent=(weight * tangent / sigma**2).sum(1),
        radius=(weight * length).sum(1),
    )


def line_errors(
    sigmas: Sequence[float] | Array, half_length: float, project: bool = False
) -> ExactErrors:
    """For a segment's best denoiser, or with `project` for its nearest point."""
    sigma = np.asarray(sigmas, float).clip(1e-4, 1e6)[:, None]
    zero = np.zeros(len(sigma))
    if math.isinf(half_length):
        return ExactErrors(zero, zero + 1, zero + math.inf)
    # One half of the line, in three parts: the middle, up to the end, and past the end.
    edge, end = np.maximum(half_length - REACH * sigma, 0), half_length + 0 * sigma
    parts = _span(0.0, edge), _span(edge, end), _span(end, end + REACH * sigma)
    place, weight = (np.hstack(arrays) for arrays in zip(*parts, strict=True))
    weight *= ndtr((half_length - place) / sigma) - ndtr((-half_length - place) / sigma)
    weight /= weight.sum(1, keepdims=True)
    f = LineDenoiser(half_length=half_length)
    moments = [f.moments(x[:, None], level) for x, level in zip(place, sigma[:, 0], strict=True)]
    mean, variance = np.concatenate(moments, axis=-1).swapaxes(1, 2)
    guess = np.minimum(place, half_length) if project else mean
    tangent = variance + ((guess - mean) / sigma) ** 2
    return ExactErrors(zero, (weight * tangent).sum(1), (weight * guess).sum(1))


def exact_errors(
    f: ExactDenoiser, sigmas: Sequence[float] | Array, project: bool = False
) -> ExactErrors:
    """The errors of `f` on its own shape, in any number of columns."""
    if isinstance(f, LineDenoiser):
        return line_errors(sigmas, f.half_length, project)
    if isinstance(f, SphereDenoiser):
        return sphere_errors(sigmas, f.dimension, project)
    raise TypeError(type(f))
