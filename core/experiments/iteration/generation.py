"""A falling σ turns noise into data, and a fixed σ carries the same noise to peaks."""

from dataclasses import dataclass

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.source import Source
from ...fitted import denoiser_for, exact_for, linear_for, training_for
from ...instruments.copies import nearest
from ...types import Array, Denoise
from .mean_shift import mean_shift
from .measures import TOGETHER, Mismatch, places
from .runs import START, Plan, even_noise, noise_left, record, shown, walkers, zoom, zoomed

DENOISERS = ("weighted", "exact", "linear", "learned")


def denoiser_named(source: Source, name: str) -> Denoise:
    """A shape with no formula gets the weighted average for "exact"."""
    if name == "linear":
        return linear_for(source)
    if name == "learned":
        return training_for(source).final
    return (exact_for(source) if name == "exact" else None) or denoiser_for(source)


@dataclass(frozen=True)
class Generation:
    """A run, at each of its steps + 1 levels. Points are in the coordinates of the view."""

    sigmas: Array
    zoom: Array  # what x has been divided by, to stay in sight
    x: Array  # (levels, M, 2 or 3), or (levels, M, H, W, C)
    guess: Array  # f(x, σ), likewise
    mismatch: float  # of the results with the data
    by_chance: float  # the mismatch of M picks of the data itself
    copies: int  # results that are a datum
    places: int  # how many different results there are
    stray: float  # the mean distance from a result to its nearest datum, over the data's spread


def generate(source: Source, denoiser: str, plan: Plan, seed: int) -> Generation:
    data, sigmas = load(source), plan.sigmas()
    noise = _noise(source, seed)
    x, guess = record(plan.rule, denoiser_named(source, denoiser), noise, sigmas, seed)
    mismatch = mismatch_for(source, len(noise))
    closest, spread = nearest(x[-1], data.points), data.spread or 1.0
    return Generation(
        sigmas=sigmas,
        zoom=zoom(noise_left(sigmas, plan.rule), data),
        x=shown(zoomed(x, sigmas, data, plan.rule), data),
        guess=shown(guess, data),
        mismatch=float(mismatch(x[-1])),
        by_chance=mismatch.by_chance,
        copies=int(closest.copy.sum()),
        places=places(x[-1], TOGETHER * spread),
        stray=float(closest.distance.mean() / spread),
    )


@dataclass(frozen=True)
class Holding:
    """x ← f(x) at one σ, from the cloud that a generation's zoomed-out view begins with."""

    x: Array  # (rounds + 1, M, 2 or 3)
    mismatch: float  # of the last round with the data


@cached
def hold(source: Source, denoiser: str, sigma: float, rounds: int, seed: int) -> Holding:
    data = load(source)
    start = _noise(source, seed) * float(START / zoom(np.array(START), data))
    x = mean_shift(denoiser_named(source, denoiser), start, sigma, rounds)
    return Holding(shown(x, data), float(mismatch_for(source, len(start))(x[-1])))


def _noise(source: Source, seed: int) -> Array:
    data = load(source)
    return even_noise(walkers(data), data.points.shape[1], seed).astype(data.points.dtype)


@cached
def mismatch_for(source: Source, count: int) -> Mismatch:
    return Mismatch(load(source).points, count)
