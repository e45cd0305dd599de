"""The squared error over σ, split into its parts across the data and along it."""

from dataclasses import dataclass

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.source import Source
from ...denoisers.exact_errors import ExactErrors, exact_errors
from ...fitted import denoiser_for, exact_for
from ...types import Array, Stops
from .field import pull
from .pairs import Measured, balanced_pairs, measure


@dataclass(frozen=True)
class ErrorCurves:
    sigmas: Array
    pairs: int
    estimated: bool  # whether the tangents are
    normal_before: int  # d - k, whatever σ is
    tangent_before: int  # k
    after: Measured
    theory: ExactErrors | None  # where the shape is known exactly
    projected: ExactErrors | None  # the same for the shape's nearest point


@cached
def _theory(shape: str, stops: Stops, project: bool) -> ExactErrors | None:
    """The exact curves depend on the shape alone, whatever its points and columns."""
    exact = exact_for(Source(shape))
    return exact_errors(exact, stops, project) if exact else None


@cached
def error_curves(source: Source, stops: Stops, seed: int = 0) -> ErrorCurves:
    """The weighted average's errors on fresh points, beside the exact curves."""
    data = load(source)
    if source.kind == "space":
        shown = pull(source, stops, seed)
        count, after = len(shown.clean), shown.errors
    else:  # a curve's normal error comes from the noise's tails, so it needs more pairs than show
        pairs = balanced_pairs(data, seed, times=4 if source.kind == "plane" else 1)
        count, after = len(pairs.clean), measure(denoiser_for(source), pairs, stops)
    return ErrorCurves(
        sigmas=np.array(stops),
        pairs=count,
        estimated=data.estimated,
        normal_before=data.points.shape[1] - data.tangent_count,
        tangent_before=data.tangent_count,
        after=after,
        theory=_theory(source.name, stops, False) if exact_for(source) else None,
        projected=_theory(source.name, stops, True) if exact_for(source) else None,
    )
