"""How good each sampler is for a number of steps: measured on the data, and exact on a Gaussian."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import partial

import numpy as np

from ...data.datasets import load
from ...data.source import Source
from ...denoisers.linear import gains
from ...denoisers.weighted import Denoiser
from ...fitted import linear_for
from ...progress import tracked
from ...sampling import SAMPLERS, walk
from ...types import Array
from .likeness import Difference, starts_too_low
from .runs import RULES, Plan, even_noise, last, result

STEP_COUNTS = (2, 3, 4, 6, 10, 18, 30, 50)
DEVIATION = 0.5
WALKERS = 200
MOST_POINTS = 1000
MOST_COLUMNS = 16


def gaussian_deviation(plan: Plan) -> float:
    """The exact deviation of the results when the data is N(0, DEVIATION²).

    Every step is then linear, so a result is a sum of independent draws: the start, and one a step.
    Each draw gets a column of its own, and the length of the last row is the deviation.
    """
    sigmas = plan.sigmas()
    draws = iter(np.eye(len(sigmas))[:, None])
    start = sigmas[0] * next(draws)
    steps = walk(RULES[plan.rule], _gaussian, start, sigmas, partial(next, draws))
    return float(np.linalg.norm(last(steps)))


def _gaussian(x: Array, sigma: float) -> Array:
    return gains(DEVIATION**2, sigma) * x


class Finding(StrEnum):
    ENOUGH = auto()  # from some number of steps on, every sampler is like the data
    SOME = auto()  # at the most steps, some are and some are not
    NONE = auto()
    SKEWED = auto()  # the start is too low for DDIM and Heun, whatever the steps


@dataclass(frozen=True)
class Scores:
    """Rows follow RULES, and columns STEP_COUNTS."""

    finding: Finding
    enough: int  # that number of steps, or else the most
    difference: Array  # from the data: see `Difference`
    deviation: Array  # on Gaussian data, where DEVIATION is right
    reduced: bool  # whether the data was cut to its MOST_COLUMNS leading principal components


def scores(source: Source, schedule: str, start: float, seed: int) -> Scores:
    points = load(source).points
    if reduced := points.shape[1] > MOST_COLUMNS:
        points = linear_for(source).leading_scores(points, MOST_COLUMNS)
    points = points[np.random.default_rng(0).permutation(len(points))[:MOST_POINTS]]
    f, difference = Denoiser(points), Difference(points, WALKERS)
    noise = even_noise(WALKERS, points.shape[1], seed)
    base = Plan(schedule=schedule, start=start)
    plans = [replace(base, rule=rule, steps=steps) for rule in RULES for steps in STEP_COUNTS]
    table = []
    for plan in tracked(plans):
        x = result(plan.rule, f, noise, plan.sigmas(), seed)
        table.append((difference(x), gaussian_deviation(plan)))
    measured, exact = np.array(table).T.reshape(2, len(RULES), -1)
    alike = measured[: len(SAMPLERS)] <= 1
    enough = STEP_COUNTS[-1]
    if starts_too_low(points, base.sigmas()[0]):
        finding = Finding.SKEWED
    elif alike[:, -1].all():
        finding = Finding.ENOUGH
        enough = next(count for k, count in enumerate(STEP_COUNTS) if alike[:, k:].all())
    else:
        finding = Finding.SOME if alike[:, -1].any() else Finding.NONE
    return Scores(finding, enough, measured, exact, reduced)
