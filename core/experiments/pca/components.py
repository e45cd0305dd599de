"""How many principal components pictures need, beside how few knobs made them."""

from dataclasses import dataclass

import numpy as np

from ...data.datasets import load
from ...data.source import Source
from ...fitted import linear_for
from ...types import Array, Stops


@dataclass(frozen=True)
class Components:
    axes: (
        Array  # (r, d): scaled so that 99% of each lies within ±1, and blank if it has no variance
    )
    clean: Array  # (d,): a held-out picture
    rebuilt: Array  # (S, d): from as many components as each stop says
    explained: Array  # (r + 1,): the share of the variance in the first 0, 1, ..., r components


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
    return Components(axes, clean[0], f.rebuild(f.scores(clean) * used), explained_shares(source))
