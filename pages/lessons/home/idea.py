"""The whole idea in one playing stage."""

import numpy as np

from core.data.source import Source
from core.experiments.home.round_trip import PULLING, RESTING, SPREADING, round_trip
from core.types import Stops
from pages.kit.layers import Film, Panel, Paths, PerStop, Points, Readout, Text, square
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Slider
from pages.kit.view import View

FRAME = Slider("frame", 0, tuple(map(float, range(SPREADING + PULLING + RESTING + 1))), snap=True)
SHAPE = Choice("shape", "spiral", ("spiral", "moons", "circle"))


def film(stops: Stops, shape: str, seed: int) -> Film:
    trip, frames = round_trip(Source(shape), seed), np.array(stops)
    dots = Points(PerStop(trip.points), size=2.3, alpha=0.85, hue=trip.origin, label="legend")
    course, top = np.column_stack([frames, trip.sigma]), trip.sigma.max()
    clock = [
        Paths(course[: SPREADING + 1], ink="x", width=2.5),
        Paths(course[SPREADING:], ink="f", width=2.5),
        Text((0.45 * SPREADING, 0.8 * top), "spread", ink="x", bold=True),
        Text((SPREADING + 0.62 * PULLING, 0.8 * top), "pull", ink="f", bold=True),
        Points(PerStop(course[:, None]), size=5.5),
    ]
    phases = [frames == 0, frames <= SPREADING, trip.sigma > 0]
    answers = np.select(phases, ["answer.start", "answer.spread", "answer.pull"], "answer.end")
    across, up = (-2, frames[-1] + 2), (-0.04, 1.08 * top)
    return Film(
        [
            Panel([dots], **square(0.95 * trip.extent)),
            Panel(clock, across, up, equal=False, x_label="frame", y_label="sigma"),
        ],
        {"sigma": Readout(trip.sigma, ".2f", answer=False)},
        list(answers),
        layout=("aaaaa...", "aaaaabbb", "aaaaabbb", "aaaaa..."),
    )


def show(view: View) -> None:
    view.stage(FRAME, film, view.control(SHAPE), view.seed(), autoplay=True)


IDEA = Scene("idea", show)
