"""Writes balls.csv again, in a minute or two: python -m core.dimension.record_balls"""

import numpy as np

from ..types import Array
from .balls import COUNTS, NEIGHBOURS, RECORDED, TABLE, neighbour_readings
from .pairs import MOST_NEIGHBOURS, nearest_distances

POINTS = 20_000  # for each row, over all of its samples: chance is then about 0.5% of a reading


def ball(count: int, dimension: int, rng: np.random.Generator) -> Array:
    """Random points, spread evenly over the inside of a ball."""
    directions = rng.standard_normal((count, dimension))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return directions * rng.random((count, 1)) ** (1 / dimension)


def recorded(count: int, dimension: int) -> Array:
    """The reading at each of NEIGHBOURS, or NaN where there are not that many."""
    rng = np.random.default_rng([count, dimension])
    kept = min(MOST_NEIGHBOURS, count - 1)
    samples = [nearest_distances(ball(count, dimension, rng), kept) for _ in range(POINTS // count)]
    readings, _ = neighbour_readings(np.vstack(samples), NEIGHBOURS[count > NEIGHBOURS])
    return np.append(readings, np.full(len(NEIGHBOURS) - len(readings), np.nan))


if __name__ == "__main__":
    rows = [[count, k, *recorded(count, k)] for count in COUNTS for k in RECORDED]
    header = f"Written by record_balls.py. Points, dimension, readings at {NEIGHBOURS} neighbours"
    np.savetxt(TABLE, rows, "%.4g", ",", header=header)
