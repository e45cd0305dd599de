"""Noise schedules. Each gives the two scales of x_t = signal(t) x0 + noise(t) eps, for t in [0, 1].

Dividing by the signal scale gives the book's form, x0 + sigma eps, with sigma = noise / signal.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .book import DIFFUSION
from .errors import InputError
from .types import Array

STEPS = 1000
"""Steps of the discrete schedules. Step i stands at t = i / STEPS."""
SIGMA_CAP = 160.0
"""Where a sampler starts if its schedule goes higher. DDPM's last level, 157.4, is just below."""


class Schedule(ABC):
    """A signal scale and a noise scale over time. Their ratio, sigma, rises with t."""

    @abstractmethod
    def _scales(self, t: Array) -> tuple[Array, Array]: ...

    def scales(self, t: ArrayLike) -> tuple[Array, Array]:
        """(signal, noise), each in the shape of t."""
        times = np.asarray(t, dtype=float)
        if not ((times >= 0) & (times <= 1)).all():
            raise InputError("bad_schedule_time")
        return self._scales(times)

    def sigma(self, t: ArrayLike) -> Array:
        """noise / signal: infinite where no signal is left."""
        signal, noise = self.scales(t)
        with np.errstate(divide="ignore"):
            return noise / signal

    def snr(self, t: ArrayLike) -> Array:
        with np.errstate(divide="ignore"):
            return self.sigma(t) ** -2.0

    def log_snr(self, t: ArrayLike) -> Array:
        with np.errstate(divide="ignore"):
            return -2 * np.log(self.sigma(t))

    def alpha_bar(self, t: ArrayLike) -> Array:
        """signal^2 / (signal^2 + noise^2): in DDPM, the product of 1 - beta over the steps."""
        signal, noise = self.scales(t)
        return signal**2 / (signal**2 + noise**2)

    def time_of(self, sigma: ArrayLike) -> Array:
        """When the schedule reaches sigma, by bisection: 0 or 1 for a level outside its range."""
        level = np.asarray(sigma, dtype=float)
        early, width = np.zeros(level.shape), 1.0
        for _ in range(50):
            width /= 2
            early = early + width * (self.sigma(early + width) < level)
        return np.where(level >= self.sigma(1.0), 1.0, early)

    def levels(self, count: int, highest: float = SIGMA_CAP, lowest: float = 0.0) -> Array:
        """`count` falling noise levels at even steps of t, all finite and above zero.

        They span the part of the schedule between `lowest` and `highest`. A schedule that starts
        from clean data ends at t = 1 / STEPS. A sampler's last step, to sigma = 0, is not included.
        """
        first = 0.0 if self.sigma(0.0) > 0 else 1 / STEPS
        end, start = self.time_of([lowest, highest])
        end = max(end, first)
        if count < 1 or not (start > end and np.isfinite(highest)):
            raise InputError("no_schedule_levels", count=count, lowest=lowest, highest=highest)
        return self.sigma(np.linspace(start, end, count))


def _require_rising(*values: float) -> None:
    """Each of a schedule's parameters must lie between its neighbours here."""
    if not (np.diff(values) > 0).all():
        raise InputError("bad_schedule_parameters")


@dataclass(frozen=True)
class Book(Schedule):
    """The variance grows at a steady rate: sigma^2 = 2 D t."""

    diffusion: float = DIFFUSION

    def __post_init__(self) -> None:
        _require_rising(0, self.diffusion, np.inf)

    def _scales(self, t: Array) -> tuple[Array, Array]:
        return np.ones_like(t), np.sqrt(2 * self.diffusion * t)


@dataclass(frozen=True)
class Geometric(Schedule):
    """log sigma grows at a steady rate: the variance-exploding SDE of Song et al. (2021)."""

    sigma_min: float = 0.01
    sigma_max: float = 50.0

    def __post_init__(self) -> None:
        _require_rising(0, self.sigma_min, self.sigma_max, np.inf)

    def _scales(self, t: Array) -> tuple[Array, Array]:
        return np.ones_like(t), self.sigma_min ** (1 - t) * self.sigma_max**t


