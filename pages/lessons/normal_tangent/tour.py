"""Page 5's tour, and its drawings of one point on the circle."""

import numpy as np

from core.data.geometry import on_circle
from core.experiments.normal_tangent.one_point import CLEAN, NORMAL, TANGENT, follow_one_point
from core.types import Array, Stops
from pages.kit.layers import Arrows, Layer, Panel, Paths, PerStop, Points, Text, rectangles
from pages.kit.tour import MoveProbe, Predict, Slide, Step, only_in_tour

CIRCLE = on_circle(np.linspace(0, 2 * np.pi, 361))
CLOSE_UP = np.array([(-1.0, -1.2), (2.6, 2.2)])  # two corners, in σ from x₀

TOUR = (
    Step("point", adds=("shape", "clean", "start"), drops=("shape.title",), value=0.05),
    Step("noise", adds=("noisy",), task=Slide(to=0.3)),
    Step("split", adds=("directions", "close"), value=0.3, focus=("close",)),
    Step(
        "origin",
        adds=("probe",),
        drops=("clean", "start", "noisy", "directions", "close"),
        probe=(0.4, 1.3),
        task=MoveProbe(),
    ),
    Step("mean", adds=("mean",), touch="probe"),
    Step(
        "guess",
        adds=("clean", "noisy", "close"),
        drops=("probe", "mean", "slider"),
        value=0.1,
        task=Predict(("normal", "tangent", "neither"), right="tangent"),
        reveals=("landed",),
        focus=("close",),
    ),
    Step(
        "cloud",
        adds=("cloud", "errors"),
        drops=("clean", "noisy", "landed", "close"),
        task=Slide(to=0.8),
        reveals=("probe",),
        focus=("shape", "errors"),
    ),
    Step("whole"),
)


def _each(points: Array) -> PerStop:
    """One point at each stop."""
    return PerStop(points[:, None])


def _corners(stops: Stops) -> Array:
    """(stops, 2, 2): the close-up shrinks with the noise, which keeps its size there."""
    return CLEAN + np.multiply.outer(stops, CLOSE_UP)


def _clean(size: float) -> list[Layer]:
    return [Points([CLEAN], ink="data", size=size), Text(CLEAN, "=x₀", bold=True, nudge=(-13, 14))]


def _noisy(noisy: Array, size: float) -> list[Layer]:
    return [
        Arrows([CLEAN], _each(noisy), ink="x", width=2),
        Points(_each(noisy), ink="x", size=size),
        Text(PerStop(noisy), "=x", ink="x", size=15, bold=True, nudge=(12, -10)),
    ]


def on_the_circle(stops: Stops) -> list[Layer]:
    """For the main panel. Only the two directions outlast the tour."""
    point, (low, high) = follow_one_point(stops), _corners(stops).transpose(1, 2, 0)
    up, right = CLEAN + 0.55 * NORMAL, CLEAN + 0.75 * TANGENT
    frame = rectangles(*low, *high)[:, [0, 1, 2, 3, 0]]
    directions: list[Layer] = []
    for end, ink, symbol, nudge in (
        (up, "normal", "=n̂", (-13, 4)),
        (right, "tangent", "=t̂", (10, 0)),
    ):
        directions += [
            Arrows([CLEAN], [end], ink=ink, width=2.4, name="directions"),
            Text(end, symbol, ink=ink, size=16, bold=True, nudge=nudge, name="directions"),
        ]
    return [
        *only_in_tour("close", Paths(PerStop(frame), ink="muted", width=1, dash=True)),
        *directions,
        *only_in_tour("clean", *_clean(5)),
        *only_in_tour("start", Text((0, -1), "road", ink="muted", nudge=(0, 16))),
        *only_in_tour("noisy", *_noisy(point.noisy, 4.5)),
    ]


def close_up(stops: Stops) -> Panel:
    point, corners = follow_one_point(stops), _corners(stops)
    up, right = (CLEAN + np.outer(stops, way) for way in (1.9 * NORMAL, 2.3 * TANGENT))
    on_road = on_circle(np.pi / 2 + 0.75 * np.array(stops))
    box = np.stack([point.off, point.noisy, point.slid], axis=1)
    layers = [
        Paths(CIRCLE, ink="data", width=2.5, alpha=0.6),
        Text(PerStop(on_road), "close.road", ink="muted", nudge=(0, 16)),
        Paths(PerStop(box), ink="muted", width=1, dash=True),
        Arrows([CLEAN], _each(up), ink="normal", width=1, alpha=0.7),
        Arrows([CLEAN], _each(right), ink="tangent", width=1, alpha=0.7),
        Text(PerStop(up), "=n̂", ink="normal", size=16, bold=True, nudge=(-13, 4)),
        Text(PerStop(right), "=t̂", ink="tangent", size=16, bold=True, nudge=(0, -15)),
        Arrows([CLEAN], _each(point.off), ink="normal", width=4),
        Arrows([CLEAN], _each(point.slid), ink="tangent", width=4),
        Text(
            PerStop(point.off), "part.off", ink="normal", bold=True, align="right", nudge=(-9, 30)
        ),
        Text(PerStop(point.slid), "part.along", ink="tangent", bold=True, nudge=(-40, -14)),
        *_noisy(point.noisy, 6),
        *_clean(6),
    ]
    layers += only_in_tour(
        "landed",
        Arrows(_each(point.noisy), _each(point.landed), ink="f", width=2.6),
        Points(_each(point.landed), ink="f", size=6.5, shape="diamond"),
        Text(PerStop(point.landed), "=f(x)", ink="f", size=15, bold=True, nudge=(0, 20)),
    )
    return Panel(
        layers,
        PerStop(corners[..., 0]),
        PerStop(corners[..., 1]),
        title="panel.close",
        axes=False,
        name="close",
        tour_only=True,
        cell=("errors", "bars"),
    )
