"""A real network's recorded way from noise to pictures."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ...types import Array
from ..cifar.recording import KEPT_STEPS, LEVELS, recorded
from ..findings import first_true

SETTLED = 0.1
"""A guess has settled once its root-mean-square distance from the result is below this."""


class Stage(StrEnum):
    START = "start"
    FORMING = "forming"
    SETTLED = "settled"
    DONE = "done"


@dataclass(frozen=True)
class Run:
    """The first axis runs over `KEPT_STEPS`."""

    sigmas: Array
    states: Array  # (steps, samples, 32, 32, 3): x / √(1 + σ²), as the network is given it
    guesses: Array  # f(x, σ)

    def findings(self) -> list[Stage]:
        to_come = np.sqrt(((self.guesses - self.guesses[-1]) ** 2).mean(axis=(1, 2, 3, 4)))
        cases = {
            Stage.START: self.sigmas == LEVELS[0],
            Stage.DONE: self.sigmas == 0,
            Stage.SETTLED: to_come < SETTLED,
        }
        return first_true(cases, Stage.FORMING)


def run() -> Run:
    sigmas = np.array(LEVELS)[list(KEPT_STEPS)]
    scales = np.hypot(1, sigmas).reshape(-1, 1, 1, 1, 1)
    return Run(sigmas, recorded("states") / scales, recorded("sample_guesses"))
