"""The size of a step: the square-root rule beside the tempting one."""

import numpy as np

from core.book import DIFFUSION
from core.experiments.adding_noise import book
from core.experiments.adding_noise.step_size import (
    MOST_STEPS,
    WALKERS,
    Rule,
    StepSizes,
    split_into_steps,
)
from core.types import Array, Stops
from pages.kit.layers import Film, Layer, Panel, Paths, PerStop, Points, Readout, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Slider, log_stops
from pages.kit.shapes import band
from pages.kit.symbols import DT, D
from pages.kit.view import View

_COUNTS = sorted({float(round(stop)) for stop in log_stops(1, MOST_STEPS, 8, 10, 100, count=48)})
COUNT = Slider("steps", 100, tuple(_COUNTS), "n", whole=True)
FEW = 10  # paths of up to so many steps pose the question, and finer ones give its answer


def _paths(stops: Stops, times: Array, rule: Rule, name: str, ink: str) -> Panel:
    paths, few = PerStop(xy(times[:, None], rule.paths)), np.array(stops) <= FEW
    layers = [
        Paths(
            PerStop(band(times, -rule.band, rule.band)),
            ink="sigma",
            alpha=0.15,
            fill=True,
            label="legend.band",
            answer=True,
        ),
        Paths(paths, ink=ink, alpha=PerStop(0.75 * few), width=1.2),
        Paths(paths, ink=ink, alpha=PerStop(0.75 * ~few), width=1.2, answer=True),
    ]
    title, caption = f"panel.{name}", f"caption.{name}"
    return Panel(
        layers, (0, 1), (-8.5, 8.5), title=title, caption=caption, equal=False, x_label="t"
    )


def _totals(stops: Stops, split: StepSizes, seed: int) -> Panel:
    every = split_into_steps(DIFFUSION, seed, COUNT.stops)
    stated = [
        *book.PROPORTIONAL_TOTALS.items(),
        *((n, book.TOTAL) for n in book.PROPORTIONAL_TOTALS),
    ]
    layers: list[Layer] = [
        Paths(xy(COUNT.stops, every.root.theory), ink="x", width=2, label="=√(2DΔt)"),
        Paths(xy(COUNT.stops, every.proportional.theory), ink="wrong", dash=True, label="=2DΔt"),
        Points(stated, shape="diamond", size=5),
        Points(stated, ink="paper", shape="diamond", size=3.5),
    ]
    for rule, ink in ((split.root, "x"), (split.proportional, "wrong")):
        layers.append(Points(PerStop(xy(stops, rule.measured)[:, None]), ink=ink, size=4.2))
    return Panel(
        layers,
        (0.85, 1.3 * MOST_STEPS),
        (0, 8.5),
        title="panel.totals",
        caption="caption.totals",
        equal=False,
        log_x=True,
        x_label="steps",
        answer=True,
    )


def film(stops: Stops, seed: int) -> Film:
    split = split_into_steps(DIFFUSION, seed, stops)
    readouts = {"dt": Readout(split.dt, ".3g", answer=False)}
    for name, rule in (("root", split.root), ("plain", split.proportional)):
        readouts[name] = Readout(rule.theory)
        readouts[f"{name}_step"] = Readout(rule.step, answer=False)
        readouts[f"{name}_measured"] = Readout(rule.measured)
    return Film(
        [
            _paths(stops, split.times, split.root, "root", "x"),
            _paths(stops, split.times, split.proportional, "plain", "wrong"),
            _totals(stops, split, seed),
        ],
        readouts,
        [f"answer.{finding}" for finding in split.findings],
    )


def show(view: View) -> None:
    shown = view.stage(COUNT, film, view.seed(), values={"walkers": WALKERS})
    view.formula(
        rf"\sqrt{{n}} \cdot \sqrt{{2{D}\,{DT}}}",
        r"= \sqrt{@value} \cdot @root_step",
        r"= [[x|@root]], \qquad",
        rf"\sqrt{{n}} \cdot 2{D}\,{DT}",
        r"= \sqrt{@value} \cdot @plain_step",
        "= [[wrong|@plain]]",
        values=shown.texts,
    )


STEPS = Scene(
    "stride", show, tries={"ten": {"steps": 10}, "thousand": {"steps": 1000}}, book="problem_2"
)
