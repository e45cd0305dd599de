"""Altair charts from the marks of `charts.py`.

A chart's spec is built once for each structure. Its numbers travel apart from it, so the browser
updates a chart in place.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
lazy import altair as alt
lazy import pyarrow as pa

from core.cache import cached

from .charts import Area, Axis, Bars, Dots, Line, Mark, Rule
from .palette import INKS

_SOLID = [1, 0]
_TIPS = 48  # points of a line that have a tooltip. Each is an element for the browser to update.


def _columns(mark: Mark) -> dict[str, Any]:
    x, y = (np.asarray(np.nan if each is None else each, float) for each in (mark.x, mark.y))
    columns: dict[str, Any] = {"x": x, "y": y, "x2": np.nan, "y2": np.nan, "curve": 0}
    match mark:
        case Line() if y.ndim == 2:
            columns["curve"] = np.arange(len(y))[:, None]
        case Dots(error=error) if error is not None:
            columns["y2"] = np.asarray(error, float)
        case Bars(width=width, base=base):
            half = np.asarray(width, float) / 2
            columns |= {"x": x - half, "x2": x + half, "y2": base}
        case Area(base=base):
            columns["y2"] = base
        case Rule(to=to) if to is not None:
            columns |= {"x2": to, "y2": to}
    return dict(zip(columns, map(np.ravel, np.broadcast_arrays(*columns.values())), strict=True))


def table(marks: Sequence[Mark], texts: Sequence[str], x: Axis, y: Axis) -> Any:
    """All the marks' numbers, one row to a point. `texts` holds each mark's words."""
    parts = [_columns(mark) for mark in marks]
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    columns["mark"] = np.repeat(np.arange(len(parts)), [len(part["x"]) for part in parts])
    places = [np.arange(len(part["x"])) for part in parts]
    columns["tip"] = np.concatenate([each % (len(each) // _TIPS + 1) == 0 for each in places])
    arrays = {"text": pa.array(texts).take(columns["mark"])}
    for name, values in columns.items():
        on_log = {"x": x.log, "y": y.log}.get(name, False)
        hidden = ~np.isfinite(values) | (on_log & (values <= 0))
        arrays[name] = pa.array(values.astype(float), mask=hidden)
    return pa.table(arrays)


def structure(mark: Mark) -> Mark:
    """The mark with each array reduced to whether it is there."""
    arrays = ("x", "y", "error", "base", "to", "values", *("width",) * isinstance(mark, Bars))
    there: dict[str, Any] = {n: getattr(mark, n) is not None for n in arrays if hasattr(mark, n)}
    return replace(mark, **there)


def _channel(alt: Any, kind: Any, field: str, axis: Axis, ticks: int) -> Any:
    guide: dict[str, Any] = {"title": axis.label or None, "format": axis.spec, "tickCount": ticks}
    scale: dict[str, Any] = {"type": "log" if axis.log else "linear"}
    if axis.whole:
        guide["tickMinStep"] = 1
    if axis.log:
        # Mark the powers of ten, and their triples where the axis is short.
        place = "(round(log(datum.value) / LN10 * 100) % 100 + 100) % 100"
        short = f"abs(log(domain('{field}')[1] / domain('{field}')[0])) < 7.5"
        marked = f"{place} == 0 || ({place} == 48 && {short})"
        guide["labelExpr"] = f"{marked} ? format(datum.value, '{axis.spec}') : ''"
        guide["gridOpacity"] = {"condition": {"test": marked, "value": 1}, "value": 0}
    if axis.domain:
        scale |= {"domain": list(axis.domain), "nice": False}
    elif field == "x" or axis.log:
        scale |= {"nice": False, "padding": 10} | ({} if axis.log else {"zero": False})
    if axis.names:
        count = len(axis.names)
        guide |= {"values": list(range(count)), "labelExpr": f"{list(axis.names)}[datum.value]"}
        guide |= {"grid": False, "labelOverlap": False, "labelLimit": 220, "tickCount": 2 * count}
        scale = {"domain": [-0.5, count - 0.5], "nice": False, "zero": False}
    return kind(f"{field}:Q", axis=alt.Axis(**guide), scale=alt.Scale(**scale))


def _layers(alt: Any, base: Any, mark: Any, x: Any, y: Any, scale: float, dark: bool) -> list[Any]:
    style = {"color": INKS[mark.ink][dark], "opacity": mark.alpha, "clip": True, "aria": False}
    dash = [6, 4] if getattr(mark, "dash", False) else _SOLID
    match mark:
        case Line():
            curve = {"interpolate": "step" if mark.steps else "linear", "order": False}
            line = base.mark_line(strokeWidth=mark.width * scale, strokeDash=dash, **curve, **style)
            targets = base.transform_filter("datum.tip").mark_circle(
                size=120, **style | {"opacity": 0}
            )
            return [line.encode(x, y, detail="curve:N"), targets.encode(x, y)]
        case Dots():
            shape = {"shape": mark.shape, "filled": not mark.hollow, "strokeWidth": 1.8 * scale}
            layers = [base.mark_point(size=mark.size * scale**2, **shape, **style).encode(x, y)]
            if mark.error:
                ends = base.transform_calculate(y="datum.y - datum.y2", y2="datum.y + 2 * datum.y2")
                layers.append(
                    ends.mark_rule(strokeWidth=1.4 * scale, **style).encode(x, y, y2="y2")
                )
            return layers[::-1]
        case Bars():
            return [base.mark_rect(**style).encode(x, y, x2="x2", y2="y2")]
        case Area():
            return [base.mark_area(**style).encode(x, y, y2="y2")]
        case Rule():
            place, end = (x, "x2") if mark.x else (y, "y2")
            if mark.to:
                stretch = base.mark_rect(**style | {"opacity": 0.13 * mark.alpha})
                return [stretch.encode(place, **{end: end})]
            return [base.mark_rule(strokeWidth=1.5 * scale, strokeDash=dash, **style).encode(place)]
    words = {"align": mark.align, "dx": mark.nudge[0] * scale, "dy": mark.nudge[1] * scale}
    note = base.mark_text(fontSize=13 * scale, fontWeight=600, **words, **style | {"clip": False})
    return [note.encode(x, y, text="text:N")]


@cached
def spec(marks: tuple[Mark, ...], x: Axis, y: Axis, scale: float, dark: bool) -> dict[str, Any]:
    """The Vega-Lite spec for marks reduced by `structure`, and axes whose words are looked up."""
    across, up = _channel(alt, alt.X, "x", x, 6), _channel(alt, alt.Y, "y", y, 5)
    tips = {"x": x.label or "x", "y": y.label or "y"}
    layers = []
    for index, mark in enumerate(marks):
        base = alt.Chart().transform_filter(f"datum.mark == {index}")
        shown = [name for name in tips if getattr(mark, name)]
        shown = shown[1:] if isinstance(mark, Bars) else shown
        tooltip = [alt.Tooltip(f"{name}:Q", title=tips[name], format=".4~g") for name in shown]
        if mark.label:
            tooltip.insert(0, alt.Tooltip("text:N", title=" "))
        layers += _layers(alt, base.encode(tooltip=tooltip), mark, across, up, scale, dark)
    muted, grid, faint = (INKS[name][dark] for name in ("muted", "grid", "faint"))
    chart = alt.layer(*layers, data=alt.NamedData("points")).configure_axis(
        labelColor=muted,
        titleColor=muted,
        gridColor=grid,
        domainColor=faint,
        domain=True,
        grid=True,
        labelFontSize=12 * scale,
        titleFontSize=13 * scale,
        titleFontWeight=400,
        titlePadding=8,
    )
    built = chart.configure(background="transparent", axis=chart.config.axis).to_dict(
        validate=False
    )
    return {name: part for name, part in built.items() if name != "data"}