@dataclass(frozen=True)
class Edm(Schedule):
    """sigma^(1/rho) grows at a steady rate: the sampling levels of Karras et al. (2022)."""

    sigma_min: float = 0.002
    sigma_max: float = 80.0
    rho: float = 7.0

    def __post_init__(self) -> None:
        _require_rising(0, self.sigma_min, self.sigma_max, np.inf)
        _require_rising(0, self.rho, np.inf)

    def _scales(self, t: Array) -> tuple[Array, Array]:
        root = (1 - t) * self.sigma_min ** (1 / self.rho) + t * self.sigma_max ** (1 / self.rho)
        return np.ones_like(t), root**self.rho


@dataclass(frozen=True)
class RectifiedFlow(Schedule):
    """The straight line from picture to noise (Liu et al. 2022). `shift` multiplies every sigma."""

    shift: float = 1.0

    def __post_init__(self) -> None:
        _require_rising(0, self.shift, np.inf)

    def _scales(self, t: Array) -> tuple[Array, Array]:
        noise = self.shift * t / (self.shift * t + (1 - t))
        return 1 - noise, noise


@dataclass(frozen=True, kw_only=True)
class Stepped(Schedule):
    """Step i trades a share beta_i of the variance for new noise, so signal^2 + noise^2 = 1.

    `zero_terminal` shifts and stretches the signal scale to end at 0, and keeps the first step
    (Lin et al. 2023, algorithm 1). Between two steps, signal^2 is linear in t.
    """

    zero_terminal: bool = False

    @abstractmethod
    def betas(self) -> Array: ...

    @cached_property
    def _kept(self) -> Array:
        signal = np.sqrt(np.cumprod(1 - self.betas()))
        if self.zero_terminal:
            signal = signal[0] * (signal - signal[-1]) / (signal[0] - signal[-1])
        return np.concatenate([[1.0], signal**2])  # (STEPS + 1,)

    def _scales(self, t: Array) -> tuple[Array, Array]:
        kept = np.interp(t * STEPS, np.arange(STEPS + 1.0), self._kept)
        return np.sqrt(kept), np.sqrt(1 - kept)


@dataclass(frozen=True)
class Ddpm(Stepped):
    """beta is linear in the step (Ho et al. 2020)."""

    beta_start: float = 1e-4
    beta_end: float = 0.02

    def __post_init__(self) -> None:
        _require_rising(0, self.beta_start, self.beta_end, 1)

    def betas(self) -> Array:
        return np.linspace(self.beta_start, self.beta_end, STEPS)


@dataclass(frozen=True)
class StableDiffusion(Ddpm):
    """The square root of beta is linear in the step (Rombach et al. 2022)."""

    beta_start: float = 0.00085
    beta_end: float = 0.012

    def betas(self) -> Array:
        return np.linspace(self.beta_start**0.5, self.beta_end**0.5, STEPS) ** 2


@dataclass(frozen=True)
class Cosine(Stepped):
    """The signal scale is a quarter of a cosine, with beta <= 0.999 (Nichol and Dhariwal 2021)."""

    offset: float = 0.008

    def __post_init__(self) -> None:
        _require_rising(0, self.offset, np.inf)

    def betas(self) -> Array:
        t = np.linspace(0, 1, STEPS + 1)
        kept = np.cos((t + self.offset) / (1 + self.offset) * np.pi / 2) ** 2
        return np.minimum(1 - kept[1:] / kept[:-1], 0.999)


SCHEDULES: dict[str, Schedule] = {
    "book": Book(),
    "geometric": Geometric(),
    "ddpm": Ddpm(),
    "cosine": Cosine(),
    "sd": StableDiffusion(),
    "edm": Edm(),
    "flow": RectifiedFlow(),
}
"""Each schedule with its published constants, by its name in a link."""
