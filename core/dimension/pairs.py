"""One pass over all pairs of points, which keeps what every reading needs of their distances."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
lazy from scipy.spatial import KDTree

from ..progress import tracked
from ..types import Array

SCALE_NEIGHBOUR = 24
"""Each point's sigma is in proportion to its distance from this neighbour, so that crowded and
sparse regions have an equal say."""
MOST_NEIGHBOURS = 64
BINS_PER_OCTAVE, BIN_OCTAVES = 32, 14
DISTANCES = 2.0 ** (
    np.arange(-BIN_OCTAVES, BIN_OCTAVES, 1 / BINS_PER_OCTAVE) + 0.5 / BINS_PER_OCTAVE
)
GROUPS = 40
SAMPLED = 8 * GROUPS
"""Close pairs are rare, so all of them are counted. Far pairs are counted from this many points."""
TREE_DIMENSIONS, TREE_COLUMNS = 4.5, 24  # up to these, a k-d tree finds neighbours soonest


@dataclass(frozen=True)
class Pairs:
    counts: Array  # (GROUPS, bins): histograms of distance / own scale, over DISTANCES
    nearest: Array  # (N, SCALE_NEIGHBOUR) rising: each point's distances to its neighbours
    sampled: Array  # the same for the first SAMPLED points, out to MOST_NEIGHBOURS

    @property
    def scales(self) -> Array:
        return self.nearest[:, SCALE_NEIGHBOUR - 1]

    def relative(self, neighbour: int) -> Array:
        """Each point's distance from its first, second, ... neighbour, over its own scale."""
        return self.nearest[:, neighbour - 1] / self.scales


def squared_distances(points: Array, rows: Array | slice, norms: Array | None = None) -> Array:
    """(rows, N), and infinite from a point to itself. `norms` are the points' squared lengths."""
    if norms is None:
        norms = np.einsum("ij,ij->i", points, points)
    squares = -2 * points[rows] @ points.T
    squares += norms
    squares += norms[rows, None]
    squares[squares <= 1e-14 * norms[rows, None]] = np.inf  # itself, up to rounding
    return squares


def _rising_squares(points: Array, start: int, stop: int, kept: int) -> Iterator[Array]:
    """Squared distances from GROUPS rows at a time. Each row starts with its `kept` least."""
    norms = np.einsum("ij,ij->i", points, points)
    for first in tracked(range(start, stop, GROUPS)):
        squares = squared_distances(points, slice(first, first + GROUPS), norms)
        squares.partition(kept)
        squares[:, :kept] = np.sort(squares[:, :kept]).clip(max=1e300)
        yield squares


def nearest_distances(points: Array, kept: int, start: int = 0) -> Array:
    """Each point's rising distances to its `kept` neighbours, from row `start` on."""
    blocks = _rising_squares(points, start, len(points), kept)
    return np.vstack([np.empty((0, kept)), *(np.sqrt(block[:, :kept]) for block in blocks)])


def _histograms(squares: Array, own_squares: Array) -> Array:
    """(GROUPS, bins) counts of squared distances over each row's own squared scale."""
    bins = len(DISTANCES)
    with np.errstate(over="ignore", divide="ignore"):
        place = np.log2((squares / own_squares[:, None]).astype(np.float32))
    place += 2 * BIN_OCTAVES
    place *= BINS_PER_OCTAVE / 2
    index = place.clip(0, bins, out=place).astype(int)
    index += np.arange(len(index))[:, None] % GROUPS * (bins + 1)
    return np.bincount(index.ravel(), None, GROUPS * (bins + 1)).reshape(GROUPS, -1)[:, :bins]


def _other_neighbours(points: Array, sampled: Array) -> Array:
    """The distances from the points that were not sampled, out to SCALE_NEIGHBOUR."""
    growth = np.median(sampled[:, SCALE_NEIGHBOUR - 1] / sampled[:, SCALE_NEIGHBOUR // 2 - 1])
    if points.shape[1] > TREE_COLUMNS or growth**TREE_DIMENSIONS < 2:
        return nearest_distances(points, SCALE_NEIGHBOUR, SAMPLED)
    return KDTree(points).query(points[SAMPLED:], SCALE_NEIGHBOUR + 1)[0][:, 1:]


def count_pairs(points: Array) -> Pairs:
    """The distances between more than SCALE_NEIGHBOUR distinct points, (N, d) in random order."""
    count, last = len(points), SCALE_NEIGHBOUR - 1
    kept = min(MOST_NEIGHBOURS, count - 1)
    far, blocks = np.zeros((GROUPS, len(DISTANCES))), []
    for squares in _rising_squares(points, 0, min(count, SAMPLED), kept):
        far += _histograms(squares[:, SCALE_NEIGHBOUR:], squares[:, last])
        blocks.append(np.sqrt(squares[:, :kept]))
    sampled = np.vstack(blocks)
    nearest = np.vstack([sampled[:, :SCALE_NEIGHBOUR], _other_neighbours(points, sampled)])
    groups = np.arange(count) % GROUPS
    stands_for = np.bincount(groups, None, GROUPS) / np.bincount(
        groups[:SAMPLED], None, GROUPS
    ).clip(1)
    counts = _histograms(nearest**2, nearest[:, last] ** 2) + far * stands_for[:, None]
    counts[:, 0] = 0  # pairs this close are copies of one point
    return Pairs(counts, nearest, sampled)


def closest_reading(pairs: Pairs) -> tuple[float, float]:
    """The dimension that the closest pairs show, and its standard error as a share of it.

    In k dimensions, four times as many pairs lie within 4^(1/k) times the distance.
    """
    ends = max(len(pairs.nearest) // 4, 60)  # each pair is counted from both of its ends
    relative = pairs.nearest[:, :8] / pairs.scales[:, None]
    inner, outer = np.sort(relative, axis=None)[[ends // 4, ends]]
    return np.log(4) / max(np.log(outer / inner), 1e-9), np.sqrt(6 / ends) / np.log(4)


def is_lattice(pairs: Pairs) -> bool:
    """Whether the points are evenly spread: no close pairs, and yet few dimensions."""
    low, middle = np.quantile(pairs.relative(1), [0.02, 0.5])
    if middle >= 0.68 or np.median(pairs.relative(SCALE_NEIGHBOUR // 2)) < 0.45:
        return False  # many dimensions, or small clusters: close pairs are rare in both
    # Among random points, (first distance / scale)^k follows Beta(1, others). Its median gives k.
    others = SCALE_NEIGHBOUR - 1
    dimension = np.log(1 - 0.5 ** (1 / others)) / np.log(middle)
    share = 1 - (1 - low**dimension) ** others  # of random points, with a neighbour below `low`
    return bool(low > middle / 2 and share > max(0.11, 16 / len(pairs.nearest)))


def is_grainy(pairs: Pairs) -> bool:
    """Whether a grid, more than chance, sets the distances between neighbours."""
    first = pairs.nearest[:, :4]
    ties = np.diff(first) < 1e-5 * first[:, 1:]
    return bool(ties.mean() > 0.2) or is_lattice(pairs)
