"""A thick circle is a band from close up, and a curve from afar."""

from dataclasses import replace

from core.experiments.dimension.findings import scale_findings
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
    whole = gauge.film(stops, SIGMA.stops, subject, seed)
    _, after, curves, data = whole.panels
    return replace(
        whole,
        panels=[data, after, curves],
        answer=[f"answer.{finding}" for finding in scale_findings(subject, seed, stops)],
        layout=("abcc",),
    )


def show(view: View) -> None:
    thickness = view.control(WIDTH)
    shown = view.stage(SIGMA, film, thickness, view.seed())
    view.formula(
        r"\operatorname{tr} [[tangent|J]]",
        r"\approx 1 + \frac{[[normal|\tau]]^2}{[[normal|\tau]]^2 + [[sigma|\sigma]]^2}",
        rf"= 1 + \frac{{{thickness:g}^2}}{{{thickness:g}^2 + @value^2}}",
        values=shown.texts,
        symbols={"tau": r"[[normal|\tau]]"},
    )


THICKNESS = Scene(
    "scale",
    show,
    tries={"near": {"thick_sigma": 0.002}, "far": {"thick_sigma": 0.1}},
    book="problem_3",
)
