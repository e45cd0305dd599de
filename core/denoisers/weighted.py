"""The ideal denoiser of a finite data set: its average under Gaussian weights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_data, as_rows
from ..errors import InputError
from ..types import Array
from .fast.spectrum import completed
from .fast.sums import Queries, Sums
from .tools import as_film

Sigmas = Sequence[float] | Array


@dataclass(frozen=True)
class Posterior:
    """What M noisy points say about their clean originals. Along a film, S comes first."""

    mean: Array  # (M, d): E[x0 | x]
    trace: Array  # (M,): trace Cov[x0 | x] / sigma^2
    log_density: Array  # (M,): log p_sigma(x)
    neighbours: Array  # (M,): 1 / sum(w^2)


class Denoiser:
    """f(x, sigma) = sum_i w_i x_i, with w_i proportional to exp(-|x - x_i|^2 / 2 sigma^2).

    It prepares its own copy of the (N, d) data once, and many threads may then call it.
    sigma = 0 gives the nearest point, and sigma = inf the mean. Means are float32 when both the
    data and x are, and float64 otherwise.
    """

    def __init__(self, data: ArrayLike) -> None:
        rows = as_data(data)
        self.count, self.width = rows.shape
        self._dtype = rows.dtype
        self._sums = Sums(rows)
        self._frame = self._sums.frame
        self.nbytes = self._sums.nbytes

    def __call__(self, x: ArrayLike, sigma: float) -> Array:
        """(M, d): the weighted average E[x0 | x] for each row of x."""
        return self.film(x, None, [sigma])[0]

    def jacobian_trace(self, x: ArrayLike, sigma: float) -> Array:
        """(M,): trace Cov[x0 | x] / sigma^2, the number of directions that f lets through."""
        return self.posterior(x, sigma).trace

    def log_density(self, x: ArrayLike, sigma: float) -> Array:
        """(M,): log p_sigma(x), the normalised density of the data with noise added."""
        return self.posterior(x, sigma).log_density

    def effective_neighbours(self, x: ArrayLike, sigma: float) -> Array:
        """(M,): 1 / sum(w^2), from 1 when one point has all the weight to N when all share it."""
        return self.posterior(x, sigma).neighbours

    def posterior(self, x: ArrayLike, sigma: float) -> Posterior:
        """The mean, trace, log-density and effective neighbours, in one pass."""
        found = self.posterior_along(x, None, [sigma])
        return Posterior(found.mean[0], found.trace[0], found.log_density[0], found.neighbours[0])

    def weights(self, point: ArrayLike, sigma: float) -> Array:
        """(N,): one point's weights, which sum to 1, in the order of the data."""
        return self.weights_along(point, None, [sigma])[0]

    def jacobian_spectrum(self, point: ArrayLike, sigma: float, count: int) -> tuple[Array, Array]:
        """The `count` (at most d) largest eigenvalues of f's Jacobian, and their vectors."""
        if not isinstance(count, int | np.integer) or count < 1:
            raise InputError("bad_eigenvalue_count", count=count)
        x, _, sigmas = as_film(_one_row(point), None, [sigma], self.width)
        (near,), steps = self._frame.pull(x)
        level, count = self._frame.scaled(np.ldexp(sigmas, -steps))[0], min(int(count), self.width)
        values, inside = self._sums.directions(near, level, count)
        vectors = np.zeros((len(values), self.width))
        vectors[:, self._frame.columns] = inside
        return completed(self._over_variance(values, sigmas), vectors, count)

    def film(self, clean: ArrayLike, noise: ArrayLike | None, sigmas: Sigmas) -> Array:
        """(S, M, d): f(clean + sigma * noise, sigma) for each sigma. `noise` may be None."""
        return self._average(*as_film(clean, noise, sigmas, self.width), detailed=False)[0]

    def posterior_along(
        self, clean: ArrayLike, noise: ArrayLike | None, sigmas: Sigmas
    ) -> Posterior:
        """`posterior` at clean + sigma * noise for each sigma. `noise` may be None."""
        start, drift, levels = as_film(clean, noise, sigmas, self.width)
        mean, stats = self._average(start, drift, levels, detailed=True)
        variance, square, mass, squared = np.moveaxis(stats, -1, 0)
        frame, constant = self._frame, self._frame.constant
        aside = start[:, constant] - frame.origin[constant]
        log_density = np.full(mass.shape, -np.inf)
        with np.errstate(over="ignore"):
            for s, sigma in enumerate(levels.tolist()):
                if sigma == 0:
                    log_density[s, (mean[s] == start).all(axis=1)] = np.inf
                elif sigma < math.inf:
                    outside = aside / sigma + (drift[:, constant] if len(drift) else 0)
                    inside = np.sqrt(np.maximum(square[s], 0)) * frame.unit / sigma
                    loss = (inside * inside + np.vecdot(outside, outside)) / 2
                    volume = self.width * (math.log(sigma) + math.log(2 * math.pi) / 2)
                    log_density[s] = np.log(mass[s] / self.count) - loss - volume
        trace = self._over_variance(variance, levels[:, None])
        return Posterior(mean, trace, log_density, np.clip(mass * mass / squared, 1, self.count))

    def weights_along(self, point: ArrayLike, noise: ArrayLike | None, sigmas: Sigmas) -> Array:
        """(S, N): `weights` at point + sigma * noise for each sigma. `noise` may be None."""
        x, drift, levels = as_film(_one_row(point), _one_row(noise), sigmas, self.width)
        if len(drift) and len(levels) and not self._is_near(x, drift, levels):
            return np.array([self.weights(x + s * drift.astype(float), s) for s in levels.tolist()])
        (near,), steps = self._frame.pull(x)
        inside = self._frame.enter_noise(drift)[0] if len(drift) else None
        return self._sums.weights(near, inside, self._frame.scaled(np.ldexp(levels, -steps)))

    def _average(
        self, clean: Array, noise: Array, sigmas: Array, detailed: bool
    ) -> tuple[Array, Array]:
        """(S, M, d) means, and if `detailed`, the (S, M, 4) statistics of `scan_kernels`."""
        frame = self._frame
        out = np.empty((len(sigmas), *clean.shape), np.result_type(clean, noise, self._dtype))
        stats = np.empty((len(sigmas) if detailed else 0, len(clean), 4))

        def queries(part: slice) -> tuple[Array, Array]:
            return frame.enter(clean[part]), frame.enter_noise(noise[part])

        if out.size and self._is_near(clean, noise, sigmas):
            self._sums.fill(queries, frame.scaled(sigmas), out, stats)
        elif out.size:
            for s, sigma in enumerate(sigmas.tolist()):
                x = as_rows(clean + sigma * noise.astype(float), "x") if len(noise) else clean
                self._fill_far(x, sigma, out[s : s + 1], stats[s : s + 1])
        return out, stats

    def _is_near(self, clean: Array, noise: Array, sigmas: Array) -> bool:
        """Whether every query is surely near enough to the data for plain arithmetic."""
        size = _largest(clean)
        if len(noise):  # it enters float32 products without sigma, so it must be moderate itself
            strength = _largest(noise)
            size += float(sigmas.max()) * max(strength, 1) if strength < 1e15 else math.inf
        return self._frame.is_near(size)

    def _fill_far(self, x: Array, sigma: float, out: Array, stats: Array) -> None:
        points, steps = self._frame.pull(x)
        for n in np.unique(steps):
            group = np.flatnonzero(steps == n)
            means = np.empty((1, len(group), self.width), out.dtype)
            found = np.zeros((len(stats), len(group), 4))
            level = self._frame.scaled(np.ldexp([sigma], -n))
            self._sums.fill(_fixed(points[group]), level, means, found)
            with np.errstate(over="ignore"):
                found[..., 1] = np.ldexp(found[..., 1], 4 * n)
            out[:, group], stats[:, group] = means, found

    def _over_variance(self, values: Array, sigmas: Array) -> Array:
        """Variances in the frame, divided by sigma^2. At sigma = 0, f is flat almost everywhere."""
        deviations = np.sqrt(np.maximum(values, 0)) * self._frame.unit
        with np.errstate(over="ignore"):
            return (deviations / np.where(sigmas > 0, sigmas, np.inf)) ** 2


def _fixed(points: Array) -> Queries:
    return lambda part: (points[part], points[:0])


def _one_row(point: Any) -> Any:
    """A point given as (d,) or (1, d), as (1, d). None stays None."""
    is_row = isinstance(point, np.ndarray) and point.ndim == 2 and len(point) == 1
    return point if is_row or point is None else [point]


def _largest(values: Array) -> float:
    return max(float(values.max()), -float(values.min()))
