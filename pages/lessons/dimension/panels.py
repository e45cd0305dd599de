"""The panels and marks that page 6's stages share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.data.geometry import on_circle
from core.experiments.dimension.ball import Ball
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

REACH = 3.6  # half the width of the ball's panel, in σ
GLOBE = 2.8  # the radius of its outline, which holds 95% of the noise in three directions


def within(points: Array, reach: float) -> Array:
    """Hides the points that lie further than `reach` along any axis."""
    return np.where(np.abs(points).max(axis=-1, keepdims=True) <= reach, points, np.nan)


def _globe(shown: int) -> Array:
    """The ball's outline: a circle, or in space three parallels and four meridians."""
    ring = GLOBE * on_circle(np.linspace(0, 2 * np.pi, 41))
    if shown < 3:
        return ring[None, :, :shown]
    across, up = ring.T
    wires = [np.c_[np.cos(tilt) * ring, GLOBE * np.sin(tilt) + 0 * up] for tilt in (-0.7, 0, 0.7)]
    wires += [np.c_[np.outer(across, way), up] for way in on_circle(np.arange(4) * np.pi / 4)]
    return np.array(wires)


def _around(ball: Ball, layers: Sequence[Layer], title: str, caption: str = "") -> Panel:
    turns = len(ball.axes) == 3
    view = square(0.85 * REACH if turns else REACH)
    return Panel(layers, **view, title=title, caption=caption, turns=turns, axes=False, small=True)


def before_panel(ball: Ball, caption: str = "") -> Panel:
    """The noise around one point, in units of σ."""
    cloud = Points(within(ball.noise @ ball.axes.T, REACH), ink="x", size=2.2)
    outline = Paths(_globe(len(ball.axes)), ink="x", alpha=0.55, width=1)
    return _around(ball, [outline, cloud], "panel.before", caption)


def after_panel(
    ball: Ball, landed: Array, title: str, caption: str = "", ink: str = "f", named: bool = True
) -> Panel:
    """Where the ball and its outline land. `named` says which way the data runs."""
    shown = len(ball.axes)
    globe = _globe(shown)
    layers: list[Layer] = [
        Paths(globe, ink="muted", alpha=0.16, width=1),
        Paths(PerStop(within(ball.carry(globe, landed), 2 * REACH)), ink=ink, alpha=0.55, width=1),
        Points(PerStop(within(landed, 1.5 * REACH)), ink=ink, size=2.2),
    ]
    tips = np.diag([*[1.1] * (shown - 1), 0.75]) * GLOBE
    ways = {"tangent": (tips[0], ball.tangents > 0), "normal": (tips[-1], ball.tangents < shown)}
    for name, (tip, exists) in ways.items():
        if named and exists:
            layers += [
                Arrows([0 * tip], [tip], ink=name, width=1.6),
                Text(
                    tip, f"axis.{name}", ink=name, bold=True, nudge=(-12 * (name == "tangent"), -12)
                ),
            ]
    return _around(ball, layers, title, caption)


def shape_panel(marks: Array, extent: float, *more: Layer, title: str = "panel.data") -> Panel:
    cloud = Points(marks, ink="data", size=1.0, alpha=0.45)
    turns = marks.shape[1] == 3
    return Panel([cloud, *more], **square(extent), title=title, turns=turns, axes=False)


def secret_panel() -> Panel:
    ring = Paths(0.8 * on_circle(np.linspace(0, 2 * np.pi, 65)), ink="faint", dash=True)
    layers = [ring, Text((0, 0), "=?", ink="muted", size=48, bold=True)]
    return Panel(layers, **square(1), title="panel.data", caption="caption.secret", axes=False)


def error_bars(x: ArrayLike, reading: Reading, top: float, ink: str, alpha: float = 0.5) -> Arrows:
    """Two standard errors each way."""
    low, high = (np.clip(reading.mean + k * reading.error, 1e-9, 2 * top) for k in (-2, 2))
    return Arrows(xy(x, low), xy(x, high), ink=ink, alpha=alpha, width=1, tip=False)


def band(low: float, high: float, span: Sequence[float], trusted: bool = True) -> list[Layer]:
    """A stretch of log σ with its name: a plateau, or one where no reading can be believed."""
    ink, name = ("tangent", "legend.plateau") if trusted else ("muted", "legend.untrusted")
    return [
        Paths(rectangles(low, span[0], high, span[1]), ink=ink, alpha=0.1, fill=True),
        Text((np.sqrt(low * high), span[1]), name, ink=ink, size=12, nudge=(0, 11)),
    ]


def cursor(stops: Stops, span: Sequence[float]) -> Paths:
    return Paths(PerStop(xy(np.array(stops)[:, None], span)), ink="sigma", width=1.2, dash=True)


def marker(stops: Stops, values: Array, span: Sequence[float], ink: str) -> Points:
    """A ring around the current stop's value."""
    at = xy(stops, np.clip(values, span[0], span[1]))[:, None]
    return Points(PerStop(at), ink=ink, size=6, shape="ring")


def over_sigma(
    layers: Sequence[Layer], sigmas: Stops | Array, span: Sequence[float], **options: Any
) -> Panel:
    """A panel whose x is log σ."""
    fixed: dict[str, Any] = {
        "title": "panel.reading",
        "x_label": "=σ",
        "log_x": True,
        "equal": False,
    }
    return Panel(layers, (sigmas[0] / 1.1, sigmas[-1] * 1.1), tuple(span), **fixed | options)
