"""Page 1's main scene: many small steps beside one jump."""

from dataclasses import replace

import numpy as np

from core.book import DIFFUSION
from core.data.pictures import Portrait
from core.experiments.adding_noise.walk import (
    MARKED,
    PATH_TIMES,
    RUNS,
    SIZE,
    TIMES,
    Walk,
    walk_and_jump,
)
from core.experiments.brownian import sigma_at
from core.types import Stops
from pages.kit.layers import (
    Caption,
    Data,
    Film,
    Layer,
    Panel,
    Paths,
    PerStop,
    Pictures,
    Points,
    Readout,
    Text,
    noised,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.picker import pick_portrait
from pages.kit.settings import Number, Slider
from pages.kit.shapes import band, skyline
from pages.kit.symbols import DT, EPS, SIGMA_T, X0, XT, D, T
from pages.kit.view import View

from .tour import TOUR, reach_marks, tour_parts

TIME = Slider("t", 0.03125, TIMES, "t")
SPEED = Number("diffusion", DIFFUSION, 0.5, 8, 0.5)


def _face(pixels: Data, name: str, ink: str) -> Panel:
    spot = [((MARKED[1] + 0.5) / SIZE, 1 - (MARKED[0] + 0.5) / SIZE)]
    layers = [
        Pictures(pixels, ink=ink, framed=True),
        Points(spot, ink="paper", shape="ring", size=8),
        Points(spot, ink="ink", shape="ring", size=6),
    ]
    return Panel(layers, title=f"panel.{name}", axes=False, small=True, name=name)


def _pixel(walk: Walk, stops: Stops, diffusion: float) -> Panel:
    now, times = np.array(stops), np.array(PATH_TIMES)
    window = np.maximum(now, 0.002) ** 0.85  # the view zooms out a little slower than time runs
    reach = 3 * sigma_at(window, max(diffusion, DIFFUSION))
    end = 1.3 * window
    past = PerStop(np.searchsorted(times, now, side="right"))
    spread = PerStop((now > 0) * 1.0)

    # The histogram lies on its side, against the present moment.
    scale = 0.62 * window[:, None]
    bars = skyline(walk.edges, scale * walk.histogram)[..., ::-1] + xy(now, 0)[:, None]
    bell = xy(now[:, None] + scale * walk.bell, walk.edges)
    inside = band(times, walk.start - walk.band, walk.start + walk.band)
    last = np.minimum(end, times[-1])
    upper, lower = (
        PerStop(xy(last, walk.start + side * sigma_at(last, diffusion))) for side in (1, -1)
    )
    within: list[Layer] = [
        Paths(inside, alpha=0.13, fill=True, label="legend.band"),
        Text(upper, "=+σ", bold=True, align="right", nudge=(-4, -10)),
        Text(lower, "=−σ", bold=True, align="right", nudge=(-4, 10)),
    ]
    jumped: list[Layer] = [
        Paths(xy(times, walk.jump_path), dash=True, upto=past, label="legend.jump"),
        Points(PerStop(xy(now, walk.jump_head)[:, None]), size=3.5, shape="square"),
    ]
    repeats = Paths(xy(times, walk.paths[1:]), ink="x", alpha=0.3, width=0.8, upto=past)
    layers = [
        *(replace(layer, ink="sigma", name="band", answer=True) for layer in within),
        replace(repeats, name="repeats", label="legend.repeats"),
        Paths(PerStop(bars), ink="x", alpha=0.45, fill=True, name="histogram"),
        Paths(PerStop(bell), ink="sigma", alpha=spread, width=1.8, name="histogram", answer=True),
        Paths(xy(times, walk.paths[0]), ink="x", width=2.4, upto=past, label="legend.walk"),
        Points(PerStop(xy(now, walk.heads[:, 0])[:, None]), ink="x", size=4.5),
        *(replace(layer, name="jump_path") for layer in jumped),
        *reach_marks(walk, now),
    ]
    return Panel(
        layers,
        PerStop(xy(0, end)),
        PerStop(walk.start + xy(-reach, reach)),
        title="panel.pixel",
        caption=Caption("caption.pixel", answer=True),
        equal=False,
        x_label="t",
        y_label="red",
        name="pixel",
    )


def film(stops: Stops, portrait: Portrait, diffusion: float, seed: int) -> Film:
    walk = walk_and_jump(portrait, diffusion, seed, stops)
    tour_panels, tour_readouts = tour_parts(walk, seed)
    return Film(
        [
            _face(PerStop(walk.walked), "walk", "x"),
            _face(noised(walk.clean, walk.noise, walk.sigma), "jump", "ink"),
            _pixel(walk, stops, diffusion),
            *tour_panels,
        ],
        {
            "sigma": Readout(walk.sigma, ".3g"),
            "steps": Readout(walk.steps, ".0f", answer=False),
            "walked": Readout(walk.walked_deviation, "#.3g"),
            "jumped": Readout(walk.jumped_deviation, "#.3g"),
            "correlation": Readout(walk.correlation, ".2f"),
            "inside": Readout(walk.inside, ".0%"),
            **tour_readouts,
        },
        [f"answer.{finding}" for finding in walk.findings],
        layout=("acc", "bcc"),
    )


def show(view: View) -> None:
    portrait, diffusion, seed = pick_portrait(view), view.control(SPEED), view.seed()
    shown = view.stage(TIME, film, portrait, diffusion, seed, values={"runs": RUNS})
    view.formula(
        f"[[x|x]]({T} + {DT})",
        rf"= [[x|x]]({T}) + \sqrt{{2{D}\,{DT}}}\;{EPS}",
        rf"\quad\Longrightarrow\quad {XT} = {X0} + {SIGMA_T}\,{EPS}",
    )
    if not view.hidden:
        symbols = {"clean": X0, "noisy": XT, "eps": EPS, "sigma": SIGMA_T, "speed": D, "dt": DT}
        view.formula(
            SIGMA_T,
            rf"= \sqrt{{2{D}{T}}}",
            r"= \sqrt{2 \cdot [[D|@diffusion]] \cdot [[t|@value]]}",
            "= [[sigma|@sigma]]",
            values=shown.texts | {"diffusion": diffusion},
            symbols=symbols,
        )
    view.text("text", correlation=shown.texts["correlation"])
    view.snippet(
        f"""
        D, t, steps = {diffusion:g}, {shown.value:g}, {shown.numbers["steps"]:.0f}
        rng = np.random.default_rng({seed})

        walked = picture.copy()
        for _ in range(steps):
            walked += np.sqrt(2 * D * t / steps) * rng.standard_normal(picture.shape)
        sigma = np.sqrt(2 * D * t)
        jumped = picture + sigma * rng.standard_normal(picture.shape)
        print("theory:", sigma)
        print("step by step:", (walked - picture).std())
        print("in one jump:", (jumped - picture).std())
        """,
        on=portrait,
        size=SIZE,
    )


MAIN = Scene(
    "walk",
    show,
    tries={
        "double": {"t": 0.125},
        "end": {"t": 1},
        "slow": {"diffusion": 1},
        "photo": {"picture": "photo"},
    },
    book="forward",
    tour=TOUR,
)
