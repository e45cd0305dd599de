"""Data in the plane under noise: the points, their density, a cut through it, and its score."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.source import Source
from ...fitted import denoiser_for
from ...progress import tracked
from ...types import Array, Stops
from ..brownian import sigma_at
from .book import POINTS
from .cut import cut_level, cut_through, find_peaks
from .density import binned, density_maps, half_widths

# Nearly even in log t, since gaps of every width must be seen to fill. sigma = 0.1, 0.2, 0.4, 1
# and 2 are among them.
TIMES: Stops = (
    0.0,
    *(2e-5, 3e-5, 5e-5, 7e-5),
    *(
        round(lead * decade, 8)
        for decade in (1e-4, 1e-3, 1e-2, 1e-1)
        for lead in (1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 7)
    ),
    1.0,
)
CELLS = 84
ARROWS = 13
FEW = 3
"""A peak lower than this many data points in one spot would make is no feature of the shape."""
SWAMPED = 5
"""The cloud is round once the noise has this many times the data's largest variance."""


def pick(source: Source, count: int, rng: np.random.Generator) -> Array:
    """(at most count, 2) of the data's points, in random order."""
    points = load(source).points
    return points[rng.permutation(len(points))[:count]]


class Spread(StrEnum):
    CLEAN = auto()
    GRAINY = auto()  # all but one at most of the cut's peaks are the work of a few data points
    VALLEYS = auto()  # the cut has several peaks that many data points make
    HILL = auto()  # it has one
    ROUND = auto()


def _finding(source: Source, sigma: float, peak_heights: Array, widest: float) -> Spread:
    """`widest` is the data's largest variance in any direction."""
    if sigma == 0:
        return Spread.CLEAN
    if len(peak_heights) > 1:
        width = max(sigma, binned(source).spacing)
        one_point = 1 / (2 * np.pi * width**2 * len(load(source).points))
        return Spread.VALLEYS if (peak_heights > FEW * one_point).sum() > 1 else Spread.GRAINY
    return Spread.ROUND if sigma**2 > SWAMPED * widest else Spread.HILL


@dataclass(frozen=True)
class Cloud:
    findings: list[Spread]
    sigma: Array  # (S,)
    half: Array  # (S,) half the width of the view
    clean: Array  # (M, 2)
    noise: Array  # (M, 2): the points are clean + sigma * noise
    maps: Array  # (S, CELLS, CELLS), each with peak 1
    level: float  # the y of the cut
    cut_x: Array  # (S, G)
    cut: Array  # (S, G) the density along the cut
    peaks: Array  # (S,) along the cut
    variance: Array  # (S,) per axis: the data's own, plus sigma^2
    measured_variance: Array  # (S,) of the points
    followed: Array  # (S, 2) one of the points
    start: Array  # (2,) where that one began


def spread_cloud(source: Source, seed: int, stops: Stops) -> Cloud:
    """Each point gets a noise of its own, and their density is p_0 * N(0, 2 D t)."""
    rng = np.random.default_rng([seed, 21])
    clean = pick(source, POINTS, rng)
    noise = rng.standard_normal(clean.shape)
    sigma, points = sigma_at(stops), load(source).points
    half = half_widths(source, sigma)

    cut_x, cut = cut_through(source, sigma, half)
    peaks = [profile[find_peaks(profile)] for profile in cut]
    widest = np.linalg.eigvalsh(np.cov(points.T, bias=True))[-1]
    crossed = ((clean - clean.mean(0)) * noise).mean()
    variance = points.var(0).mean() + sigma**2
    followed = np.linalg.norm(clean - (0.5, -0.7), axis=1).argmin()  # its two numbers differ
    return Cloud(
        findings=[_finding(source, s, tops, widest) for s, tops in zip(sigma, peaks, strict=True)],
        sigma=sigma,
        half=half,
        clean=clean,
        noise=noise,
        maps=density_maps(source, CELLS, tuple(sigma.tolist())),
        level=cut_level(source),
        cut_x=cut_x,
        cut=cut,
        peaks=np.array([len(tops) for tops in peaks]),
        variance=variance,
        followed=clean[followed] + np.outer(sigma, noise[followed]),
        start=clean[followed],
        measured_variance=clean.var(0).mean()
        + 2 * sigma * crossed
        + sigma**2 * noise.var(0).mean(),
    )


@dataclass(frozen=True)
class Field:
    tails: Array  # (S, A, 2) a grid over the view
    pull: Array  # (S, A, 2) f(x) - x, which is sigma^2 times the score by Tweedie's formula
    arrows: Array  # (S, A, 2) the same, shrunk together until the longest fits the grid


@cached
def score_field(source: Source, stops: Stops) -> Field:
    """Which way log p_t rises, all over the view."""
    sigma, f = sigma_at(stops), denoiser_for(source)
    half = half_widths(source, sigma)
    ticks = (2 * np.arange(ARROWS) + 1) / ARROWS - 1
    tails = half[:, None, None] * np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    pull = np.stack([f(tails[s], sigma[s]) for s in tracked(range(len(stops)))]) - tails
    longest = np.linalg.norm(pull, axis=2).max(axis=1)
    return Field(tails, pull, arrows=pull * (2.2 * half / ARROWS / longest)[:, None, None])
