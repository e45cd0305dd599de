"""PCA's best error is reverse water-filling at the level σ²."""

import numpy as np

from core.experiments.pca.spectrum import Subject, Water, water_filling
from core.types import Array, Stops
from pages.kit.layers import (
    Arrows,
    Film,
    Layer,
    Panel,
    Paths,
    PerStop,
    Readout,
    Text,
    rectangles,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.view import View

from .marks import PROJECTION, marker
from .settings import LAMBDA, NOISE, PCA, pick_subject, sigma_for

MOST_AXES = 48
LABELLED = 6
MOST_BITS = 8


def _tank(water: Water, level: Array, grid: Stops) -> Panel:
    """On a logarithmic scale, a column's height above the water is its number of bits."""
    floor = grid[0] ** 2 / 2
    variances = np.maximum(water.variances[:MOST_AXES], floor)
    axes = np.arange(1, len(variances) + 1)
    left, right, edges = axes - 0.36, axes + 0.36, (0.4, len(axes) + 0.6)
    rungs = level[..., None] * 4.0 ** np.arange(1, MOST_BITS + 1)  # (S, 1, bits): one a bit
    span = (floor, 3 * max(variances[0], grid[-1] ** 2))
    dry = rectangles(left, np.minimum(variances, level), right, variances)
    wet = rectangles(left, floor, right, np.minimum(variances, level))
    pool = PerStop(rectangles(edges[0], floor, edges[1], level))
    layers: list[Layer] = [
        Paths(pool, ink=PCA, alpha=0.13, fill=True),
        Paths(PerStop(wet), ink="muted", alpha=0.45, fill=True, label="legend.water"),
        Paths(PerStop(dry), ink=PCA, fill=True, label="legend.bits"),
        Arrows(*(PerStop(xy(x, rungs[:, 0])) for x in edges), ink="paper", width=1.5, tip=False),
        Paths(PerStop(xy(edges, level)), ink="sigma", width=2),
        Text(
            PerStop(xy(edges[1], level[:, 0])), "level", ink="sigma", align="right", nudge=(-4, -10)
        ),
    ]
    if len(axes) <= LABELLED:
        layers += [Text(xy(k, floor), f"={{bits{k}}} bit", bold=True, nudge=(0, -11)) for k in axes]
    return Panel(
        layers,
        edges,
        span,
        title="panel.tank",
        x_label="axis.axis",
        x_ticks="whole",
        equal=False,
        log_y=True,
    )


def _rate(water: Water, whole: Water) -> Panel:
    """The rate against the distortion, over the whole slider."""
    distortion, bits = np.maximum(whole.distortion, 1e-9), whole.bits.sum(axis=1)
    layers = [
        Paths(xy(distortion, bits), ink=PCA, width=2),
        PROJECTION.points(marker(np.maximum(water.distortion, 1e-9), water.bits.sum(axis=1)), 3.6),
    ]
    span, top = (distortion[0] / 1.3, distortion[-1] * 1.5), max(bits[0], 1.0)
    return Panel(
        layers,
        span,
        (-0.03 * top, 1.06 * top),
        title="panel.rate",
        x_label="axis.distortion",
        caption="caption.rate",
        answer=True,
        equal=False,
        log_x=True,
    )


def film(stops: Stops, subject: Subject) -> Film:
    grid = sigma_for(subject).stops
    water, level = water_filling(subject, stops), np.square(stops)
    rank = (water.bits > 0).sum(axis=1)
    readouts = {
        "level": Readout(level, ".3g", answer=False),
        "distortion": Readout(water.distortion, "#.3g"),
        "bits": Readout(water.bits.sum(axis=1), ".2f"),
        "information": Readout(water.information, ".2f"),
        "rank": Readout(rank, ".0f"),
    }
    for axis, bits in enumerate(water.bits.T[:LABELLED]):
        readouts[f"bits{axis + 1}"] = Readout(bits, ".2f", tour_only=True)
    return Film(
        [
            _tank(water, level[:, None], grid),
            _rate(water, water_filling(subject, grid)),
        ],
        readouts,
        [f"answer.{finding}" for finding in water.findings],
        layout=("aaabb",),
    )


def show(view: View) -> None:
    subject = pick_subject(view)
    shown = view.stage(sigma_for(subject), film, subject)
    if not isinstance(subject, tuple):
        view.remark("bound")
    else:
        view.remark("four")
    view.formula(
        rf"\sum\nolimits_i \min({LAMBDA}, {NOISE}) = @distortion,\quad",
        rf"\sum\nolimits_{{{LAMBDA} > {NOISE}}} \tfrac12 \log_2 \dfrac{{{LAMBDA}}}{{{NOISE}}}"
        rf" = [[{PCA}|@bits]]",
        values=shown.texts,
    )
    view.text("note", information=shown.texts["information"])


WATER = Scene("water", show, tries={"halve": {"sigma": 0.25}, "faces": {"data": "faces"}})
