"""What follows from the variances alone: gains, errors and bits, in closed form."""

from dataclasses import dataclass

import numpy as np

from ...data.source import Source
from ...denoisers.linear import LinearDenoiser, gains, kept
from ...fitted import linear_for
from ...types import Array, Stops

Subject = Source | tuple[float, ...]
"""A data set, or the variances of a zero-mean Gaussian cloud."""


@dataclass(frozen=True)
class Shrinkage:
    """At S noise levels, for r axes. Errors are mean squared distances from the clean point."""

    variances: Array  # (r,), falling
    gains: Array  # (S, r)
    kept: Array  # (S, r): PCA's gains
    linear_error: Array  # (S,)
    pca_error: Array  # (S,): at the best rank
    rank_errors: Array  # (S, r + 1): PCA's error when it keeps 0, 1, ..., r axes


@dataclass(frozen=True)
class Water:
    """Reverse water-filling at the level σ²."""

    variances: Array  # (r,)
    depth: Array  # (S, r): each axis's share of the distortion
    bits: Array  # (S, r)
    distortion: Array  # (S,)
    information: Array  # (S,): I(x₀; x) in bits, for Gaussian data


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
