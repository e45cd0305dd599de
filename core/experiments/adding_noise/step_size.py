"""Why a step's noise grows as the square root of its length in time."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...types import Array, Stops

MOST_STEPS = 1000
WALKERS = 2000
SHOWN = 8
VERTICES = 101


@cached
def _sums(seed: int) -> tuple[Array, Array]:
    """Sums of n standard normals, n from 0 on: their rms (n + 1,), and a few (SHOWN, n + 1)."""
    sums = np.random.default_rng([seed, 12]).standard_normal((WALKERS, MOST_STEPS + 1), np.float32)
    sums[:, 0] = 0
    np.cumsum(sums, axis=1, out=sums)
    return np.sqrt(np.einsum("wn,wn->n", sums, sums) / WALKERS), sums[:SHOWN].copy()


@dataclass(frozen=True)
class Rule:
    step: Array  # (S,) deviation of one step
    theory: Array  # (S,) deviation at t = 1
    measured: Array  # (S,) over all the walkers
    band: Array  # (S, VERTICES) deviation on the way
    paths: Array  # (S, SHOWN, VERTICES)


class Total(StrEnum):
    """What the proportional rule adds up to, against the square-root rule."""

    LESS = auto()
    SAME = auto()
    MORE = auto()


@dataclass(frozen=True)
class StepSizes:
    findings: list[Total]
    dt: Array  # (S,)
    root: Rule  # a step's deviation is sqrt(2 D dt)
    proportional: Rule  # a step's deviation is 2 D dt
    times: Array  # (S, VERTICES), repeated where there are fewer steps than vertices


def split_into_steps(diffusion: float, seed: int, stops: Stops) -> StepSizes:
    """Walks from t = 0 to 1 in each number of steps, under both rules, with the same draws."""
    steps = np.rint(stops).astype(int)
    dt = 1 / steps
    spread, shown = _sums(seed)
    taken = np.rint(np.linspace(0, steps, VERTICES, axis=1)).astype(int)  # (S, VERTICES)

    def rule(step: Array) -> Rule:
        band = step[:, None] * np.sqrt(taken)
        paths = step[:, None, None] * shown[:, taken].transpose(1, 0, 2)
        return Rule(step, band[:, -1], step * spread[steps], band, paths)

    root, proportional = rule(np.sqrt(2 * diffusion * dt)), rule(2 * diffusion * dt)
    signs = np.sign(np.round(proportional.theory - root.theory, 9))
    return StepSizes(
        findings=[{-1: Total.LESS, 0: Total.SAME, 1: Total.MORE}[sign] for sign in signs],
        dt=dt,
        root=root,
        proportional=proportional,
        times=taken * dt[:, None],
    )
