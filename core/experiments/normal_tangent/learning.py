"""A small network's arrows over its training, beside the best ones."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.source import Source
from ...fitted import denoiser_for, training_for
from ...progress import tracked
from ...types import Array, Stops
from ..findings import first_true

SIDE = 18
NEAR = 3.0  # in σ: training hardly ever sees a point farther than this from the data
PAIRS = 1000


class Arrows(StrEnum):
    """The network's, against the best ones."""

    CLOSE = auto()
    FAR = auto()


@dataclass(frozen=True)
class Learning:
    data: Array  # (N, 2)
    tails: Array  # (G, 2): the points of a grid that lie near the data
    best: Array  # (G, 2): f(x) - x
    learned: Array  # (S, G, 2)
    loss: Array  # (S,): the mean of |f(x) - x₀|² ÷ σ² over fresh pairs
    best_loss: float
    gap: Array  # (S,): the mean of |learned - best|² ÷ the mean of |best|², over the same pairs

    @property
    def miss(self) -> Array:
        """By what share of their length the arrows differ."""
        return np.sqrt(self.gap)

    @property
    def findings(self) -> list[Arrows]:
        return first_true({Arrows.CLOSE: self.miss < 0.25}, Arrows.FAR)


@cached
def learning(source: Source, sigma: float, stops: Stops, seed: int = 0) -> Learning:
    """`stops` are training steps, and `source` is data in the plane."""
    data, f, rng = load(source), denoiser_for(source), np.random.default_rng([seed, 1])
    side = np.linspace(-data.extent, data.extent, SIDE) * (1 - 1 / SIDE)
    grid = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    tails = grid[np.linalg.norm(f(grid, 0.0) - grid, axis=1) < NEAR * sigma]
    clean = data.draw(PAIRS, rng).points
    x = np.concatenate([clean + sigma * rng.standard_normal(clean.shape), tails])

    training = training_for(source, sigma, seed)
    learned = np.stack([training.at(step)(x, sigma) for step in tracked(stops)])
    best = f(x, sigma)

    def squared(guess: Array, target: Array) -> Array:
        return np.square(guess[..., :PAIRS, :] - target[:PAIRS]).sum(-1).mean(-1) / sigma**2

    return Learning(
        data=data.points,
        tails=tails,
        best=(best - x)[PAIRS:],
        learned=(learned - x)[:, PAIRS:],
        loss=squared(learned, clean),
        best_loss=float(squared(best, clean)),
        gap=squared(learned, best) / squared(best, x),
    )
