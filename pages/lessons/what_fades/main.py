"""Page 3's main scene: the noisy picture, its Wiener estimate, its spectrum and its parts."""

from typing import Any

import numpy as np

from core.data.pictures import Portrait
from core.experiments.what_fades.subject import SIDE
from core.experiments.what_fades.waves import SIZES, Parts, parts_of, picture_shares
from core.experiments.what_fades.wiener import Fading, fading, pictures
from core.types import Array, Stops
from pages.kit.layers import (
    Caption,
    Film,
    Layer,
    Panel,
    Paths,
    PerStop,
    Pictures,
    Points,
    Readout,
    Text,
    grid_boxes,
    noised,
    picture_panel,
    rectangles,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.picker import pick_portrait
from pages.kit.view import View

from .shared import BORROWED, FLAT, SIGMA, blend
from .snippet import snippet
from .tour import TOUR, tour_panels

LOW, HIGH = 2e-4, 2e3  # the powers in view
LAYOUT = ("aaaaabbbbbccccccc",) * 3 + ("ddddddddddccccccc",) * 2
LOW_LAYOUT = ("aaabbbcccc",) * 3 + ("aaabbbdddd",) * 2
VARIANCE, POWER = r"[[sigma|\sigma]]^2", "[[data|P(k)]]"
ESTIMATE, NOISY = r"[[linear|\hat X(k)]]", "[[x|X(k)]]"


def _sizes(parts: Parts, shares: Array) -> Panel:
    """What broad, middling and fine waves draw. Each fades as the noise takes it over."""
    layers: list[Layer] = []
    boxes = grid_boxes(len(SIZES), len(SIZES), gap=0.2)
    for i, (pixels, box) in enumerate(zip(parts.sizes, boxes, strict=True)):
        layers += [
            Pictures(pixels, [box], smooth=True, alpha=PerStop(0.06 + 0.94 * shares[:, i])),
            Text((i + 0.5, box[1]), f"size.{i}", size=12, nudge=(0, 11)),
        ]
    span = (0, len(SIZES)), (-1.08, -0.08)
    return Panel(layers, *span, title="panel.sizes", axes=False, name="sizes", answer=True)


def _spectrum(result: Fading, stops: Stops) -> Panel:
    k, floor = result.k, np.square(stops)
    ends = k[[0, -1]]
    heights = np.column_stack([np.maximum(result.power, floor[:, None]), floor, floor])
    standing = xy(np.r_[k, ends[::-1]], heights)
    inside = (result.crossing > 0) & (result.crossing < k[-1])
    meeting = np.column_stack([np.where(inside, result.crossing, np.nan), floor])
    flood = rectangles(ends[0], LOW, ends[1], floor)
    measured = noised(xy(k, 0), xy(0, result.noise_power), floor)
    noise: dict[str, Any] = {"ink": "sigma", "name": "floor"}
    above: dict[str, Any] = {"ink": "linear", "name": "standing", "answer": True}
    layers = [
        Paths(xy(k, result.power), ink="data", width=2, label="legend.power", answer=True),
        Paths(PerStop(flood), fill=True, alpha=0.16, label="legend.floor", **noise),
        Paths(PerStop(standing), fill=True, alpha=0.4, label="legend.standing", **above),
        Paths(PerStop(xy(ends, floor[:, None])), width=2, **noise),
        Points(PerStop(meeting[:, None]), size=5, **above),
        Points(
            measured,
            ink="eps",
            size=2.5,
            label="legend.measured",
            name="measured",
            tour_only=True,
        ),
    ]
    words: dict[str, Any] = {"x_label": "axis.k", "y_label": "axis.power"}
    words |= {"title": "panel.spectrum", "name": "spectrum"}
    return Panel(layers, ends, (LOW, HIGH), equal=False, log_x=True, log_y=True, **words)


def film(
    stops: Stops, portrait: Portrait, flat: bool, borrowed: bool, seed: int, low: bool
) -> Film:
    """With `low` the parts go under the spectrum, which suits a presentation's wide, low stage."""
    settings = portrait, flat, borrowed, seed, stops
    result, shown, parts = fading(*settings), pictures(*settings), parts_of(portrait, flat)
    noisy, estimate = noised(shown.clean, shown.noise, stops), blend(shown.estimates)
    counts = {f"count{i}": Readout(n, ",.0f", tour_only=True) for i, n in enumerate(parts.counts)}
    return Film(
        [
            picture_panel(
                noisy, "panel.noisy", Caption("caption.noisy", answer=True), name="noisy"
            ),
            picture_panel(
                estimate, "panel.estimate", "caption.estimate", name="estimate", answer=True
            ),
            _spectrum(result, stops),
            _sizes(parts, picture_shares(portrait, flat, stops)),
            *tour_panels(parts, shown.clean, shown.noise, stops, low),
        ],
        {
            "last": Readout(np.floor(result.crossing), ".0f"),
            "noisy": Readout(result.noisy_correlation, ".2f"),
            "estimate": Readout(result.estimate_correlation, ".2f"),
            "slope": Readout(result.slope, ".1f"),
            "variance": Readout(np.square(stops), ".4g", answer=False),
            **counts,
        },
        [f"answer.{finding}" for finding in result.findings],
        layout=LOW_LAYOUT if low else LAYOUT,
    )


def show(view: View) -> None:
    portrait = pick_portrait(view)
    flat, borrowed, seed = view.control(FLAT), view.control(BORROWED), view.seed()
    now = view.stage(SIGMA, film, portrait, flat, borrowed, seed, view.presenting)
    view.formula(
        ESTIMATE,
        rf"= \frac{{{POWER}}}{{{POWER} + {VARIANCE}}}\,{NOISY}",
        rf"= \frac{{{POWER}}}{{{POWER} + [[sigma|@variance]]}}\,{NOISY}",
        values=now.texts,
        symbols={"k": "k", "x": NOISY, "estimate": ESTIMATE, "power": POWER, "floor": VARIANCE},
    )
    view.text("borrowed_source" if borrowed else "own_source")
    view.text("measures", slope=now.texts["slope"])
    view.snippet(snippet(flat, borrowed, seed, now.value), on=portrait, size=SIDE)


MAIN = Scene(
    "fade",
    show,
    tries={
        "light": {"picture": "face", "sigma": 0.3},
        "lost": {"picture": "face", "sigma": 3},
        "photo": {"picture": "photo", "sigma": 3},
        "flat": {"picture": "face", "flat": True, "sigma": 0.3},
    },
    tour=TOUR,
)
