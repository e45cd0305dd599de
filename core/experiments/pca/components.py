"""How many principal components pictures need, beside how few knobs made them."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
from numpy.typing import ArrayLike

from ...data.datasets import load
from ...data.source import Source
from ...fitted import linear_for
from ...types import Array, Stops

SHARE = 0.99  # of the variance: nearly all of it


class Need(StrEnum):
    """How many axes hold nearly all of the variance."""

    MORE_THAN_KNOBS = auto()
    SOME = auto()
    MORE_THAN_FOUND = auto()  # of wide data, only the leading axes are computed


@dataclass(frozen=True)
class Components:
    axes: Array  # (r, d): 99% of each lies within ±1, and one without variance is blank
    clean: Array  # (d,): a held-out picture
    rebuilt: Array  # (S, d): from as many components as each stop says
    explained: Array  # (r + 1,): the share of the variance in the first 0, 1, ..., r components
    knobs: int | None  # how many made the pictures, where that is known

    def held(self, ranks: ArrayLike) -> Array:
        """The share of the variance in so many components."""
        return self.explained[np.minimum(np.asarray(ranks, int), len(self.explained) - 1)]

    @property
    def enough(self) -> int:
        """How many hold `SHARE`, or else how many there are."""
        count = needed(self.explained, SHARE)
        return len(self.explained) - 1 if count is None else count

    @property
    def finding(self) -> Need:
        if self.explained[-1] < SHARE:
            return Need.MORE_THAN_FOUND
        return Need.MORE_THAN_KNOBS if self.knobs and self.enough > self.knobs else Need.SOME


def explained_shares(source: Source) -> Array:
    f = linear_for(source)
    sums = np.append(0, np.cumsum(f.variances))
    total = sums[-1] + f.rest
    return sums / total if total > 0 else np.ones_like(sums)


def needed(explained: Array, share: float) -> int | None:
    """The fewest components that hold `share` of the variance, or None if these do not."""
    count = int(np.searchsorted(explained, share))
    return count if count < len(explained) else None


def components(source: Source, shown: int, seed: int, stops: Stops) -> Components:
    """The first `shown` axes as pictures, and one picture rebuilt from more and more of them."""
    f = linear_for(source)
    clean = load(source).draw(1, np.random.default_rng(seed)).points
    used = np.arange(len(f.variances)) < np.array(stops)[:, None]
    axes = f.axes[:shown] * (f.variances[:shown, None] > 0)
    axes = axes / np.maximum(np.quantile(np.abs(axes), 0.99, axis=1, keepdims=True), 1e-6)
    rebuilt = f.rebuild(f.scores(clean) * used)
    return Components(axes, clean[0], rebuilt, explained_shares(source), load(source).dimension)
