"""Entropy, and the distance to a Gaussian, over time."""

import numpy as np

from core.data.source import Source
from core.experiments.spreading.entropy import FLOOR, follow_entropy
from core.types import Stops
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Axis, Dots, Line, Rule
from pages.kit.layers import Film, PerStop, Readout
from pages.kit.lesson import Scene
from pages.kit.symbols import D, T
from pages.kit.view import View

from .shared import DATA, TIME


def film(stops: Stops, source: Source) -> Film:
    course = follow_entropy(source, stops)
    found, now = course.curves, course.now
    times, time = found.times, PerStop(found.times[now])
    resolved = np.where(found.to_gaussian >= FLOOR, found.to_gaussian, np.nan)
    axis, marker = Axis("t", log=True), Rule(x=time, ink="t")
    entropy = chart_panel(
        Line(times, found.ceiling, ink="muted", width=6, alpha=0.3, label="legend.ceiling"),
        Line(times, found.entropy, ink="x", label="legend.entropy", answer=True),
        marker,
        Dots(time, PerStop(found.entropy[now]), ink="x", answer=True),
        x=axis,
        y=Axis("nats"),
        title="panel.entropy",
    )
    distance = chart_panel(
        Line(times, resolved, ink="x", label="legend.entropy", answer=True),
        Line(times, found.to_noise, ink="eps", dash=True, label="legend.noise", answer=True),
        marker,
        Dots(time, PerStop(resolved[now]), ink="x", answer=True),
        x=axis,
        y=Axis("nats", log=True),
        title="panel.distance",
    )
    return Film(
        [entropy, distance],
        {
            "time": Readout(times[now], ".3g", answer=False),
            "entropy": Readout(found.entropy[now], ".2f"),
            "gap": Readout(np.maximum(found.to_gaussian[now], FLOOR), ".2g"),
            "noise": Readout(found.to_noise[now], ".2g"),
        },
        [f"answer.{finding}" for finding in course.findings],
    )


def show(view: View) -> None:
    view.pick_data(DATA)
    view.stage(TIME, film, DATA.source(view))
    if not view.hidden:
        view.formula(
            r"h = -\mathbb E \log p_t, \qquad",
            rf"\frac{{dh}}{{d{T}}}",
            rf"= {D}\;\mathbb E\,\lVert \nabla \log p_t \rVert^2 > 0",
        )
    view.text("text")


ENTROPY = Scene("entropy", show)
