"""What `Scan` does between its matrix products.

A query's four statistics are: the variance of x0, a squared distance D, and the sums of the weights
and of their squares, in units of the weight at D.
"""

import math

import numpy as np

from ...jit import kernel, step
from ...types import Array
from .simd import LANES, LOG2_E, at_least, exp2, fill, load, maximum, most, store, total

SPAN_TOLERANCE = 2e-3  # a span stands for the data while its error is below this share of sigma
_COARSE = 5e-4  # the largest rounding error of a log-weight that is accepted
_ROUNDING = 2e-7  # of a float32 inner product, as a share of the two lengths' product
_NEGLIGIBLE = 10.0  # the points left out of an exact sum hold under e^-10 of the weight


@step
def _square(rows: Array, j: int, x: Array) -> float:
    square = 0.0
    for k in range(len(x)):
        square += (rows[j, k] - x[k]) * (rows[j, k] - x[k])
    return square


@kernel
def squared_distances(rows: Array, x: Array) -> Array:
    squares = np.empty(len(rows))
    for j in range(len(rows)):
        squares[j] = _square(rows, j, x)
    return squares


@kernel
def offsets_from(centre: Array, x: Array) -> Array:
    """x - centre, rounded to float32 only after the subtraction."""
    offsets = np.empty(x.shape, np.float32)
    for m in range(len(x)):
        for k in range(len(centre)):
            offsets[m, k] = x[m, k] - centre[k]
    return offsets


@step
def _candidates(scores: Array, bound: float, limit: int, chosen: Array) -> int:
    """Lists the scores that reach `bound`, and stops once there are more than `limit`."""
    count = 0
    for at in range(0, len(scores), LANES):
        bits = at_least(load(scores, at), bound)
        if bits:
            for lane in range(0, LANES):
                chosen[count] = at + lane
                count += bits >> lane & 1
            if count > limit:
                break
    return count


@step
def _sum_exactly(
    rows: Array, chosen: Array, count: int, x: Array, sharp: float, squares: Array, mean: Array
) -> tuple[float, float, float, float]:
    """Writes the mean of the chosen rows. Gives the least squared distance and three sums."""
    best = 0
    for i in range(count):
        squares[i] = _square(rows, chosen[i], x)
        best = i if squares[i] < squares[best] else best
    nearest, anchor = squares[best], chosen[best]
    mass, squared, second = 1.0, 1.0, 0.0
    for k in range(len(x)):
        mean[k] = 0.0
    for i in range(count):  # offsets from the nearest point, so that nothing cancels
        loss, j = (squares[i] - nearest) * sharp, chosen[i]
        if i != best and loss < 40:
            weight, square = math.exp(-loss), 0.0
            for k in range(len(x)):
                offset = np.float64(rows[j, k] - rows[anchor, k])
                mean[k] += weight * offset
                square += offset * offset
            mass, squared, second = (
                mass + weight,
                squared + weight * weight,
                second + weight * square,
            )
    variance, share = second / mass, 1 / mass
    for k in range(len(x)):
        offset = mean[k] * share
        variance -= offset * offset
        mean[k] = rows[anchor, k] + offset
    return variance, nearest, mass, squared


