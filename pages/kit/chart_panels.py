"""A chart as a panel of a film, for a chart that follows the slider.

It takes the marks of `charts.py`. Any of their numbers may be `PerStop`, and their words may hold
the film's read-outs.
"""

from dataclasses import replace
from typing import Any, Literal

import numpy as np

from core.types import Array

from .charts import Area, Axis, Bars, Dots, Line, Mark, Note, Rule
from .layers import Arrows, Layer, Panel, Paths, PerStop, Points, Text, Ticks, rectangles, xy
from .shapes import band

Span = tuple[float, float]

_SHAPES: dict[str, Literal["dot", "square", "diamond", "cross"]] = {
    "circle": "dot",
    "square": "square",
    "diamond": "diamond",
    "triangle": "cross",
}
_MARGIN = 0.04  # the share of an axis that is left free beyond the outermost numbers


def _by_stop(*parts: Any) -> list[Array]:
    """The parts in one shape, (stops, ..., n). There is one stop if none of them moves."""
    arrays = [
        np.asarray(part.values, float) if isinstance(part, PerStop) else np.asarray([part], float)
        for part in parts
    ]
    depth = max(2, *(array.ndim for array in arrays))
    padded = [a.reshape(len(a), *(1,) * (depth - a.ndim), *a.shape[1:]) for a in arrays]
    return list(np.broadcast_arrays(*padded))


def _data(array: Array, mark: Mark) -> Any:
    moves = any(isinstance(value, PerStop) for value in vars(mark).values())
    return PerStop(array) if moves else array[0]


def _reach(mark: Mark, along: str) -> list[Array]:
    """The mark's numbers on the axis "x" or "y"."""
    if (place := getattr(mark, along)) is None:
        return []
    match mark, along:
        case Bars(width=width), "x":
            centre, size = _by_stop(place, width)
            return [centre - size / 2, centre + size / 2]
        case Bars(base=base) | Area(base=base), "y":
            return _by_stop(place, base)
        case Dots(error=error), "y" if error is not None:
            centre, size = _by_stop(place, error)
            return [centre - size, centre + size]
    return _by_stop(place)


def _span(axis: Axis, along: str, marks: tuple[Mark, ...]) -> Span:
    """One span for the whole film, so that the axis stands still while the slider moves."""
    if axis.names:
        return -0.5, len(axis.names) - 0.5
    if axis.domain:
        return axis.domain
    numbers = np.concatenate([each.ravel() for mark in marks for each in _reach(mark, along)])
    numbers = numbers[np.isfinite(numbers)]
    if axis.log:
        numbers = np.log10(numbers[numbers > 0])
    elif along == "y":
        numbers = np.append(numbers, 0)
    low, high = (float(numbers.min()), float(numbers.max())) if len(numbers) else (0.0, 0.0)
    margin = _MARGIN * (high - low) or 0.5
    low, high = low - margin, high + margin
    return (10**low, 10**high) if axis.log else (low, high)


def _rule(mark: Rule, across: Span, up: Span, style: dict[str, Any]) -> Layer:
    upright = mark.x is not None
    place = mark.x if upright else mark.y
    if mark.to is None:
        (at,) = _by_stop(place)
        line = xy(at[..., None], up) if upright else xy(across, at[..., None])
        return Paths(_data(line, mark), dash=mark.dash, **style)
    start, end = _by_stop(place, mark.to)
    box = (start, up[0], end, up[1]) if upright else (across[0], start, across[1], end)
    stretch = Paths(_data(rectangles(*box), mark), fill=True, **style)
    return replace(stretch, alpha=0.13 * mark.alpha)


def _layers(mark: Mark, across: Span, up: Span, log_y: bool) -> list[Layer]:
    style: dict[str, Any] = {"ink": mark.ink, "alpha": mark.alpha, "label": mark.label}
    style |= {"answer": mark.answer, "name": mark.name, "tour_only": mark.tour_only}

    def floored(heights: Array) -> Array:
        """On a logarithmic axis, a bar from zero starts at the foot of the panel."""
        return np.maximum(heights, up[0]) if log_y else heights

    match mark:
        case Rule():
            return [_rule(mark, across, up, style)]
        case Line():
            x, y = _by_stop(mark.x, mark.y)
            if mark.steps:
                middles = (x[..., 1:] + x[..., :-1]) / 2
                x = np.concatenate([x[..., :1], np.repeat(middles, 2, -1), x[..., -1:]], -1)
                y = np.repeat(y, 2, -1)
            return [Paths(_data(xy(x, y), mark), width=mark.width, dash=mark.dash, **style)]
        case Dots():
            parts = _by_stop(mark.x, mark.y, 0 if mark.error is None else mark.error)
            x, y, error = (part.reshape(len(part), -1) for part in parts)
            shape = "ring" if mark.hollow else _SHAPES[mark.shape]
            dots = Points(_data(xy(x, y), mark), size=mark.size**0.5 / 2, shape=shape, **style)
            if mark.error is None:
                return [dots]
            low, high = _data(xy(x, floored(y - error)), mark), _data(xy(x, y + error), mark)
            return [replace(Arrows(low, high, tip=False, **style), label=""), dots]
        case Bars():
            x, y, width, base = _by_stop(mark.x, mark.y, mark.width, mark.base)
            bars = rectangles(x - width / 2, floored(base), x + width / 2, floored(y))
            return [Paths(_data(bars, mark), fill=True, **style)]
        case Area():
            x, y, base = _by_stop(mark.x, mark.y, mark.base)
            return [Paths(_data(band(x, floored(base), floored(y)), mark), fill=True, **style)]
    assert isinstance(mark, Note)
    at = _data(xy(*_by_stop(mark.x, mark.y))[:, 0], mark)
    return [Text(at, mark.text, align=mark.align, nudge=mark.nudge, bold=True, **style)]


def _ticks(axis: Axis) -> Ticks:
    return "percent" if axis.spec.endswith("%") else "whole" if axis.whole else "plain"


def chart_panel(*marks: Mark, x: Axis, y: Axis, **panel: Any) -> Panel:
    """`panel` takes a `Panel`'s other fields, such as `title`."""
    across, up = _span(x, "x", marks), _span(y, "y", marks)
    return Panel(
        [layer for mark in marks for layer in _layers(mark, across, up, y.log)],
        across,
        up,
        equal=False,
        x_label=x.label,
        y_label=y.label,
        log_x=x.log,
        log_y=y.log,
        x_ticks=_ticks(x),
        y_ticks=_ticks(y),
        x_names=x.names,
        y_names=y.names,
        **panel,
    )
