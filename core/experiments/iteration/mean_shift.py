"""At a fixed σ, x ← f(x) is mean shift: it climbs to a peak of the noisy data's density."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.geometry import midpoints, on_circle
from ...data.source import Source
from ...fitted import denoiser_for
from ...progress import tracked
from ...types import Array, Denoise, Stops
from .collapse import fixed_radius
from .measures import TOGETHER, places
from .runs import even_noise, shown, walkers, zoom

CLUMP_WALKERS = 90
CLUMP_POINTS = 2000


def mean_shift(f: Denoise, start: Array, sigma: float, rounds: int) -> Array:
    """(rounds + 1, M, d): x, f(x), f(f(x)) and so on."""
    x = np.empty((rounds + 1, *start.shape), start.dtype)
    x[0] = start
    for done in tracked(range(rounds)):
        x[done + 1] = f(x[done], sigma)
        if np.abs(x[done + 1] - x[done]).max() < 1e-12:  # at rest
            x[done + 2 :] = x[done + 1]
            break
    return x


class Gathering(StrEnum):
    START = auto()
    APART = auto()
    PEAKS = auto()  # in far fewer places than there are points
    PEAK = auto()  # in one place
    MEAN = auto()  # in one place, beside the data's mean


def _gathering(rounds: float, places: int, width: float, count: int) -> Gathering:
    if not rounds:
        return Gathering.START
    if places == 1:
        return Gathering.MEAN if width < 0.1 else Gathering.PEAK
    return Gathering.PEAKS if places < count / 3 else Gathering.APART


@dataclass(frozen=True)
class Climb:
    """Noisy data after 0, 1, 2 … applications."""

    x: Array  # (rounds + 1, M, 2 or 3), or pictures
    places: Array  # (S,)
    width: Array  # (S,): the root mean square distance from the data's mean, over the data's own
    findings: tuple[Gathering, ...]


def climb(source: Source, sigma: float, seed: int, stops: Stops) -> Climb:
    data = load(source)
    count, spread = min(walkers(data), 150), data.spread or 1.0
    clean = data.draw(count, np.random.default_rng(seed)).points
    start = (clean + sigma * even_noise(count, clean.shape[1], seed)).astype(data.points.dtype)
    x = mean_shift(denoiser_for(source), start, sigma, round(stops[-1]))
    frames, mean = [x[round(stop)] for stop in stops], data.points.mean(0)
    counts = np.array([places(frame, TOGETHER * spread) for frame in frames])
    width = np.sqrt([np.square(frame - mean).sum(1).mean() for frame in frames]) / spread
    if data.kind == "pictures":
        x[0] /= zoom(np.array(sigma), data)
    findings = tuple(_gathering(*each, count) for each in zip(stops, counts, width, strict=True))
    return Climb(shown(x, data), counts, width, findings)


class Drift(StrEnum):
    START = auto()
    DRIFTING = auto()  # no two walkers have met
    CLUMPED = auto()


@dataclass(frozen=True)
class Clumping:
    """Walkers that start evenly round a circle of finitely many points."""

    points: Array  # (N, 2): the data
    x: Array  # (rounds + 1, M, 2)
    places: Array  # (S,)
    bearings: Array  # (K, 2) unit vectors round the circle
    density: Array  # (K,): p_σ along its ridge in those directions, over its mean
    peaks: int
    findings: tuple[Drift, ...]


def clumping(even: bool, sigma: float, seed: int, stops: Stops) -> Clumping:
    return _clumping(Source("circle", CLUMP_POINTS, even, seed=seed).canonical(), sigma, stops)


@cached
def _clumping(source: Source, sigma: float, stops: Stops) -> Clumping:
    f = denoiser_for(source)
    x = mean_shift(f, on_circle(2 * np.pi * midpoints(CLUMP_WALKERS)), sigma, round(stops[-1]))
    bearings = on_circle(2 * np.pi * midpoints(360))
    density = np.exp(f.log_density(fixed_radius(sigma) * bearings, sigma))
    density /= density.mean()
    tops = (density > np.roll(density, 1)) & (density >= np.roll(density, -1))
    counts = np.array([places(x[round(stop)], 2 * TOGETHER) for stop in stops])
    findings = [
        Drift.CLUMPED if count < CLUMP_WALKERS else Drift.DRIFTING if stop else Drift.START
        for stop, count in zip(stops, counts, strict=True)
    ]
    return Clumping(
        points=load(source).points,
        x=x.astype(np.float32),
        places=counts,
        bearings=bearings,
        density=density,
        peaks=int(tops.sum()) if np.ptp(density) > 1e-3 else 0,  # rounding makes no peak
        findings=tuple(findings),
    )
