"""Entropy, and the distance to a Gaussian, over time."""

import numpy as np

from core.experiments.spreading.entropy import measure_entropy
from pages.kit.charts import Axis, Dots, Line, Rule
from pages.kit.lesson import Scene
from pages.kit.symbols import D, T
from pages.kit.view import View

from .shared import DATA, TIME

FLOOR = 1e-4  # the quadrature is good to about a tenth of this


def show(view: View) -> None:
    view.pick_data(DATA)
    time = view.control(TIME)
    found = view.compute(measure_entropy, DATA.source(view), tuple(sorted({*TIME.stops, time})))
    now = min(int(np.searchsorted(found.times, time)), len(found.times) - 1)
    times, gap = found.times, found.to_gaussian[now]
    case = "early" if time < times[0] else "close" if gap < FLOOR else "apart"
    view.answer(
        f"answer.{case}",
        time=times[now],
        entropy=f"{found.entropy[now]:z.2f}".replace("-", "−"),
        gap=float(f"{max(gap, FLOOR):.2g}"),
        noise=float(f"{found.to_noise[now]:.2g}"),
    )
    axis, marker = Axis("t", log=True), Rule(x=times[now], ink="t")
    view.chart(
        Line(times, found.ceiling, ink="muted", dash=True, label="legend.ceiling"),
        Line(times, found.entropy, ink="x", label="legend.entropy"),
        marker,
        Dots(times[now], found.entropy[now], ink="x"),
        x=axis,
        y=Axis("nats"),
        title="chart.entropy",
    )
    resolved = np.where(found.to_gaussian >= FLOOR, found.to_gaussian, np.nan)
    view.chart(
        Line(times, resolved, ink="x", label="legend.gaussian"),
        Line(times, found.to_noise, ink="eps", dash=True, label="legend.noise"),
        marker,
        Dots(times[now], resolved[now], ink="x"),
        x=axis,
        y=Axis("nats", log=True),
        title="chart.distance",
    )
    view.formula(
        r"h = -\mathbb E \log p_t, \qquad",
        rf"\frac{{dh}}{{d{T}}}",
        rf"= {D}\;\mathbb E\,\lVert \nabla \log p_t \rVert^2 > 0",
    )
    view.text("text")


ENTROPY = Scene("entropy", show)
