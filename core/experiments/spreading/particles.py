"""Two ways to move particles that give one density: Brownian motion, and the probability flow."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...book import DIFFUSION
from ...cache import cached
from ...data.source import Source
from ...fitted import denoiser_for
from ...progress import tracked
from ...sampling import heun
from ...types import Array, Denoise, Stops
from ..brownian import brownian, sigma_at, subdivided
from .cloud import TIMES, pick
from .density import density_maps, half_widths

PARTICLES = 1000
TRAILS = 7
CELLS = 56
TRAIL_TIMES: Stops = (0.0, *subdivided(TIMES[1:], 6))


def flow(f: Denoise, x: Array, sigmas: Array) -> Array:
    """(S, M, d): x carried from sigmas[0] > 0 through the rising levels, by Heun's method.

    dx/dt = -D * score is dx/dsigma = (x - f(x, sigma)) / sigma: generation, run backwards.
    """
    frames = [x]
    for step in tracked(range(len(sigmas) - 1)):
        x, a, b = frames[-1], float(sigmas[step]), float(sigmas[step + 1])
        frames.append(heun(f, x, f(x, a), a, b, x.copy))  # Heun's rule never asks for noise
    return np.stack(frames)


def _walked(source: Source, seed: int, times: Stops) -> Array:
    clean = pick(source, PARTICLES, np.random.default_rng([seed, 22]))
    clean = np.resize(clean, (PARTICLES, 2))  # of few data points, each sends out several
    motion = brownian(TRAIL_TIMES, times, clean.size, (seed, 23)).reshape(-1, *clean.shape)
    return clean + np.sqrt(2 * DIFFUSION) * motion


@cached
def _histories(source: Source, seed: int) -> tuple[Array, Array]:
    """Both kinds of particle: (T, M, 2) at TRAIL_TIMES, and (K, M, 2) at TIMES.

    The flow has no velocity at t = 0, so it takes over from the Brownian particles at TIMES[1].
    """
    walked = _walked(source, seed, TRAIL_TIMES)
    flowed = flow(denoiser_for(source), walked[1], sigma_at(TIMES[1:]))
    return walked, np.concatenate([walked[:1], flowed])


class Routes(StrEnum):
    TOGETHER = auto()  # the two kinds of particle have yet to part
    PARTED = auto()


@dataclass(frozen=True)
class Particles:
    findings: list[Routes]
    sigma: Array  # (S,)
    half: Array  # (S,) half the width of the view
    maps: Array  # (S, CELLS, CELLS)
    walked: Array  # (S, M, 2)
    flowed: Array  # (S, M, 2)
    walked_trails: Array  # (TRAILS, T, 2) at TRAIL_TIMES
    flowed_trails: Array  # (TRAILS, K, 2) at TIMES
    walked_vertices: Array  # (S,) of a trail that lie in the past
    flowed_vertices: Array  # (S,)
    walked_radius: Array  # (S,) rms distance from the centre of the particles' starts
    flowed_radius: Array  # (S,)
    radius: Array  # (S,) what theory gives for both
    error: Array  # (S,) the standard error of a measured radius
    apart: Array  # (S,) rms distance between two particles that set out together


def move_particles(source: Source, seed: int, stops: Stops) -> Particles:
    """The same starts, moved by random steps and by the velocity -D * score."""
    trails, at_knots = _histories(source, seed)
    walked, sigma = _walked(source, seed, stops), sigma_at(stops)
    knots = np.searchsorted(TIMES, stops, side="right") - 1
    flowed = at_knots[knots]
    for row, (time, knot) in enumerate(zip(stops, knots, strict=True)):
        if knot == 0:
            flowed[row] = walked[row]
        elif time > TIMES[knot]:
            flowed[row] = flow(denoiser_for(source), flowed[row], sigma_at([TIMES[knot], time]))[1]

    def rms(offsets: Array) -> Array:
        return np.sqrt(np.square(offsets).sum(axis=-1).mean(axis=-1))

    centre = trails[0].mean(axis=0)
    radius = np.sqrt(rms(trails[0] - centre) ** 2 + 2 * sigma**2)
    squares = np.square(walked - centre).sum(axis=-1)
    apart = rms(walked - flowed)
    return Particles(
        findings=[Routes.PARTED if distance else Routes.TOGETHER for distance in apart],
        sigma=sigma,
        half=half_widths(source, sigma),
        maps=density_maps(source, CELLS, tuple(sigma.tolist())),
        walked=walked,
        flowed=flowed,
        walked_trails=trails[:, :TRAILS].transpose(1, 0, 2),
        flowed_trails=at_knots[:, :TRAILS].transpose(1, 0, 2),
        walked_vertices=np.searchsorted(TRAIL_TIMES, np.array(stops) * (1 + 1e-9), side="right"),
        flowed_vertices=knots + 1,
        walked_radius=rms(walked - centre),
        flowed_radius=rms(flowed - centre),
        radius=radius,
        error=squares.std(axis=1) / (2 * np.maximum(radius, 1e-30) * np.sqrt(squares.shape[1])),
        apart=apart,
    )
