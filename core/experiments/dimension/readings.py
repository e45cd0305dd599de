"""Two readings of the dimension over σ, and where they can be believed.

For the best denoiser, the mean of |f(x) - x0|² / σ² equals the mean trace of its Jacobian.
"""

from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from ...cache import cached
from ...denoisers.weighted import Denoiser
from ...instruments.readings import measure
from ...types import Array, Denoise, Stops
from .narrow import narrow
from .noise import BATCHES, affordable, spread_noise
from .shapes import Spheres
from .subjects import Subject, specimen

AGREEMENT = 0.05
"""Fresh and stored points must read within this share of each other."""
GAPS = 3
"""At a σ of this many gaps between the points, fresh and stored ones differ only by chance."""
LEVEL = 0.07
"""On a plateau, the reading is within this share of a whole number."""


@dataclass(frozen=True)
class Reading:
    mean: Array  # (S,)
    error: Array  # (S,) its standard error

    @staticmethod
    def of(samples: Array) -> Reading:
        """From (S, M) values that come in independent batches."""
        means = [batch.mean(1) for batch in np.array_split(samples, BATCHES, axis=1)]
        return Reading(samples.mean(1), np.std(means, axis=0, ddof=1) / np.sqrt(BATCHES))


@dataclass(frozen=True)
class Plateau:
    low: float
    high: float
    value: int


@dataclass(frozen=True)
class Readings:
    before: float  # error ÷ σ² of the noisy points themselves
    fresh: Reading  # error ÷ σ² on points that the denoiser has not seen
    stored: Reading  # the same on its own points; a formula has none, and repeats `fresh`
    trace: Reading
    trusted: Array  # (S,) whether `fresh` and `stored` agree
    exact: Array | None = None  # (S,)


def squared_errors(f: Denoise, clean: Array, noise: Array, stops: Stops) -> Array:
    """(S, M): |f(x) - x0|² / σ² at x = clean + σ noise."""
    return measure(f, clean, stops, noise=noise, trace=False).errors


def _errors_and_traces(
    f: Spheres | Denoiser, clean: Array, noise: Array, stops: Stops
) -> tuple[Array, Array]:
    if isinstance(f, Spheres):  # it has a formula for both
        return f.errors_and_traces(clean, noise, stops)
    found = measure(f, clean, stops, noise=noise)
    return found.errors, found.traces


def agree(fresh: Array, stored: Array) -> Array:
    """(S,) where two (S, M) sets of errors agree, within AGREEMENT or within chance, and go on
    agreeing as σ rises. Below a σ at which the gaps in the data show, agreement would be luck."""
    gap = Reading.of(fresh - stored)
    close = np.abs(gap.mean) <= np.maximum(AGREEMENT * fresh.mean(1), 2 * gap.error)
    return np.logical_and.accumulate(close[::-1])[::-1]


def read(f: Spheres | Denoiser, clean: Array, noise: Array, stops: Stops) -> Readings:
    """Both readings at fresh `clean` points, and the check against the denoiser's own points."""
    fresh, traces = _errors_and_traces(f, clean, noise, stops)
    stored = fresh.copy()
    if isinstance(f, Denoiser):
        # The nearest stored point, under the same noise: chance then cancels in the comparison.
        nearest = f(clean, 0.0)
        gap = np.sqrt(np.square(nearest - clean).sum(1).mean())
        if fine := tuple(sigma for sigma in stops if sigma < GAPS * gap):
            stored[: len(fine)] = squared_errors(f, nearest, noise, fine)
    before = float(np.square(noise).sum(1, dtype=float).mean())
    return Readings(
        before, Reading.of(fresh), Reading.of(stored), Reading.of(traces), agree(fresh, stored)
    )


@cached
def _exact(subject: Subject, stops: Stops) -> Array | None:
    exact = specimen(subject).exact
    return exact(stops) if exact else None


@cached
def readings(subject: Subject, seed: int, stops: Stops) -> Readings:
    data, few, rng = specimen(subject).data, narrow(subject), np.random.default_rng(seed)
    f, columns = few.f, data.points.shape[1]
    if isinstance(f, Spheres):  # a circle's Bessel functions are the dearest part
        width, count = f.span, 2880 // (1 + f.dimensions.count(1))
    else:
        width, count = f.width, affordable(480, columns)
    noise, owners = spread_noise(count, width, rng)
    result = read(f, few.enter(data.draw(owners[-1] + 1, rng).points)[owners], noise, stops)
    zeroed = rng.chisquare(columns - width, len(noise)).mean() if columns > width else 0.0
    return replace(result, before=result.before + zeroed, exact=_exact(subject, stops))


def plateaus(stops: Stops, found: Readings) -> list[Plateau]:
    """The trusted stretches over which the trace stays at a whole number while σ doubles."""
    trace = found.trace.mean
    whole = np.round(trace)
    named = np.where(
        found.trusted & (np.abs(trace - whole) < np.minimum(LEVEL * whole, 0.25)), whole, 0
    )
    levels = []
    for dimension, run in groupby(zip(named, stops, strict=True), key=lambda pair: pair[0]):
        sigmas = [sigma for _, sigma in run]
        if dimension and sigmas[-1] >= 2 * sigmas[0]:
            levels.append(Plateau(sigmas[0], sigmas[-1], int(dimension)))
    return levels
