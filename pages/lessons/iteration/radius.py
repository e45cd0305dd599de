"""Where mean shift ends, over σ: the radius of a sphere, and the axes of a Gaussian."""

import numpy as np

from core.experiments.iteration import collapse
from core.types import Stops
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Axis, Dots, Line, Mark, Note, Rule
from pages.kit.layers import Arrows, Film, Panel, Paths, PerStop, Points, Readout, square
from pages.kit.lesson import Scene
from pages.kit.settings import Slider
from pages.kit.view import View

from .drawing import answers
from .tour import RING

SIGMA = Slider("held", 0.5, tuple(sorted({0.05, *(k / 50 for k in range(3, 61))})), symbol="σ")
ROUNDS = 10
SHAPE_INKS = ("x", "f", "tangent")
THRESHOLDS = ("=1", "=1/√2", "=1/√3")


def _circle(found: collapse.Endings) -> Panel:
    ends, final = PerStop(found.end), PerStop(found.circle[:, None, None] * RING)
    layers = [
        Paths(RING, ink="data", width=2, label="legend.data"),
        Points(found.start, ink="muted", size=2.5, shape="cross", label="legend.start"),
        Arrows(found.start, ends, ink="f", width=0.9, alpha=0.5, tip=False, answer=True),
        Paths(final, ink="f", width=1, answer=True),
        Points(ends, ink="f", size=3.2, answer=True),
    ]
    return Panel(layers, **square(1.4), title="panel.circle", axes=False)


def _radii(stops: Stops) -> Panel:
    radii, marks = collapse.final_radii(), list[Mark]()
    for k, (shape, ink) in enumerate(zip(collapse.SHAPES, SHAPE_INKS, strict=True)):
        before = shape == "sphere"  # its threshold is written to the left of its line
        marks += [
            Line(radii.sigmas, radii.exact[k], ink=ink, label=f"shape.{shape}", answer=True),
            Dots(radii.tried, radii.measured[k], ink=ink, size=30, answer=True),
            Note(
                radii.collapse[k],
                0.07,
                text=THRESHOLDS[k],
                ink=ink,
                align="right" if before else "left",
                nudge=(-5 if before else 5, -6),
                answer=True,
            ),
        ]
    return chart_panel(
        *marks,
        Rule(x=PerStop(stops), ink="sigma"),
        x=Axis("held", domain=(0, 1.22)),
        y=Axis("axis.radius", domain=(-0.03, 1.05)),
        title="panel.radius",
    )


def _gains(stops: Stops) -> Panel:
    left = np.array([collapse.repeated_gains(sigma, ROUNDS) for sigma in stops])
    marks = [
        Line(
            np.arange(ROUNDS + 1),
            PerStop(left[..., k]),
            ink="linear",
            width=4 - k,
            dash=k % 2 == 1,
            label=f"=λ = {variance:g}",
            answer=True,
        )
        for k, variance in enumerate(collapse.VARIANCES)
    ]
    return chart_panel(
        *marks,
        x=Axis("round", whole=True),
        y=Axis("axis.left", domain=(-0.03, 1.05), spec=".0%"),
        title="panel.gains",
    )


def film(stops: Stops) -> Film:
    found = collapse.endings(stops)
    readouts = {"circle": Readout(found.circle), "sphere": Readout(found.sphere)}
    return Film([_circle(found), _radii(stops), _gains(stops)], readouts, answers(found.findings))


def show(view: View) -> None:
    view.stage(SIGMA, film)
    view.text("note", rounds=collapse.ROUNDS)
    view.text("note.gaussian")


RADIUS = Scene("radius", show, tries={"weak": {"held": 0.1}, "strong": {"held": 0.72}})
