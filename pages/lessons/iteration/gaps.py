"""The same noise under four denoisers: which of them fills the gaps in the data?"""

import numpy as np

from core.data.source import PLANE
from core.experiments.iteration.memory import NEAR, invention
from core.experiments.iteration.runs import STEPS
from core.types import Array, Stops
from pages.kit.layers import Film, Layer, Panel, Paths, PerStop, Points, Readout, rectangles, square
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Whole
from pages.kit.view import View

from .drawing import answers, indices
from .settings import counter

SHAPE = Choice("shape", "circle", tuple(name for name in PLANE if name != "mixture"))
KNOWN = Whole("examples", 40, (5, 10, 20, 30, 40, 60, 100))
STEP = counter("making", range(STEPS + 1))
CLOSE_UP = 0.3
INKS = {"weighted": "f", "exact": "x", "linear": "linear", "learned": "learned"}


def _layers(shape: Array, known: Array, results: Array, ink: str, ring: float) -> list[Layer]:
    return [
        Points(shape, ink="faint", size=0.9, label="legend.shape"),
        Points(known, ink="data", shape="ring", size=ring, alpha=0.6, label="legend.data"),
        Points(PerStop(results), ink=ink, size=1.5 + ring / 8, alpha=0.85, answer=True),
    ]


def _around(middle: Array, points: Array) -> Array:
    """The points, with those outside the close-up hidden."""
    return np.where((np.abs(points - middle) < CLOSE_UP).all(-1, keepdims=True), points, np.nan)


def film(stops: Stops, shape: str, count: int, seed: int) -> Film:
    found, at = invention(shape, count, seed), indices(stops)
    middle = found.points[2 * len(found.points) // 3]
    x, y = np.add.outer(middle, (-1.04 * CLOSE_UP, 1.04 * CLOSE_UP))
    corners = rectangles(*(middle - CLOSE_UP), *(middle + CLOSE_UP))
    frame = Paths(corners[[0, 1, 2, 3, 0]], ink="muted", width=1, dash=True, label="legend.window")
    readouts = {
        "sigma": Readout(found.sigmas[at], ".3g", answer=False),
        "apart": Readout(found.apart, ".2g", answer=False),
        "truly": Readout(found.truly_new, ".0%"),
    }
    panels = []
    for row, name in enumerate(found.denoisers):
        readouts[f"new_{name}"] = Readout(found.new[row], ".0%")
        readouts[f"on_{name}"] = Readout(found.on_shape[row], ".0%")
        parts = (found.shape, found.points, found.x[row, at])
        outline, known, results = (_around(middle, part) for part in parts)
        whole = [*_layers(found.shape[::4], *parts[1:], INKS[name], 1.6), frame]
        close = [*_layers(outline, known, results, INKS[name], 5), frame]
        caption = np.where(at == STEPS, f"caption.{name}", "=σ = {sigma}").tolist()
        panels += [
            Panel(whole, **square(1.4), title=f"denoiser.{name}", axes=False, small=True),
            Panel(close, x, y, caption=caption, axes=False, small=True),
        ]
    letters = "abcdefgh"[: len(panels)]
    sentences = answers(found.findings(at))
    return Film(panels, readouts, sentences, layout=(letters[::2], letters[1::2]))


def show(view: View) -> None:
    shown = view.stage(STEP, film, view.control(SHAPE), view.control(KNOWN), view.seed(), slow=True)
    view.text("note", near=NEAR, apart=shown.texts["apart"])


GAPS = Scene(
    "new",
    show,
    tries={
        "few": {"examples": 10},
        "many": {"examples": 100},
        "spiral": {"shape": "spiral", "examples": 100},
    },
)