@kernel
def weigh(
    rows: Array,
    centre: Array,
    halves: Array,
    radius: float,
    error: float,
    few: int,
    clean: Array,
    noise: Array,
    scores: Array,
    slopes: Array,
    sigma: float,
    sharpness: Array,
    detailed: bool,
    weights: Array,
    means: Array,
    stats: Array,
    shared: Array,
) -> int:
    """Finishes the queries that need an exact sum, and gives the number of the others.

    Those are listed in `shared`, and their weights fill the first rows of `weights`.
    """
    size = len(halves)
    x, squares = np.empty(len(centre)), np.empty(size)
    row, chosen = np.empty(size, np.float32), np.empty(size + LANES, np.int64)
    negligible = _NEGLIGIBLE + math.log(size)
    count = 0
    for m in range(len(clean)):
        sharp = sharpness[m]
        cut = negligible / (2 * sharp)  # a score this far below the top one has no weight
        square, slack = 0.0, 0.0
        for k in range(len(x)):
            shift = sigma * noise[m, k] if len(noise) else 0.0
            x[k] = clean[m, k] + shift
            square += (x[k] - centre[k]) * (x[k] - centre[k])
            slack += shift * shift
        tops = fill(np.float32(-np.inf))
        for at in range(0, size, LANES):
            score = load(scores, m * size + at) - load(halves, at)  # (|x|^2 - distance^2) / 2
            if len(noise):
                score = score + load(slopes, m * size + at) * sigma
            tops = maximum(tops, score)
            store(row, at, score)
        top = np.float64(most(tops))

        # No point that matters is further than `reach` from the centre.
        length, nearest = math.sqrt(square), max(square - 2 * top, 0.0)
        reach = min(radius, 1.01 * length + math.sqrt(nearest + 2 * cut))
        rounding = _ROUNDING * reach * (length + math.sqrt(slack) + reach / 2)
        # Scores are coarse where float32's rounding, or the span's error, could change a weight.
        coarse = 2 * sharp * rounding > _COARSE or 2 * sharp * error * error > SPAN_TOLERANCE**2
        coarse |= sharp > 1e12  # even with no rounding, as at the origin, float32 would overflow
        doubt = 16 * rounding + 2 * error * (math.sqrt(nearest + 32 * rounding) + 3 * error)
        found = _candidates(row, max(top - cut - doubt, -1e36), size if coarse else few, chosen)
        if coarse or found <= few:
            variance, nearest, mass, squared = _sum_exactly(
                rows, chosen, found, x, sharp, squares, means[m]
            )
        else:
            sums, doubled, second = fill(np.float32(0)), fill(np.float32(0)), fill(np.float32(0))
            for at in range(0, size, LANES):
                weight = exp2((load(row, at) - top) * (2 * sharp * LOG2_E))
                store(weights, count * size + at, weight)
                sums = sums + weight
                if detailed:
                    doubled, second = doubled + weight * weight, second + weight * load(halves, at)
            mass, squared = np.float64(total(sums)), np.float64(total(doubled))
            variance, nearest = 2 * total(second) / mass, square - 2 * top
            shared[count] = m
            count += 1
        stats[m, 0], stats[m, 1], stats[m, 2], stats[m, 3] = variance, nearest, mass, squared
    return count


@kernel
def finish(sums: Array, centre: Array, shared: Array, means: Array, stats: Array) -> None:
    """Turns weighted sums of the centred points into means, and second moments into variances."""
    for i in range(len(sums)):
        m = shared[i]
        share, square = 1 / stats[m, 2], 0.0
        for k in range(len(centre)):
            offset = sums[i, k] * share
            means[m, k] = centre[k] + offset
            square += offset * offset
        stats[m, 0] -= square


@kernel
def merge(means: Array, stats: Array, more_means: Array, more: Array, sharpness: Array) -> None:
    """Adds the sums over further points to those so far, which start as zeros."""
    for m in range(len(means)):
        lead = (more[m, 1] - stats[m, 1]) * sharpness[m] if stats[m, 2] else -np.inf
        old, new = math.exp(min(lead, 0.0)), math.exp(min(-lead, 0.0))
        mass = old * stats[m, 2] + new * more[m, 2]
        kept, added, square = old * stats[m, 2] / mass, new * more[m, 2] / mass, 0.0
        for k in range(means.shape[1]):
            square += (more_means[m, k] - means[m, k]) * (more_means[m, k] - means[m, k])
            means[m, k] = kept * means[m, k] + added * more_means[m, k]
        stats[m, 0] = kept * stats[m, 0] + added * more[m, 0] + kept * added * square
        stats[m, 1] = stats[m, 1] if lead > 0 else more[m, 1]
        stats[m, 2], stats[m, 3] = mass, old * old * stats[m, 3] + new * new * more[m, 3]
