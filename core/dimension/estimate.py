"""The dimension of a sample and its doubt: from a plateau, or else from balls that read alike."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_data
from ..types import Array
from .balls import COUNTS, NO_COMPARISON, Comparison, ball_dimensions, compare_with_balls
from .curve import NO_CURVE, Curve, reading_curve
from .pairs import Pairs, closest_reading, count_pairs, is_grainy
from .plateau import Plateau, find_plateau
from .points import MOST_COLUMNS, distinct_points, near_copies, rank

Reason = Literal["plateau", "thick", "calibrated", "too_few"]
Doubt = Literal["chance", "shape", "scale", "grain", "coils"]
FEWEST_POINTS = COUNTS[0]
FINEST = 1
"""The scale that is read: four neighbours. Two are too much a matter of chance."""
STANDARD_ERRORS = 1.645  # to either side, for 90%
SHAPE_DOUBT = 0.03, 0.16
"""How far, in log(dimension), shapes stray from the ball that reads alike: this much always, and
this much more for each dimension per log(points). Chosen on the benchmark's TUNED shapes."""
BENDS = 1.2
"""The interval reaches this much further down than up, since tight bends only raise a reading."""
MOST_SHAPE_DOUBT = np.log(2) / BENDS
"""However many dimensions it has, a product of circles reads like a ball of at most twice that."""
DIP = 0.12
"""Clumps lower the readings of the middle scales by at least this much, in log(dimension)."""
MAP_KEEPS = 16
"""The random map of wide rows lowers a dimension by under a tenth, up to this one."""


@dataclass(frozen=True)
class Estimate:
    """`value` is the dimension over `sigma_range`, and `interval` is meant to hold the truth nine
    times in ten. `reason` says how they were found:

    plateau     the reading is level from the finest scale that the sample can measure
    thick       the reading is level, but finer scales read higher: noise or thickness
    calibrated  no plateau holds, but a ball of this dimension with as many points reads alike
    too_few     there are fewer than 30 distinct points, and there is no value

    `doubt` names what widens the interval most, and so what would sharpen it:

    chance  another sample would read differently. Four times the points halve this.
    shape   edges and bends may differ from a ball's. More points help, but slowly.
    scale   the answer changes with the scale: noise, clumps or columns in unlike units
    grain   the values are rounded or on a grid, so only coarse scales can be read
    coils   the closest pairs show fewer dimensions, in folds that only more points can resolve
    """

    value: float | None
    sigma_range: tuple[float, float] | None
    reason: Reason
    curve: Curve
    interval: tuple[float, float] | None = None
    doubt: Doubt = "chance"
    comparison: Comparison = NO_COMPARISON
    scale: int | None = None  # the entry of `comparison` that gave a calibrated value
    capped: bool = False  # as many rows were read as ever are, so more would change nothing


TOO_FEW = Estimate(None, None, "too_few", NO_CURVE)


def _within(low: float, high: float, most: int) -> tuple[float, float]:
    return float(min(low, most)), float(min(high, most))


def _from_plateau(
    plateau: Plateau, curve: Curve, comparison: Comparison, nearby: float, most: int
) -> Estimate:
    level, whole = plateau.level, round(plateau.level)
    chance = STANDARD_ERRORS * float(np.median(curve.errors[plateau.span]))
    # Edges pull a plateau below the whole number that it names. Balls have edges too, so their
    # dimension is the better value wherever the nearest neighbours see the same shape.
    agrees = round(nearby) == whole and abs(nearby - whole) < abs(level - whole) + chance
    value = min(nearby if agrees else level, float(most))
    low, high = min(value - chance, whole), max(value + chance, whole)
    doubt: Doubt = "chance"
    if plateau.disputed:
        high, doubt = max(high, round(nearby)), "scale"
    finest, coarsest = curve.sigmas[plateau.span][[0, -1]].tolist()
    reason: Reason = "thick" if plateau.kind == "thick" else "plateau"
    interval = _within(low, high, most)
    return Estimate(value, (finest, coarsest), reason, curve, interval, doubt, comparison)


