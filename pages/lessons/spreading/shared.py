"""The settings and layers that page 2's scenes share."""

import numpy as np

from core.data.source import PLANE, Source
from core.experiments.spreading.cloud import TIMES, score_field
from core.types import Array, Stops
from pages.kit.layers import Arrows, Heat, Layer, Paths, PerStop, xy
from pages.kit.picker import DataPicker
from pages.kit.settings import Slider, Switch

DATA = DataPicker("swiss_roll", names=PLANE)
TIME = Slider("t", 0.00125, TIMES, "t")
SCORE = Switch("score")


def density_curve(x: Array, density: Array) -> list[Layer]:
    """A density over x, each (S, G), as a line with a tint below it."""
    ends = ((0, 0), (1, 1))
    outline = PerStop(xy(np.pad(x, ends, "edge"), np.pad(density, ends)))
    return [Paths(outline, ink="x", alpha=0.25, fill=True), Paths(outline, ink="x", width=2.2)]


def density_layer(maps: Array, half: Array) -> Heat:
    box = PerStop(np.outer(half, (-1, -1, 1, 1)))
    return Heat(PerStop(maps[:, ::-1]), box, ink="x", alpha=0.42, label="legend.density")


def score_layer(source: Source, stops: Stops) -> Arrows:
    field = score_field(source, stops)
    tails, heads = PerStop(field.tails), PerStop(field.tails + field.arrows)
    return Arrows(tails, heads, ink="f", width=1.5, label="legend.score", answer=True)
