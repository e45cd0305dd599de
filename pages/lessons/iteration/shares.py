"""x ← f(x) beside DDIM, on a mixture of 80% and 20%."""

from core.experiments.iteration import book
from core.experiments.iteration.shares import STEPS, race
from core.types import Stops
from pages.kit.layers import Film, Panel, Readout, Text
from pages.kit.lesson import Scene
from pages.kit.view import View

from .drawing import answers, data_layer, indices, trailed
from .settings import START, counter

STEP = counter("race", range(STEPS + 1))


def film(stops: Stops, start: float, seed: int) -> Film:
    found, at = race(start, seed), indices(stops)
    behind = data_layer(found.points)
    readouts = {
        "sigma": Readout(found.sigmas[at], ".3g", answer=False),
        "start": Readout(start, ".3g", answer=False),
        "flow": Readout(1 - found.flow, ".0%"),
    }
    panels = []
    for row, (rule, ink, size) in enumerate([("replace", "wrong", 4), ("ddim", "x", 2.3)]):
        layers = [behind, *trailed(found.x[row], at, ink, size=size)]
        heavy = found.heavy[row].round(2)  # so that the two shares add up to 100%
        for side, x, share in [("left", -1, heavy), ("right", 1, 1 - heavy)]:
            readouts[f"{rule}_{side}"] = Readout(share[at], ".0%")
            layers.append(Text((x, 1.6), f"={{{rule}_{side}}}", ink=ink, size=22, bold=True))
        x_span, y_span, title = (-1.8, 1.8), (-1.5, 1.9), f"panel.{rule}"
        panels.append(
            Panel(
                layers, x_span, y_span, title=title, caption="=σ = {sigma}", axes=False, small=True
            )
        )
    return Film(panels, readouts, answers(found.findings[step] for step in at))


def show(view: View) -> None:
    shown = view.stage(STEP, film, view.control(START), view.seed())
    view.text("note", **shown.texts)


SHARES = Scene("shares", show, tries={"first": {"race": 1}, "book": {"start": book.HEAVIEST_SIGMA}})
