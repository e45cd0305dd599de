"""What follows from the variances alone: gains, errors and bits, in closed form."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...data.source import Source
from ...denoisers.linear import LinearDenoiser, gains, kept
from ...fitted import linear_for
from ...types import Array, Stops
from ..findings import first_true

Subject = Source | tuple[float, ...]
"""A data set, or the variances of a zero-mean Gaussian cloud."""


class Shrinking(StrEnum):
    """Its error, against PCA's."""

    LEVEL = auto()
    AHEAD = auto()


class Tide(StrEnum):
    DRY = auto()  # some axis stands above the water
    FLOODED = auto()


@dataclass(frozen=True)
class Shrinkage:
    """At S noise levels, for r axes. Errors are mean squared distances from the clean point."""

    variances: Array  # (r,), falling
    gains: Array  # (S, r)
    kept: Array  # (S, r): PCA's gains
    linear_error: Array  # (S,)
    pca_error: Array  # (S,): at the best rank
    rank_errors: Array  # (S, r + 1): PCA's error when it keeps 0, 1, ..., r axes

    @property
    def saved(self) -> Array:
        """The share of PCA's error that shrinking avoids."""
        return (self.pca_error - self.linear_error) / np.maximum(self.pca_error, 1e-300)

    @property
    def findings(self) -> list[Shrinking]:
        return first_true({Shrinking.AHEAD: self.saved > 0.05}, Shrinking.LEVEL)


@dataclass(frozen=True)
class Water:
    """Reverse water-filling at the level σ²."""

    variances: Array  # (r,)
    depth: Array  # (S, r): each axis's share of the distortion
    bits: Array  # (S, r)
    distortion: Array  # (S,)
    information: Array  # (S,): I(x₀; x) in bits, for Gaussian data

    @property
    def findings(self) -> list[Tide]:
        return first_true({Tide.DRY: self.bits.any(axis=1)}, Tide.FLOODED)


def linear_of(subject: Subject) -> LinearDenoiser:
    if isinstance(subject, Source):
        return linear_for(subject)
    return LinearDenoiser.from_spectrum(subject)


def shrinkage(subject: Subject, stops: Stops) -> Shrinkage:
    """Both methods on each principal axis. The errors hold for any data, Gaussian or not."""
    f = linear_of(subject)
    sigma = np.array(stops)[:, None]
    soft = gains(f.variances, sigma)
    dropped = f.rest + np.append(np.cumsum(f.variances[::-1])[::-1], 0)
    rank_errors = np.arange(len(dropped)) * sigma**2 + dropped
    return Shrinkage(
        variances=f.variances,
        gains=soft,
        kept=kept(f.variances, sigma),
        linear_error=(soft * sigma**2).sum(axis=1) + f.rest,
        pca_error=rank_errors.min(axis=1),
        rank_errors=rank_errors,
    )


def water_filling(subject: Subject, stops: Stops) -> Water:
    """An axis above the water is coded down to an error of σ². One below it is not coded."""
    f = linear_of(subject)
    level = np.square(stops)[:, None]
    depth = np.minimum(f.variances, level)
    return Water(
        variances=f.variances,
        depth=depth,
        bits=np.log2(np.maximum(f.variances / level, 1)) / 2,
        distortion=depth.sum(axis=1) + f.rest,
        information=np.log2(1 + f.variances / level).sum(axis=1) / 2,
    )
