"""The last picture of four schedules, and what the Wiener filter still finds in it."""

import numpy as np

from core.data.pictures import Portrait
from core.experiments.schedules.terminal import endings, remains
from core.schedules import SCHEDULES, Book, Ddpm, StableDiffusion
from core.types import Stops
from pages.kit.layers import Film, Mix, Readout, picture_panel
from pages.kit.lesson import Scene
from pages.kit.numbers import number
from pages.kit.picker import chosen_portrait
from pages.kit.settings import Slider, log_stops
from pages.kit.view import View

DIFFUSION = Slider("diffusion", Book().diffusion, log_stops(0.5, 20_000, 4, 100, 1000), "D")
OTHERS = {"sd": StableDiffusion(), "ddpm": Ddpm(), "zero": StableDiffusion(zero_terminal=True)}
CONTRAST = 0.5  # the standard deviation at which the last pictures are shown


def film(stops: Stops, portrait: Portrait, seed: int) -> Film:
    schedules = (*map(Book, stops), *OTHERS.values())
    ends, shown = endings(schedules, portrait), remains(schedules, portrait, seed)
    terms, panels, readouts = list(shown.estimates.terms), [], {}
    for column, name in enumerate(("book", *OTHERS)):
        # The book's column follows the slider, and each other one stays on its own row.
        rows = np.full(len(stops), len(stops) + column - 1) if column else np.arange(len(stops))
        last = Mix((shown.clean, shown.noise), CONTRAST * ends.shares[rows])
        estimate = Mix(terms, shown.estimates.weights[rows])
        panels += [
            picture_panel(last, f"panel.{name}", f"=σ = {{sigma_{name}}},  SNR {{snr_{name}}}"),
            picture_panel(estimate, "panel.estimate"),
        ]
        readouts[f"sigma_{name}"] = Readout(ends.sigma[rows], ".3g")
        readouts[f"snr_{name}"] = Readout(ends.snr[rows], ".3g" if name == "book" else ".2g")
    snr = ends.snr[: len(stops)]
    answers = np.where(snr > OTHERS["sd"].snr(1.0), "answer.more", "answer.less")
    return Film(panels, readouts, list(answers), layout=("aceg",) * 13 + ("bdfh",) * 12)


def show(view: View) -> None:
    portrait = chosen_portrait(view)
    now = view.stage(DIFFUSION, film, portrait, view.seed())
    view.text("note")
    listed = {f"show.{name}": schedule for name, schedule in SCHEDULES.items()}
    listed |= {"show.book": Book(now.value), "panel.zero": OTHERS["zero"]}
    ends = view.compute(endings, tuple(listed.values()), portrait)
    rows = zip(listed, ends.sigma, ends.snr, ends.leak, strict=True)
    view.table(
        ["", "head.sigma", "head.snr", "head.leak"],
        [[key, sigma, number(snr, ".3g"), float(f"{kl:.3g}")] for key, sigma, snr, kl in rows],
    )


TERMINAL = Scene("terminal", show, tries={"fast": {"diffusion": 1000}})
