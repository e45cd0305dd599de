"""A small and a large picture under noise, and the large one shrunk for comparison."""

import numpy as np

from core.data.pictures import Portrait
from core.experiments.schedules.resolution import resolution
from core.experiments.what_fades.subject import SIDE
from core.types import Stops
from pages.kit.layers import Film, Mix, Panel, Pictures, Readout, noised, picture_panel
from pages.kit.lesson import Scene
from pages.kit.picker import chosen_portrait
from pages.kit.settings import Slider, Whole, log_stops
from pages.kit.view import View

SIGMA = Slider("sigma", 0.5, log_stops(0.03, 3, 0.3, 0.5, 1), "σ")
RATIO = Whole("ratio", 4, (2, 4, 8))


def _matching(pixels: Mix, title: str, caption: str, answer: bool = False) -> Panel:
    layers = [Pictures(pixels, ink="x", framed=True, label="legend.match" if answer else "")]
    return Panel(layers, title=title, caption=caption, axes=False, small=True, answer=answer)


def film(stops: Stops, portrait: Portrait, ratio: int, seed: int) -> Film:
    """The top row is drawn to scale, and the bottom row has the small picture's pixels."""
    result = resolution(portrait, ratio, seed)
    shown, sigma = result.pictures, np.array(stops)
    raised = result.factor * sigma
    small = noised(shown.small_clean, result.own_noise, sigma)
    to_scale = Pictures(small, [0.5 + np.array([-1, -1, 1, 1]) / (2 * ratio)])
    same, more = (noised(shown.small_clean, shown.small_noise, s) for s in (sigma, raised))
    panels = [
        Panel([to_scale], title="panel.small", axes=False, small=True),
        _matching(small, "panel.enlarged", "=σ = {value}"),
        picture_panel(noised(shown.clean, shown.noise, sigma), "panel.same"),
        picture_panel(same, "panel.shrunk", "caption.same", answer=True),
        picture_panel(noised(shown.clean, shown.noise, raised), "panel.raised", answer=True),
        _matching(more, "panel.shrunk", "caption.raised", answer=True),
    ]
    readouts = {
        "raised": Readout(raised, ".3g"),
        "left": Readout(sigma * shown.exact, ".3g"),
        "measured_same": Readout(sigma * shown.measured, ".3g"),
        "measured_raised": Readout(raised * shown.measured, ".3g"),
        "shift": Readout(result.log_snr_shift, ".2f"),
        "midpoint": Readout(result.flow_midpoint, ".2f"),
    }
    return Film(panels, readouts, layout=("ace",) * 12 + ("bdf",) * 13)


def show(view: View) -> None:
    ratio = view.control(RATIO)
    sizes = {"ratio": ratio, "large": SIDE, "small": SIDE // ratio, "block": ratio**2}
    now = view.stage(SIGMA, film, chosen_portrait(view), ratio, view.seed(), values=sizes)
    view.text("note", **sizes, **now.texts)


RESOLUTION = Scene("resolution", show)
