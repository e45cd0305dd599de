"""A subject in no more columns than it needs. A denoiser ignores the noise in all the others."""

from dataclasses import dataclass

import numpy as np

from ...cache import cached
from ...data.source import Source
from ...denoisers.weighted import Denoiser
from ...fitted import linear_for
from ...types import Array
from .shapes import Knot, Spheres
from .subjects import Subject, specimen

LEFT_OUT = 1e-3
"""Drawn faces are read in the principal components that hold all but this share of the variance."""


@dataclass(frozen=True)
class Narrow:
    f: Spheres | Denoiser  # takes and gives the narrow coordinates
    axes: Array | None = None  # (r, d) orthonormal; None keeps every column

    def enter(self, x: Array) -> Array:
        return x if self.axes is None else x @ self.axes.T


@cached
def _principal(faces: Source) -> Narrow | None:
    linear = linear_for(faces)
    total = linear.variances.sum() + linear.rest
    enough = np.flatnonzero(linear.variances.cumsum() >= (1 - LEFT_OUT) * total)
    if not len(enough):
        return None
    axes = linear.axes[: enough[0] + 1].astype(np.float32)
    return Narrow(Denoiser(specimen(faces).data.points @ axes.T), axes)


def narrow(subject: Subject) -> Narrow:
    found = specimen(subject)
    f = found.f
    if not isinstance(f, Denoiser):
        axes = np.eye(f.span, found.data.points.shape[1])
        return Narrow(f.average if isinstance(f, Knot) else f, axes)
    if isinstance(subject, Source) and subject.name == "faces":
        return _principal(subject) or Narrow(f)
    return Narrow(f)
