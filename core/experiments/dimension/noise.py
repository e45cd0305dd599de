"""Test noise that is Gaussian row by row, and so evenly spread that a mean settles quickly."""

import numpy as np
lazy from scipy.special import gammaincinv

from ...data.geometry import orthonormal
from ...types import Array

BATCHES = 16
"""The rows come as this many independent batches, whose scatter gives a mean's standard error."""
NARROW = 6


def affordable(most: int, width: int) -> int:
    """How many rows to test: `most`, or fewer in many columns, to save time and then memory."""
    return min(most, max(100_000 // width, 160), max(2**21 // width, 2 * BATCHES))


def spread_noise(count: int, width: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """About `count` rows of noise (M, width), and which clean point each belongs to (M,).

    In a few columns, a clean point takes one row along each axis of a random frame, so no
    direction is favoured, and a batch takes one length from each stratum of the chi law.
    """
    if width > NARROW:
        count -= count % BATCHES
        return rng.standard_normal((count, width), np.float32), np.arange(count)
    strata = max(count // (BATCHES * width), 1)
    shares = (np.arange(strata) + rng.random((BATCHES, strata))) / strata
    lengths = np.sqrt(2 * gammaincinv(width / 2, shares.ravel()))
    frames = orthonormal(rng.standard_normal((len(lengths), width, width)))
    noise = lengths[:, None, None] * frames
    return noise.reshape(-1, width), np.arange(len(lengths)).repeat(width)
