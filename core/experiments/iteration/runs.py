"""What the experiments share: where a run starts, its levels, and its record."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
lazy from scipy.special import ndtri

from ...cache import cached
from ...data.dataset import Dataset
from ...progress import tracked
from ...sampling import SAMPLERS, Rule, noise_like, replace, walk
from ...schedules import SCHEDULES
from ...types import Array, Denoise

RULES: dict[str, Rule] = {**SAMPLERS, "replace": replace}
START = 80.0
STEPS = 40
WORK = 6_000_000  # walkers × data × columns, in one step
DRAWN = 1000
FRAME = 0.42
"""The deviation of pure noise in a zoomed-out view, as a share of the view's half-width."""


@dataclass(frozen=True)
class Plan:
    """How to go from noise to data. A schedule that reaches above `start` is entered there."""

    rule: str = "ddim"
    schedule: str = "edm"
    steps: int = STEPS
    start: float = START

    def sigmas(self) -> Array:
        """(steps + 1,): falling to 0."""
        return np.append(_levels(self.schedule, self.steps, self.start), 0.0)


@cached
def _levels(schedule: str, steps: int, start: float) -> Array:
    return SCHEDULES[schedule].levels(steps, highest=start)


def walkers(data: Dataset) -> int:
    """How many points or pictures move at once."""
    count, width = data.points.shape
    if data.kind == "pictures":
        return 20 if width <= 256 else 6 if width <= 3072 else 4 if width <= 6912 else 2
    fewest = min(30, 50_000 // width)  # a record of every step must fit in memory
    return int(np.clip(min(WORK // (count * width), 30_000 // width), fewest, 300))


def even_noise(count: int, width: int, seed: int) -> Array:
    """(count, width). Each row is standard noise, and each column has one value in every quantile.

    This Latin hypercube takes most of the luck out of a share that is counted on few points.
    """
    rng = np.random.default_rng([seed, 8])
    ranks = rng.random((count, width)).argsort(axis=0)
    return ndtri((ranks + rng.uniform(1e-9, 1 - 1e-9, (count, width))) / count)


def record(rule: str, f: Denoise, noise: Array, sigmas: Array, seed: int) -> tuple[Array, Array]:
    """x and the guess f(x) at every level, (levels, M, d) each. At σ = 0 the guess is x itself."""
    x = np.empty((len(sigmas), *noise.shape), np.result_type(noise))
    guess = np.empty_like(x)
    x[0] = sigmas[0] * noise
    steps = walk(RULES[rule], f, x[0], sigmas, noise_like(noise, np.random.default_rng(seed)))
    for step in tracked(range(len(sigmas) - 1)):
        guess[step], x[step + 1] = next(steps)
    guess[-1] = x[-1]
    return x, guess


def result(rule: str, f: Denoise, noise: Array, sigmas: Array, seed: int) -> Array:
    """(M, d): where a run ends. It keeps no steps and reports no progress, so a sweep can."""
    fresh = noise_like(noise, np.random.default_rng(seed))
    return last(walk(RULES[rule], f, sigmas[0] * noise, sigmas, fresh))


def last(steps: Iterator[tuple[Array, Array]]) -> Array:
    return deque(steps, maxlen=1)[0][1]


def zoom(sigmas: Array, data: Dataset) -> Array:
    """How far a view must zoom out at each level to keep the noisy cloud in sight: 1 at σ = 0."""
    frame = 0.6 if data.kind == "pictures" else FRAME * data.extent
    return np.hypot(1, sigmas / frame)


def zoomed(x: Array, sigmas: Array, data: Dataset, rule: str) -> Array:
    """(levels, M, d) points as the zoomed-out view shows them."""
    return x / zoom(noise_left(sigmas, rule), data).astype(x.dtype)[:, None, None]


def noise_left(sigmas: Array, rule: str) -> Array:
    """The size of the noise in x at each level. x ← f(x) throws all of it away at once."""
    return np.where(np.arange(len(sigmas)) > 0, 0.0, sigmas) if rule == "replace" else sigmas


def backdrop(data: Dataset) -> Array:
    """Up to DRAWN of the data's points, as coordinates to draw."""
    if data.kind == "plane":  # a random choice would make an even curve look patchy
        return data.view(data.points[:: -(-len(data.points) // DRAWN)])
    rows = np.random.default_rng(0).permutation(len(data.points))[:DRAWN]
    return data.view(data.points[rows])


def shown(x: Array, data: Dataset) -> Array:
    """(..., d) points as pictures or as coordinates to draw."""
    return (data.as_pictures(x) if data.kind == "pictures" else data.view(x)).astype(np.float32)
