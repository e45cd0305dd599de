"""What the patches of photographs look like: a mixture of Gaussians, one for each kind of patch."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...jit import frozen
from ...types import Array

SIDE = 6  # of a patch, in pixels
WIDTH = SIDE * SIDE * 3  # the numbers in a patch; a kernel in mixture.py is written for 108
DETAIL = WIDTH - 3  # its directions, once its mean colour is taken out
COLOUR_VARIANCE = SIDE * SIDE / 3  # along those 3, if every colour in [-1, 1] is equally likely
FILE = Path(__file__).with_name("bank.npz")
"""Written by fit_bank.py, which credits the photographs."""


@dataclass(frozen=True)
class Bank:
    """Each kind has mean 0, its own variances along a few axes, and one variance off them."""

    shares: Array  # (kinds,), summing to 1
    axes: Array  # (kinds, rank, WIDTH), orthonormal rows. The kernels need a rank of 16, 32, ...
    variances: Array  # (kinds, rank)
    rest: Array  # (kinds,)
    examples: Array  # (kinds, SIDE, SIDE, 3): a real patch of each kind

    def spectrum(self) -> Array:
        """(kinds, DETAIL): the variance in every direction."""
        others = np.repeat(self.rest[:, None], DETAIL - self.variances.shape[1], axis=1)
        return np.hstack([self.variances, others]).astype(float)


@cache
def shipped_bank() -> Bank:
    """Its kinds run from the flattest to the busiest."""
    with np.load(FILE) as arrays:
        return Bank(**{name: frozen(array) for name, array in arrays.items()})


def without_colour(patches: Array) -> tuple[Array, Array]:
    """(n, SIDE, SIDE, 3) patches as (n, WIDTH) details, and their (n, 3) mean colours."""
    pixels = patches.reshape(len(patches), SIDE * SIDE, 3)
    colours = np.full(SIDE * SIDE, 1 / SIDE**2, pixels.dtype) @ pixels
    return pixels.reshape(-1, WIDTH) - np.tile(colours, SIDE * SIDE), colours
