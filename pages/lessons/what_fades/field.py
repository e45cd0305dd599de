"""A random picture with an exact power law: the measured error beside the formula's."""

import numpy as np

from core.experiments.what_fades.field import Surviving, field
from core.types import Stops
from pages.kit.layers import Film, Panel, Paths, PerStop, Points, Readout, noised, picture_panel
from pages.kit.lesson import Scene
from pages.kit.settings import Number
from pages.kit.view import View

from .shared import SIGMA, blend

SLOPE = Number("slope", 2.0, 0, 4, 0.25)


def film(stops: Stops, slope: float, seed: int) -> Film:
    result = field(slope, seed, stops)
    whole = result if stops == SIGMA.stops else field(slope, seed, SIGMA.stops)
    now = PerStop(np.column_stack([stops, result.error])[:, None])
    layers = [
        Paths(np.column_stack([SIGMA.stops, whole.exact_error]), ink="data", label="theory"),
        Points(
            np.column_stack([SIGMA.stops, whole.error]),
            ink="linear",
            label="simulation",
            answer=True,
        ),
        Points(now, ink="linear", size=7, shape="ring", answer=True),
    ]
    span, top = (SIGMA.stops[0], SIGMA.stops[-1]), 1.1 * max(whole.error.max(), 0.25)
    return Film(
        [
            picture_panel(noised(result.clean, result.noise, stops), "panel.noisy"),
            picture_panel(blend(result.estimates), "panel.estimate", "caption.error", answer=True),
            picture_panel(result.clean, "panel.clean"),
            Panel(
                layers,
                span,
                (0, top),
                equal=False,
                log_x=True,
                x_label="sigma",
                y_label="axis.error",
            ),
        ],
        {
            "cutoff": Readout(result.cutoff, ".1f"),
            "surviving": Readout(result.surviving, ",.0f"),
            "error": Readout(result.error, ".3g"),
            "exact": Readout(result.exact_error, ".3g"),
            "constant": Readout(result.constant, ".4g", answer=False),
        },
        [f"answer.{finding}" for finding in result.findings],
        layout=("abc",) * 3 + ("ddd",) * 2,
    )


def show(view: View) -> None:
    slope = view.control(SLOPE)
    shown = view.stage(SIGMA, film, slope, view.seed())
    values = shown.texts | {"slope": f"{slope:g}"}
    crossing = (r",\quad k_\ast", r"= (C / [[sigma|\sigma]]^2)^{1/\alpha}", "= @cutoff")
    law = ("[[data|P(k)]]", r"= C / k^\alpha", "= @constant / k^@slope")
    crosses = view.compute(field, slope, view.seed(), (shown.value,)).findings == [Surviving.SOME]
    symbols = {"crossing": r"k_\ast"} if crosses else None
    view.formula(*law, *(crossing if crosses else ()), values=values, symbols=symbols)
    view.text("note")


FIELD = Scene("field", show, tries={"white": {"slope": 0}, "steep": {"slope": 3, "sigma": 1}})
