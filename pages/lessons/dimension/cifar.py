"""A real network on real photos, from a recording: its readings have no plateau."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.data.geometry import on_circle
from core.experiments.cifar.recording import DRAWS, PHOTOS, PIXEL, SIDE, SIGMAS
from core.experiments.dimension.cifar import COLUMNS, Study, study
from core.types import Stops
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Axis, Dots, Line, Rule
from pages.kit.layers import (
    Caption,
    Data,
    Film,
    Heat,
    Layer,
    Panel,
    Paths,
    PerStop,
    Pictures,
    Readout,
    Text,
    grid_boxes,
    noised,
    picture_panel,
)
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Slider
from pages.kit.tour import Predict, Slide, Step
from pages.kit.view import View

PHOTO = Choice("cifar_photo", "portrait", PHOTOS)
SIGMA = Slider("cifar_sigma", 0.5, SIGMAS, "σ", snap=True)


def curves_panel(found: Study) -> Panel:
    read, now = found.read, PerStop(SIGMAS)
    error: dict[str, Any] = {"ink": "f", "answer": True, "name": "error"}
    trace: dict[str, Any] = {"ink": "tangent", "answer": True, "name": "trace"}
    return chart_panel(
        Rule(now, ink="sigma", name="cursor"),
        Line(SIGMAS, read.trace, label="legend.trace", **trace),
        Dots(SIGMAS, read.trace, error=2 * read.trace_se, size=24, **trace),
        Line(SIGMAS, read.error, label="legend.error", **error),
        Dots(SIGMAS, read.error, error=2 * read.error_se, size=24, **error),
        Dots(now, PerStop(read.trace), hollow=True, size=150, **trace),
        x=Axis("=σ", log=True),
        y=Axis("", domain=(-100, 1900)),
        title="panel.reading",
        caption=Caption("caption.readings", answer=True),
        name="curves",
    )


def directions_panel(found: Study) -> Panel:
    count = found.gains.shape[1]
    boxes = grid_boxes(count, count)
    layers: list[Layer] = [Pictures(PerStop(found.directions), boxes)]
    layers += [Text((k + 0.5, -1.1), f"=× {{gain{k + 1}}}", size=12) for k in range(count)]
    return Panel(
        layers,
        (0, count),
        (-1.24, 0),
        title="panel.directions",
        axes=False,
        name="directions",
        answer=True,
    )


def reach_panel(found: Study) -> Panel:
    """What one output pixel depends on, over a pale copy of the photo."""
    centre = np.array([PIXEL[1] + 0.5, SIDE - PIXEL[0] - 0.5])
    around = found.radii + 0.5  # so that the ring takes in whole pixels
    ring = centre + around[:, None, None] * on_circle(np.linspace(0, 2 * np.pi, 49))
    box = (0, 0, SIDE, SIDE)
    layers = [
        Pictures(found.clean, [box], alpha=0.22),
        Heat(PerStop(found.influence), box, ink="weight", smooth=False),
        Paths(PerStop(ring), width=1.2, dash=True),
    ]
    return Panel(
        layers,
        (0, SIDE),
        (0, SIDE),
        title="panel.reach",
        caption=Caption("caption.radius", answer=True),
        axes=False,
        small=True,
        name="reach",
        answer=True,
    )


def opening_panel(found: Study) -> Panel:
    """For the tour: the three pictures alone, and large."""
    pictures: dict[str, Data] = {
        "clean": found.clean,
        "noisy": noised(found.clean, found.noise, SIGMAS),
        "denoised": PerStop(found.guesses),
    }
    layers: list[Layer] = []
    for (name, pixels), box in zip(pictures.items(), grid_boxes(3, 3), strict=True):
        layers += [
            Pictures(pixels, [box]),
            Text((box[0] + 0.47, 0.1), f"picture.{name}", bold=True),
        ]
    return Panel(layers, (0, 3), (-1, 0.22), axes=False, name="opening", tour_only=True)


def film(stops: Stops, photo: str) -> Film:
    found = study(photo)
    reach = reach_panel(found)
    panels = [
        picture_panel(found.clean, "picture.clean", name="clean"),
        picture_panel(noised(found.clean, found.noise, stops), "picture.noisy", name="noisy"),
        picture_panel(PerStop(found.guesses), "picture.denoised", name="denoised", answer=True),
        reach,
        curves_panel(found),
        directions_panel(found),
        opening_panel(found),
        replace(reach, name="large_reach", tour_only=True, cell=("curves",)),
    ]
    readouts = {
        "columns": Readout(COLUMNS, ",.0f", answer=False),
        "error": Readout(found.read.error, ",.0f"),
        "trace": Readout(found.read.trace, ",.0f"),
        "radius": Readout(found.radii, ".1f"),
    } | {f"gain{k}": Readout(gains, ".2f") for k, gains in enumerate(found.gains.T, 1)}
    answers = [f"answer.{finding}" for finding in found.findings()]
    return Film(panels, readouts, answers, layout=("aabbccddeeeee", "ffffffffeeeee"))


def show(view: View) -> None:
    photo = view.control(PHOTO)
    view.stage(SIGMA, film, photo)
    view.remark("recorded")
    if photo == "grey" and not view.hidden:
        view.remark("negative")
    view.text("note.readings", draws=DRAWS)
    view.text("note.directions")
    view.text("note.reach")
    view.link("iteration", "to_invent", tab="invent")


CIFAR = Scene(
    "cifar",
    show,
    tries={
        "close": {"cifar_sigma": 0.02},
        "far": {"cifar_sigma": 2},
        "grey": {"cifar_photo": "grey"},
    },
    book="problem_3",
    tour=(
        Step("photo", adds=("opening",), value=0.2),
        Step(
            "plateau",
            adds=("clean", "noisy", "denoised", "curves"),
            drops=("opening",),
            task=Predict(("level", "rising"), right="rising"),
            reveals=("error",),
            focus=("clean", "denoised", "curves"),
        ),
        Step(
            "trace",
            adds=("trace", "cursor", "curves.caption", "slider"),
            task=Slide(to=0.02),
            focus=("noisy", "denoised", "curves"),
        ),
        Step("directions", adds=("directions",), value=0.5, focus=("denoised", "directions")),
        Step(
            "reach",
            adds=("large_reach", "large_reach.caption"),
            drops=("curves", "cursor", "error", "trace", "directions"),
            value=0.5,
            task=Slide(to=5),
            focus=("noisy", "large_reach"),
        ),
        Step("whole"),
    ),
)
