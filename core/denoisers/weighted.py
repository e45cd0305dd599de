"""The ideal denoiser of a finite data set. `reference.py` gives the same average in a few lines."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..checks import (
    as_eigenvalue_count,
    as_examples,
    as_point,
    as_points,
    as_row_sigmas,
    as_rows,
    as_sigma,
    flat,
)
from ..subspace import completed
from ..types import Array
from .fast.sums import Sums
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

    It prepares its own copy of the data once, and many threads may then call it. The data is
    (N, d) points or (N, ...) pictures, and d below stands for the shape of one of them.
    sigma is one number, or one for each point of x. 0 gives the nearest point, and inf the mean.
    Means are float32 when both the data and x are, and float64 otherwise.
    """

    def __init__(self, data: ArrayLike) -> None:
        examples = as_examples(data)
        rows, self.shape = flat(examples), examples.shape[1:]
        self.count, self.width = rows.shape
        self._dtype = rows.dtype
        self._sums = Sums(rows)
        self._frame = self._sums.frame
        self.nbytes = self._sums.nbytes

    def __call__(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        """(M, d): the weighted average E[x0 | x] for each point of x."""
        return self._shaped(self._average(*self._at(x, sigma), detailed=False)[0])[0]

    def jacobian_trace(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        """(M,): trace Cov[x0 | x] / sigma^2, the number of directions that f lets through."""
        return self.posterior(x, sigma).trace

    def log_density(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        """(M,): log p_sigma(x), the normalised density of the data with noise added."""
        return self.posterior(x, sigma).log_density

    def effective_neighbours(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        """(M,): 1 / sum(w^2), from 1 when one point has all the weight to N when all share it."""
        return self.posterior(x, sigma).neighbours

    def posterior(self, x: ArrayLike, sigma: ArrayLike) -> Posterior:
        """The mean, trace, log-density and effective neighbours, in one pass."""
        found = self._posterior(*self._at(x, sigma))
        return Posterior(found.mean[0], found.trace[0], found.log_density[0], found.neighbours[0])

    def weights(self, point: ArrayLike, sigma: float) -> Array:
        """(N,): one point's weights, which sum to 1, in the order of the data."""
        return self.weights_along(point, None, [as_sigma(sigma)])[0]

    def jacobian_spectrum(self, point: ArrayLike, sigma: float, count: int) -> tuple[Array, Array]:
        """The `count` (at most d) largest eigenvalues of f's Jacobian, and their vectors."""
        count, sigmas = as_eigenvalue_count(count, self.width), np.array([as_sigma(sigma)])
        (near,), steps = self._frame.bring_near(flat(as_point(point, "x", self.shape)))
        level = self._frame.scaled(np.ldexp(sigmas, -steps))[0]
        values, inside = self._sums.directions(near, level, count)
        vectors = np.zeros((len(values), self.width))
        vectors[:, self._frame.columns] = inside
        values, vectors = completed(self._over_variance(values, sigmas), vectors, count)
        return values, self._shaped(vectors)

    def film(self, clean: ArrayLike, noise: ArrayLike | None, sigmas: Sigmas) -> Array:
        """(S, M, d): f(clean + sigma * noise, sigma) for each sigma. `noise` may be None."""
        return self._shaped(self._average(*self._along(clean, noise, sigmas), detailed=False)[0])

    def posterior_along(
        self, clean: ArrayLike, noise: ArrayLike | None, sigmas: Sigmas
    ) -> Posterior:
        """`posterior` at clean + sigma * noise for each sigma. `noise` may be None."""
        return self._posterior(*self._along(clean, noise, sigmas))

    def weights_along(self, point: ArrayLike, noise: ArrayLike | None, sigmas: Sigmas) -> Array:
        """(S, N): `weights` at point + sigma * noise for each sigma. `noise` may be None."""
        push = None if noise is None else as_point(noise, "noise", self.shape)
        x, drift, column = self._along(as_point(point, "x", self.shape), push, sigmas)
        levels = column[:, 0]
        if len(drift) and len(levels) and not self._is_near(x, drift, levels):
            noisy = self._shaped(x + column * drift)
            return np.array([self.weights(*each) for each in zip(noisy, levels, strict=True)])
        (near,), steps = self._frame.bring_near(x)
        inside = self._frame.enter_noise(drift)[0] if len(drift) else None
        return self._sums.weights(near, inside, self._frame.scaled(np.ldexp(levels, -steps)))

    def _at(self, x: ArrayLike, sigma: ArrayLike) -> tuple[Array, Array, Array]:
        """Checked (M, d) rows, no rows of noise, and (1, 1) or (1, M) levels."""
        rows = flat(as_points(x, "x", self.shape))
        levels = [as_sigma(sigma)] if isinstance(sigma, float) else as_row_sigmas(sigma, len(rows))
        return rows, rows[:0], np.array([levels])

    def _along(
        self, clean: ArrayLike, noise: ArrayLike | None, sigmas: Sigmas
    ) -> tuple[Array, Array, Array]:
        """Checked (M, d) rows, their noise, and (S, 1) levels."""
        start, drift, levels = as_film(clean, noise, sigmas, self.shape)
        return flat(start), flat(drift), levels[:, None]

    def _shaped(self, rows: Array) -> Array:
        return rows.reshape(*rows.shape[:-1], *self.shape)

    def _posterior(self, clean: Array, noise: Array, sigmas: Array) -> Posterior:
        mean, stats = self._average(clean, noise, sigmas, detailed=True)
        variance, square, mass, squared = np.moveaxis(stats, -1, 0)
        frame, constant = self._frame, self._frame.constant
        # The sums leave out the columns in which the data is constant. They add to each distance.
        offsets = clean[:, constant] - frame.origin[constant]
        drift = noise[:, constant] if len(noise) else 0
        scales = np.where((sigmas > 0) & (sigmas < math.inf), sigmas, np.nan)
        with np.errstate(over="ignore"):
            loss = (np.sqrt(np.maximum(square, 0)) * frame.unit / scales) ** 2
            for s, scale in enumerate(scales if len(constant) else ()):
                outside = offsets / scale[:, None] + drift
                loss[s] += np.vecdot(outside, outside)
        volume = self.width * (np.log(scales) + math.log(2 * math.pi) / 2)
        smooth = np.log(mass / self.count) - loss / 2 - volume
        log_density = np.where(np.isnan(scales), -np.inf, smooth)
        if not sigmas.all():  # without noise, all the density stands on the data itself
            log_density[(sigmas == 0) & (mean == clean).all(axis=-1)] = np.inf
        trace = self._over_variance(variance, sigmas)
        neighbours = np.clip(mass * mass / squared, 1, self.count)
        return Posterior(self._shaped(mean), trace, log_density, neighbours)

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
            for s, sigma in enumerate(sigmas):
                x = as_rows(clean + sigma * noise, "x") if len(noise) else clean
                self._fill_far(x, sigma, out[s : s + 1], stats[s : s + 1])
        return out, stats

    def _is_near(self, clean: Array, noise: Array, sigmas: Array) -> bool:
        """Whether every query is surely near enough to the data for plain arithmetic."""
        size = _largest(clean)
        if len(noise):  # it enters float32 products without sigma, so it must be moderate itself
            strength = _largest(noise)
            size += float(sigmas.max()) * max(strength, 1) if strength < 1e15 else math.inf
        return self._frame.is_near(size)

    def _fill_far(self, x: Array, sigma: Array, out: Array, stats: Array) -> None:
        """`Sums.fill` for queries so far from the data that they must be brought near first."""
        points, steps = self._frame.bring_near(x)
        levels = self._frame.scaled(np.ldexp(sigma, -steps))
        self._sums.fill(lambda part: (points[part], points[:0]), levels[None], out, stats)
        with np.errstate(over="ignore"):
            stats[..., 1] = np.ldexp(stats[..., 1], 4 * steps)

    def _over_variance(self, values: Array, sigmas: Array) -> Array:
        """Variances in the frame, divided by sigma^2. At sigma = 0, f is flat almost everywhere."""
        deviations = np.sqrt(np.maximum(values, 0)) * self._frame.unit
        with np.errstate(over="ignore"):
            return (deviations / np.where(sigmas > 0, sigmas, np.inf)) ** 2


def _largest(values: Array) -> float:
    return max(float(values.max()), -float(values.min()))
