"""`WindowDenoiser`'s sums. The stored pictures lie along the last axis, sixteen to a vector.

A picture's cost at a pixel is x_i . (x_i / 2 - x): half the squared distance, but for a term that
all the pictures share. The window blurs the costs, first across and then down.
"""

import numpy as np

from ...jit import kernel, step
from ...types import Array
from .simd import LANES, LOG2_E, exp2, fill, least, load, minimum, store, total

RUN = 8  # pixels that are blurred at a time, each in a register of its own
UNREACHABLE = 1e30  # the cost of the padding that fills the last vector


@step
def _tap(taps: Array, index: int) -> float:
    return taps[np.uint64(index)]  # unsigned, so that Numba does not test for a negative index


@step
def _blur(
    line: Array, length: int, taps: Array, reach: int, out: Array, start: int, stride: int
) -> None:
    """Blurs a (length, pictures) line. Pixel p goes to the flat index start + p * stride of `out`.

    `taps` holds K(r), with r = 0 in its middle. It is zero beyond `reach`.
    """
    size, middle = line.shape[1], len(taps) // 2
    for first in range(0, length, RUN):
        low, high = max(first - reach, 0), min(first + RUN + reach, length)
        for at in range(0, size, LANES):
            a = b = c = d = e = f = g = h = fill(taps[0])  # the outermost tap is zero
            for q in range(low, high):
                cost, r = load(line, q * size + at), middle + first - q
                a, b = a + cost * _tap(taps, r), b + cost * _tap(taps, r + 1)
                c, d = c + cost * _tap(taps, r + 2), d + cost * _tap(taps, r + 3)
                e, f = e + cost * _tap(taps, r + 4), f + cost * _tap(taps, r + 5)
                g, h = g + cost * _tap(taps, r + 6), h + cost * _tap(taps, r + 7)
            place = start + first * stride + at
            store(out, place, a)
            store(out, place + stride, b)
            store(out, place + 2 * stride, c)
            store(out, place + 3 * stride, d)
            store(out, place + 4 * stride, e)
            store(out, place + 5 * stride, f)
            store(out, place + 6 * stride, g)
            store(out, place + 7 * stride, h)


@step
def _costs(stored: Array, padding: Array, x: Array, row: int, line: Array) -> None:
    """Fills `line` with each picture's cost at each pixel of one row of x."""
    _, columns, channels, size = stored.shape
    for column in range(columns):
        for channel in range(channels):
            values, pixel = stored[row, column, channel], x[row, column, channel]
            so_far = line[column] if channel else padding
            for at in range(0, size, LANES):
                own = load(values, at)
                store(line, column * size + at, load(so_far, at) + own * (own * 0.5 - pixel))


@step
def _weigh(costs: Array, precision: float) -> float:
    """Turns one pixel's costs into weights, of which the largest is 1. Gives their sum."""
    lowest = load(costs, 0)
    for at in range(LANES, len(costs), LANES):
        lowest = minimum(lowest, load(costs, at))
    best, mass = least(lowest), lowest * 0
    for at in range(0, len(costs), LANES):
        weight = exp2((load(costs, at) - best) * (-precision * LOG2_E))
        store(costs, at, weight)
        mass = mass + weight
    return total(mass)


@kernel
def window_average(
    stored: Array,
    padding: Array,
    taps: Array,
    reach: int,
    x: Array,
    precisions: Array,
    across: Array,
    line: Array,
    means: Array,
    sources: Array,
) -> None:
    """Fills (M, H, W, C) `means` and, unless it is empty, the (M, H, W) heaviest pictures.

    `stored` is (H, W, C, pictures), and `precisions` holds 1 / sigma^2 for each x. `across`,
    (W, H, pictures), and `line`, (H or W, pictures), are scratch space, padded to whole runs.
    """
    rows, columns, channels, size = stored.shape
    for m in range(len(x)):
        for row in range(rows):
            _costs(stored, padding, x[m], row, line)
            _blur(line, columns, taps, reach, across, row * size, across.shape[1] * size)
        for column in range(columns):
            _blur(across[column], rows, taps, reach, line, 0, size)
            for row in range(rows):
                weights = line[row]
                mass = _weigh(weights, precisions[m])
                if sources.size:
                    sources[m, row, column] = weights.argmax()
                for channel in range(channels):
                    values, sums = stored[row, column, channel], fill(taps[0])
                    for at in range(0, size, LANES):
                        sums = sums + load(weights, at) * load(values, at)
                    means[m, row, column, channel] = total(sums) / mass
