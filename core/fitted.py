"""The denoisers of a data set's recipe. Each is made once, and callers share it.

This is the one place where `data` and `denoisers` meet: neither imports the other.
"""

import numpy as np

from .cache import cached
from .data.datasets import load
from .data.plane import LINE_HALF_LENGTH
from .data.source import Source
from .denoisers.exact import ExactDenoiser, LineDenoiser, SphereDenoiser
from .denoisers.learned import WIDEST, Training, train
from .denoisers.linear import MOST_AXES, LinearDenoiser
from .denoisers.reference import weighted_average
from .types import Denoise
lazy from .denoisers.fast import tree
lazy from .denoisers.weighted import Denoiser

_PLAIN_NUMBERS = 4000  # in data on which the plain formula is quicker than compiling
_LEAST_SIGMA = 1e-100  # as good as 0, by which the formula cannot divide


def denoiser_for(source: Source) -> Denoiser:
    """The weighted average over the data set."""
    return _weighted(source.canonical())


def soonest_denoiser_for(source: Source) -> Denoise:
    """The same average, for a first picture: some tens of thousands of means.

    After a fresh install, a small data set gets it from the plain formula until the kernels exist.
    """
    points = load(source).points
    if points.size > _PLAIN_NUMBERS or points.shape[1] > tree.WIDEST or tree.is_ready():
        return denoiser_for(source)
    by_column = np.asfortranarray(points, np.float64)  # NumPy is slow along short rows
    return lambda x, sigma: weighted_average(by_column, x, max(sigma, _LEAST_SIGMA))


def linear_for(source: Source) -> LinearDenoiser:
    """The best linear denoiser of the data set."""
    return _linear(source.canonical())


def training_for(source: Source, sigma: float | None = None, seed: int = 0) -> Training:
    """A network trained on the data set: see `train`."""
    return _trained(source.canonical(), sigma, seed)


def exact_for(source: Source) -> ExactDenoiser | None:
    """The best denoiser of the shape that the points come from, where it has a closed form."""
    if source.name == "circle":
        return SphereDenoiser(1)
    if source.name == "line":
        return LineDenoiser(half_length=LINE_HALF_LENGTH)
    if source.name == "sphere":
        return SphereDenoiser(2, frame=load(source).axes)
    return None


@cached
def _weighted(source: Source) -> Denoiser:
    return Denoiser(load(source).points)


@cached
def _linear(source: Source) -> LinearDenoiser:
    return LinearDenoiser(load(source).points, MOST_AXES)


@cached
def _trained(source: Source, sigma: float | None, seed: int) -> Training:
    points = load(source).points
    return train(points, sigma, seed, linear_for(source) if points.shape[1] > WIDEST else None)
