"""Two bumps on a line, at -1 and +1, where the heat equation can be seen in full."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr, expit

from ...book import DIFFUSION
from ...types import Array, Stops
from ..brownian import sigma_at, time_at
from ..histograms import normal_density

NUDGE = 1e-4
"""Half the span of a difference in time, as a share of t."""


@dataclass(frozen=True)
class TwoBumps:
    """`share` of the data lies at +1 and the rest at -1, each with its own deviation `width`."""

    share: float = 0.5
    width: float = 0.0

    def variance(self, t: ArrayLike) -> Array:
        return self.width**2 + sigma_at(t) ** 2

    def density(self, x: ArrayLike, t: ArrayLike) -> Array:
        deviation = np.sqrt(self.variance(t))
        right, left = normal_density(x, 1, deviation), normal_density(x, -1, deviation)
        return self.share * right + (1 - self.share) * left

    def _centre(self, x: ArrayLike, t: ArrayLike) -> Array:
        """The mean of the two centres, each weighted by the chance that x came from it."""
        odds = np.multiply(2, x) / self.variance(t) + np.log(self.share / (1 - self.share))
        return 2 * expit(odds) - 1

    def score(self, x: ArrayLike, t: ArrayLike) -> Array:
        return (self._centre(x, t) - x) / self.variance(t)

    def denoised(self, x: ArrayLike, t: ArrayLike) -> Array:
        """Tweedie's formula: E[x0 | x] = x + sigma^2 * score."""
        return np.add(x, sigma_at(t) ** 2 * self.score(x, t))

    def velocity(self, x: ArrayLike, t: ArrayLike) -> Array:
        return -DIFFUSION * self.score(x, t)

    def rate(self, x: ArrayLike, t: ArrayLike) -> Array:
        """dp/dt, measured as a difference in time. It knows nothing of the heat equation."""
        nudge = np.multiply(NUDGE, t)
        return (self.density(x, t + nudge) - self.density(x, t - nudge)) / (2 * nudge)

    def curvature(self, x: ArrayLike, t: ArrayLike) -> Array:
        """p'' in x, as p * (score^2 + score')."""
        variance = self.variance(t)
        slope = ((1 - self._centre(x, t) ** 2) / variance - 1) / variance
        return self.density(x, t) * (self.score(x, t) ** 2 + slope)

    def entropy_and_information(self, t: float) -> tuple[float, float]:
        """-E log p and the Fisher information E score^2, by the trapezoid rule."""
        deviation = np.sqrt(self.variance(t))
        x, dx = np.linspace(-1 - 9 * deviation, 1 + 9 * deviation, 601, retstep=True)
        p = self.density(x, t)
        return float(entr(p).sum() * dx), float((p * self.score(x, t) ** 2).sum() * dx)

    def merging(self) -> tuple[float, float]:
        """(sigma, t) at which the two modes become one.

        There p' = p'' = 0. With v the variance of one bump and m = sqrt(1 - v), that is
        m / v - artanh(m) = |log odds| / 2, whose left side rises with m.
        """
        goal = abs(np.log(self.share / (1 - self.share))) / 2
        low, high = 0.0, 1.0
        for _ in range(50):
            m = (low + high) / 2
            low, high = (m, high) if m / (1 - m * m) - np.arctanh(m) < goal else (low, m)
        sigma = float(np.sqrt(max(1 - low**2 - self.width**2, 0)))
        return sigma, float(time_at(sigma))


class Modes(StrEnum):
    TWO = auto()
    MERGED = auto()
    ALWAYS_ONE = auto()  # the bumps were one peak from the start


@dataclass(frozen=True)
class Heat:
    findings: list[Modes]
    sigma: Array  # (S,)
    x: Array  # (S, G), reaching further as the density spreads
    density: Array  # (S, G)
    rate: Array  # (S, G) dp/dt
    diffused: Array  # (S, G) D p''
    entropy: Array  # (S,)
    information: Array  # (S,)
    entropy_rate: Array  # (S,) D times the information, by de Bruijn's identity


def spread_on_a_line(bumps: TwoBumps, stops: Stops) -> Heat:
    """Both sides of the heat equation dp/dt = D p'', at each time after 0."""
    t = np.array(stops)[:, None]
    x = (1 + 3.5 * np.sqrt(bumps.variance(t))) * np.linspace(-1, 1, 241)
    rate, diffused = bumps.rate(x, t), DIFFUSION * bumps.curvature(x, t)
    entropy, information = np.transpose([bumps.entropy_and_information(time) for time in stops])
    merged = bumps.merging()[1]
    one = Modes.MERGED if merged else Modes.ALWAYS_ONE
    return Heat(
        findings=[Modes.TWO if time < merged * (1 - 1e-9) else one for time in stops],
        sigma=sigma_at(stops),
        x=x,
        density=bumps.density(x, t),
        rate=rate,
        diffused=diffused,
        entropy=entropy,
        information=information,
        entropy_rate=DIFFUSION * information,
    )
