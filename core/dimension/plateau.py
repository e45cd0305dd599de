"""Finds the stretch of a curve of readings that names a dimension, where there is one."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
lazy from scipy.special import gammaincc

from ..types import Array
from .curve import FEWEST_PAIRS, PER_OCTAVE, Curve
from .pairs import BINS_PER_OCTAVE, DISTANCES, Pairs, is_grainy

FEWEST_POINTS = 100
POINTS_PER_DIMENSION = 4.8
"""Telling k dimensions takes this number to the power k points. With fewer, all lie at an edge."""
WINDOW = PER_OCTAVE + 1  # a plateau lasts while sigma doubles, at least
CHANCE = 2e-3
"""Close pairs speak against a plateau when chance would give them less often than this."""
DEEPEST = 6
"""The most that one pair adds to that test, so that one near copy cannot decide it."""
PROBES = 48
SHEET_GAP = 0.38
"""A sheet's Jacobian has gains of 1 and 0. Bends and edges seldom shrink that step below this."""


@dataclass(frozen=True)
class Plateau:
    """The `level` of the curve over `span`, and what the finer scales do:

    plateau  they agree, as far as the sample can measure them
    thick    they read higher: noise or thickness
    coils    they read lower: folds or clumps that are finer than the sample can measure
    """

    level: float
    span: slice
    kind: Literal["plateau", "thick", "coils"]
    disputed: bool = False  # the nearest neighbours show more dimensions, which may be real


def _level(curve: Curve, span: slice) -> float:
    """The mean reading over `span`. Each counts by its precision, up to a precision of 2%."""
    readings = curve.readings[span]
    return float(np.average(readings, weights=np.hypot(curve.errors[span], 0.02 * readings) ** -2))


def _is_level(curve: Curve, span: slice) -> bool:
    """Whether neither chance nor the trend over `span` could change the rounded reading."""
    readings, errors = curve.readings[span], curve.errors[span]
    if readings.min() < 0.4:
        return False
    level = _level(curve, span)
    if not -0.45 < level - round(level) < 0.25:  # edges pull down further than curves push up
        return False
    if (np.abs(readings - level) >= min(0.07 * level, 0.3) + errors).any():
        return False
    weights = 1 / np.hypot(errors, 0.02 * level)
    slope = np.polyfit(np.log(curve.sigmas[span]), readings, 1, w=weights)[0]
    chance = 2 * np.median(errors)
    # Followed down to sigma = 0, a trend ends at level - slope if edges cause it (they act in
    # proportion to sigma), and at level - slope / 2 if curvature does (it acts as sigma^2).
    doubts = np.array([level - slope, level - slope / 2 - chance, level - slope / 2 + chance])
    return bool(
        (np.round(doubts) == round(level)).all()
        and chance < 0.3
        and abs(slope) < min(0.12 * level, 0.5)
    )


def _plateaus(curve: Curve) -> list[slice]:
    """The level stretches, finest first."""
    found, start = [], 0
    while (stop := start + WINDOW) <= len(curve.sigmas):
        if not _is_level(curve, slice(start, stop)):
            start += 1
            continue
        level = _level(curve, slice(start, stop))
        stays = np.abs(curve.readings - level) < min(0.1 * level, 0.25)
        stays &= np.round(curve.readings) == round(level)
        stop += int(np.logical_and.accumulate(stays[stop:]).sum())
        found.append(slice(start, stop))
        start = stop
    return found


def _is_coiled(curve: Curve, span: slice, level: float) -> bool:
    """Whether the scales below the plateau `span` show fewer dimensions than its `level`."""
    finer, errors = curve.readings[: span.start], curve.errors[: span.start]
    if (finer + 3 * errors < level - min(0.2 * level, 0.3)).any():
        return True
    # In k dimensions, the m pairs closer than r have k Σ log(r / distance) ~ Gamma(m). That sum is
    # the likelihood-ratio test against fewer dimensions, and m / Σ is Hill's estimate of them.
    top = np.searchsorted(DISTANCES, 2 * curve.levels[span.start])
    ends = np.arange(top, 0, -BINS_PER_OCTAVE // 4)
    ends = ends[curve.closer[ends] >= FEWEST_PAIRS]
    step = np.log(2) / BINS_PER_OCTAVE
    depth = int(DEEPEST / level / step)
    pairs = curve.closer[ends]
    logs = step * np.array([curve.closer[max(end - depth, 0) : end].sum() for end in ends])
    logs += step * pairs / 2  # a pair lies in the middle of its bin
    return bool(((pairs < (level - 0.5) * logs) & (gammaincc(pairs, level * logs) < CHANCE)).any())


def _share_on_sheet(points: Array, sigmas: Array, dimension: int) -> float:
    """The share of points at which the denoiser, with one of `sigmas` (N,) for each, keeps
    `dimension` directions and erases the rest. A few clusters can give the reading of a sheet by
    chance, as an average over points and directions that have nothing in common."""
    gaps = []
    for point, sigma in zip(points[:PROBES], sigmas, strict=False):
        steps = (points - point) / sigma
        weights = np.exp(-np.einsum("ij,ij->i", steps, steps) / 2)
        steps, weights = steps[weights > 1e-4], weights[weights > 1e-4]
        jacobian = np.atleast_2d(np.cov(steps.T, aweights=weights, bias=True))
        gains = np.append(np.linalg.eigvalsh(jacobian)[::-1], np.zeros(dimension))
        gaps.append(gains[dimension - 1] - gains[dimension])
    return float(np.mean(np.array(gaps) > SHEET_GAP))


def find_plateau(
    curve: Curve, points: Array, pairs: Pairs, rank: int, nearby: float, clumped: bool
) -> Plateau | None:
    """The finest plateau, unless that is only noise filling all `rank` directions. `nearby` is
    the dimension that the nearest neighbours show, and `clumped` says that it may be too low."""
    if len(points) < FEWEST_POINTS:
        return None
    found = None
    for span in _plateaus(curve):
        level = _level(curve, span)
        if POINTS_PER_DIMENSION**level > len(points):
            found = None
            continue
        if _is_coiled(curve, span, level):
            return found or Plateau(level, span, "coils")
        thick = ((curve.readings - 4 * curve.errors)[: span.start] > level + 0.3).any()
        thick &= round(level) < rank  # a shape that fills its space has no room for thickness
        if thick and span.stop - span.start <= 1.5 * PER_OCTAVE:
            continue
        # Finer readings too uncertain to prove a thickness still count, if the neighbours agree.
        higher = round(level) + max(0.5, round(level) / 4)
        hinted = ((curve.readings - curve.errors)[: span.start] > round(level) + 0.3).any()
        disputed = bool(nearby > higher and (hinted or is_grainy(pairs)))
        if thick or disputed or clumped:
            sigmas = np.median(curve.levels[span]) * pairs.scales
            needed = 0.75 if thick or clumped else 0.5  # to overrule a sure reading takes more
            if _share_on_sheet(points, sigmas, max(round(level), 1)) < needed:
                continue
        if found is None or round(level) < rank:
            found = Plateau(level, span, "thick" if thick else "plateau", disputed and not thick)
        if round(level) < rank:
            break
    return found
