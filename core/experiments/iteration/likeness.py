"""Whether generated points can be told from a real sample of the data, and if so how."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.source import Source
from ...instruments.copies import nearest
from ...types import Array
from .measures import TOGETHER, places, squared_distances

WIDTHS = (0.05, 0.1, 0.2, 0.4, 0.8)  # of the kernels, as shares of the data's spread
MOST_ROWS = 1000
MOST_NUMBERS = 2**20
TRIALS = 200
MARGIN = 0.25  # of a real sample's usual discrepancy, which under narrow kernels hardly varies
FEW_PLACES = 3
HEAP = 0.1  # the root mean square radius of one, as a share of the data's spread
UNSEEN = 0.02
"""A point nearer to the data than this share of its spread is drawn on top of it."""
FARTHER = 1.4
"""Results are off the data when they are this many times as far from it as real data is."""
SKEWED = 0.05
"""A start is too low when it moves the results' mean by this share of the data's spread."""


class Difference:
    """How unlike the data `count` points are. Above 1, chance does not explain it.

    It is the maximum mean discrepancy (Gretton et al., 2012) with Gaussian kernels, so narrow ones
    see a cluster's shape and wide ones see the shares. Each is divided by what 99 real samples
    in 100 stay below, with a margin, and the worst counts.
    """

    def __init__(self, data: Array, count: int) -> None:
        rng = np.random.default_rng(0)
        size = min(len(data), MOST_ROWS, MOST_NUMBERS // data.shape[1])
        rows = data[rng.permutation(len(data))[:size]]
        self._centre = rows.mean(axis=0, dtype=float)
        self._spread = float(np.sqrt(rows.var(axis=0).sum())) or 1.0
        self._rows = self._scaled(rows)
        surplus = rng.multinomial(count, np.full(size, 1 / size), TRIALS) / count - 1 / size
        surplus = surplus.astype(np.float32)
        among = squared_distances(self._rows, self._rows)
        means, limits = [], []
        for width in WIDTHS:
            kernel = _kernel(among, width)
            by_chance = np.vecdot(surplus @ kernel, surplus)
            means.append(kernel.mean(dtype=float))
            limits.append(np.quantile(by_chance, 0.99) + MARGIN * by_chance.mean())
        self._among_rows = np.array(means)
        # The rows are themselves a sample of the data, whose luck adds to that of the points.
        self._limits = np.maximum(limits, 1e-6) * (1 + count / size - count / len(data))
        self.nbytes = self._rows.nbytes

    def __call__(self, x: Array) -> float:
        """x: (count, d)."""
        x = self._scaled(x)
        among, across = squared_distances(x, x), squared_distances(x, self._rows)
        sums = [
            _kernel(among, width).mean(dtype=float) - 2 * _kernel(across, width).mean(dtype=float)
            for width in WIDTHS
        ]
        return float(np.sqrt(max(((self._among_rows + sums) / self._limits).max(), 0)))

    def _scaled(self, x: Array) -> Array:
        return ((x - self._centre) / self._spread).astype(np.float32)


def _kernel(squared: Array, width: float) -> Array:
    return np.exp(np.clip(squared / (-2 * width**2), -30, 0))  # tinier numbers are slow


def starts_too_low(data: Array, sigma: float, rule: str = "ddim") -> bool:
    """Whether noise of this σ, which is centred on 0, is too far from the noisy data's centre.

    On Gaussian data of deviation s, a run hands on s / √(s² + σ²) of that gap to its results.
    Fresh noise at each step makes it the square of that share.
    """
    mean = data.mean(axis=0)
    if not (gap := float(np.linalg.norm(mean))):
        return False
    along = float((data @ (mean / gap)).std())
    handed_on = (along / np.hypot(along, sigma)) ** (2 if rule == "ancestral" else 1)
    spread = np.sqrt(max(float(np.vecdot(data, data).mean()) - gap**2, 0))
    return bool(gap * handed_on > SKEWED * spread)


@cached
def real_distance(source: Source) -> float:
    """The mean distance from a further draw of real data to the nearest datum."""
    data = load(source)
    fresh = data.draw(30 if data.kind == "pictures" else 200, np.random.default_rng(0))
    return float(nearest(fresh.points, data.points).distance.mean())


def is_off_the_data(distance: float, source: Source) -> bool:
    """`distance` is the mean from a result to its nearest datum."""
    return distance > max(UNSEEN * load(source).spread, FARTHER * real_distance(source), 1e-9)


class Verdict(StrEnum):
    ALIKE = auto()  # hard to tell from a real sample
    HEAPED = auto()  # in a few places only
    STRAY = auto()  # off the data
    UNEVEN = auto()  # too many here and too few there
    SKEWED = auto()  # by a start that was too low


@dataclass(frozen=True)
class Likeness:
    verdict: Verdict
    distance: float  # the mean from a point to its nearest datum
    places: int  # how many different points there are


def likeness(x: Array, source: Source, low_start: bool = False) -> Likeness:
    """How (M, d) points compare with the data."""
    data = load(source)
    distance = float(nearest(x, data.points).distance.mean())
    count = places(x, TOGETHER * (data.spread or 1.0))
    differs = _difference(source.canonical(), len(x))(x) > 1
    if differs and count <= FEW_PLACES and _reach(x, count) < HEAP * data.spread:
        verdict = Verdict.HEAPED
    elif is_off_the_data(distance, source):
        verdict = Verdict.STRAY
    elif low_start:
        verdict = Verdict.SKEWED
    else:
        verdict = Verdict.UNEVEN if differs else Verdict.ALIKE
    return Likeness(verdict, distance, count)


def _reach(x: Array, count: int) -> float:
    """How far the points lie from `count` centres among them: far, for a streak."""
    middle = x[np.linalg.norm(x - x.mean(axis=0), axis=1).argmin()]
    gaps = np.linalg.norm(x - middle, axis=1)
    for _ in range(count - 1):
        gaps = np.minimum(gaps, np.linalg.norm(x - x[gaps.argmax()], axis=1))
    return float(np.sqrt(np.square(gaps).mean()))


@cached
def _difference(source: Source, count: int) -> Difference:
    return Difference(load(source).points, count)
