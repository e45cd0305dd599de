"""Mean shift on the chosen data: one σ, applied again and again."""

from dataclasses import replace

from core.data.datasets import load
from core.data.source import Source
from core.experiments.iteration.mean_shift import climb
from core.types import Stops
from pages.kit.layers import Caption, Film, Panel, Readout, square
from pages.kit.lesson import Scene
from pages.kit.settings import Slider
from pages.kit.view import View

from .drawing import answers, data_layers, gallery, indices, outline, start_layer, thinned, trailed
from .settings import DATA, counter

ON_POINTS = Slider("sigma", 0.3, (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 2))
ON_PICTURES = Slider("sigma", 2.0, (0.1, 0.3, 0.5, 0.8, 1, 1.5, 2, 2.5, 3, 4, 5, 7, 10))
ROUNDS = (*range(30), *range(30, 61, 3))


def film(stops: Stops, source: Source, sigma: float, seed: int) -> Film:
    found, at = climb(source, sigma, seed, stops), indices(stops)
    if source.kind == "pictures":
        panel = replace(gallery([found.x[at]], [("x", "")]), answer=True)
    else:
        moving = trailed(found.x, at, "x", "legend.x", 3)
        layers = [start_layer(found.x[0]), *data_layers(source), *moving]
        panel = Panel(layers, **square(load(source).extent), turns=source.kind == "space")
    readouts = {
        "count": Readout(found.x.shape[1], ".0f", answer=False),
        "places": Readout(found.places, ".0f"),
        "width": Readout(found.width, ".0%"),
    }
    panel = replace(panel, caption=Caption("caption", answer=True))
    return Film([panel], readouts, answers(found.findings))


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
