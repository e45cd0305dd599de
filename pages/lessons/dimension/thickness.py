"""A thick circle is a band from close up, and a curve from afar."""

from dataclasses import replace

import numpy as np

from core.experiments.dimension.readings import readings
from core.experiments.dimension.subjects import ThickCircle
from core.types import Stops
from pages.kit.layers import Film
from pages.kit.lesson import Scene
from pages.kit.settings import Slider, log_stops
from pages.kit.view import View

from . import gauge

SIGMA = Slider("thick_sigma", 0.02, log_stops(0.001, 1, 0.002, 0.02, 0.1, count=40), "σ")
WIDTH = Slider("thickness", 0.02, (0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1), snap=True)


def film(stops: Stops, thickness: float, seed: int) -> Film:
    subject = ThickCircle(thickness)
    trace, ratio = readings(subject, seed, stops).trace.mean, np.divide(stops, thickness)
    cases = {"band": ratio < 0.4, "shrunk": trace < 0.9, "curve": ratio > 2.5}
    stories = np.select(list(cases.values()), list(cases), "both")
    whole = gauge.film(stops, SIGMA.stops, subject, seed)
    _, after, curves, data = whole.panels
    return replace(
        whole,
        panels=[after, data, curves],
        answer=[f"answer.{story}" for story in stories],
        layout=("acc",) * 3 + ("bcc",) * 2,
    )


def show(view: View) -> None:
    thickness = view.control(WIDTH)
    shown = view.stage(SIGMA, film, thickness, view.seed())
    view.formula(
        r"\operatorname{tr} [[tangent|J]]",
        r"\approx 1 + \frac{[[normal|\tau]]^2}{[[normal|\tau]]^2 + [[sigma|\sigma]]^2}",
        r"= 1 + \frac{@tau^2}{@tau^2 + @value^2}",
        values=shown.texts | {"tau": thickness},
        symbols={"tau": r"[[normal|\tau]]"},
    )


THICKNESS = Scene(
    "scale", show, tries={"near": {"thick_sigma": 0.002}, "far": {"thick_sigma": 0.1}}
)
