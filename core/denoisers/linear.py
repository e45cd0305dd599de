"""The best linear denoiser, which is the best of all on Gaussian data, and PCA beside it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..checks import (
    Shape,
    as_count,
    as_data,
    as_eigenvalue_count,
    as_examples,
    as_point,
    as_points,
    as_row_sigmas,
    as_sigma,
    flat,
)
from ..errors import InputError
from ..progress import checkpoint
from ..subspace import completed, row_basis
from ..types import Array

MOST_AXES = 256
"""The app's `most_axes`, which bounds the time and memory that a large data set takes."""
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
    """f(x) = mean + Σ λ/(λ + σ²) · u uᵀ (x − mean), over the principal axes u.

    With `most_axes`, data with more rows and columns than that keeps only its leading axes.
    """

    shape: Shape  # of one point, which has d numbers
    mean: Array  # (d,)
    variances: Array  # (r,), falling
    axes: Array  # (r, d), orthonormal rows
    rest: float = 0.0  # the variance outside these axes, which is always dropped

    def __init__(self, data: ArrayLike, most_axes: int | None = None) -> None:
        examples = as_examples(data)
        points, self.shape = flat(examples), examples.shape[1:]
        mean = points.mean(axis=0, dtype=np.float64)
        every = max(min(points.shape), MOST_AXES)  # narrow data gets an axis for each column
        most = every if most_axes is None else as_count(most_axes, "most_axes")
        basis = _leading_subspace(points, mean, most).T  # (d, r)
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
        rest = total - values.sum() if min(points.shape) > most else 0.0
        self.mean, self.variances, self.axes, self.rest = mean, values, axes, max(float(rest), 0.0)

    @classmethod
    def from_axes(cls, mean: Array, variances: Array, axes: Array) -> LinearDenoiser:
        """For data whose principal axes are known already."""
        f = cls.__new__(cls)
        f.shape, f.mean, f.variances, f.axes = mean.shape, mean, variances, axes
        return f

    @classmethod
    def from_spectrum(cls, variances: ArrayLike) -> LinearDenoiser:
        """For zero-mean data whose independent columns have these variances."""
        values = as_data(np.reshape(variances, (1, -1)))[0]
        if values.min() < 0:
            raise InputError("negative_variance")
        order = np.argsort(-values, kind="stable")
        return cls.from_axes(np.zeros(len(values)), values[order], np.eye(len(values))[order])

    @property
    def nbytes(self) -> int:
        return self.mean.nbytes + self.variances.nbytes + self.axes.nbytes

    def __call__(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        scores = self.scores(x)
        levels = as_row_sigmas(sigma, len(scores))[:, None]
        return self.rebuild(scores * gains(self.variances, levels)).reshape(-1, *self.shape)

    def project(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        """PCA as a denoiser: the projection on the axes with λ > σ²."""
        scores = self.scores(x)
        levels = as_row_sigmas(sigma, len(scores))[:, None]
        return self.rebuild(scores * kept(self.variances, levels)).reshape(-1, *self.shape)

    def gains(self, sigma: float) -> Array:
        """(r,): the share of each axis that the denoiser lets through."""
        return gains(self.variances, as_sigma(sigma))

    def jacobian_trace(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        """(M,): the sum of the gains, which does not depend on x."""
        levels = as_row_sigmas(sigma, len(as_points(x, "x", self.shape)))
        return gains(self.variances, levels[:, None]).sum(axis=1)

    def jacobian_spectrum(self, point: ArrayLike, sigma: float, count: int) -> tuple[Array, Array]:
        """The largest gains, (count,), and their axes, each in the shape of a point."""
        as_point(point, "x", self.shape)
        count = as_eigenvalue_count(count, len(self.mean))
        values, vectors = completed(self.gains(sigma)[:count], self.axes[:count].copy(), count)
        return values, vectors.reshape(-1, *self.shape)

    def scores(self, x: ArrayLike) -> Array:
        """M points as (M, r) coordinates along the axes."""
        centred = flat(as_points(x, "x", self.shape)) - self.mean.astype(self.axes.dtype)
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


def _leading_subspace(points: Array, mean: Array, most: int) -> Array:
    """(r, d) orthonormal rows that hold the data's variance: all of it, or the leading part."""
    count, width = points.shape
    if width <= most:
        return np.eye(width)
    chosen = np.random.default_rng(0).permutation(count)[:most]
    basis = row_basis(points[chosen] - mean.astype(points.dtype))
    if count <= most:
        return basis
    # One product with the covariance turns a random choice of rows towards the leading axes.
    products = ((basis @ block.T) @ block for block in _centred(points, mean, basis.dtype))
    return row_basis(sum(products, np.zeros_like(basis)))
