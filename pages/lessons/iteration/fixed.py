"""Mean shift on the chosen data: one σ, applied again and again."""

import numpy as np

from core.data.datasets import load
from core.data.source import Source
from core.experiments.iteration.mean_shift import climb
from core.experiments.iteration.runs import backdrop
from core.types import Stops
from pages.kit.layers import Film, Panel, Readout, square
from pages.kit.lesson import Scene
from pages.kit.settings import Slider
from pages.kit.view import View

from .drawing import data_layer, gallery, indices, outline, thinned, trailed
from .settings import DATA, counter

ON_POINTS = Slider("sigma", 0.3, (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 2))
ON_PICTURES = Slider("sigma", 2.0, (0.1, 0.3, 0.5, 0.8, 1, 1.5, 2, 2.5, 3, 4, 5, 7, 10))
ROUNDS = (*range(30), *range(30, 61, 3))


def film(stops: Stops, source: Source, sigma: float, seed: int) -> Film:
    data, found, at = load(source), climb(source, sigma, seed, stops), indices(stops)
    if source.kind == "pictures":
        panel = gallery([found.x[at]], [("x", "")])
    else:
        layers = [data_layer(backdrop(data)), *trailed(found.x, at, "x", "legend.x", 3)]
        panel = Panel(layers, **square(data.extent), turns=source.kind == "space")
    count, one = found.x.shape[1], found.places == 1
    cases = [at == 0, one & (found.width < 0.1), one, found.places < count / 3]
    answers = np.select(cases, ["start", "mean", "peak", "peaks"], "apart")
    readouts = {
        "count": Readout(count, ".0f", answer=False),
        "places": Readout(found.places, ".0f"),
        "width": Readout(found.width, ".0%"),
    }
    return Film([panel], readouts, [f"answer.{case}" for case in answers])


def show(view: View) -> None:
    view.pick_data(DATA)
    source = DATA.source(view)
    pictures = source.kind == "pictures"
    sigma = view.control(ON_PICTURES if pictures else ON_POINTS)
    rounds = thinned(ROUNDS[:31] if pictures else ROUNDS, view.compute(outline, source).most_stops)
    slider = counter("round", rounds)
    view.stage(slider, film, source, sigma, view.seed(), slow=pictures, values={"sigma": sigma})


FIXED = Scene(
    "fixed",
    show,
    tries={
        "ring": {"data": "circle", "sigma": 0.6},
        "centre": {"data": "circle", "sigma": 0.8},
        "face": {"data": "faces", "sigma": 7, "round": 5},
    },
)
