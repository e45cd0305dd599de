"""`WindowDenoiser`'s sums. The stored pictures lie along the last axis, sixteen to a vector.

A picture's cost at a pixel is x_i . (x_i / 2 - x): half the squared distance, but for a term that
all the pictures share. The window blurs the costs, first across and then down.
"""

from typing import Any

import numpy as np

from ...jit import kernel, step
from ...types import Array
from .simd import LANES, LOG2_E, exp2, fill, least, load, minimum, store, total

RUN = 4  # pairs of pixels that are blurred at a time, each pixel in a register of its own
_FAINTEST = 1e-15  # a smaller tap is dropped, which keeps products from becoming subnormal
UNREACHABLE = 1e30  # the cost of the padding that fills the last vector


def folded_window(length: int, width: float) -> tuple[Array, int]:
    """The window along a line, as (p, q, 2) taps on its first half, and how far they reach.

    A line is the sum of an even and an odd part about its middle. The window is symmetric, so each
    part is blurred on half of the line alone, which halves the work. p is padded to whole runs.
    """
    half = (length + 1) // 2
    p, q = np.minimum(np.arange(half + -half % RUN), half - 1)[:, None], np.arange(half)
    direct, mirrored = (np.exp(-0.5 * ((p - at) / width) ** 2) for at in (q, length - 1 - q))
    taps = np.stack([direct + mirrored, direct - mirrored], axis=-1) / 2
    taps[:, length // 2 :] /= 2  # a middle pixel is its own mirror image
    taps[taps < _FAINTEST] = 0
    return taps, int(abs(p - q)[taps[..., 0] > 0].max())


@step
def _add(sums: Any, parts: Any, taps: Array, p: int, q: int) -> Any:
    """Adds the (even, odd) parts at q to the sums at p."""
    row, column = np.uint64(p), np.uint64(q)  # so that Numba does not test for a negative index
    return sums[0] + parts[0] * taps[row, column, 0], sums[1] + parts[1] * taps[row, column, 1]


@step
def _unfold(sums: Any, p: int, length: int, out: Array, start: int, stride: int) -> None:
    p = min(p, (length - 1) // 2)
    store(out, start + p * stride, sums[0] + sums[1])
    store(out, start + (length - 1 - p) * stride, sums[0] - sums[1])


@step
def _blur(line: Array, length: int, window: Any, out: Array, start: int, stride: int) -> None:
    """Blurs a (length, pictures) line. Pixel p goes to flat index start + p * stride of `out`."""
    (taps, reach), size = window, line.shape[1]
    zero = fill(taps[0, 0, 0]) * 0
    for p in range(0, len(taps), RUN):
        low, high = max(p - reach, 0), min(p + RUN + reach, taps.shape[1])
        for at in range(0, size, LANES):
            a = b = c = d = (zero, zero)
            for q in range(low, high):
                near, far = load(line, q * size + at), load(line, (length - 1 - q) * size + at)
                parts = (near + far, near - far)
                a, b = _add(a, parts, taps, p, q), _add(b, parts, taps, p + 1, q)
                c, d = _add(c, parts, taps, p + 2, q), _add(d, parts, taps, p + 3, q)
            _unfold(a, p, length, out, start + at, stride)
            _unfold(b, p + 1, length, out, start + at, stride)
            _unfold(c, p + 2, length, out, start + at, stride)
            _unfold(d, p + 3, length, out, start + at, stride)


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
def _weigh(costs: Array, precision: float, values: Array, mean: Array) -> None:
    """Turns one pixel's costs into weights, and averages its (C, pictures) values under them."""
    lowest = load(costs, 0)
    for at in range(LANES, len(costs), LANES):
        lowest = minimum(lowest, load(costs, at))
    best, mass, sums = least(lowest), lowest * 0, lowest * 0
    for at in range(0, len(costs), LANES):
        weight = exp2((load(costs, at) - best) * (-precision * LOG2_E))
        store(costs, at, weight)
        mass, sums = mass + weight, sums + weight * load(values, at)
    share = 1 / total(mass)
    mean[0] = total(sums) * share
    for channel in range(1, len(mean)):
        sums = lowest * 0
        for at in range(0, len(costs), LANES):
            sums = sums + load(costs, at) * load(values[channel], at)
        mean[channel] = total(sums) * share


@step
def _weigh_column(line: Array, precision: float, stored: Array, column: int, means: Array) -> None:
    for row in range(len(stored)):
        _weigh(line[row], precision, stored[row, column], means[row, column])


@kernel
def window_average(
    stored: Array,
    padding: Array,
    row_window: tuple[Array, int],
    column_window: tuple[Array, int],
    x: Array,
    precisions: Array,
    across: Array,
    line: Array,
    means: Array,
    sources: Array,
) -> None:
    """Fills (M, H, W, C) `means` and, unless it is empty, the (M, H, W) heaviest pictures.

    `stored` is (H, W, C, pictures), and `precisions` holds 1 / sigma^2 for each x. `across`,
    (W, H, pictures), and `line`, (H or W, pictures), are scratch space.
    """
    rows, columns, _, size = stored.shape
    for m in range(len(x)):
        for row in range(rows):
            _costs(stored, padding, x[m], row, line)
            _blur(line, columns, row_window, across, row * size, across.shape[1] * size)
        for column in range(columns):
            _blur(across[column], rows, column_window, line, 0, size)
            _weigh_column(line, precisions[m], stored, column, means[m])
            for row in range(sources.shape[1]):
                sources[m, row, column] = line[row].argmax()
