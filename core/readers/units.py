"""From a file's own units to the units of the experiments."""

import math

import numpy as np

from ..data.estimates import principal_axes
from ..data.source import OwnData
from ..errors import InputError
from ..types import Array
from . import limits
from .pictures import brightness, without_repeats
from .table import Selection

LARGEST = 1e150  # its square is still a float


def constant_columns(values: Array) -> Array:
    """(d,) whether a column holds one value throughout."""
    return values.min(axis=0) == values.max(axis=0)


def widest_column(points: Array) -> tuple[int, float]:
    """The column of centred `points` with the most variance, and its share of the total."""
    squares = np.einsum("nd,nd->d", points, points)
    return int(squares.argmax()), float(squares.max() / squares.sum())


def normalise(selection: Selection, per_column: bool = False) -> OwnData:
    """Centres the rows, and scales them to a root mean square radius of 1, like the unit circle's.

    One factor for all columns keeps the shape. `per_column` first gives every column that varies
    the same spread, which suits columns in different units.
    """
    values = selection.values
    constant = constant_columns(values)
    if constant.all():
        raise InputError("one_point" if len(values) == 1 else "identical_points")
    if max(values.max(), -values.min()) > LARGEST:
        raise InputError("huge_values", limit=LARGEST)
    centre = np.where(constant, values[0], values.mean(axis=0))
    points = values - centre
    reach = np.where(constant, 1.0, np.maximum(points.max(axis=0), -points.min(axis=0)))
    points /= reach  # or the squares of tiny values would be 0
    spreads = reach * np.sqrt(np.einsum("nd,nd->d", points, points) / len(points))
    scale: Array | float = math.hypot(*spreads)
    if per_column:
        scale = np.where(constant, 1.0, spreads * np.sqrt(np.count_nonzero(~constant)))
    points *= np.where(constant, 0.0, reach) / scale
    return OwnData(points, centre, scale, selection.names)


def flattened(own: OwnData) -> OwnData:
    """The points' first two principal components. Noise spreads this shadow as it does a plane."""
    return OwnData(own.points @ principal_axes(own.points, 2).T)


def picture_set(pixels: Array, earlier: OwnData | None = None) -> OwnData:
    """(N, H, W, 3) bytes as a data set, after the `earlier` pictures and without repeats."""
    pictures = brightness(pixels)
    if earlier:
        before = earlier.points.astype(pictures.dtype).reshape(-1, *pictures.shape[1:])
        pictures = np.concatenate([before, pictures])
    pictures = without_repeats(pictures)
    if len(pictures) > limits.ZIPPED_PICTURES:
        raise InputError("too_many_pictures", count=len(pictures), limit=limits.ZIPPED_PICTURES)
    if len(pictures) == 1:
        raise InputError("identical_pictures")
    return OwnData(pictures)
