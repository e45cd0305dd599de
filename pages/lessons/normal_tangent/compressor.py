"""The denoiser as a lossy compressor: a point rebuilt from its angle alone."""

from typing import Literal

import numpy as np

from core.data.geometry import on_circle
from core.experiments.normal_tangent.compressor import Compression, Rebuilt, compress
from core.types import Stops
from pages.kit.layers import (
    Arrows,
    Film,
    Layer,
    Mix,
    Panel,
    Paths,
    PerStop,
    Points,
    Readout,
    square,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.settings import Slider, log_stops
from pages.kit.view import View

NOISE = Slider("angle_sigma", 0.2, log_stops(0.03, 1.5, 0.05, 0.2, 0.8), "σ")
DRAWN = 130
SHAPES: dict[str, Literal["dot", "diamond"]] = {"x": "dot", "f": "diamond"}


def _panel(part: Rebuilt, name: str, ink: str) -> Panel:
    points, rebuilt = PerStop(part.points[:, :DRAWN]), PerStop(part.rebuilt[:, :DRAWN])
    ring = Mix([on_circle(np.linspace(0, 2 * np.pi, 121))], part.radius[:, None])
    layers = [
        Paths(ring, ink="muted", width=1, label="legend.ring"),
        Arrows(points, rebuilt, ink="normal", tip=False, width=1.4, label="legend.lost"),
        Points(points, ink=ink, size=2.4, shape=SHAPES[ink], label=f"legend.{name}"),
    ]
    return Panel(
        layers,
        **square(1.5),
        title=f"panel.{name}",
        caption=f"caption.{name}",
        axes=False,
        small=True,
        answer=name == "denoised",
    )


def _losses(stops: Stops, run: Compression, whole: Compression) -> Panel:
    """Both losses over the whole slider, with a marker at the current stop."""
    layers: list[Layer] = []
    for ink, now, curve in (("x", run.noisy, whole.noisy), ("f", run.denoised, whole.denoised)):
        marker, answer = PerStop(xy(stops, now.loss)[:, None]), ink == "f"
        layers += [
            Paths(xy(NOISE.stops, curve.loss), ink=ink, width=2, answer=answer),
            Points(marker, ink=ink, size=4.5, shape=SHAPES[ink], answer=answer),
        ]
    return Panel(
        layers,
        (NOISE.stops[0] / 1.2, NOISE.stops[-1] * 1.2),
        (whole.denoised.loss.min() / 3, 4),
        title="panel.loss",
        x_label="=σ",
        log_x=True,
        log_y=True,
        equal=False,
    )


def film(stops: Stops, seed: int) -> Film:
    run = compress(stops, seed)
    return Film(
        [
            _panel(run.noisy, "noisy", "x"),
            _panel(run.denoised, "denoised", "f"),
            _losses(stops, run, compress(NOISE.stops, seed)),
        ],
        {
            "noisy": Readout(run.noisy.loss, ".2f", answer=False),
            "denoised": Readout(run.denoised.loss, ".2g"),
            "times": Readout(1 / run.share, ",.0f"),
            "radius": Readout(run.denoised.radius),
        },
        [f"answer.{finding}" for finding in run.findings],
        layout=("aaaabbbbccc",),
    )


def show(view: View) -> None:
    shown = view.stage(NOISE, film, view.seed())
    view.formula(
        "[[f|f]]([[x|x]])",
        r"\approx \bar r\,(\cos[[tangent|\theta]],\ \sin[[tangent|\theta]]),\qquad",
        r"\bar r = @radius",
        values=shown.texts,
        symbols={"angle": r"[[tangent|\theta]]", "ring": r"\bar r"},
    )


COMPRESSOR = Scene(
    "compressor",
    show,
    tries={"small": {"angle_sigma": 0.05}, "large": {"angle_sigma": 0.8}},
    book="circle",
)
