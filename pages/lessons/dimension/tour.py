"""The main stage's tour: from a circle, by a sphere, to a shape that cannot be seen."""

from typing import Any

import numpy as np

from core.experiments.dimension.ball import Ball
from core.experiments.dimension.subjects import Mystery, specimen
from core.types import Array
from pages.kit.layers import Arrows, Layer, Panel, Paths, PerStop, Points, Text
from pages.kit.numbers import number
from pages.kit.tour import Predict, Slide, Step, Turn

from . import panels

# A patch of a surface, seen at a slant: two ways along it, and one off it.
WAYS = np.array([(1, 0), (0.55, 0.5), (0, 1)])
PATCH = np.array([(-0.55, -0.6), (1.1, -0.6), (1.1, 1.1), (-0.55, 1.1)]) @ WAYS[:2]
SPACING = 2.6


def one_point(ball: Ball) -> list[Layer]:
    """The ball's centre on the circle, its two columns, and the way along the circle."""
    style: dict[str, Any] = {"name": "point", "tour_only": True}
    ends = ball.clean + np.outer((0.55, -0.55), ball.axes[0])
    columns = ", ".join(number(each, ".2f") for each in ball.clean)
    return [
        Arrows([ball.clean] * 2, ends, ink="tangent", width=2.4, **style),
        Points([ball.clean], size=4.5, **style),
        Arrows([0.3 * ball.clean], [0.9 * ball.clean], ink="muted", name="columns", tour_only=True),
        Text((0, 0), f"=({columns})", name="columns", tour_only=True),
    ]


def nudges_panel(gains: Array) -> Panel:
    """Three nudges of a point on a surface, and how far the output follows each: (stops, 3)."""
    layers: list[Layer] = []
    for k, way in enumerate(WAYS):
        start = np.array([k * SPACING, 0])
        followed = PerStop(start + gains[:, k, None, None] * way)
        layers += [
            Paths(start + PATCH, ink="data", alpha=0.14, fill=True, label="legend.patch"),
            Arrows([start], [start + way], ink="x", width=7, alpha=0.55, label="legend.nudge"),
            Arrows([start], followed, ink="f", width=2.6, label="legend.follows"),
            Points([start], ink="f", size=4),
            Text((start[0] + 0.3, -0.65), f"={{gain{k}}}", ink="f", size=17, bold=True),
            Text((start[0] + 0.3 + SPACING / 2, -0.65), "=+" if k < 2 else "==", size=17),
        ]
    layers.append(Text((2.9 * SPACING, -0.65), "={gains}", ink="tangent", size=17, bold=True))
    place: dict[str, Any] = {"tour_only": True, "cell": ("data", "before", "after")}
    return Panel(layers, (-1, 3.1 * SPACING), (-1, 1.2), axes=False, name="nudges", **place)


def revealed_panel(mystery: Mystery) -> Panel:
    """The shape, whether or not the reader has guessed it."""
    found = specimen(mystery)
    place: dict[str, Any] = {"name": "revealed", "tour_only": True, "cell": ("data",)}
    return panels.shape_panel(found.marks(), 0.75 * found.data.extent, small=True, **place)


TOUR = (
    Step(
        "circle",
        adds=("data", "point", "columns"),
        settings={"data": "circle"},
        value=0.1,
        fills=True,
    ),
    Step(
        "noise",
        adds=("noisy", "before", "ways_before", "before.caption"),
        drops=("columns",),
        focus=("data", "before"),
        fills=True,
    ),
    Step(
        "squash",
        task=Predict(("point", "line", "round"), right="line"),
        reveals=("after", "ways", "after.caption"),
        focus=("before", "after"),
        fills=True,
    ),
    Step(
        "sphere",
        drops=("point", "ways_before"),
        settings={"data": "sphere"},
        task=Turn(),
        focus=("data", "before", "after"),
        fills=True,
    ),
    Step(
        "plateau",
        adds=("curve", "slider"),
        task=Slide(to=1),
        reveals=("plateau",),
        focus=("curve",),
    ),
    Step(
        "trace",
        adds=("nudges", "trace"),
        drops=("data", "before", "after", "ways", "slider"),
        value=0.05,
        focus=("nudges", "curve"),
    ),
    Step(
        "mystery",
        adds=("before", "after"),
        drops=("nudges", "curve"),
        settings={"data": "mystery_b"},
        task=Predict(("kept", "erased", "columns"), right="kept"),
        reveals=("revealed",),
        focus=("before", "after", "revealed"),
        fills=True,
    ),
    Step("whole"),
)
