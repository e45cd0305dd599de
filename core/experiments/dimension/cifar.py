"""A real network's recorded readings on one photo, and what they support."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ...instruments.readings import Measurement
from ...types import Array
from ..cifar.recording import PHOTOS, PIXEL, SIDE, SIGMAS, recorded
from ..findings import first_true

COLUMNS = SIDE * SIDE * 3
WITHIN = 0.9
"""The share of a pixel's squared sensitivity that its radius holds."""
ALIKE = 1.25
"""Two readings agree if neither is more than this many times the other."""


class Finding(StrEnum):
    FLAT = "flat"  # a picture with nothing in it is left with under 2% of the noise's error
    AGREE = "agree"  # the error and the trace count alike
    APART = "apart"


@dataclass(frozen=True)
class Study:
    """The first axis of all but `clean` and `noise` runs over `SIGMAS`."""

    clean: Array  # (32, 32, 3)
    noise: Array  # the draw behind the guesses and the directions
    guesses: Array
    read: Measurement
    gains: Array  # (S, 4): the Jacobian's leading eigenvalues
    directions: Array  # (S, 4, 32, 32, 3): their eigenvectors, stretched to a peak of 1
    shares: Array  # (S, 32, 32): each input pixel's share of one output's squared sensitivity

    @property
    def radii(self) -> Array:
        """The least distance from PIXEL, in pixels, that holds WITHIN of the shares."""
        rows, columns = np.indices((SIDE, SIDE))
        distances = np.hypot(rows - PIXEL[0], columns - PIXEL[1]).ravel()
        outwards = distances.argsort()
        held = self.shares.reshape(len(SIGMAS), -1)[:, outwards].cumsum(axis=1)
        return distances[outwards][(held >= WITHIN).argmax(axis=1)]

    @property
    def influence(self) -> Array:
        """(S, 32, 32): the size of the sensitivity, as a share of the largest at that σ."""
        return np.sqrt(self.shares / self.shares.max(axis=(1, 2), keepdims=True))

    def findings(self) -> list[Finding]:
        error, trace = self.read.error, self.read.trace
        cases = {
            Finding.FLAT: (np.ptp(self.clean) == 0) & (error < 0.02 * COLUMNS),
            Finding.AGREE: np.maximum(error, trace) <= ALIKE * np.minimum(error, trace),
        }
        return first_true(cases, Finding.APART)


def study(photo: str) -> Study:
    clean, guesses, errors, traces, gains, vectors, shares = (
        recorded(name)[PHOTOS.index(photo)]
        for name in ("photos", "guesses", "errors", "traces", "values", "vectors", "shares")
    )
    read = Measurement(np.array(SIGMAS), errors, traces)
    return Study(clean, recorded("noise"), guesses, read, gains, _stretched(vectors), shares)


def _stretched(vectors: Array) -> Array:
    """Each picture divided by its largest number, which also settles an eigenvector's sign."""
    rows = vectors.reshape(*vectors.shape[:2], -1)
    peaks = np.take_along_axis(rows, np.abs(rows).argmax(axis=-1, keepdims=True), axis=-1)
    return (rows / peaks).reshape(vectors.shape)
