"""What a stage can draw. A film is panels of layers at every stop of a slider.

Words are keys into the page's text, and colours are names from `palette.INKS`, so a film is the
same in every language and theme. A key that begins with "=" is shown as it stands. Any words may
hold {placeholders} for the film's read-outs, and {value} for the slider.

A layer, a panel or a caption that is the `answer` goes with "Hide the answer", and a read-out
turns into "?". One that is `tour_only` shows only where a step adds it (see `tour.py`).
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from core.types import Array


@dataclass(frozen=True)
class PerStop:
    """One array for each stop: (stops, ...)."""

    values: ArrayLike


@dataclass(frozen=True)
class PerPlace:
    """In a probe's lattice: (places, ...), or (stops, places, ...) if it also `moves`."""

    values: Array
    moves: bool = False


@dataclass(frozen=True)
class Mix:
    """Σ weights[stop, k] × terms[k]. An array that several layers share is sent once."""

    terms: Sequence[Array | PerStop | PerPlace]
    weights: ArrayLike | PerPlace  # (stops, terms), or (places, terms)
    fine: bool = False  # pictures at 16 bits, for terms that nearly cancel


Data = ArrayLike | PerStop | PerPlace | Mix
"""A plain array is the same at every stop. A NaN coordinate hides a point or breaks a path."""
Key = str | Sequence[str]
"""One key, or one for each stop."""
Ticks = Literal["plain", "whole", "percent"]
"""With "percent", 0.25 is written 25%."""


@dataclass(frozen=True)
class Spotlight:
    """In a probe's lattice: a glow in rings around the probe, brightest in the innermost.

    A point is inside ring k if its squared distance from the probe, plus its `lift`, is at most
    `nearest[place] + rings[stop, k]`. It then glows with `levels[k]`.
    """

    nearest: Array  # (places,)
    rings: Array  # (stops, rings), rising
    levels: Array  # (rings,)
    lift: Array  # (n,)


def noised(base: Array, offset: Array, sigmas: ArrayLike, scales: ArrayLike = 1.0) -> Mix:
    """scale × base + σ × offset at each stop."""
    return Mix((base, offset), xy(scales, sigmas))


@dataclass(frozen=True, kw_only=True)
class Layer:
    ink: str = "ink"
    alpha: float | PerStop = 1.0
    label: str = ""  # its entry in the legend
    name: str = ""  # for a tour, in which a layer without one comes with its panel
    answer: bool = False
    tour_only: bool = False


@dataclass(frozen=True)
class Points(Layer):
    at: Data  # (n, 2), or (n, 3) in a panel that turns
    _: KW_ONLY
    size: float = 2.0  # radius in pixels
    shape: Literal["dot", "ring", "square", "diamond", "cross"] = "dot"
    glow: Data | Spotlight | None = None  # (n,) from 0 to 1: scales opacity and size
    hue: Data | None = None  # (n,) from 0 to 1: a colour ramp in place of the ink


@dataclass(frozen=True)
class Arrows(Layer):
    tail: Data  # (n, 2 or 3)
    head: Data
    _: KW_ONLY
    width: float = 1.2
    tip: bool = True  # without tips they are line segments
    dash: bool = False


@dataclass(frozen=True)
class Paths(Layer):
    at: Data  # (paths, vertices, 2 or 3), or (vertices, 2 or 3) for one
    _: KW_ONLY
    width: float = 1.5
    dash: bool = False
    fill: bool = False
    upto: PerStop | None = None  # how many vertices show at each stop


@dataclass(frozen=True)
class Pictures(Layer):
    pixels: Data  # (n, height, width, 1 or 3), or one picture; −1 is black and 1 is white
    boxes: Data = ((0, 0, 1, 1),)  # (n, 4): left, bottom, right, top
    _: KW_ONLY
    smooth: bool = False
    framed: bool = False  # outlined in the ink


@dataclass(frozen=True)
class Heat(Layer):
    values: Data  # (height, width) from 0 to 1, top row first: the ink's opacity
    box: Data  # left, bottom, right, top
    _: KW_ONLY
    smooth: bool = True


