"""The total error as empty columns are added."""

import numpy as np

from core.experiments.normal_tangent.columns import empty_columns
from core.types import Array, Stops
from pages.kit.layers import (
    Film,
    Layer,
    Panel,
    Paths,
    PerStop,
    Points,
    Readout,
    Text,
    rectangles,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Slider, log_stops
from pages.kit.view import View

MOST = 50
DIMENSIONS = {"circle": 1, "sphere": 2}
SHAPE = Choice("padded", "circle", tuple(DIMENSIONS))
NOISE = Slider("padded_sigma", 0.05, log_stops(0.02, 1, 0.05, 0.1, 0.8, count=16), "σ")
WIDTHS = {
    k: Slider("width", 20.0, tuple(map(float, range(k + 1, MOST + 1))), "d", whole=True)
    for k in DIMENSIONS.values()
}


def _bars(errors: Array, ink: str, title: str, x_label: str = "", answer: bool = False) -> Panel:
    places = np.arange(1, errors.shape[1] + 1)
    bars = rectangles(places - 0.38, 0, places + 0.38, errors)
    bars[errors == 0] = np.nan
    return Panel(
        [Paths(PerStop(bars), ink=ink, fill=True, width=0)],
        (0, MOST + 1),
        (0, 1.25),
        title=title,
        x_label=x_label,
        x_ticks="whole",
        equal=False,
        answer=answer,
    )


def film(stops: Stops, dimension: int, sigma: float, seed: int) -> Film:
    run = empty_columns(dimension, sigma, stops, seed)
    widths, reached = run.columns, PerStop(np.arange(len(stops)) + 1)
    totals: list[Layer] = []
    for name, ink, found, theory in (
        ("before", "x", run.total_before, widths),
        ("after", "f", run.total_after, run.theory_after),
    ):
        curve = xy(widths, found)
        exact = xy(widths, theory)
        now, answer = PerStop(curve[:, None]), name == "after"
        totals += [
            Paths(exact, ink="muted", dash=True, width=1, label="theory", answer=answer),
            Paths(curve, ink=ink, width=2.6, upto=reached, label=name, answer=answer),
            Points(now, ink=ink, size=5, answer=answer),
            Text(
                PerStop(curve), f"={{{name}}}", ink=ink, bold=True, nudge=(-6, -16), answer=answer
            ),
        ]
    span = (0, 1.12 * MOST)
    return Film(
        [
            _bars(run.before, "x", "panel.before"),
            _bars(run.after, "f", "panel.after", "column", answer=True),
            Panel(totals, span, span, title="panel.total", x_label="width", equal=False),
        ],
        {
            "before": Readout(run.total_before, ".1f", answer=False),
            "after": Readout(run.total_after, ".2f"),
            "theory": Readout(run.theory_after, ".3f"),
        },
        layout=("aaacc", "bbbcc"),
    )


def show(view: View) -> None:
    dimension, sigma = DIMENSIONS[view.control(SHAPE)], view.control(NOISE)
    shown = view.stage(WIDTHS[dimension], film, dimension, sigma, view.seed())
    variance = r"\,[[sigma|\sigma]]^2"
    view.formula(
        r"\mathbb{E}\lVert [[x|x]] - [[data|x_0]] \rVert^2",
        f"= d{variance}",
        rf"= @value{variance},\qquad",
        r"\mathbb{E}\lVert [[f|f]]([[x|x]]) - [[data|x_0]] \rVert^2",
        f"= @theory{variance}",
        values=shown.texts,
    )
    view.text("limit", k=dimension)
    view.link("dimension", "onward")


COLUMNS = Scene(
    "columns",
    show,
    tries={"wide": {"width": MOST}, "sphere": {"padded": "sphere", "width": MOST}},
    book="circle",
)
