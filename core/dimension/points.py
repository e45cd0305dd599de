"""Which rows of a table count as separate points."""

from collections.abc import Iterable

import numpy as np

from ..types import Array
from .pairs import Pairs, squared_distances

MOST_ROWS = 5000
MOST_COLUMNS = 256
MOST_EXACT_ROWS = 1000


def _mapped(blocks: Iterable[Array], rng: np.random.Generator) -> Array:
    """A random linear map to MOST_COLUMNS. It keeps a low dimension, and nearly keeps distances."""
    turned = (block @ rng.standard_normal((block.shape[1], MOST_COLUMNS)) for block in blocks)
    return np.asarray(sum(turned)) / np.sqrt(MOST_COLUMNS)


def _in_own_span(blocks: Iterable[Array]) -> Array:
    """The same distances, in no more columns than rows."""
    products = np.asarray(sum(block @ block.T for block in blocks))
    lengths = np.sqrt(products.diagonal())[:, None] + 1e-150
    products /= lengths * lengths.T  # or an outlier's rounding would swamp the other rows
    values, vectors = np.linalg.eigh(products)
    kept = values > 1e-13 * values[-1]
    return vectors[:, kept] * np.sqrt(values[kept]) * lengths


def distinct_points(data: Array, exact: bool = False) -> tuple[Array, float, bool]:
    """Distinct rows near the origin, their unit in the data's units, and whether the limit on
    rows was reached. Wide rows keep their distances only if `exact`, which takes fewer of them."""
    rng, limit = np.random.default_rng(0), MOST_EXACT_ROWS if exact else MOST_ROWS
    kept: dict[int, int] = {}
    for index in rng.permutation(len(data)):
        kept.setdefault(hash((data[index] + 0.0).tobytes()), index)  # + 0.0 makes -0.0 equal 0.0
        if len(kept) == limit:
            break
    rows = np.fromiter(kept.values(), int)
    width = data.shape[1]
    parts = [slice(start, start + MOST_COLUMNS) for start in range(0, width, MOST_COLUMNS)]

    def centred(part: slice) -> Array:
        half = data[rows, part].astype(float) / 2  # halves cannot overflow when subtracted
        return half - np.quantile(half[:101], 0.5, axis=0, method="lower")

    unit = max(float(np.abs(centred(part)).max()) for part in parts) or 1.0
    blocks = (centred(part) / unit for part in parts)
    if width <= MOST_COLUMNS:
        points = next(blocks)
    else:
        points = _in_own_span(blocks) if exact else _mapped(blocks, rng)
    grain = 1e-6 * np.quantile(np.abs(points).max(axis=1), 0.25) + 1e-150
    cells = np.ascontiguousarray(np.round(points / grain) + 0.0)  # copies up to rounding share one
    _, first = np.unique(cells.view(f"V{cells[0].nbytes}"), return_index=True)
    return points[np.sort(first)], 2 * unit, len(rows) == limit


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
    relative = pairs.nearest / scale[:, None]
    everything = np.sort(relative, axis=None)
    distances = everything[everything < 0.5]  # a gap must end within the scale
    below = np.arange(1, len(distances) + 1)  # each pair is counted from both of its ends
    stretch = np.where(below < 60, 4, 2)  # few pairs leave short gaps by chance
    added = np.searchsorted(everything, stretch * distances) - below
    # Even on a curve, doubling the distance adds as many pairs again. A gap adds under a
    # third, by a margin that chance would not give.
    clearness = np.where(stretch * distances < 1, below - 3 * added - 2 * np.sqrt(below), 0)
    copies = np.zeros(len(points), bool)
    if (clearness > 0).any():
        reach = 1.001 * distances[clearness.argmax()] * scale
        suspects = np.flatnonzero(pairs.nearest[:, 0] <= reach)
        for rows in np.array_split(suspects, len(suspects) // 128 + 1):
            close = squared_distances(points, rows) <= reach[rows, None] ** 2
            copies[rows] = (close & (np.arange(len(points)) < rows[:, None])).any(axis=1)
    return copies
