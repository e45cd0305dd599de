"""The panels and marks that page 6's stages share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.data.geometry import on_circle
from core.experiments.dimension.readings import Reading
from core.types import Array, Stops
from pages.kit.layers import (
    Arrows,
    Layer,
    Panel,
    Paths,
    PerStop,
    Points,
    Text,
    rectangles,
    square,
    xy,
)


def within(points: Array, reach: float) -> Array:
    """Hides the points that lie further than `reach` along any axis."""
    return np.where(np.abs(points).max(axis=-1, keepdims=True) <= reach, points, np.nan)


def shape_panel(marks: Array, extent: float, *more: Layer, **options: Any) -> Panel:
    cloud = Points(marks, ink="data", size=1.0, alpha=0.45)
    options = {"title": "panel.data", "turns": marks.shape[1] == 3, "axes": False} | options
    return Panel([cloud, *more], **square(extent), **options)


def secret_panel() -> Panel:
    ring = Paths(0.8 * on_circle(np.linspace(0, 2 * np.pi, 65)), ink="faint", dash=True)
    layers = [ring, Text((0, 0), "=?", ink="muted", size=48, bold=True)]
    return Panel(layers, **square(1), title="panel.data", caption="caption.secret", axes=False)


def error_bars(x: ArrayLike, reading: Reading, top: float, ink: str, name: str = "") -> Arrows:
    """Two standard errors each way."""
    low, high = (np.clip(reading.mean + k * reading.error, 1e-9, 2 * top) for k in (-2, 2))
    return Arrows(xy(x, low), xy(x, high), ink=ink, alpha=0.5, width=1, tip=False, name=name)


def band(low: float, high: float, span: Sequence[float], trusted: bool = True) -> Paths:
    """A stretch of log σ: a plateau, or one where the gaps in the data spoil the reading. It is
    named in the legend, since words would not fit in a narrow one."""
    ink, name = ("tangent", "plateau") if trusted else ("muted", "untrusted")
    box = rectangles(low, span[0], high, span[1])
    return Paths(box, ink=ink, alpha=0.13, fill=True, label=f"legend.{name}", name=name)


def cursor(stops: Stops, span: Sequence[float]) -> Paths:
    return Paths(PerStop(xy(np.array(stops)[:, None], span)), ink="sigma", width=1.2, dash=True)


def marker(stops: Stops, values: Array, span: Sequence[float], ink: str) -> Points:
    """A ring around the current stop's value."""
    at = xy(stops, np.clip(values, span[0], span[1]))[:, None]
    return Points(PerStop(at), ink=ink, size=6, shape="ring")


def over_sigma(
    layers: Sequence[Layer], sigmas: Stops | Array, span: Sequence[float], **options: Any
) -> Panel:
    """A panel of results, whose x is log σ."""
    usual: dict[str, Any] = {"title": "panel.reading", "x_label": "=σ", "answer": True}
    across = sigmas[0] / 1.1, sigmas[-1] * 1.1
    return Panel(layers, across, tuple(span), log_x=True, equal=False, **usual | options)
