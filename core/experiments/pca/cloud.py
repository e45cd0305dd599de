"""A Gaussian cloud in the plane, under its best denoiser and under PCA."""

from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import NormalDist

import numpy as np

from ...data.geometry import midpoints, on_circle
from ...data.plane import sunflower
from ...denoisers.linear import gains, kept
from ...types import Array, Stops
from ..findings import first_true
from .spectrum import Shrinkage

TILT = 0.35
AXES = on_circle(np.array([TILT, TILT + np.pi / 2]))
"""The cloud's axes, as rows. They are tilted so that nobody takes them for the columns."""
CLOUD = 600
FOLLOWED, STRIDE = 34, 21  # Fibonacci numbers, whose lattice is even along both axes
ALIKE = 0.1  # the largest difference between two gains that counts as small


class Likeness(StrEnum):
    """How the best denoiser's gains compare with PCA's."""

    NONE = auto()  # PCA keeps no axis
    APART = auto()
    BOTH = auto()  # alike, and both axes are kept
    THIN = auto()  # alike, and the short axis is lost in the noise
    FLAT = auto()  # alike, and the short axis is empty


@dataclass(frozen=True)
class Cloud:
    data: Array  # (CLOUD, 2)
    clean: Array  # (FOLLOWED, 2)
    noise: Array  # (FOLLOWED, 2)
    denoised: Array  # (S, FOLLOWED, 2)
    projected: Array  # (S, FOLLOWED, 2)


def pull(x: Array, variances: tuple[float, float], stops: Stops) -> tuple[Array, Array]:
    """Where the best denoiser and PCA send x, (M, 2) or (S, M, 2), at each σ: (S, M, 2) each."""
    sigma = np.array(stops)[:, None, None]
    scores = x @ AXES.T  # coordinates along the cloud's axes
    denoised = scores * gains(variances, sigma)  # λ / (λ + σ²)
    projected = scores * kept(variances, sigma)  # 1 where λ > σ², and 0 elsewhere
    return denoised @ AXES, projected @ AXES


def likeness(found: Shrinkage) -> list[Likeness]:
    rank = found.kept.sum(axis=1)
    cases = {
        Likeness.NONE: rank == 0,
        Likeness.APART: np.abs(found.gains - found.kept).max(axis=1) > ALIKE,
        Likeness.BOTH: rank == 2,
        Likeness.THIN: found.variances[1] > 0,
    }
    return first_true(cases, Likeness.FLAT)


def crowding(variance: float) -> Array:
    """(V, 2): the outline of the density along the long axis, as a hill that stands on it."""
    along = np.linspace(-4, 4, 81) * variance**0.5
    return np.column_stack([along, 1.2 * np.exp(-0.5 * along**2 / variance)]) @ AXES


def candidates(x: Array, variance: float, stops: Stops) -> tuple[Array, Array]:
    """Places on the long axis, (V, 2), and how likely each is as x's origin, (S, V), up to 1."""
    along = np.linspace(-4, 4, 161) * variance**0.5
    surprise = along**2 / variance + (along - x @ AXES[0]) ** 2 / np.square(stops)[:, None]
    return np.outer(along, AXES[0]), np.exp(-0.5 * (surprise - surprise.min(axis=1, keepdims=True)))


def noisy_cloud(variances: tuple[float, float], seed: int, stops: Stops) -> Cloud:
    """A few of the cloud's points with noise on them, and what becomes of each."""
    stretch = np.sqrt(variances)[:, None] * AXES
    quantiles = np.array([NormalDist().inv_cdf(share) for share in midpoints(FOLLOWED)])
    across = quantiles[(STRIDE * np.arange(FOLLOWED) + STRIDE // 2) % FOLLOWED]
    clean = np.column_stack([quantiles, across]) @ stretch
    noise = np.random.default_rng(seed).standard_normal(clean.shape)
    noisy = clean + np.multiply.outer(stops, noise)
    return Cloud(sunflower(CLOUD) @ stretch, clean, noise, *pull(noisy, variances, stops))
