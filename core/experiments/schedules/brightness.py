"""How a noisy picture's pixel values are spread: why a schedule would shrink the picture."""

import numpy as np

from ...data.pictures import Portrait
from ...types import Array
from ..what_fades.subject import noise_of, subject_of

EDGES = 1.001 * np.linspace(-8, 8, 65)  # so that pure white is counted below 1
EVERY = 7  # one value in so many is counted, which takes the three colours in turn


def histograms(portrait: Portrait, seed: int, signal: Array, noise: Array) -> Array:
    """(S, bins): the values of signal * x0 + noise * eps, with the tallest bar at 1."""
    clean, eps = (a.ravel()[::EVERY] for a in (subject_of(portrait, False).picture, noise_of(seed)))
    span = EDGES[0], EDGES[-1]
    mixes = (a * clean + b * eps for a, b in zip(signal, noise, strict=True))
    counts = np.array([np.histogram(mix, len(EDGES) - 1, span)[0] for mix in mixes])
    return counts / np.maximum(counts.max(axis=1, keepdims=True), 1)