@dataclass(frozen=True)
class Text(Layer):
    at: Data  # (2 or 3,)
    text: Key
    _: KW_ONLY
    size: float = 13
    align: Literal["left", "center", "right"] = "center"
    bold: bool = False
    nudge: tuple[float, float] = (0, 0)  # pixels right and down


@dataclass(frozen=True)
class Caption:
    """A caption that is the answer, or only for the tour. Any other is a plain key."""

    text: Key
    _: KW_ONLY
    answer: bool = False
    tour_only: bool = False


@dataclass(frozen=True)
class Panel:
    layers: Sequence[Layer]
    x: Data = (0, 1)  # (low, high); PerStop zooms with the slider
    y: Data = (0, 1)
    _: KW_ONLY
    title: Key = ""
    caption: Key | Caption = ""
    equal: bool = True  # one unit is as long across as it is up
    axes: bool | Literal["x"] = True
    x_label: str = ""
    y_label: str = ""
    log_x: bool = False
    log_y: bool = False
    x_ticks: Ticks = "plain"
    y_ticks: Ticks = "plain"
    x_names: Sequence[str] = ()  # keys that name the positions 0, 1, 2, ..., in place of ticks
    y_names: Sequence[str] = ()
    turns: bool = False  # three dimensions, turned by dragging
    draws: bool = False  # reports drawn strokes
    small: bool = False  # shares a row on a phone
    name: str = ""  # for a tour, in which a panel without one waits for the last step
    answer: bool = False  # hidden, it keeps its place and its title
    tour_only: bool = False
    cell: tuple[str, ...] = ()  # if tour-only: the panels whose place it takes; by default, all


@dataclass(frozen=True)
class Readout:
    """A number in the words. Its heading in the saved CSV is at `readout.<name>`."""

    values: ArrayLike | PerPlace  # (stops,), or one number for all of them
    spec: str = ".3f"
    answer: bool = True  # False for an input, which stays in sight
    tour_only: bool = False  # left out of the CSV
    column: int = 0  # which of a `PerPlace`'s numbers, so that it can share a layer's array


@dataclass(frozen=True)
class Film:
    panels: Sequence[Panel]
    readouts: Mapping[str, Readout] = field(default_factory=dict)
    answer: Key = "answer"
    # Rows of letters, "a" for the first panel: ("aab", "aac"). Tour-only panels have no letter.
    layout: Sequence[str] = ()


def xy(x: ArrayLike, y: ArrayLike) -> Array:
    """Coordinates (..., 2) from their two parts."""
    return np.stack(np.broadcast_arrays(x, y), axis=-1)


def square(extent: ArrayLike) -> dict[str, Any]:
    """A panel's x and y, from −extent to extent. An extent for each stop zooms."""
    span = np.multiply.outer(np.asarray(extent, float), (-1, 1))
    return dict.fromkeys("xy", PerStop(span) if span.ndim == 2 else span)


def picture_panel(
    pixels: Data, title: Key = "", caption: Key | Caption = "", smooth: bool = False, **more: Any
) -> Panel:
    """`more` are the panel's own fields, such as `name` and `answer`."""
    layer = Pictures(pixels, smooth=smooth)
    return Panel([layer], title=title, caption=caption, axes=False, small=True, **more)


def grid_boxes(count: int, columns: int, gap: float = 0.06, below: float = 0.0) -> Array:
    """Boxes in reading order, down from y = 0: cells are 1 wide and 1 + `below` high."""
    row, column = np.divmod(np.arange(count), columns)
    left, top = column + gap / 2, -row * (1 + below) - gap / 2
    return np.stack([left, top - 1 + gap, left + 1 - gap, top], axis=-1)


def rectangles(left: ArrayLike, bottom: ArrayLike, right: ArrayLike, top: ArrayLike) -> Array:
    """Corners (..., 4, 2) for `Paths(fill=True)`: bars and bands."""
    x0, y0, x1, y1 = np.broadcast_arrays(left, bottom, right, top)
    return np.stack([np.stack([x0, x1, x1, x0], -1), np.stack([y0, y0, y1, y1], -1)], axis=-1)
