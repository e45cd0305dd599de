"""Which share of the results lands on each mode of an unequal mixture."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
lazy from scipy.optimize import brentq
lazy from scipy.special import ndtr

from ...cache import cached
from ...data.datasets import load
from ...data.plane import MIXTURE_STD, MIXTURE_WEIGHTS
from ...data.source import Source
from ...fitted import denoiser_for
from ...types import Array
from .likeness import starts_too_low
from .runs import Plan, even_noise, record, zoomed

MIXTURE = Source("mixture", 500)
WALKERS = 400
STEPS = 50
HEAVY = MIXTURE_WEIGHTS[0]


def flow_share(start: float, deviation: float = MIXTURE_STD) -> float:
    """The share that the exact flow carries to the heavy mode, at −1, from N(0, start²).

    The flow keeps points in order, so the border is the HEAVY-quantile of the noisy mixture. The
    start is centred on 0 and the mixture is not, which is why the share falls short of HEAVY.
    """
    width = float(np.hypot(start, deviation))

    def excess(x: float) -> float:
        return HEAVY * ndtr((x + 1) / width) + (1 - HEAVY) * ndtr((x - 1) / width) - HEAVY

    return float(ndtr(brentq(excess, -1 - 9 * width, 1 + 9 * width) / start))


class Finding(StrEnum):
    START = auto()
    NEITHER = auto()  # no guess is on the light mode's side, under either rule
    DDIM_ONLY = auto()  # some are, under DDIM alone
    RUNNING = auto()
    KEPT = auto()  # at the end, DDIM has the data's shares and x ← f(x) has lost the light mode
    SKEWED = auto()  # at the end, from a start too low for DDIM


def _on_the_way(replaced: float, ddim: float) -> Finding:
    """From each rule's share on the heavy side."""
    if replaced < 1:
        return Finding.RUNNING
    return Finding.NEITHER if ddim == 1 else Finding.DDIM_ONLY


@dataclass(frozen=True)
class Race:
    """x ← f(x) and DDIM, in this order, from the same noise down the same levels."""

    points: Array  # (N, 2): the data
    sigmas: Array  # (levels,)
    x: Array  # (2, levels, M, 2), zoomed out
    heavy: Array  # (2, levels): the share whose guess is on the heavy mode's side
    flow: float  # what infinitely many DDIM steps would give
    findings: tuple[Finding, ...]  # at each level


@cached
def race(start: float, seed: int) -> Race:
    data, f = load(MIXTURE), denoiser_for(MIXTURE)
    sigmas = Plan(steps=STEPS, start=start).sigmas()
    noise = even_noise(WALKERS, 2, seed)
    paths, heavy = [], []
    for rule in ("replace", "ddim"):
        x, guess = record(rule, f, noise, sigmas, seed)
        paths.append(zoomed(x, sigmas, data, rule))
        heavy.append((guess[..., 0] < 0).mean(-1))
    shares = np.array(heavy)
    ending = Finding.SKEWED if starts_too_low(data.points, start) else Finding.KEPT
    findings = (Finding.START, *map(_on_the_way, *shares[:, 1:-1], strict=True), ending)
    return Race(
        data.points, sigmas, np.array(paths, np.float32), shares, flow_share(start), findings
    )
