"""x ← f(x) beside DDIM, on a mixture of 80% and 20%."""

import numpy as np

from core.experiments.iteration import book
from core.experiments.iteration.shares import STEPS, race
from core.types import Stops
from pages.kit.layers import Film, Panel, Readout, Text
from pages.kit.lesson import Scene
from pages.kit.view import View

from .drawing import data_layer, indices, trailed
from .settings import START, counter

STEP = counter("race", range(STEPS + 1))
BIASED = 0.79


def film(stops: Stops, start: float, seed: int) -> Film:
    found, at = race(start, seed), indices(stops)
    behind = data_layer(found.points)
    panels = []
    readouts = {
        "sigma": Readout(found.sigmas[at], ".3g", answer=False),
        "start": Readout(start, ".3g", answer=False),
        "flow": Readout(found.flow, ".1%"),
    }
    for row, (rule, ink, size) in enumerate([("replace", "wrong", 4), ("ddim", "x", 2.3)]):
        layers = [behind, *trailed(found.x[row], at, ink, f"rule.{rule}", size)]
        heavy = found.heavy[row].round(2)  # so that the two shares add up to 100%
        for side, x, share in [("left", -1, heavy), ("right", 1, 1 - heavy)]:
            readouts[f"{rule}_{side}"] = Readout(share[at], ".0%")
            layers.append(Text((x, 1.6), f"={{{rule}_{side}}}", ink=ink, size=22, bold=True))
        panels.append(Panel(layers, (-1.8, 1.8), (-1.5, 1.9), title=f"rule.{rule}", axes=False))
    ending = "answer.biased" if found.flow < BIASED else "answer.end"
    return Film(panels, readouts, np.where(at == STEPS, ending, "answer.running").tolist())


def show(view: View) -> None:
    view.stage(STEP, film, view.control(START), view.seed())
    view.text("note")


SHARES = Scene("shares", show, tries={"first": {"race": 1}, "book": {"start": book.HEAVIEST_SIGMA}})
