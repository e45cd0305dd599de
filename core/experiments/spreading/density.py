"""The density p_t = p_0 * N(0, sigma^2) of data in the plane, on a grid.

The Gaussian is a product over the two axes. So once the data is binned into masses M, the density
is Gy M Gx^T: two small matrix products, whatever the number of points.
"""

from dataclasses import dataclass

import numpy as np

from ...cache import cached
from ...data.datasets import load
from ...data.source import Source
from ...types import Array

KNOTS = 192
TAIL_KNOTS = 12


@dataclass(frozen=True)
class Binned:
    reach: float  # half the width of the square that holds the data, outliers aside
    spacing: float  # of the knots inside that square
    knots: Array  # (K,) along either axis
    mass: Array  # (K, K), rows by y and columns by x
    blur: Array  # (2,) the variance that binning has already added along x and y

    def density(self, x: Array, y: Array, sigma: float) -> Array:
        """(Y, X). Detail finer than the knots is beyond it, so sigma acts as at least that."""
        variances = np.maximum(sigma**2 - self.blur, (0.7 * self.spacing) ** 2).tolist()

        def bells(at: Array, variance: float) -> Array:
            squared = np.subtract.outer(at, self.knots).astype(np.float32) ** 2
            # The floor keeps the products clear of denormal numbers, which are slow.
            heights = np.exp(np.maximum(squared / (-2 * variance), -30))
            return heights / (2 * np.pi * variance) ** 0.5

        return bells(y, variances[1]) @ self.mass @ bells(x, variances[0]).T


@cached
def _binned(source: Source) -> Binned:
    data = load(source)
    furthest = float(np.abs(data.points).max())
    reach = max(min(furthest, data.extent), data.extent / 2)
    knots, spacing = np.linspace(-reach, reach, KNOTS, retstep=True)
    if furthest > reach:
        tail = np.geomspace(reach, furthest, TAIL_KNOTS + 1)[1:]
        knots = np.concatenate([-tail[::-1], knots, tail])

    size = len(knots)
    place = np.interp(data.points, knots, np.arange(size))  # (N, 2)
    cell = np.minimum(place.astype(int), size - 2)
    shares = (1 - (place - cell), place - cell)  # for the knot before a point, and the one after
    mass = np.zeros((size, size), np.float32)
    for row, column in np.ndindex(2, 2):
        weights = shares[row][:, 1] * shares[column][:, 0] / len(place)
        np.add.at(mass, (cell[:, 1] + row, cell[:, 0] + column), weights)
    blur = (shares[0] * shares[1]).mean(axis=0) * spacing**2
    return Binned(reach, float(spacing), knots, mass, blur)


def binned(source: Source) -> Binned:
    return _binned(source.canonical())


def half_widths(source: Source, sigma: Array) -> Array:
    """(S,): a square that holds nearly all of the noisy data."""
    return 1.08 * binned(source).reach + 2.7 * sigma


@cached
def density_maps(source: Source, cells: int, sigmas: tuple[float, ...]) -> Array:
    """(S, cells, cells) over the squares of `half_widths`, rows by rising y, each with peak 1."""
    data, centres = binned(source), (2 * np.arange(cells) + 1) / cells - 1
    maps = np.empty((len(sigmas), cells, cells), np.float32)
    for row, half in enumerate(half_widths(source, np.array(sigmas))):
        # A ridge thinner than a cell would show only where it met a cell's centre.
        maps[row] = data.density(half * centres, half * centres, max(sigmas[row], half / cells))
    return maps / maps.max(axis=(1, 2), keepdims=True)
