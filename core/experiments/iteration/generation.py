"""A falling σ turns noise into data, and a fixed σ carries the same noise to peaks."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.source import Source
from ...fitted import denoiser_for, exact_for, linear_for, training_for
from ...instruments.copies import nearest
from ...sampling import ancestral_mix
from ...types import Array, Denoise
from .likeness import Likeness, Verdict, is_off_the_data, likeness, starts_too_low
from .mean_shift import mean_shift
from .runs import START, Plan, even_noise, noise_left, record, shown, walkers, zoom, zoomed

SAME = 0.15
"""Pictures are all alike if they spread less than this share of the data's spread."""
DENOISERS = ("weighted", "exact", "linear", "learned")


def denoiser_named(source: Source, name: str) -> Denoise:
    """A shape with no formula gets the weighted average for "exact"."""
    if name == "linear":
        return linear_for(source)
    if name == "learned":
        return training_for(source).final
    return (exact_for(source) if name == "exact" else None) or denoiser_for(source)


class Finding(StrEnum):
    START = auto()
    REPLACING = auto()  # on the way, under x ← f(x)
    # Points: on the way, and then what the falling σ gave.
    FORMING = auto()
    SAMPLE = auto()  # like the data, where the fixed σ is not
    BOTH = auto()  # like the data, and so is the fixed σ
    REPLACED = auto()  # heaped, by x ← f(x)
    HEAPED = auto()
    STRAY = auto()
    UNEVEN = auto()
    SKEWED = auto()
    # Pictures, likewise.
    EMERGING = auto()
    SAME = auto()
    COPIES = auto()
    MOSTLY_COPIES = auto()
    FAILED = auto()  # no copies, but far from the data
    NEAR = auto()  # no copies, and as near to the data as real pictures are


@dataclass(frozen=True)
class Steps:
    """At each level, the step that led to it, or at the start the first step: (levels,) each."""

    before: Array
    after: Array
    fall: Array
    kept: Array  # by an ancestral step
    fresh: Array


@dataclass(frozen=True)
class Generation:
    """A run, at each of its steps + 1 levels. Points are in the coordinates of the view."""

    sigmas: Array
    steps: Steps
    zoom: Array  # what x has been divided by, to stay in sight
    x: Array  # (levels, M, 2 or 3), or (levels, M, H, W, C)
    guess: Array  # f(x, σ), likewise
    results: Array  # (M, d)


def generate(source: Source, denoiser: str, plan: Plan, seed: int) -> Generation:
    data, sigmas = load(source), plan.sigmas()
    f = denoiser_named(source, denoiser)
    x, guess = record(plan.rule, f, _noise(source, seed), sigmas, seed)
    step = np.maximum(np.arange(len(sigmas)), 1)
    before, after = sigmas[step - 1], sigmas[step]
    return Generation(
        sigmas=sigmas,
        steps=Steps(before, after, before - after, *ancestral_mix(before, after)),
        zoom=zoom(noise_left(sigmas, plan.rule), data),
        x=shown(zoomed(x, sigmas, data, plan.rule), data),
        guess=shown(guess, data),
        results=x[-1].copy(),
    )


def _findings(plan: Plan, on_the_way: Finding, ending: Finding) -> tuple[Finding, ...]:
    way = Finding.REPLACING if plan.rule == "replace" else on_the_way
    return (Finding.START, *[way] * (plan.steps - 1), ending)


@dataclass(frozen=True)
class Drawn:
    """Pictures from noise."""

    run: Generation
    copies: int  # results that are far nearer to one datum than to the next
    distance: float  # the mean from a result to its nearest datum
    findings: tuple[Finding, ...]  # at each level


def draw_pictures(source: Source, denoiser: str, plan: Plan, seed: int) -> Drawn:
    data, run = load(source), generate(source, denoiser, plan, seed)
    _, distances, copy = nearest(run.results, data.points)
    if np.sqrt(run.results.var(axis=0).sum()) < SAME * data.spread:
        ending = Finding.SAME
    elif copy.mean() > 0.5:
        ending = Finding.COPIES if copy.all() else Finding.MOSTLY_COPIES
    else:
        far = is_off_the_data(float(distances[~copy].mean()), source)
        ending = Finding.FAILED if far else Finding.NEAR
    findings = _findings(plan, Finding.EMERGING, ending)
    return Drawn(run, int(copy.sum()), float(distances.mean()), findings)


@dataclass(frozen=True)
class Holding:
    """x ← f(x) at one σ, from the cloud that a generation's zoomed-out view begins with."""

    x: Array  # (rounds + 1, M, 2 or 3)
    likeness: Likeness  # of the last round


def held_deviation(source: Source) -> float:
    """The size of the noise that the fixed σ starts from."""
    return float(START / zoom(np.array(START), load(source)))


@cached
def hold(source: Source, denoiser: str, sigma: float, rounds: int, seed: int) -> Holding:
    start = _noise(source, seed) * held_deviation(source)
    x = mean_shift(denoiser_named(source, denoiser), start, sigma, rounds)
    return Holding(shown(x, load(source)), likeness(x[-1], source))


@dataclass(frozen=True)
class Contrast:
    """The same noise under a falling σ and under a fixed one."""

    run: Generation
    likeness: Likeness  # of the run's results
    held: Holding
    findings: tuple[Finding, ...]  # at each level


def contrast(source: Source, denoiser: str, plan: Plan, seed: int, sigma: float) -> Contrast:
    run = generate(source, denoiser, plan, seed)
    held = hold(source, denoiser, sigma, plan.steps, seed)
    replaces = plan.rule == "replace"
    low = not replaces and starts_too_low(load(source).points, run.sigmas[0], plan.rule)
    judged = likeness(run.results, source, low)
    if judged.verdict is Verdict.ALIKE:
        ending = Finding.BOTH if held.likeness.verdict is Verdict.ALIKE else Finding.SAMPLE
    elif judged.verdict is Verdict.HEAPED and replaces:
        ending = Finding.REPLACED
    else:
        ending = Finding(judged.verdict)
    return Contrast(run, judged, held, _findings(plan, Finding.FORMING, ending))


def _noise(source: Source, seed: int) -> Array:
    data = load(source)
    return even_noise(walkers(data), data.points.shape[1], seed).astype(data.points.dtype)
