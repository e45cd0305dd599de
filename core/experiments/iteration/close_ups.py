"""The parts of a run, one at a time: one guess, what each σ can see, and one step of DDIM."""

from dataclasses import dataclass

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.geometry import midpoints, on_circle
from ...data.source import Source
from ...denoisers.reference import weights
from ...fitted import denoiser_for
from ...sampling import sample
from ...types import Array
from .generation import held_deviation
from .runs import backdrop, even_noise

POINT = (1.0, 0.9)
LEVELS = (2.0, 0.4, 0.05)
STEP = (2.0, 1.0)  # the σ before and after


@dataclass(frozen=True)
class OneGuess:
    x: Array  # (2,)
    guess: Array  # (2,)
    candidates: Array  # (K, 2): the data that is drawn
    weights: Array  # (K,), the largest being 1


def one_guess(source: Source, sigma: float) -> OneGuess:
    x, drawn = np.array([POINT]), backdrop(load(source))
    weight = weights(drawn, x[0], sigma)
    return OneGuess(x[0], denoiser_for(source)(x, sigma)[0], drawn, weight / weight.max())


@cached
def guesses_by_level(source: Source) -> Array:
    """(levels, M, 2): the guesses for one cloud of points, at each of LEVELS."""
    f, x = denoiser_for(source), held_deviation(source) * even_noise(300, 2, 0)
    return np.array([f(x, sigma) for sigma in LEVELS])


@dataclass(frozen=True)
class OneStep:
    x: Array  # (M, 2)
    guess: Array
    moved: Array


def one_step(source: Source) -> OneStep:
    """Six points, each as far out as the first σ of STEP, and where DDIM takes them."""
    f, x = denoiser_for(source), STEP[0] * on_circle(2 * np.pi * midpoints(6) + 0.3)
    return OneStep(x, f(x, STEP[0]), next(sample(f, x, STEP, "ddim")))
