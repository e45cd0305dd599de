"""Page 3's main scene: the noisy picture, its Wiener estimate, its bands and its spectrum."""

from typing import Any

import numpy as np

from core.data.pictures import Portrait
from core.experiments.what_fades import bands
from core.experiments.what_fades.subject import SIDE
from core.experiments.what_fades.wiener import Fading, fading, pictures
from core.types import Stops
from pages.kit.layers import (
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

from .shared import BORROWED, CONTRAST, FLAT, SIGMA, blend

LOW, HIGH = 2e-4, 2e3  # the powers in view
LAYOUT = ("aaaaabbbbbdddddd",) * 2 + ("ccccccccccdddddd",)
LOW_LAYOUT = ("aaabbbdddd",) * 5 + ("aaabbbcccc",) * 2
VARIANCE, POWER = r"[[sigma|\sigma]]^2", "[[data|P(k)]]"
ESTIMATE, NOISY = r"[[linear|\hat X(k)]]", "[[x|X(k)]]"


def _bands(strip: bands.Strip) -> Panel:
    """The clean picture's bands. Each fades as the noise grows, and loses its frame at SNR 1."""
    layers: list[Layer] = []
    boxes = grid_boxes(len(bands.BANDS), len(bands.BANDS), gap=0.1)
    for b, ((first, last), box) in enumerate(zip(bands.BANDS, boxes, strict=True)):
        stride = max(1, SIDE // max(32, 4 * last))  # four pixels to a wave are enough
        pixels = strip.signal[b, ::stride, ::stride] * CONTRAST / strip.clean_spread[b]
        above, corners = strip.snr[:, b] > 1, rectangles(*box)
        layers += [
            Pictures(pixels, [box], smooth=True, alpha=PerStop(0.12 + 0.88 * strip.share[:, b])),
            Paths(corners[[0, 1, 2, 3, 0]], ink="linear", width=3, alpha=PerStop(1.0 * above)),
            Text((b + 0.5, -1), f"={first}–{last}", size=12, nudge=(0, 8)),
        ]
    return Panel(layers, (0, len(boxes)), (-1.25, 0), title="panel.bands", axes=False)


def _spectrum(result: Fading, stops: Stops) -> Panel:
    k, floor = result.k, np.square(stops)
    ends = k[[0, -1]]
    skyline = np.column_stack([k, result.power])
    heights = np.column_stack([np.maximum(result.power, floor[:, None]), floor, floor])
    standing = xy(np.r_[k, ends[::-1]], heights)
    level = xy(ends, floor[:, None])
    inside = (result.crossing > 0) & (result.crossing < k[-1])
    meeting = np.column_stack([np.where(inside, result.crossing, np.nan), floor])
    law = np.column_stack([ends, result.constant / ends**result.slope])
    flood = rectangles(ends[0], LOW, ends[1], floor)
    # The figure goes where a falling curve leaves room: above and right, or later below and left.
    early = result.crossing[:, None] < 8
    right, left = (PerStop(np.where(side, meeting, np.nan)) for side in (early, ~early))
    figure: dict[str, Any] = {"text": "=k = {crossing}", "ink": "linear", "bold": True}
    layers = [
        Paths(PerStop(flood), ink="sigma", fill=True, alpha=0.16, label="legend.floor"),
        Paths(PerStop(standing), ink="linear", fill=True, alpha=0.4, label="legend.standing"),
        Paths(law, ink="muted", dash=True, width=1.2, label="legend.fit"),
        Paths(skyline, ink="data", width=2, label="legend.power"),
        Paths(PerStop(level), ink="sigma", width=2),
        Points(PerStop(meeting[:, None]), ink="linear", size=5),
        Text(right, align="left", nudge=(6, -14), **figure),
        Text(left, align="right", nudge=(-6, 15), **figure),
    ]
    axes: dict[str, Any] = {"x_label": "axis.k", "title": "panel.spectrum"}
    return Panel(layers, ends, (LOW, HIGH), equal=False, log_x=True, log_y=True, **axes)


def _answers(result: Fading, flat: bool) -> list[str]:
    gone = result.crossing == 0
    if flat:
        return list(np.where(gone, "answer.flat_gone", "answer.flat"))
    cases = [gone, ~result.orderly, result.crossing == result.k[-1]]
    return list(np.select(cases, ["answer.gone", "answer.uneven", "answer.all"], "answer.some"))


def film(
    stops: Stops, portrait: Portrait, flat: bool, borrowed: bool, seed: int, low: bool
) -> Film:
    """With `low` the bands go under the spectrum, which suits a presentation's wide, low stage."""
    settings = portrait, flat, borrowed, seed, stops
    result, shown = fading(*settings), pictures(*settings)
    noisy, strip = noised(shown.clean, shown.noise, stops), bands.strip(portrait, flat, stops)
    return Film(
        [
            picture_panel(noisy, "panel.noisy", "caption.noisy"),
            picture_panel(blend(shown.estimates), "panel.estimate", "caption.estimate"),
            _bands(strip),
            _spectrum(result, stops),
        ],
        {
            "crossing": Readout(result.crossing, ".1f"),
            "surviving": Readout(100 * result.surviving, ".2g"),
            "carried": Readout(result.carried, ".1%"),
            "standing": Readout(strip.standing, ".0f"),
            "noisy": Readout(result.noisy_correlation, ".2f"),
            "estimate": Readout(result.estimate_correlation, ".2f"),
            "slope": Readout(-result.slope, ".1f", answer=False),
            "variance": Readout(np.square(stops), ".4g", answer=False),
        },
        _answers(result, flat),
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
    view.text("strip")
    name = portrait.name if portrait.own is None else "face"
    view.snippet(f"""
        from core.data.pictures import Portrait
        from core.experiments.what_fades.wiener import fading

        result = fading(
            Portrait({name!r}), flat={flat}, borrowed={borrowed}, seed={seed}, stops=({now.value},)
        )
        print("slope of the spectrum:", result.slope)
        print("finest frequency above the noise:", result.crossing[0])
        print("correlation, noisy:", result.noisy_correlation[0])
        print("correlation, estimate:", result.estimate_correlation[0])
    """)


MAIN = Scene(
    "fade",
    show,
    tries={
        "light": {"sigma": 0.3},
        "lost": {"sigma": 3},
        "photo": {"picture": "photo", "sigma": 3},
        "flat": {"flat": True, "sigma": 0.3},
    },
)
