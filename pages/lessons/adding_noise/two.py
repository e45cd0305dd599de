"""Two noises, drawn as the sides of a triangle."""

import numpy as np

from core.experiments.adding_noise import book
from core.experiments.adding_noise.two_noises import BATCH, TwoNoises, add_two_noises
from core.types import Array, Stops
from pages.kit.layers import Arrows, Film, Panel, Paths, PerStop, Readout, Text, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Number, Slider
from pages.kit.shapes import skyline
from pages.kit.view import View

CORRELATION = Slider("correlation", 0.0, tuple(step / 20 for step in range(-20, 21)), "ρ")
EXAMPLE = Choice("example", "pixel", ("pixel", "commute"))
NOISES = tuple(
    Number(name, default, 0.05, 1, 0.05)
    for name, default in zip(("first", "second"), book.PIXEL_NOISES, strict=True)
)


def _triangle(added: TwoNoises, first: float, second: float, upright: PerStop) -> Panel:
    corner = np.array([first, 0])
    tips = PerStop(added.tips[:, None])
    mark = corner + 0.13 * min(first, second) * np.array([(-1, 0), (-1, 1), (0, 1)])
    left, right = np.minimum(added.tips[:, 0], 0), np.maximum(added.tips[:, 0], first)
    half = np.maximum(0.56 * (right - left), 0.66 * max(first, second))

    def beside(tail: Array, side: float) -> PerStop:
        """To the left (+) or right (−) of the middle of the arrow from `tail` to the tip."""
        turn = np.arctan2(*(added.tips - tail).T[::-1])
        away = side * half[:, None] * xy(-1.7 * np.sin(turn), np.cos(turn))
        return PerStop((added.tips + tail) / 2 + away)

    layers = [
        Paths(mark, ink="muted", width=1, alpha=upright),
        Arrows([(0, 0)], [corner], ink="eps", width=2.4),
        Arrows([corner], tips, ink="eps", width=2.4),
        Arrows([(0, 0)], tips, ink="x", width=3.2),
        Text(corner / 2, "=a = {first}", ink="eps", size=15, bold=True, nudge=(0, 17)),
        Text(beside(corner, -0.12), "=b = {second}", ink="eps", size=15, bold=True),
        Text(beside(np.zeros(2), 0.11), "={theory}", ink="x", size=19, bold=True),
    ]
    x = PerStop((left + right)[:, None] / 2 + np.outer(half, (-1, 1)))
    y = PerStop(np.outer(half, (-0.25, 1.6)))
    return Panel(
        layers, x, y, title="panel.triangle", caption="caption.triangle", axes=False, answer=True
    )


def _histogram(added: TwoNoises, example: str) -> Panel:
    layers = [
        Paths(
            PerStop(skyline(added.edges, added.histogram)),
            ink="x",
            alpha=0.4,
            fill=True,
            label="legend.draws",
            answer=True,
        ),
        Paths(xy(added.grid, added.naive_bell), ink="wrong", dash=True, label="legend.naive"),
        Paths(
            PerStop(xy(added.grid, added.bell)), ink="sigma", width=2, label="theory", answer=True
        ),
    ]
    top = 1.08 * np.maximum(added.histogram.max(axis=1), 1.6 * added.naive_bell.max())
    return Panel(
        layers,
        added.edges[[0, -1]],
        PerStop(xy(0, top)),
        title="panel.sum",
        caption="caption.sum",
        equal=False,
        axes="x",
        x_label=f"axis.{example}",
    )


def film(stops: Stops, example: str, first: float, second: float, seed: int) -> Film:
    added = add_two_noises(book.PIXEL * (example == "pixel"), first, second, seed, stops)
    rho, spec = np.array(stops), ".4f" if example == "pixel" else ".2f"
    return Film(
        [_triangle(added, first, second, PerStop((rho == 0) * 1.0)), _histogram(added, example)],
        {
            "first": Readout(first, ".3g", answer=False),
            "second": Readout(second, ".3g", answer=False),
            "naive": Readout(first + second, ".3g", answer=False),
            "theory": Readout(added.theory, ".3g"),
            "measured": Readout(added.measured, spec),
            "mean": Readout(added.mean, spec),
            "angle": Readout(added.angle, ".0f"),
        },
        [f"answer.{finding}" for finding in added.findings],
    )


def show(view: View) -> None:
    example = view.control(EXAMPLE)
    first, second = book.COMMUTE_NOISES
    stated = book.COMMUTE_TOTALS
    if example == "pixel":
        first, second = map(view.control, NOISES)
        stated = {0.0: book.PIXEL_TOTAL} if (first, second) == book.PIXEL_NOISES else {}
    values = {"draws": book.PIXEL_DRAWS, "batch": BATCH}
    shown = view.stage(CORRELATION, film, example, first, second, view.seed(), values=values)
    if not view.hidden:
        view.formula(
            r"\sqrt{[[eps|a]]^2 + [[eps|b]]^2 + 2\rho\,[[eps|a]][[eps|b]]}",
            r"= \sqrt{@first^2 + @second^2 + 2 (@value)(@first)(@second)}",
            "= [[x|@theory]]",
            values=shown.texts,
        )
    found = [shown.texts["theory"], shown.texts["measured"], stated.get(shown.value, np.nan)]
    view.table(["", "theory", "simulation", "book"], [["row", *found]])


TWO = Scene(
    "two",
    show,
    tries={
        "commute": {"example": "commute"},
        "rain": {"example": "commute", "correlation": 1},
        "cancel": {"first": 0.4, "correlation": -1},
    },
    book="two_noises",
)
