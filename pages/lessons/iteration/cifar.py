"""A real network makes pictures from noise, in a recording."""

from core.experiments.cifar.recording import KEPT_STEPS
from core.experiments.iteration.cifar import run
from core.types import Array, Stops
from pages.kit.layers import Film, Panel, PerStop, Pictures, Readout, grid_boxes
from pages.kit.lesson import Scene
from pages.kit.settings import Slider
from pages.kit.view import View

from .drawing import answers

STEP = Slider("cifar_step", 0, KEPT_STEPS, snap=True)
COLUMNS = 4


def grid(pictures: Array, title: str, answer: bool = False) -> Panel:
    count = pictures.shape[1]
    layer = Pictures(PerStop(pictures), grid_boxes(count, COLUMNS))
    return Panel(
        [layer], (0, COLUMNS), (-count / COLUMNS, 0), title=title, axes=False, answer=answer
    )


def film(stops: Stops) -> Film:
    made = run()
    return Film(
        [grid(made.states, "panel.states"), grid(made.guesses, "panel.guesses", answer=True)],
        {"sigma": Readout(made.sigmas, ".3g", answer=False)},
        answers(made.findings()),
        layout=("ab",),
    )


def show(view: View) -> None:
    view.stage(STEP, film)
    view.remark("recorded")
    view.text("note", steps=KEPT_STEPS[-1])
    view.link("dimension", "to_measured", tab="cifar")


CIFAR = Scene("cifar", show)
