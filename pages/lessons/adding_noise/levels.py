"""The book's three noise levels side by side, above the curve that says when each is reached."""

import numpy as np

from core.data.pictures import Portrait
from core.experiments.adding_noise import book
from core.experiments.adding_noise.levels import noise_levels
from core.experiments.brownian import sigma_at
from core.types import Stops
from pages.kit.layers import (
    Film,
    Layer,
    Panel,
    Paths,
    Points,
    Readout,
    Text,
    noised,
    picture_panel,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.picker import chosen_portrait
from pages.kit.view import View

from .main import SPEED


def film(stops: Stops, portrait: Portrait, diffusion: float, seed: int) -> Film:
    found = noise_levels(portrait, diffusion, seed)
    pictures = [
        picture_panel(noised(found.clean, found.noise, [sigma]), f"=σ = {sigma:g}")
        for sigma in found.sigma
    ]
    last = max(found.times[-1], 1)
    run, beyond = np.linspace(0, 1, 101) ** 2, np.linspace(1, last, 41)
    end = float(sigma_at(1, diffusion))
    top = 1.2 * max(found.sigma[-1], end)
    marks = xy(found.times, found.sigma)[1:]
    clock: list[Layer] = [
        Paths(xy(run, sigma_at(run, diffusion)), ink="sigma", width=2.2, label="=σₜ = √(2Dt)"),
        Paths(xy(beyond, sigma_at(beyond, diffusion)), ink="sigma", dash=True),
        Paths([(1, 0), (1, top)], ink="t", width=1.2),
        Text((1, top), "end", ink="t", align="left", nudge=(6, 4)),
        Points(marks, ink="x", size=4.5, label="legend.levels"),
    ]
    clock += [
        Text(mark, f"=t = {{time{k}}}", ink="x", align="left", nudge=(7, 9 if k else 2))
        for k, mark in enumerate(marks)
    ]
    x, y = (0, 1.35 * last), (0, top)
    times = {f"time{k}": Readout(time, ".4g") for k, time in enumerate(found.times[1:])}
    return Film(
        [*pictures, Panel(clock, x, y, equal=False, x_label="t", y_label="sigma", answer=True)],
        {"end": Readout(end, ".2f")} | times,
        f"answer.{found.finding}",
        layout=("abcd", "eeee"),
    )


def show(view: View) -> None:
    view.stage(None, film, chosen_portrait(view), view.control(SPEED), view.seed())
    view.text("text", side=book.STRIP_SIDE)
    view.link("what_fades", "link")


LEVELS = Scene("levels", show, tries={"fast": {"diffusion": 4.5}}, book="forward")
