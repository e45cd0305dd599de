"""Page 8's tour, and the pictures that only the tour shows."""

from dataclasses import replace

import numpy as np

from core.data.datasets import load
from core.data.geometry import on_circle
from core.data.source import Source
from core.experiments.iteration import close_ups
from core.experiments.iteration.generation import Holding
from core.experiments.iteration.runs import STEPS, backdrop
from pages.kit.layers import Arrows, Layer, Panel, Paths, Points, Text, square
from pages.kit.tour import Play, Predict, Slide, Step

SHAPE = "spiral"

TOUR = (
    Step(
        "noise",
        adds=("held", "crowd"),
        drops=("held.title",),
        value=0,
        settings={"data": SHAPE},
        focus=("held",),
        fills=True,
    ),
    Step("guess", adds=("one_guess",), drops=("crowd",), focus=("held",), fills=True),
    Step(
        "predict",
        adds=("crowd", "held.title"),
        drops=("one_guess",),
        task=Predict(("spiral", "heap", "noise"), right="heap"),
        reveals=("ends",),
        focus=("held",),
        fills=True,
    ),
    Step(
        "repeat",
        adds=("slider",),
        drops=("ends",),
        task=Slide(to=STEPS),
        focus=("held",),
        fills=True,
    ),
    Step("levels", adds=("levels",), drops=("slider", "held"), value=STEPS, focus=("levels",)),
    Step("part", adds=("one_step",), drops=("levels",), focus=("one_step",)),
    Step(
        "fall",
        adds=("held", "falling", "falling.caption", "slider"),
        drops=("one_step",),
        value=0,
        task=Play(),
        focus=("falling",),
    ),
    Step("whole"),
)
RING = on_circle(np.linspace(0, 2 * np.pi, 73))


def held_layers(source: Source, sigma: float, held: Holding) -> list[Layer]:
    """One point with its guess, and where all the points end."""
    one, radius = close_ups.one_guess(source, sigma), np.array([sigma, 0])
    guess: list[Layer] = [
        Points(one.candidates, ink="weight", size=4, glow=one.weights, label="legend.weight"),
        Paths(one.x + sigma * RING, ink="sigma", width=1.2, dash=True),
        Arrows([one.x], [one.x + radius], ink="sigma", tip=False),
        Text(one.x + radius / 2, "=σ", ink="sigma", size=15, bold=True, nudge=(0, 11)),
        Arrows([one.x], [one.guess], ink="f", width=2),
        Points([one.x], ink="wrong", size=5),
        Points([one.guess], ink="f", size=5, shape="diamond"),
        Text(one.x, "=x", ink="wrong", size=16, bold=True, nudge=(0, -16)),
        Text(one.guess, "=f(x)", ink="f", size=16, bold=True, align="right", nudge=(-10, 6)),
    ]
    ends = Points(held.x[-1], ink="ink", size=4.5, label="legend.ends", name="ends", tour_only=True)
    return [*(replace(layer, name="one_guess", tour_only=True) for layer in guess), ends]


def levels_panel(source: Source) -> Panel:
    """Three copies of the data side by side, with the guesses at a large, middle and small σ."""
    data, layers = backdrop(load(source))[::3], list[Layer]()
    found = zip(close_ups.LEVELS, close_ups.guesses_by_level(source), strict=True)
    for place, (sigma, guesses) in enumerate(found):
        middle = np.array([2.8 * (place - 1), 0])
        layers += [
            Points(data + middle, ink="data", size=0.9, alpha=0.4, label="legend.data"),
            Points(guesses + middle, ink="f", size=2, shape="diamond", label="legend.guess"),
            Text(middle + np.array([0, 1.5]), f"=σ = {sigma:g}", ink="sigma", size=15, bold=True),
            Text(middle - (0, 1.5), f"level.{place}"),
        ]
    return Panel(layers, (-4.2, 4.2), (-1.9, 1.9), axes=False, name="levels", tour_only=True)


def step_panel(source: Source) -> Panel:
    """Six points, each going half of the way to its guess as σ halves."""
    step, (before, after) = close_ups.one_step(source), close_ups.STEP
    layers: list[Layer] = [
        Points(backdrop(load(source)), ink="data", size=1, alpha=0.2, label="legend.data"),
        Arrows(step.moved, step.guess, ink="f", tip=False, dash=True),
        Arrows(step.x, step.moved, ink="x", width=2.2),
        Points(step.x, ink="x", size=5, shape="ring", label="legend.before"),
        Points(step.moved, ink="x", size=4.5, label="legend.after"),
        Points(step.guess, ink="f", size=4, shape="diamond", label="legend.guess"),
    ]
    title = f"=σ: {before:g} → {after:g}"
    return Panel(
        layers, **square(1.1 * before), title=title, axes=False, name="one_step", tour_only=True
    )
