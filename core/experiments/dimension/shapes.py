"""Shapes with a best denoiser in closed form, beyond the single sphere, and a knot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...data.geometry import embed, midpoints, on_circle, random_sphere, sphere_tangents, unit
from ...denoisers.exact import bessel_ratio
from ...denoisers.exact_errors import sphere_errors
from ...denoisers.fast.sums import squared_lengths
from ...denoisers.weighted import Denoiser
from ...types import Array


@dataclass(frozen=True)
class Spheres:
    """One point from each of some unit spheres, side by side in the first columns.

    The parts are independent, so each is denoised alone and their readings add. With a
    `thickness`, Gaussian noise of that size belongs to the data itself.
    """

    dimensions: tuple[int, ...]
    thickness: float = 0.0

    @property
    def span(self) -> int:
        return sum(self.dimensions) + len(self.dimensions)

    def _parts(self) -> list[tuple[int, slice]]:
        ends = np.cumsum(np.add(self.dimensions, 1))
        return [(k, slice(end - k - 1, end)) for k, end in zip(self.dimensions, ends, strict=True)]

    def _split(self, sigmas: Sequence[float]) -> tuple[Array, Array]:
        """(S,) each: the noise level of thickness and σ together, and σ's share of its square."""
        both = np.hypot(sigmas, self.thickness)
        return both, (np.asarray(sigmas) / both) ** 2

    def sample(self, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
        """Points (count, span) and their tangents (count, k, span)."""
        points = np.hstack([random_sphere(count, rng, k) for k in self.dimensions])
        blocks = []
        for k, part in self._parts():
            blocks.append(np.zeros((count, k, self.span)))
            blocks[-1][..., part] = sphere_tangents(points[:, part])
        points += self.thickness * rng.standard_normal(points.shape)
        return points, np.concatenate(blocks, axis=1)

    def _gains(
        self, clean: Array, noise: Array, sigmas: Sequence[float]
    ) -> Iterator[tuple[slice, Array, Array]]:
        """For each part: its columns, the factor (S, M) by which the denoiser scales
        x = clean + σ noise there, and the part's trace (S, M).

        On a unit sphere |f(x)| = A(|x| / σ²), so the posterior's variance is 1 - A².
        """
        both, share = (each[:, None] for each in self._split(sigmas))
        for k, part in self._parts():
            squares = squared_lengths(clean[:, part], noise[:, part], np.asarray(sigmas))
            radius = np.sqrt(np.maximum(squares, 1e-300))
            length = bessel_ratio(radius / both**2, k)
            trace = (1 - share) * (k + 1) + share / both**2 * (1 - length**2)
            yield part, 1 - share + share * length / radius, trace

    def __call__(self, x: Array, sigma: float) -> Array:
        return self.film(x, np.zeros_like(x), [sigma])[0]

    def film(self, clean: Array, noise: Array, sigmas: Sequence[float]) -> Array:
        """(S, M, d): f(clean + σ noise) for each σ."""
        guesses, steps = np.zeros((len(sigmas), *clean.shape)), np.reshape(sigmas, (-1, 1, 1))
        for part, gain, _ in self._gains(clean, noise, sigmas):
            guesses[..., part] = gain[..., None] * (clean[:, part] + steps * noise[:, part])
        return guesses

    def errors_and_traces(
        self, clean: Array, noise: Array, sigmas: Sequence[float]
    ) -> tuple[Array, Array]:
        """(S, M) each: |f(x) - x0|² / σ² and the trace of the Jacobian, in `span` columns."""
        errors, traces = np.zeros((2, len(sigmas), len(clean)))
        for part, gain, trace in self._gains(clean, noise, sigmas):
            start, drift = clean[:, part], noise[:, part]
            pull = (gain - 1) / np.reshape(sigmas, (-1, 1))  # (f - x0) / σ = pull x0 + gain noise
            errors += pull * (pull * np.vecdot(start, start) + gain * (2 * np.vecdot(start, drift)))
            errors += gain**2 * np.vecdot(drift, drift)
            traces += trace
        return errors, traces

    def exact_readings(self, sigmas: Sequence[float]) -> Array:
        """The mean of error ÷ σ² in `span` columns, which is also the mean trace."""
        both, share = self._split(sigmas)
        thin = sum(sphere_errors(both, k).total for k in self.dimensions)
        return (1 - share) * self.span + share * thin

    def outline(self, x: Array) -> Array:
        """(..., d) points as a picture: two circles as a doughnut, other pairs side by side.

        A pair gives two marks for each point, so the result is (marks, 2 or 3).
        """
        parts = [x[:, part] for _, part in self._parts()]
        if len(parts) == 1:
            return parts[0]
        if self.dimensions == (1, 1):
            ring, tube = parts
            return np.column_stack([(0.9 + 0.35 * tube[:, :1]) * ring, 0.35 * tube[:, 1]])
        solid = [np.pad(part, ((0, 0), (0, 3 - part.shape[1]))) for part in parts]
        return 0.6 * np.vstack([solid[0] - (1.25, 0, 0), solid[1] + (1.25, 0, 0)])


def circle_peak() -> tuple[float, float]:
    """The σ at which the circle's exact reading is highest, and that reading."""
    sigmas = np.linspace(0.1, 1, 91)
    for _ in range(3):
        top = int(sphere_errors(sigmas).total.argmax())
        sigmas = np.linspace(sigmas[top - 1], sigmas[top + 1], 21)
    return float(sigmas[10]), float(sphere_errors(sigmas).total[10])


class Knot:
    """A trefoil in the first three columns, denoised by the average over closely spaced points."""

    span = 3

    def __init__(self, count: int) -> None:
        self.points = self._at(midpoints(count))
        self.average = Denoiser(self.points)

    @staticmethod
    def _at(turn: Array) -> Array:
        angle = 2 * np.pi * turn
        radius = 2 + np.cos(3 * angle)
        return 0.4 * np.column_stack([radius[:, None] * on_circle(2 * angle), np.sin(3 * angle)])

    def sample(self, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
        turn = rng.random(count)
        return self._at(turn), unit(self._at(turn + 1e-6) - self._at(turn - 1e-6))[:, None]

    def __call__(self, x: Array, sigma: float) -> Array:
        return embed(self.average(x[:, : self.span], sigma), x.shape[1])


Shape = Spheres | Knot
