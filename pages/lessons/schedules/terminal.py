"""The last picture of four schedules, and what the Wiener filter still finds in it."""

from dataclasses import replace

import numpy as np

from core.data.pictures import Portrait
from core.experiments.schedules.terminal import endings, remains
from core.schedules import SCHEDULES, Book, Schedule, Stepped
from core.types import Stops
from pages.kit.layers import Caption, Film, Mix, Readout, picture_panel
from pages.kit.lesson import Scene
from pages.kit.numbers import number
from pages.kit.picker import chosen_portrait
from pages.kit.settings import Slider, log_stops
from pages.kit.view import View

from .settings import BOOK_RATE, show_parameters, tuned

DIFFUSION = Slider("diffusion", Book().diffusion, log_stops(0.5, 20_000, 4, 100, 1000), "D")
COLUMNS = ("book", "sd", "ddpm", "zero")
OTHERS = tuple(name for name in SCHEDULES if name != "book")
CONTRAST = 0.5  # the standard deviation at which the last pictures are shown


def film(stops: Stops, others: tuple[Schedule, ...], portrait: Portrait, seed: int) -> Film:
    """`others` are the schedules of every column but the book's."""
    schedules = (*map(Book, stops), *others)
    ends, shown = endings(schedules, portrait), remains(schedules, portrait, seed)
    panels, readouts = [], {}
    for column, name in enumerate(COLUMNS):
        # The book's column follows the slider, and each other one stays on its own row.
        rows = np.full(len(stops), len(stops) + column - 1) if column else np.arange(len(stops))
        last = Mix((shown.clean, shown.noise), CONTRAST * ends.shares[rows])
        estimate = Mix(shown.estimates.terms, shown.estimates.weights[rows])
        panels += [
            picture_panel(last, f"panel.{name}", Caption(f"=σ = {{sigma_{name}}}", answer=True)),
            picture_panel(estimate, "panel.estimate", answer=True),
        ]
        readouts[f"sigma_{name}"] = Readout(ends.sigma[rows], ".3g")
    answers = [f"answer.{finding}" for finding in ends.findings[: len(stops)]]
    return Film(panels, readouts, answers, layout=("aceg",) * 13 + ("bdfh",) * 12)


def show(view: View) -> None:
    portrait = chosen_portrait(view)
    show_parameters(view, OTHERS)
    schedules = dict(zip(OTHERS, tuned(view, OTHERS), strict=True))
    stepped = schedules["sd"]
    assert isinstance(stepped, Stepped)
    schedules["zero"] = replace(stepped, zero_terminal=True)
    slider = replace(DIFFUSION, default=view.get(BOOK_RATE))  # it opens at the page's own D
    others = tuple(schedules[name] for name in COLUMNS[1:])
    now = view.stage(slider, film, others, portrait, view.seed())
    view.text("note")
    listed = {"book": Book(now.value), **schedules}
    ends = view.compute(endings, tuple(listed.values()), portrait)
    rows = zip(listed, ends.sigma, ends.snr, ends.leak, strict=True)
    view.table(
        ["", "head.sigma", "head.snr", "head.leak"],
        [
            [f"show.{name}", sigma, number(snr, ".3g"), float(f"{kl:.3g}")]
            for name, sigma, snr, kl in rows
        ],
    )


TERMINAL = Scene("terminal", show, tries={"fast": {"picture": "face", "diffusion": 1000}})
