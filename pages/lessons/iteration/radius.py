"""Where mean shift ends, over σ: the radius of a sphere, and the axes of a Gaussian."""

from typing import Literal

import numpy as np

from core.experiments.iteration import collapse
from pages.kit.charts import Axis, Dots, Line, Mark, Note, Rule
from pages.kit.lesson import Scene
from pages.kit.settings import Number
from pages.kit.view import View

SIGMA = Number("held", 0.5, 0.05, 1.2)
ROUNDS = 10
SIGNS: tuple[tuple[Literal["circle", "square"], bool], ...] = (
    ("circle", False),
    ("circle", True),
    ("square", False),
    ("square", True),
)
SHAPE_INKS = ("muted", "f", "data")
THRESHOLDS = ("=1", "=1/√2", "=1/√3")


def _radii(radii: collapse.Radii) -> list[Mark]:
    marks: list[Mark] = []
    for k, (shape, ink) in enumerate(zip(collapse.SHAPES, SHAPE_INKS, strict=True)):
        marks += [
            Line(radii.sigmas, radii.exact[k], ink=ink, label=f"shape.{shape}", dash=k == 0),
            Dots(radii.tried, radii.measured[k], ink=ink, size=30),
            Note(radii.collapse[k], 0.07, text=THRESHOLDS[k], ink=ink, nudge=(4, -6)),
        ]
    return marks


def show(view: View) -> None:
    sigma = view.control(SIGMA)
    radii = view.compute(collapse.final_radii)
    circle, sphere = (collapse.fixed_radius(sigma, k) for k in (1, 2))
    case = "rings" if sphere else "circle" if circle else "centre"
    view.answer(f"answer.{case}", sigma=sigma, circle=f"{circle:.3f}", sphere=f"{sphere:.3f}")
    view.chart(
        *_radii(radii),
        Rule(x=sigma, ink="sigma"),
        x=Axis("axis.sigma", domain=(0, 1.22)),
        y=Axis("axis.radius", domain=(-0.03, 1.05)),
        title="chart.radius",
    )
    rounds, left = np.arange(ROUNDS + 1), collapse.repeated_gains(sigma, ROUNDS).T
    view.chart(
        Line(rounds, left, ink="linear", width=1.4),
        *(
            Dots(rounds, row, ink="linear", shape=shape, hollow=hollow, label=f"=λ = {variance:g}")
            for row, variance, (shape, hollow) in zip(left, collapse.VARIANCES, SIGNS, strict=True)
        ),
        x=Axis("round", whole=True),
        y=Axis("axis.left", domain=(-0.03, 1.1)),
        title="chart.gains",
    )
    view.text("note", rounds=collapse.ROUNDS)


RADIUS = Scene("radius", show)
