"""Which rows of a table count as separate points."""

import numpy as np

from ..types import Array
from .pairs import SCALE_NEIGHBOUR, Pairs, squared_distances

MOST_ROWS = 5000
MOST_COLUMNS = 256


def distinct_points(data: Array) -> tuple[Array, float]:
    """A bounded number of distinct rows near the origin, and their unit in the data's units."""
    rng = np.random.default_rng(0)
    kept: dict[int, int] = {}
    for index in rng.permutation(len(data)):
        kept.setdefault(hash((data[index] + 0.0).tobytes()), index)  # + 0.0 makes -0.0 equal 0.0
        if len(kept) == MOST_ROWS:
            break
    rows = np.fromiter(kept.values(), int)
    width = data.shape[1]
    blocks = [slice(start, start + MOST_COLUMNS) for start in range(0, width, MOST_COLUMNS)]

    def centred(block: slice) -> Array:
        half = data[rows, block].astype(float) / 2  # halves cannot overflow when subtracted
        return half - np.quantile(half[:101], 0.5, axis=0, method="lower")

    unit = max(float(np.abs(centred(block)).max()) for block in blocks) or 1.0
    if width <= MOST_COLUMNS:
        points = centred(blocks[0]) / unit
    else:  # a random linear map keeps a low dimension, and nearly keeps distances
        turn = rng.standard_normal((width, MOST_COLUMNS)) / np.sqrt(MOST_COLUMNS)
        points = np.asarray(sum(centred(block) / unit @ turn[block] for block in blocks))
    grain = 1e-6 * np.quantile(np.abs(points).max(axis=1), 0.25) + 1e-150
    _, first = np.unique(np.round(points / grain) + 0.0, axis=0, return_index=True)
    return points[np.sort(first)], 2 * unit  # copies that differ by rounding count once


def rank(points: Array) -> int:
    """How many directions the points span. Steps of length 1 keep an outlier from hiding any."""
    steps = np.diff(points, axis=0)
    steps /= np.linalg.norm(steps, axis=1, keepdims=True) + 1e-300
    variances = np.linalg.eigvalsh(steps.T @ steps)
    return int((variances > 1e-12 * variances[-1]).sum())


def near_copies(points: Array, pairs: Pairs) -> Array:
    """Marks each point that repeats an earlier one, up to rounding or a small error.

    On a shape, the number of pairs keeps growing with their distance. Copies are pairs below a
    gap: a stretch of distances over which that number hardly grows.
    """
    scale = pairs.scales
    relative = pairs.nearest[:, :SCALE_NEIGHBOUR] / scale[:, None]
    distances = np.sort(relative, axis=None)
    below = np.arange(1, len(distances) + 1)  # each pair is counted from both of its ends
    stretch = np.where(below < 60, 4, 2)  # few pairs leave short gaps by chance
    added = np.searchsorted(distances, stretch * distances) - below
    # Even on a curve, doubling the distance adds as many pairs again. A gap adds under a
    # third, by a margin that chance would not give.
    clearness = np.where(stretch * distances < 1, below - 3 * added - 2 * np.sqrt(below), 0)
    copies = np.zeros(len(points), bool)
    if clearness.max() > 0:
        reach = 1.001 * distances[clearness.argmax()] * scale
        suspects = np.flatnonzero(pairs.nearest[:, 0] <= reach)
        for rows in np.array_split(suspects, len(suspects) // 128 + 1):
            close = squared_distances(points, rows) <= reach[rows, None] ** 2
            copies[rows] = (close & (np.arange(len(points)) < rows[:, None])).any(axis=1)
    return copies
