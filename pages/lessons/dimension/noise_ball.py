"""The ball of noise around one point, before and after the denoiser, in units of σ."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.data.geometry import on_circle, wire_globe
from core.experiments.dimension.ball import Ball
from core.types import Array
from pages.kit.layers import Arrows, Layer, Panel, Paths, PerStop, Points, Text, square

from .panels import within

REACH = 3.6  # half the width of the ball's panel
GLOBE = 2.8  # the radius of its outline, which holds 95% of the noise in three directions


def _outline(ball: Ball) -> Array:
    if len(ball.axes) == 3:
        return GLOBE * wire_globe(3, 4, 41)
    return GLOBE * on_circle(np.linspace(0, 2 * np.pi, 41))[None, :, : len(ball.axes)]


def _around(ball: Ball, layers: Sequence[Layer], **options: Any) -> Panel:
    turns = len(ball.axes) == 3
    view = square(0.85 * REACH if turns else REACH)
    return Panel(layers, **view, turns=turns, axes=False, small=True, **options)


def _ways(ball: Ball, **options: Any) -> list[Layer]:
    """An arrow along the data, and one that leads off it."""
    shown = len(ball.axes)
    tips = np.diag([*[1.1] * (shown - 1), 0.8]) * GLOBE
    layers: list[Layer] = []
    if ball.tangents > 0:
        layers += [Arrows([0 * tips[0]], [tips[0]], ink="tangent", label="axis.tangent", **options)]
    if ball.tangents < shown:
        layers += [Arrows([0 * tips[0]], [tips[-1]], ink="normal", label="axis.normal", **options)]
    return layers


def before_panel(ball: Ball) -> Panel:
    layers = [
        Paths(_outline(ball), ink="x", alpha=0.55, width=1),
        Points(within(ball.noise @ ball.axes.T, REACH), ink="x", size=2.2),
        *_ways(ball, width=2, name="ways_before", tour_only=True),
    ]
    return _around(ball, layers, title="panel.before", caption="caption.before", name="before")


def after_panel(
    ball: Ball, landed: Array, title: str, ink: str, named: bool, **options: Any
) -> Panel:
    """Where the ball and its outline land. `named` shows which way the data runs."""
    outline = _outline(ball)
    carried = PerStop(within(ball.carry(outline, landed), 2 * REACH))
    in_view = within(landed, 1.5 * REACH)
    is_empty = np.isfinite(in_view[..., 0]).mean(axis=1) < 0.05
    below = -1.3 * np.eye(len(ball.axes))[-1]
    layers: list[Layer] = [
        Paths(outline, ink="muted", alpha=0.16, width=1),
        Paths(carried, ink=ink, alpha=0.55, width=1),
        Points(PerStop(in_view), ink=ink, size=2.2),
        Text(below, "out_of_view", ink=ink, alpha=PerStop(1.0 * is_empty), size=12),
        *(_ways(ball, width=2, name="ways", answer=True) if named else ()),
    ]
    return _around(ball, layers, title=title, name="after", **{"answer": True} | options)
