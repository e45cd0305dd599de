"""The squared error over σ, split into its parts across the data and along it."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.source import Source
from ...denoisers.exact_errors import ExactErrors, exact_errors
from ...fitted import exact_for, soonest_denoiser_for
from ...types import Array, Stops
from ..findings import first_true
from .field import pull
from .pairs import Measured, Sizes, balanced_pairs, measure, sizes_of


class Fate(StrEnum):
    """What becomes of the noise."""

    RETURNS = auto()  # nearly every point goes back to its own spot
    SNAPS = auto()  # the gaps between the data's points add error
    RETREATS = auto()  # the outputs gather towards the data's mean
    NO_NORMAL = auto()  # no direction leads off the data
    ERASES = auto()  # the normal part goes and the tangent part stays
    PARTLY = auto()  # none of these


class Against(StrEnum):
    """The best denoiser against the shape's nearest point."""

    LEVEL = auto()
    AHEAD = auto()
    UNKNOWN = auto()  # the shape is not known exactly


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
    sizes: Sizes

    @property
    def normal_left(self) -> Array:
        """The share of that part's squared error that is left. So too the next two."""
        return self.after.normal / max(self.normal_before, 1)

    @property
    def tangent_left(self) -> Array:
        return self.after.tangent / self.tangent_before

    @property
    def total_left(self) -> Array:
        return self.after.total / (self.normal_before + self.tangent_before)

    @property
    def findings(self) -> list[Fate]:
        kept, radius = self.tangent_left, self.sizes.radius
        miss = np.sqrt(self.after.total) * self.sigmas
        slide = np.sqrt(self.tangent_before) * self.sigmas
        cases = {
            Fate.RETURNS: (miss <= 0.3 * slide) & (miss <= 0.1 * radius),
            Fate.SNAPS: (self.sizes.gap > 0.5 * slide) & (kept > 1.1),
            Fate.RETREATS: (self.after.radius < 0.85 * radius) & (kept < 0.75),
            Fate.NO_NORMAL: self.normal_before == 0,
            Fate.ERASES: (self.normal_left < 0.25) & (kept > 0.75) & (kept <= 1.1),
        }
        return first_true(cases, Fate.PARTLY)

    @property
    def against_projection(self) -> list[Against]:
        if not (self.theory and self.projected):
            return [Against.UNKNOWN] * len(self.sigmas)
        is_level = self.theory.total > 0.95 * self.projected.total
        return first_true({Against.LEVEL: is_level}, Against.AHEAD)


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
        count, after, sizes = len(shown.clean), shown.errors, shown.sizes
    else:  # a curve's normal error comes from the noise's tails, so it needs more pairs than show
        pairs = balanced_pairs(data, seed, times=4 if source.kind == "plane" else 1)
        f = soonest_denoiser_for(source)
        count, after, sizes = len(pairs.clean), measure(f, pairs, stops), sizes_of(f, pairs)
    return ErrorCurves(
        sigmas=np.array(stops),
        pairs=count,
        estimated=data.estimated,
        normal_before=data.points.shape[1] - data.tangent_count,
        tangent_before=data.tangent_count,
        after=after,
        theory=_theory(source.name, stops, False) if exact_for(source) else None,
        projected=_theory(source.name, stops, True) if exact_for(source) else None,
        sizes=sizes,
    )
