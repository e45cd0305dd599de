"""The best linear denoiser, which is the best of all on Gaussian data, and PCA beside it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_data, as_rows, as_sigma
from ..errors import InputError
from ..progress import checkpoint
from ..types import Array

MOST_AXES = 256
"""Data with more rows and more columns than this is described by its leading axes alone."""
BLOCK = 2**20  # numbers centred at a time, so that the data is never copied whole


def gains(variances: ArrayLike, sigma: ArrayLike) -> Array:
    """λ / (λ + σ²), broadcast. An axis without variance has no gain, even at σ = 0."""
    signal = np.asarray(variances, float)
    total = signal + np.square(sigma)
    return signal / np.where(total > 0, total, 1.0)


def kept(variances: ArrayLike, sigma: ArrayLike) -> Array:
    """Whether λ > σ², broadcast: keeping an axis costs σ² of error, and dropping it costs λ."""
    return np.asarray(variances) > np.square(sigma)


class LinearDenoiser:
    """f(x) = mean + Σ λ/(λ + σ²) · u uᵀ (x − mean), over the principal axes u."""

    mean: Array  # (d,)
    variances: Array  # (r,), falling
    axes: Array  # (r, d), orthonormal rows
    rest: float = 0.0  # the variance outside these axes, which is always dropped

    def __init__(self, data: ArrayLike) -> None:
        points = as_data(data)
        mean = points.mean(axis=0, dtype=np.float64)
        basis = _leading_subspace(points, mean)  # (d, r)
        covariance, total = np.zeros((basis.shape[1],) * 2), 0.0
        for block in _centred(points, mean, basis.dtype):
            scores = (block @ basis).astype(np.float64)
            covariance += scores.T @ scores / len(points)
            total += float(np.einsum("ij,ij->i", block, block).sum(dtype=float)) / len(points)
        values, vectors = np.linalg.eigh(covariance)
        values, axes = values[::-1], vectors.T[::-1].astype(basis.dtype) @ basis.T
        values = np.where(values > 1e-13 * values[0], values, 0.0)  # rounding is not variance
        for axis in axes:  # its largest entry is positive
            axis *= np.sign(axis[np.abs(axis).argmax()])
        rest = total - values.sum() if min(points.shape) > MOST_AXES else 0.0
        self.mean, self.variances, self.axes, self.rest = mean, values, axes, max(float(rest), 0.0)

    @classmethod
    def from_axes(cls, mean: Array, variances: Array, axes: Array) -> "LinearDenoiser":
        """For data whose principal axes are known already."""
        f = cls.__new__(cls)
        f.mean, f.variances, f.axes = mean, variances, axes
        return f

    @classmethod
    def from_spectrum(cls, variances: ArrayLike) -> "LinearDenoiser":
        """For zero-mean data whose independent columns have these variances."""
        values = as_data(np.reshape(variances, (1, -1)))[0]
        if values.min() < 0:
            raise InputError("negative_variance")
        order = np.argsort(-values, kind="stable")
        return cls.from_axes(np.zeros(len(values)), values[order], np.eye(len(values))[order])

    @property
    def nbytes(self) -> int:
        return self.mean.nbytes + self.variances.nbytes + self.axes.nbytes

    def __call__(self, x: ArrayLike, sigma: float) -> Array:
        return self.rebuild(self.scores(x) * self.gains(sigma))

    def project(self, x: ArrayLike, sigma: float) -> Array:
        """PCA as a denoiser: the projection on the axes with λ > σ²."""
        return self.rebuild(self.scores(x) * kept(self.variances, as_sigma(sigma)))

    def gains(self, sigma: float) -> Array:
        """(r,): the share of each axis that the denoiser lets through."""
        return gains(self.variances, as_sigma(sigma))

    def jacobian_trace(self, x: ArrayLike, sigma: float) -> Array:
        """(M,): the sum of the gains, the same at every point."""
        return np.full(len(as_rows(x, "x", len(self.mean))), self.gains(sigma).sum())

    def scores(self, x: ArrayLike) -> Array:
        """(M, d) points as (M, r) coordinates along the axes."""
        centred = as_rows(x, "x", len(self.mean)) - self.mean.astype(self.axes.dtype)
        return centred.astype(self.axes.dtype, copy=False) @ self.axes.T

    def leading_scores(self, points: Array, count: int) -> Array:
        """`scores` along the first `count` axes, without a centred copy of the points."""
        axes = self.axes[:count]
        return points @ axes.T - axes @ self.mean

    def rebuild(self, scores: Array) -> Array:
        """(..., k) coordinates along the first k axes as (..., d) points."""
        return self.mean + scores.astype(self.axes.dtype) @ self.axes[: scores.shape[-1]]


def _centred(points: Array, mean: Array, dtype: np.dtype) -> Iterator[Array]:
    rows, centre = max(BLOCK // points.shape[1], 1), mean.astype(dtype)
    for start in range(0, len(points), rows):
        checkpoint()
        yield points[start : start + rows].astype(dtype, copy=False) - centre


def _leading_subspace(points: Array, mean: Array) -> Array:
    """(d, r) orthonormal columns that hold the data's variance: all of it, or the leading part."""
    from scipy.linalg import qr

    count, width = points.shape
    if width <= MOST_AXES:
        return np.eye(width)
    # The rows themselves, or a random choice of them sharpened by one step of subspace iteration.
    chosen = np.random.default_rng(0).permutation(count)[:MOST_AXES]
    start = points[chosen] - mean.astype(points.dtype)
    basis = qr(start.T, mode="economic", overwrite_a=True, check_finite=False)[0]
    if count <= MOST_AXES:
        return basis
    image = np.zeros_like(basis)
    for block in _centred(points, mean, basis.dtype):
        image += block.T @ (block @ basis)
    return qr(image, mode="economic", overwrite_a=True, check_finite=False)[0]
