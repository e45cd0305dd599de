"""The heat equation on a line, with both of its sides drawn."""

import numpy as np

from core.book import DIFFUSION
from core.experiments.spreading.line import TwoBumps, spread_on_a_line
from core.types import Stops
from pages.kit.layers import Arrows, Film, Panel, Paths, PerStop, Points, Readout, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Number, Slider, log_stops
from pages.kit.symbols import D, T
from pages.kit.view import View

from .shared import density_curve

# With equal shares the modes merge at 0.125, and with 80% on one side just before 0.0563.
TIME = Slider("line_t", 0.03125, log_stops(0.004, 1, 0.03125, 0.0563, 0.125, count=42), "t")
SHARE = Number("share", 0.5, 0.05, 0.95, 0.05)
WIDTH = Number("width", 0.0, 0, 0.6, 0.05)
EVERY = 6  # of the grid's points gets a dot and an arrow
PROBE = 0.3  # where the formula puts numbers to both sides


def film(stops: Stops, bumps: TwoBumps) -> Film:
    heat = spread_on_a_line(bumps, stops)
    x, top = PerStop(heat.x[:, [0, -1]]), heat.density.max(axis=1)
    fastest = np.abs(heat.rate).max(axis=1)
    tails = xy(heat.x, heat.density)[:, ::EVERY]
    heads = tails + xy(0, heat.rate * (0.25 * top / fastest)[:, None])[:, ::EVERY]
    density = [
        *density_curve(heat.x, heat.density),
        Arrows(
            PerStop(tails), PerStop(heads), ink="t", width=1.5, label="legend.change", answer=True
        ),
    ]
    sides = [
        Arrows([(-99, 0)], [(99, 0)], ink="faint", tip=False),
        Paths(PerStop(xy(heat.x, heat.diffused)), ink="D", width=2.4, label="legend.curvature"),
        Points(PerStop(xy(heat.x, heat.rate)[:, ::EVERY]), ink="t", size=3, label="legend.rate"),
    ]
    sigma, time = bumps.merging()
    y = PerStop(np.outer(fastest, (-1.12, 0.9)))
    return Film(
        [
            Panel(
                density,
                x,
                PerStop(xy(0, 1.1 * top)),
                title="panel.density",
                equal=False,
                x_label="=x",
            ),
            Panel(sides, x, y, title="panel.sides", equal=False, x_label="=x", answer=True),
        ],
        {
            "sigma": Readout(heat.sigma, answer=False),
            "merge_sigma": Readout(sigma),
            "merge_time": Readout(time, ".3g"),
            "x": Readout(PROBE, ".2g", answer=False),
            "rate": Readout(bumps.rate(PROBE, stops), ".4g"),
            "entropy": Readout(heat.entropy),
            "rise": Readout(heat.entropy_rate, ".4g"),
            "curvature": Readout(bumps.curvature(PROBE, stops), ".4g"),
        },
        [f"answer.{finding}" for finding in heat.findings],
    )


def show(view: View) -> None:
    shown = view.stage(TIME, film, TwoBumps(view.control(SHARE), view.control(WIDTH)))
    view.formula(
        rf"\frac{{\partial p}}{{\partial {T}}}(@x) = [[t|@rate]], \qquad",
        rf"{D}\,\frac{{\partial^2 p}}{{\partial x^2}}(@x)",
        r"= [[D|@diffusion]] \cdot (@curvature)",
        "= [[D|@product]]",
        values=shown.texts
        | {"diffusion": DIFFUSION, "product": DIFFUSION * shown.numbers["curvature"]},
    )
    view.text("text", **shown.texts)


HEAT = Scene(
    "heat",
    show,
    tries={"merge": {"line_t": 0.125}, "unequal": {"share": 0.8, "line_t": 0.0563}},
)
