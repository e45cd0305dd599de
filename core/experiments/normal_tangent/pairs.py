"""Pairs of a clean point and its noise, and a denoiser's mean errors on them."""

from dataclasses import dataclass, replace

import numpy as np
lazy from scipy.special import ndtri

from ...data.datasets import Dataset
from ...data.geometry import midpoints, unit
from ...denoisers.error_parts import split_errors
from ...denoisers.tools import along
from ...progress import tracked
from ...threads import slices
from ...types import Array, Denoise, Stops

BLOCK = 2**19  # numbers in one block of guesses
FEWEST, MOST = 24, 220
THINNING = 8  # in the plane, one in this many fresh points is kept, evenly from left to right


@dataclass(frozen=True)
class Pairs:
    clean: Array  # (M, d)
    tangents: Array  # (M, k, d)
    noise: Array  # (M, d): ε
    mean: Array  # (d,): the data's

    def along(self, vectors: Array) -> Array:
        """The part of each of (M, d) vectors that lies along the data."""
        lengths = np.einsum("md,mkd->mk", vectors, self.tangents)
        return np.einsum("mk,mkd->md", lengths, self.tangents)

    @property
    def axes(self) -> Array:
        """(M, k + 1, d): the tangents, then the outward normal unless the data fills its space."""
        if self.tangents.shape[1] == self.clean.shape[1]:
            return self.tangents
        outward = self.clean - self.mean + 1e-4  # the nudge gives a straight line one upper side
        return np.concatenate([self.tangents, unit(outward - self.along(outward))[:, None]], axis=1)

    def __getitem__(self, rows: slice | Array) -> Pairs:
        return Pairs(self.clean[rows], self.tangents[rows], self.noise[rows], self.mean)


@dataclass(frozen=True)
class Measured:
    """Means over the pairs, each (S,). Errors are squared, and divided by σ²."""

    normal: Array
    tangent: Array
    radius: Array  # the distance from the data's mean

    @property
    def total(self) -> Array:
        return self.normal + self.tangent


@dataclass(frozen=True)
class Sizes:
    """Two lengths with which to compare the noise and a denoiser's outputs."""

    gap: float  # the root mean square distance from a clean point to the nearest datum
    radius: float  # a clean point's mean distance from the data's mean


def sizes_of(f: Denoise, pairs: Pairs) -> Sizes:
    gap = np.square(f(pairs.clean, 0.0) - pairs.clean).sum(1).mean() ** 0.5
    return Sizes(float(gap), float(np.linalg.norm(pairs.clean - pairs.mean, axis=1).mean()))


def random_pairs(data: Dataset, count: int, seed: int) -> Pairs:
    rng = np.random.default_rng(seed)
    draw = data.draw(count, rng)
    noise = rng.standard_normal(draw.points.shape, draw.points.dtype)
    return Pairs(draw.points, draw.tangents, noise, data.points.mean(0))


def _even_gaussian(count: int, width: int, rng: np.random.Generator) -> Array:
    """(count, width) Gaussian numbers without chance clumps: each column holds every quantile once.

    Their order is that of a randomly shifted and shaken Kronecker sequence (Roberts's R sequence).
    Every second row mirrors the one before, which cancels the errors that are odd in the noise.
    """
    root = 2.0
    for _ in range(20):
        root = (1 + root) ** (1 / (width + 1))
    steps = np.arange(count) // 2
    places = np.outer(steps, root ** -np.arange(1, width + 1)) + rng.random(width)
    places += 0.5 * rng.random(places.shape)[steps] / np.sqrt(count)
    places[1::2] *= -1
    quantiles = ndtri(midpoints(count))
    return quantiles[(places % 1).argsort(0).argsort(0)] / quantiles.std()


def balanced_pairs(data: Dataset, seed: int, times: int = 1) -> Pairs:
    """`times` as many pairs as a film can show, with most of their sampling error taken out.

    The noise is stratified along the axes at x₀, and its mean square is exactly k along the data
    and d - k across it (moment matching).
    """
    width, k = data.points.shape[1], data.tangent_count
    fewest = FEWEST // 2 if data.kind == "space" and width > 2000 else FEWEST  # to fit in memory
    count = times * min(max(min(20_000 // width, 1_500_000 // len(data.points)), fewest), MOST)
    if data.kind == "plane":
        pairs = random_pairs(data, THINNING * count, seed)
        pairs = pairs[pairs.clean[:, 0].argsort()[THINNING // 2 :: THINNING]]
    else:
        pairs = random_pairs(data, count, seed)
    axes = pairs.axes
    change = _even_gaussian(count, axes.shape[1], np.random.default_rng([seed, 1]))
    change -= np.einsum("md,mad->ma", pairs.noise, axes)
    pairs.noise[:] += np.einsum("ma,mad->md", change, axes)
    tangent = pairs.along(pairs.noise)
    noise = np.zeros_like(tangent)
    for part, directions in ((tangent, k), (pairs.noise - tangent, width - k)):
        if directions:
            noise += part * np.sqrt(directions / np.square(part).sum(1).mean())
    return replace(pairs, noise=noise)


def mean_errors(guess: Array, pairs: Pairs, sigmas: Stops) -> Measured:
    """`guess` is (S, M, d): a denoiser's answer to each pair at each σ."""
    normal, tangent = split_errors(guess, pairs.clean, pairs.tangents)
    offsets, variances = guess - pairs.mean, np.square(sigmas)
    radius = np.sqrt(np.einsum("smd,smd->sm", offsets, offsets))
    return Measured(normal.mean(1) / variances, tangent.mean(1) / variances, radius.mean(1))


def measure(f: Denoise, pairs: Pairs, sigmas: Stops) -> Measured:
    """`mean_errors` of f, a block of pairs at a time."""
    count, width = pairs.clean.shape
    sums = np.zeros((3, len(sigmas)))
    for rows in tracked(slices(count, BLOCK // (len(sigmas) * width))):
        part = pairs[rows]
        found = mean_errors(along(f, part.clean, part.noise, sigmas), part, sigmas)
        sums += len(part.clean) * np.array([found.normal, found.tangent, found.radius])
    return Measured(*(sums / count))
