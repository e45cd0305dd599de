"""What noise does to a distribution as a whole: entropy rises, and a Gaussian comes near."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
from scipy.special import entr

from ...data.datasets import load
from ...data.source import Source
from ...errors import InputError
from ...progress import tracked
from ...types import Array, Stops
from ..brownian import sigma_at
from .cloud import TIMES
from .density import binned

MOST_CELLS = 256
MARGIN = 6
"""The grid reaches this many sigma beyond the data."""
FLOOR = 1e-4
"""The least divergence that is reported. The quadrature is good to about a tenth of it."""


@dataclass(frozen=True)
class Entropies:
    """In nats, at those of the times whose sigma the grid can resolve."""

    times: Array
    sigma: Array
    entropy: Array  # -E log p_t
    ceiling: Array  # of the Gaussian with p_t's mean and covariance: no density has more
    to_gaussian: Array  # KL(p_t || that Gaussian), which is ceiling - entropy
    to_noise: Array  # KL(p_t || N(0, sigma^2)), the pure noise that generation starts from


def measure_entropy(source: Source, stops: Stops) -> Entropies:
    """The entropy of p_t by the trapezoid rule, and its distance from two Gaussians."""
    data, points = binned(source), load(source).points
    reach = data.knots[-1]
    finest = max(1.5 * data.spacing, 2 * reach / (MOST_CELLS - 2 * MARGIN))
    times = np.array([time for time in stops if sigma_at(time) >= finest])
    if not len(times):
        raise InputError("entropy_out_of_reach")
    sigma = sigma_at(times)

    entropy = np.empty(len(times))
    for row in tracked(range(len(times))):
        half = reach + MARGIN * sigma[row]
        cells = min(int(4 * half / sigma[row]), MOST_CELLS)
        x, dx = np.linspace(-half, half, cells, retstep=True)
        p = data.density(x, x, sigma[row]).astype(float)
        entropy[row] = entr(p / (p.sum() * dx**2)).sum() * dx**2

    variances = np.linalg.eigvalsh(np.cov(points.T, bias=True)) + sigma[:, None] ** 2  # (S, 2)
    ceiling = np.log(2 * np.pi * np.e * variances).sum(axis=1) / 2
    second_moment = np.square(points).sum(axis=1).mean() + 2 * sigma**2
    cross_entropy = np.log(2 * np.pi * sigma**2) + second_moment / (2 * sigma**2)
    return Entropies(
        times=times,
        sigma=sigma,
        entropy=entropy,
        ceiling=ceiling,
        to_gaussian=np.maximum(ceiling - entropy, 0),
        to_noise=np.maximum(cross_entropy - entropy, 0),
    )


class Remains(StrEnum):
    """What is left of the data's shape."""

    EARLY = auto()  # the density is too thin to measure
    SHAPED = auto()
    GAUSSIAN = auto()  # no difference from a Gaussian can be measured


@dataclass(frozen=True)
class Course:
    findings: list[Remains]
    curves: Entropies
    now: Array  # (S,) each stop's place on the curves, or their start if it comes before that


def follow_entropy(source: Source, stops: Stops) -> Course:
    """The curves over all time, and where each stop stands on them."""
    curves = measure_entropy(source, tuple(sorted({*TIMES, *stops})))
    now = np.searchsorted(curves.times, stops)

    def finding(time: float, divergence: float) -> Remains:
        if time < curves.times[0]:
            return Remains.EARLY
        return Remains.GAUSSIAN if divergence < FLOOR else Remains.SHAPED

    return Course(list(map(finding, stops, curves.to_gaussian[now], strict=True)), curves, now)
