"""The denoiser as a lossy compressor: on the circle, one angle nearly rebuilds its output."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.geometry import on_circle
from ...denoisers.exact import SphereDenoiser
from ...denoisers.tools import along
from ...types import Array, Stops
from ..findings import first_true

PAIRS = 600


class Angle(StrEnum):
    """Whether an output's angle alone rebuilds it."""

    ENOUGH = auto()
    TOO_LITTLE = auto()


@dataclass(frozen=True)
class Rebuilt:
    points: Array  # (S, M, 2)
    rebuilt: Array  # (S, M, 2): each from its angle alone
    radius: Array  # (S,): the one radius that all of them share
    loss: Array  # (S,): the mean squared distance between the two, ÷ σ²


@dataclass(frozen=True)
class Compression:
    noisy: Rebuilt
    denoised: Rebuilt

    @property
    def share(self) -> Array:
        """The denoised points' loss over the noisy points'."""
        return self.denoised.loss / self.noisy.loss

    @property
    def findings(self) -> list[Angle]:
        return first_true({Angle.ENOUGH: self.denoised.radius > 0.9}, Angle.TOO_LITTLE)


def from_angle(points: Array, stops: Stops) -> Rebuilt:
    """Keeps each point's angle, and puts it back at the mean radius, which loses least."""
    radius = np.linalg.norm(points, axis=-1).mean(1)
    rebuilt = radius[:, None, None] * on_circle(np.arctan2(points[..., 1], points[..., 0]))
    loss = np.square(points - rebuilt).sum(-1).mean(1) / np.square(stops)
    return Rebuilt(points, rebuilt, radius, loss)


@cached
def compress(stops: Stops, seed: int = 0) -> Compression:
    """What one angle loses of a noisy point, and of the same point once it is denoised."""
    rng = np.random.default_rng(seed)
    clean = on_circle(rng.uniform(0, 2 * np.pi, PAIRS))
    noise = rng.standard_normal(clean.shape)
    noisy = clean + np.multiply.outer(stops, noise)
    denoised = along(SphereDenoiser(), clean, noise, stops)
    return Compression(from_angle(noisy, stops), from_angle(denoised, stops))
