"""One pass over all pairs of points, which keeps what every reading needs of their distances."""

from dataclasses import dataclass

import numpy as np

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


@dataclass(frozen=True)
class Pairs:
    counts: Array  # (GROUPS, bins): histograms of distance / own scale, over DISTANCES
    nearest: Array  # (N, up to MOST_NEIGHBOURS) rising: each point's distances to its neighbours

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


def count_pairs(points: Array) -> Pairs:
    """The distances between more than SCALE_NEIGHBOUR distinct `points` (N, d)."""
    norms = np.einsum("ij,ij->i", points, points)
    bins, kept = len(DISTANCES), min(MOST_NEIGHBOURS, len(points) - 1)
    counts, nearest = np.zeros((GROUPS, bins)), np.empty((len(points), kept))
    for group in tracked(range(GROUPS)):
        rows = slice(group, None, GROUPS)
        squares = squared_distances(points, rows, norms)
        squares.partition(kept)
        smallest = np.sort(squares[:, :kept]).clip(max=1e300)
        nearest[rows] = np.sqrt(smallest)
        squares /= smallest[:, [SCALE_NEIGHBOUR - 1]]
        place = np.log2(squares, out=squares)
        place += 2 * BIN_OCTAVES
        place *= BINS_PER_OCTAVE / 2
        place.clip(0, bins, out=place)
        counts[group] = np.bincount(place.astype(int).ravel(), None, bins + 1)[:bins]
    counts[:, 0] = 0  # pairs this close are copies of one point
    return Pairs(counts, nearest)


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
