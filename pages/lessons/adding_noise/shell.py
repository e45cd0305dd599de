"""The thin shell: how far noise carries a point, as the dimension grows."""

import numpy as np

from core.book import PIXELS
from core.experiments.adding_noise import book
from core.experiments.adding_noise.shell import MOST_DIMENSIONS, measure_shell
from core.types import Stops
from pages.kit.layers import Film, Panel, Paths, PerStop, Points, Readout, square, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Number, Slider, log_stops
from pages.kit.shapes import skyline
from pages.kit.symbols import SIGMA, X0, XT
from pages.kit.view import View

_DIMENSIONS = {float(round(d)) for d in log_stops(1, MOST_DIMENSIONS, 10, 100, PIXELS, count=46)}
DIMENSION = Slider("d", PIXELS, tuple(sorted(_DIMENSIONS)), "d", whole=True)
LEVEL = Number("level", 0.1, 0.1, 3, 0.1)


def film(stops: Stops, sigma: float, seed: int) -> Film:
    shell = measure_shell(sigma, seed, stops)
    turn = np.linspace(0, 2 * np.pi, 91)
    circle = shell.radius[:, None, None] * xy(np.cos(turn), np.sin(turn))
    ring = [
        Points(PerStop(shell.dots), ink="x", size=1.7, alpha=0.55, label="legend.copies"),
        Paths(PerStop(circle), ink="ink", width=1, dash=True, label="=σ√d"),
        Points([(0, 0)], ink="data", size=4, shape="square", label="legend.clean"),
    ]
    bars = [
        Paths(PerStop(skyline(shell.edges, shell.histogram)), ink="x", alpha=0.4, fill=True),
        Paths(PerStop(xy(shell.grid, shell.law)), ink="sigma", width=2, label="legend.chi"),
    ]
    return Film(
        [
            # The whole panel is the answer, since even its axes tell the distance.
            Panel(
                ring,
                **square(1.15 * shell.mean + 3 * shell.thickness),
                title="panel.ring",
                answer=True,
            ),
            Panel(
                bars,
                PerStop(shell.edges[:, [0, -1]]),
                PerStop(xy(0, 1.3 * shell.law.max(axis=1))),
                title="panel.distances",
                equal=False,
                axes="x",
                x_label="distance",
                answer=True,
            ),
        ],
        {
            "radius": Readout(shell.radius, "#.4g"),
            "mean": Readout(shell.mean, "#.4g"),
            "thickness": Readout(shell.thickness),
            "measured": Readout(shell.measured_mean, "#.4g"),
            "measured_thickness": Readout(shell.measured_thickness),
            "relative": Readout(shell.relative, ".1%"),
        },
        [f"answer.{finding}" for finding in shell.findings],
    )


def show(view: View) -> None:
    sigma = view.control(LEVEL)
    shown = view.stage(DIMENSION, film, sigma, view.seed(), values={"draws": book.SHELL_DRAWS})
    texts, level = shown.texts, sigma if shown.value == PIXELS else np.nan
    if not view.hidden:
        view.formula(
            rf"\lVert {XT} - {X0} \rVert",
            rf"\approx {SIGMA}\sqrt{{d}}",
            r"= [[sigma|@sigma]]\sqrt{@value}",
            "= @radius",
            values=texts | {"sigma": sigma},
        )
    radius, thickness = (t.get(level, np.nan) for t in (book.SHELL_RADII, book.SHELL_THICKNESS))
    view.table(
        ["", "theory", "simulation", "book"],
        [
            ["row.mean", texts["mean"], texts["measured"], radius],
            ["row.thickness", texts["thickness"], texts["measured_thickness"], thickness],
        ],
    )
    view.text("text")


SHELL = Scene(
    "shell",
    show,
    tries={"plane": {"d": 2}, "beyond": {"d": MOST_DIMENSIONS}, "heavy": {"level": 1}},
    book="problem_3",
)
