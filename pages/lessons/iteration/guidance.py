"""Guidance: the harder the denoiser leans towards a label, the more obey and the less they vary."""

import numpy as np

from core.experiments.iteration import guidance
from core.experiments.iteration.guidance import LABELS, SAMPLES, SHOWN, STRENGTHS, Guidance
from core.types import Stops
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Axis, Dots, Line, Mark, Rule
from pages.kit.layers import (
    Arrows,
    Film,
    Layer,
    Panel,
    PerStop,
    Pictures,
    Points,
    Readout,
    grid_boxes,
    square,
)
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Slider
from pages.kit.tour import Predict, Slide, Step
from pages.kit.view import View

from .drawing import answers, frames

SET = Choice("steer", "points", tuple(LABELS))
LABEL = {
    name: Choice(setting, next(iter(LABELS[name])), tuple(LABELS[name]))
    for name, setting in (("points", "cluster"), ("cast", "trait"), ("hangul", "initial"))
}
STRENGTH = Slider("w", 3.0, STRENGTHS, symbol="w")
EXTENT = 1.6
F = "[[f|f]]"


def _points(found: Guidance, label: str) -> Panel:
    data, kind = guidance.clusters(), LABELS["points"][label][1]
    right, wrong = (
        PerStop(np.where(mask[..., None], found.results, np.nan))
        for mask in (found.obeys, ~found.obeys)
    )
    others = np.delete(data, kind, axis=0).reshape(-1, 2)
    ends = guidance.borders(2 * EXTENT)
    layers: list[Layer] = [
        Points(others, ink="muted", size=1.4, alpha=0.35, label="legend.others"),
        Points(data[kind], ink="weight", size=1.6, alpha=0.45, label="legend.labelled"),
        Arrows(0 * ends, ends, ink="muted", tip=False, dash=True, name="made"),
        Points(right, ink="x", size=2.6, label="legend.obeys", name="made", answer=True),
        Points(
            wrong, ink="wrong", size=3, shape="cross", label="legend.not", name="made", answer=True
        ),
    ]
    return Panel(layers, **square(EXTENT), axes=False, name="results")


def _pictures(found: Guidance) -> Panel:
    boxes = grid_boxes(SHOWN, 5, gap=0.14)
    layers = [
        Pictures(PerStop(found.results), boxes),
        frames(boxes, ~found.obeys[:, :SHOWN], "wrong", "legend.not"),
    ]
    across, up = (0, 5), (boxes[-1, 1] - 0.07, 0)
    return Panel(layers, across, up, title="panel.some", axes=False, name="results", answer=True)


def _chart(stops: Stops, now: Guidance, every: Guidance, variety: str) -> Panel:
    marks: list[Mark] = [Rule(PerStop(stops))]
    for curve, dots, ink, label in (
        (every.obeying, now.obeying, "x", "legend.obeying"),
        (every.variety, now.variety, "f", variety),
    ):
        marks += [
            Line(STRENGTHS, curve, ink=ink, label=label, dash=ink == "f", answer=True),
            Dots(PerStop(stops), PerStop(dots), ink=ink, size=70, answer=True),
        ]
    y = Axis("", domain=(0, 1.08), spec=".0%")
    return chart_panel(*marks, x=Axis("w"), y=y, name="chart")


def film(stops: Stops, name: str, label: str, seed: int) -> Film:
    now, every = (guidance.guidance(name, label, each, seed) for each in (stops, STRENGTHS))
    if name == "points":
        panels = [_points(now, label), _chart(stops, now, every, "legend.spread")]
    else:
        panels = [_pictures(now), _chart(stops, now, every, "legend.different")]
    readouts = {
        "obeying": Readout(now.obeying, ".0%"),
        "variety": Readout(now.variety, ".0%"),
        "samples": Readout(SAMPLES, ".0f", answer=False),
    }
    return Film(panels, readouts, answers(now.effects))


def show(view: View) -> None:
    name = view.control(SET)
    shown = view.stage(STRENGTH, film, name, view.control(LABEL[name]), view.seed(), slow=True)
    labelled = r"[[weight|f_c]]"
    view.formula(
        r"\tilde f",
        rf"= {F} + w\,({labelled} - {F})",
        rf"= {F} + @value\,({labelled} - {F})",
        values=shown.texts,
        symbols={"all": F, "labelled": labelled, "strength": "w"},
    )
    view.text("note.points" if name == "points" else "note.pictures", **shown.texts)


GUIDANCE = Scene(
    "guidance",
    show,
    tries={
        "plain": {"w": 1},
        "faces": {"steer": "cast", "w": 6},
        "hangul": {"steer": "hangul", "w": 6},
    },
    tour=(
        Step("label", adds=("results",), value=0),
        Step("free", adds=("made",)),
        Step("follow", task=Slide(to=1)),
        Step(
            "predict",
            drops=("slider",),
            value=1,
            task=Predict(("same", "narrow", "wide"), right="narrow"),
        ),
        Step("push", adds=("chart",), task=Slide(to=6), focus=("results",)),
        Step("faces", settings={"steer": "cast"}, value=0, task=Slide(to=6), focus=("results",)),
        Step("whole"),
    ),
)
