"""The trap of too few points."""

import numpy as np

from core.data.source import Source
from core.experiments.dimension.ball import squash
from core.experiments.dimension.readings import AGREEMENT
from core.experiments.dimension.scarcity import neighbourhood, sample_floor, scarcity
from core.types import Stops
from pages.kit.layers import Film, Layer, Mix, Panel, Paths, PerStop, Points, Readout, square, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Slider, Switch, Whole, log_stops
from pages.kit.view import View

from . import panels
from .noise_ball import REACH

SIGMA = Slider("few_sigma", 0.02, log_stops(0.001, 0.2, 0.02, count=26), "σ")
POINTS = Whole("points", 20_000, (500, 2000, 5000, 10_000, 20_000))
EVEN = Switch("even")
SPAN = (0.1, 400)


def _patch(stops: Stops, sphere: Source, seed: int) -> Panel:
    squashed = squash(sphere, seed, stops)
    zoom = 1 / np.array(stops)[:, None]
    stored = Mix([neighbourhood(sphere, seed)], zoom)
    layers = [
        Points(stored, ink="data", size=4, shape="cross", alpha=0.9, label="legend.points"),
        Points(
            PerStop(squashed.landed[..., :2]),
            ink="f",
            alpha=0.8,
            label="legend.landed",
            answer=True,
        ),
    ]
    # The view widens until it holds the nearest stored point, wherever the noise lands.
    reach = np.maximum(1.15 * np.abs(np.median(squashed.landed[..., :2], 1)).max(1), REACH)
    return Panel(layers, **square(reach), title="panel.patch")


def film(stops: Stops, sphere: Source, seed: int) -> Film:
    every = np.array(SIGMA.stops)
    curve, now = scarcity(sphere, seed, SIGMA.stops), scarcity(sphere, seed, stops)
    lowest = np.append(every[curve.trusted], 1.1 * every[-1])[0]
    layers: list[Layer] = [
        panels.band(every[0] / 1.1, lowest / 1.1, SPAN, trusted=False),
        panels.cursor(stops, SPAN),
        Paths(xy(every, curve.exact), width=1.1, dash=True, label="legend.exact"),
    ]
    if not sphere.even:
        floor = (sample_floor(sphere.count or 1) / every**2).clip(1e-2, 1e4)
        layers.append(Paths(xy(every, floor), ink="wrong", alpha=0.4, label="legend.floor"))
    for ink, label, reading, current in (
        ("weight", "legend.own", curve.stored, now.stored),
        ("wrong", "legend.fresh", curve.fresh, now.fresh),
    ):
        at = xy(every, reading.mean.clip(1e-2, 1e4))
        layers += [
            Paths(at, ink=ink, width=2.2, label=label),
            panels.marker(stops, current.mean, SPAN, ink),
        ]
    return Film(
        [_patch(stops, sphere, seed), panels.over_sigma(layers, every, SPAN, log_y=True)],
        {"fresh": Readout(now.fresh.mean, ",.2f"), "stored": Readout(now.stored.mean, ".2f")},
        [f"answer.{curve.finding(sigma, SIGMA.stops)}" for sigma in stops],
        layout=("aabbb",),
    )


def show(view: View) -> None:
    count, even, seed = view.control(POINTS), view.control(EVEN), view.seed()
    view.stage(SIGMA, film, Source("sphere", count, even, seed=seed), seed, slow=True)
    view.text("why", share=f"{AGREEMENT:.0%}")


SCARCITY = Scene(
    "few", show, tries={"tiny": {"few_sigma": 0.001}, "even": {"points": 10_000, "even": True}}
)
