"""Each result beside its nearest datum, as the data set grows."""

from dataclasses import replace

from core.data.datasets import load
from core.data.source import Source
from core.experiments.iteration import memory
from core.types import Stops
from pages.kit.layers import Film, Panel, PerStop, Points, Readout, square
from pages.kit.lesson import Scene
from pages.kit.settings import Switch
from pages.kit.view import View

from .drawing import answers, gallery, outline, thinned
from .settings import DATA, counter

CHOSEN = Switch("chosen")


def film(stops: Stops, source: Source, seed: int) -> Film:
    found = memory.recall(source, seed, stops)
    if source.kind == "pictures":
        looks = [("x", "legend.result"), ("data", "legend.nearest")]
        panel = replace(gallery([found.results, found.nearest], looks, "caption"), answer=True)
    else:
        layers = [
            Points(PerStop(found.data), ink="data", shape="ring", size=5.5, label="legend.data"),
            Points(PerStop(found.results), ink="x", size=3, label="legend.result", answer=True),
        ]
        extent, turns = load(source).extent, source.kind == "space"
        panel = Panel(layers, **square(extent), turns=turns, caption="caption")
    readouts = {
        "results": Readout(memory.RESULTS, ".0f", answer=False),
        "copies": Readout(found.copies, ".0f"),
        "different": Readout(found.different, ".0f"),
        "distance": Readout(found.distance),
        "fresh": Readout(found.fresh_distance),
    }
    return Film([panel], readouts, answers(found.findings()))


def show(view: View) -> None:
    source = DATA.source(view) if view.control(CHOSEN) else Source("faces")
    if view.get(CHOSEN):
        view.pick_data(DATA)
    sizes = thinned(
        view.compute(memory.sizes_for, source), view.compute(outline, source).most_stops
    )
    view.stage(counter("known", sizes, 100), film, source, view.seed(), slow=True)
    view.text("note")
    view.link("iteration", "onward", tab="invent")


COPIES = Scene(
    "copies",
    show,
    tries={"three": {"known": 3}, "points": {"chosen": 1, "data": "spiral", "known": 30}},
)