def _from_balls(curve: Curve, comparison: Comparison, scale: int, most: int) -> Estimate:
    count, dimensions = comparison.count, comparison.dimensions.clip(max=most)
    value = float(dimensions[scale])
    moved = ball_dimensions(comparison.readings + STANDARD_ERRORS * comparison.errors, count)
    other_scale = min(scale + 2, len(dimensions) - 1) if scale == FINEST else scale - 1
    widths: dict[Doubt, float] = {  # in log(dimension)
        "chance": np.log(moved / comparison.dimensions)[scale],
        "shape": min(SHAPE_DOUBT[0] + SHAPE_DOUBT[1] * value / np.log(count), MOST_SHAPE_DOUBT),
        "scale": abs(np.log(dimensions[other_scale] / value)),
    }
    width = np.linalg.norm(list(widths.values()))
    interval = _within(value * np.exp(-BENDS * width), value * np.exp(width), most)
    doubt = max(widths, key=widths.__getitem__)
    finest, coarsest = comparison.sigmas[[max(scale - 2, 0), scale]].tolist()
    return Estimate(
        value, (finest, coarsest), "calibrated", curve, interval, doubt, comparison, scale
    )


def _dips(comparison: Comparison, standard_errors: float) -> bool:
    """Whether the readings dip and recover, as they do in clumps of a few points. Past its own
    clump a point finds hardly any new neighbours, until the scale takes in many clumps."""
    logs, errors = np.log(comparison.dimensions), comparison.errors / comparison.readings
    lowest = int(logs.argmin())
    chance = standard_errors * np.hypot(errors, errors[lowest])
    rises = logs - logs[lowest] > np.maximum(DIP, chance)
    return bool(rises[0] and rises[-1])


def _above_clumps(found: Estimate, most: int) -> Estimate:
    """Even the coarsest scale has not recovered from a dip, so the interval reaches higher."""
    assert found.interval
    (low, high), dimensions = found.interval, found.comparison.dimensions
    high *= np.sqrt(max(dimensions[[0, -1]]) / dimensions.min())
    return replace(found, interval=_within(low, high, most), doubt="scale")


def _below_bends(found: Estimate, pairs: Pairs) -> Estimate:
    """Where a shape bends between neighbours, they read too high. The closest pairs then read
    clearly lower, and the interval must reach down to what they show."""
    reading, error = closest_reading(pairs)
    lower = np.log(found.comparison.readings[FINEST] / reading)
    if not (found.value and found.interval) or lower < 2 * error:
        return found
    low, high = found.interval
    least = max(float(found.value * np.exp(-lower - STANDARD_ERRORS * error)), 1.0)
    return replace(found, interval=(least, high), doubt="coils") if least < low else found


def _estimate(points: Array, unit: float, columns: int) -> Estimate:
    """For distinct points in `unit`s, which stand for rows of so many `columns`."""
    if len(points) < FEWEST_POINTS:
        return TOO_FEW
    pairs = count_pairs(points)
    originals = points[~near_copies(points, pairs)]
    if FEWEST_POINTS <= len(originals) < len(points):
        points, pairs = originals, count_pairs(originals)
    elif len(originals) < FEWEST_POINTS and np.median(pairs.relative(1) / pairs.relative(4)) < 0.1:
        return TOO_FEW  # whereas a few clusters can be read, where four neighbours lie in each
    most = rank(points)
    if most > 0.9 * len(points):  # the number of points set this limit, and not their shape
        most = columns
    curve = reading_curve(pairs, unit)
    comparison = compare_with_balls(pairs, unit, most)
    grainy, clumped = is_grainy(pairs), _dips(comparison, standard_errors=2)
    recovers = clumped and comparison.dimensions[-1] > comparison.dimensions[FINEST]
    scale = len(comparison.neighbours) - 1 if grainy or recovers else FINEST
    nearby = min(float(comparison.dimensions[scale]), float(most))
    plateau = find_plateau(curve, points, pairs, most, nearby, clumped and not grainy)
    if plateau and plateau.kind != "coils":
        return _from_plateau(plateau, curve, comparison, nearby, most)
    found = _from_balls(curve, comparison, scale, most)
    if grainy:
        return replace(found, doubt="grain")
    if clumped:
        return _above_clumps(found, most)
    if plateau and found.interval:  # what is coiled up may be as thin as a curve
        low, high = found.interval
        return replace(found, interval=(min(low, 1.0), high), doubt="coils")
    if _dips(comparison, standard_errors=1):  # too unsure to move the value, but a doubt
        return _above_clumps(found, most)
    return _below_bends(found, pairs)


def estimate_dimension(data: ArrayLike) -> Estimate:
    """The intrinsic dimension of the rows of `data`, its doubt, and the sigmas that show it."""
    rows = as_data(data)
    columns = rows.shape[1]
    points, unit, capped = distinct_points(rows)
    found = _estimate(points, unit, columns)
    if columns > MOST_COLUMNS and (found.value or 0) > MAP_KEEPS:
        points, unit, capped = distinct_points(rows, exact=True)
        found = _estimate(points, unit, columns)
    return replace(found, capped=capped)
