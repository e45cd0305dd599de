"""Mean shift finds clumps in a random sample of a circle that has none."""

import numpy as np

from core.experiments.iteration.mean_shift import Clumping, clumping
from core.types import Array, Stops
from pages.kit.layers import Caption, Film, Panel, Paths, PerStop, Points, Readout, square
from pages.kit.lesson import Scene
from pages.kit.settings import Slider
from pages.kit.view import View

from .drawing import answers, data_layer, indices
from .settings import counter

SIGMA = Slider("reach", 0.2, (0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4))
ROUND = counter("drift", (*range(20), *range(20, 100, 5), *range(100, 401, 25)))
RIM = 1.35  # the radius at which the mean density is drawn


def _panel(found: Clumping, at: Array, name: str) -> Panel:
    closed = np.arange(len(found.bearings) + 1) % len(found.bearings)
    bearings, excess = found.bearings[closed], found.density[closed, None] - 1
    outline = (RIM + excess) * bearings
    layers = [
        Paths(RIM * bearings, ink="faint", width=1),
        Paths(outline, ink="weight", width=2, label="legend.density", answer=True),
        data_layer(found.points, alpha=0.12),
        Points(PerStop(found.x[at]), ink="x", size=4.2, label="legend.x", answer=True),
    ]
    title, caption = f"panel.{name}", Caption(f"caption.{name}", answer=True)
    return Panel(layers, **square(1.7), title=title, caption=caption, axes=False, small=True)


def film(stops: Stops, sigma: float, seed: int) -> Film:
    random, even = clumping(False, sigma, seed, stops), clumping(True, sigma, 0, stops)
    at = indices(stops)
    readouts = {
        "random": Readout(random.places, ".0f"),
        "even": Readout(even.places, ".0f"),
        "peaks": Readout(random.peaks, ".0f"),
        "count": Readout(even.x.shape[1], ".0f", answer=False),
    }
    panels = [_panel(random, at, "random"), _panel(even, at, "even")]
    return Film(panels, readouts, answers(random.findings))


def show(view: View) -> None:
    view.stage(ROUND, film, view.control(SIGMA), view.seed(), slow=True)


CLUMPS = Scene("clumps", show, tries={"narrow": {"reach": 0.07}})
