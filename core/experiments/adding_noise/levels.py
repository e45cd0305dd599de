"""One picture at the book's noise levels, and the time that each level takes."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...data.pictures import Portrait, load_portrait
from ...types import Array
from ..brownian import time_at
from .book import STRIP_SIDE, STRIP_SIGMAS


class Heaviest(StrEnum):
    """Whether the forward process, which ends at t = 1, gets to the heaviest level."""

    REACHED = auto()
    SHORT = auto()


@dataclass(frozen=True)
class Levels:
    finding: Heaviest
    clean: Array  # (H, W, 3)
    noise: Array  # (H, W, 3): a level's picture is clean + sigma * noise
    sigma: Array  # (L,) from 0 on
    times: Array  # (L,) at which the forward process reaches them


def noise_levels(portrait: Portrait, diffusion: float, seed: int) -> Levels:
    clean = load_portrait(portrait, STRIP_SIDE)
    noise = np.random.default_rng([seed, 6]).standard_normal(clean.shape, np.float32)
    sigma = np.array([0, *STRIP_SIGMAS])
    times = time_at(sigma, diffusion)
    finding = Heaviest.SHORT if times[-1] > 1 else Heaviest.REACHED
    return Levels(finding, clean, noise, sigma, times)
