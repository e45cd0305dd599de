"""A line bent into the unit circle: the linear denoiser fails, and the best one stays local PCA."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.geometry import midpoints, on_circle
from ...denoisers.linear import LinearDenoiser
from ...denoisers.weighted import Denoiser
from ...progress import tracked
from ...types import Array, Denoise, Stops
from ..findings import first_true

LENGTH = 2 * math.pi
FOLLOWED, PATCHES = 70, 9
_LEGENDRE = np.polynomial.legendre.leggauss(24)
_HERMITE = [np.polynomial.hermite_e.hermegauss(order) for order in (4, 7)]  # small σ, large σ
STEP = 1e-3  # of σ, for the Jacobian's differences
SECOND_AXIS = 0.1  # the linear gain across the line from which it counts as bent


class Line(StrEnum):
    STRAIGHT = auto()
    BENT = auto()


@dataclass(frozen=True)
class Outcome:
    """One denoiser at S bends."""

    denoised: Array  # (S, FOLLOWED, 2)
    jacobians: Array  # (S, PATCHES, 2, 2)

    @property
    def middle_gains(self) -> Array:
        """(S, 2): the Jacobian's eigenvalues in the middle of the curve, falling."""
        return np.linalg.eigvalsh(self.jacobians[:, PATCHES // 2])[:, ::-1]


@dataclass(frozen=True)
class Bending:
    outline: Array  # (S, vertices, 2)
    noisy: Array  # (S, FOLLOWED, 2)
    patches: Array  # (S, PATCHES, 2): the points at which the Jacobians are taken
    linear: Outcome
    best: Outcome

    @property
    def findings(self) -> list[Line]:
        return first_true({Line.BENT: self.linear.middle_gains[:, 1] > SECOND_AXIS}, Line.STRAIGHT)


def arc(shares: Array, bend: float) -> Array:
    """(..., 2) points at shares of a curve of length 2π and curvature `bend`, with mean zero."""
    s = LENGTH * (shares - 0.5)
    across = s * np.sinc(bend * s / math.pi)  # sin(κs) / κ
    up = bend * s**2 / 2 * np.sinc(bend * s / (2 * math.pi)) ** 2  # (1 − cos κs) / κ
    return np.stack([across, up - ((1 - np.sinc(bend)) / bend if bend else 0)], axis=-1)


def arc_variances(bend: float) -> tuple[float, float]:
    """The arc's variances across and up, which by symmetry are its principal axes."""
    nodes, weights = _LEGENDRE
    across, up = weights / 2 @ arc((nodes + 1) / 2, bend) ** 2
    return float(across), float(up)


def best_error(f: Denoiser, bend: float, sigma: float) -> float:
    """Error ÷ σ², as the mean of the Jacobian's trace, by quadrature over half the arc."""
    shares = midpoints(max(math.ceil(LENGTH / 2 / sigma), 16)) / 2
    along = on_circle(bend * LENGTH * (shares - 0.5))[:, None, None]
    nodes, weights = _HERMITE[sigma >= 0.25]
    noise = nodes[:, None, None] * along + nodes[:, None] * along[..., ::-1] * (-1, 1)
    noisy = arc(shares, bend)[:, None, None] + sigma * noise  # (shares, nodes, nodes, 2)
    traces = f.jacobian_trace(noisy.reshape(-1, 2), sigma).reshape(noisy.shape[:-1])
    return float(weights @ traces.mean(axis=0) @ weights / weights.sum() ** 2)


def _outcome(denoisers: Sequence[Denoise], noisy: Array, patches: Array, sigma: float) -> Outcome:
    """Each bend's denoiser at that bend's noisy points, and around its patches."""
    nudged = patches[:, :, None] + STEP * sigma * np.vstack([np.eye(2), -np.eye(2)])
    inputs = np.hstack([noisy, nudged.reshape(len(noisy), -1, 2)])
    outputs = np.array([f(x, sigma) for f, x in zip(denoisers, inputs, strict=True)])
    moved = outputs[:, FOLLOWED:].reshape(nudged.shape)
    return Outcome(outputs[:, :FOLLOWED], (moved[:, :, :2] - moved[:, :, 2:]) / (2 * STEP * sigma))


@cached
def _denoisers(bend: float, sigma: float) -> tuple[LinearDenoiser, Denoiser]:
    shares = midpoints(max(math.ceil(2 * LENGTH / sigma), 64))  # two to a σ act as a continuum
    return LinearDenoiser.from_spectrum(arc_variances(bend)), Denoiser(arc(shares, bend))


@cached
def bending_errors(sigma: float, stops: Stops) -> Array:
    """(2, S): the mean squared error ÷ σ² of the linear denoiser, and of the best one."""
    errors = []
    for bend in tracked(stops):
        linear, best = _denoisers(bend, sigma)
        errors.append((linear.gains(sigma).sum(), best_error(best, bend, sigma)))
    return np.transpose(errors)


def bending(sigma: float, seed: int, stops: Stops) -> Bending:
    """Both denoisers on the arc at each bend, from 0 (a line) to 1 (the unit circle)."""
    outline, clean, patches = (
        np.array([arc(shares, bend) for bend in stops])
        for shares in (np.linspace(0, 1, 81), midpoints(FOLLOWED), midpoints(PATCHES))
    )
    noisy = clean + sigma * np.random.default_rng(seed).standard_normal((FOLLOWED, 2))
    linears, bests = zip(*(_denoisers(bend, sigma) for bend in stops), strict=True)
    outcomes = (_outcome(each, noisy, patches, sigma) for each in (linears, bests))
    return Bending(outline, noisy, patches, *outcomes)
