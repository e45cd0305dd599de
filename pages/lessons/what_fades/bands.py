"""The strip of bands from coarse to fine, over bars that the noise overtakes one by one."""

import numpy as np

from core.data.pictures import Portrait
from core.experiments.what_fades import bands
from core.types import Stops
from pages.kit.layers import (
    Film,
    Layer,
    Mix,
    Panel,
    Paths,
    PerStop,
    Readout,
    Text,
    picture_panel,
    rectangles,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.picker import chosen_portrait
from pages.kit.settings import Switch
from pages.kit.view import View

from .shared import FLAT, SIGMA

SUMMED = Switch("summed")
LOW, HIGH = 0.015, 35.0
FOOT = LOW / 30  # room under the bars for their figures


def _bars(strip: bands.Strip, stops: Stops) -> Panel:
    count, sigma = len(bands.BANDS), np.array(stops)
    middle, top = np.arange(count) + 0.5, np.maximum(strip.drown_sigma, LOW)
    water = np.minimum(sigma[:, None], top)
    flood = PerStop(rectangles(0, LOW, count, np.maximum(sigma, LOW)))
    standing = PerStop(rectangles(middle - 0.2, water, middle + 0.2, top))
    bars = rectangles(middle - 0.2, LOW, middle + 0.2, top)
    line = PerStop(xy(count, sigma))
    layers: list[Layer] = [
        Paths(flood, ink="sigma", fill=True, alpha=0.16, label="legend.level"),
        Paths(bars, ink="data", fill=True, alpha=0.25, answer=True),
        Paths(standing, ink="linear", fill=True, alpha=0.75, label="legend.standing", answer=True),
        Paths(PerStop(xy([0, count], sigma[:, None])), ink="sigma", width=2),
        Text(line, "=σ = {value}", ink="sigma", bold=True, align="right", nudge=(-2, -11)),
    ]
    for b in range(count):
        first, last = bands.BANDS[b]
        lines = f"=k {first}–{last}", f"=σ {{sigma{b}}}", f"=t {{time{b}}}"
        for row, words in enumerate(lines):
            layers.append(Text((middle[b], LOW), words, size=12, nudge=(0, 11 + 15 * row)))
    title = "panel.bars"
    return Panel(layers, (0, count), (FOOT, HIGH), title=title, equal=False, axes=False, log_y=True)


def film(stops: Stops, portrait: Portrait, flat: bool, summed: bool, seed: int) -> Film:
    strip = bands.strip(portrait, flat, summed, seed, stops)
    panels, readouts = [], {"standing": Readout(strip.standing, ".0f")}
    for b, (first, last) in enumerate(bands.BANDS):
        pixels = Mix((strip.signal[b], strip.noise[b]), strip.weights[:, b])
        title = f"=k ≤ {last}" if summed else f"=k = {first}–{last}"
        caption = f"={first}–{last}: SNR {{snr{b}}}" if summed else f"=SNR {{snr{b}}}"
        panels.append(picture_panel(pixels, title, caption, smooth=True, answer=True))
        readouts[f"snr{b}"] = Readout(strip.snr[:, b], ".3g")
        readouts[f"sigma{b}"] = Readout(strip.drown_sigma[b], ".3g")
        readouts[f"time{b}"] = Readout(strip.drown_time[b], ".2g")
    return Film(
        [*panels, _bars(strip, stops)],
        readouts,
        [f"answer.{finding}" for finding in strip.findings],
        layout=("abcdef",) * 3 + ("gggggg",) * 4,
    )


def show(view: View) -> None:
    summed, flat = view.control(SUMMED), view.control(FLAT)
    view.stage(SIGMA, film, chosen_portrait(view), flat, summed, view.seed())
    view.text("note")


BANDS = Scene(
    "bands",
    show,
    tries={
        "early": {"picture": "face", "sigma": 0.3},
        "sum": {"summed": True, "sigma": 1},
        "flat": {"picture": "face", "flat": True, "sigma": 0.3},
    },
)
