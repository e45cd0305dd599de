"""Shrinking against keep-or-drop, axis by axis, and the error of each."""

import numpy as np

from core.denoisers.linear import gains
from core.experiments.pca.measured import measured_gains
from core.experiments.pca.spectrum import Shrinkage, Subject, shrinkage
from core.types import Stops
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

from .marks import PROJECTION, WEIGHTED
from .settings import GAIN, LAMBDA, NOISE, PCA, pick_subject, sigma_for

MOST_RANKS = 96
LABELLED = 6  # up to this many bars carry their numbers


def _curves(stops: Stops, found: Shrinkage, subject: Subject, seed: int) -> Panel:
    measured, sigma = measured_gains(subject, seed, stops), np.array(stops)[:, None]
    levels = np.square(sigma_for(subject).stops)
    low, high = levels[0] / 1.5, 1.5 * max(found.variances[0], levels[-1])
    grid, variances = np.geomspace(low, high, 60), found.variances[found.variances > low]
    step = xy(np.where([1, 0, 0, 0], low / 10, sigma**2 * (1, 1, 1, 1e8)), (0, 0, 1, 1))
    places, spread = np.maximum(measured.variances, low), 2 * measured.standard_errors
    ends = [PerStop(xy(places, measured.gains + sign * spread)) for sign in (-1, 1)]
    layers: list[Layer] = [
        Paths(PerStop(step), ink=PCA, width=2, dash=True, answer=True),
        Paths(
            PerStop(xy(grid, gains(grid, sigma))),
            ink="linear",
            width=2.4,
            label="legend.soft",
            answer=True,
        ),
        Text(PerStop(xy(sigma[:, 0] ** 2, 1.07)), "=σ²", ink="sigma", bold=True),
    ]
    if len(variances):
        hard = PerStop(xy(variances, found.kept[:, : len(variances)]))
        layers.append(PROJECTION.points(hard, 3 if len(variances) <= 8 else 1.4, "legend.hard"))
    layers += [
        Arrows(*ends, ink="f", width=1.4, tip=False, answer=True),
        WEIGHTED.points(PerStop(xy(places, measured.gains)), 3.8, "legend.measured"),
    ]
    return Panel(
        layers,
        (low, high),
        (-0.06, 1.14),
        title="panel.gains",
        x_label="axis.variance",
        y_ticks="percent",
        equal=False,
        log_x=True,
    )


def _ranks(found: Shrinkage) -> Panel:
    errors, best = found.rank_errors[:, : MOST_RANKS + 1], found.kept.sum(axis=1)[:, None]
    ranks = np.arange(errors.shape[1])
    top = np.maximum(np.minimum(errors.max(axis=1), 3 * found.pca_error), 1e-9)[:, None]
    heights = np.minimum(errors, 1.15 * top)  # a bar may run off the panel, but not its number
    half = 0.36 if len(ranks) <= LABELLED else 0.5
    bars = rectangles(ranks - half, 0, ranks + half, np.minimum(errors, 1.3 * top))
    chosen = rectangles(best - half, 0, best + half, found.pca_error[:, None])
    edges = (-0.6, len(ranks) - 0.4)
    layers: list[Layer] = [
        Paths(PerStop(bars), ink=PCA, alpha=0.22, fill=True),
        Paths(PerStop(chosen), ink=PCA, fill=True, label="legend.rank"),
        Paths(PerStop(xy(edges, found.linear_error[:, None])), ink="linear", width=2.4),
    ]
    if len(ranks) <= LABELLED:
        layers += [
            Text(PerStop(xy(k, heights[:, k])), f"={{rank{k}}}", ink=PCA, nudge=(0, -10))
            for k in ranks
        ]
    level = PerStop(xy(edges[0], found.linear_error))
    layers.append(Text(level, "={linear}", ink="linear", bold=True, align="left", nudge=(6, 11)))
    span = PerStop(top * (0, 1.28))
    return Panel(
        layers,
        edges,
        span,
        title="panel.ranks",
        x_label="axis.rank",
        x_ticks="whole",
        equal=False,
        answer=True,
    )


def film(stops: Stops, subject: Subject, seed: int) -> Film:
    found = shrinkage(subject, stops)
    readouts = {
        "linear": Readout(found.linear_error, "#.3g"),
        "pca": Readout(found.pca_error, "#.3g"),
        "rank": Readout(found.kept.sum(axis=1), ".0f"),
        "saved": Readout(found.saved, ".0%"),
        "sum": Readout(found.gains.sum(axis=1), ".2f"),
    }
    for k, errors in enumerate(found.rank_errors.T[:LABELLED]):
        readouts[f"rank{k}"] = Readout(errors, ".3g", tour_only=True)
    panels = [_curves(stops, found, subject, seed), _ranks(found)]
    return Film(
        panels, readouts, [f"answer.{finding}" for finding in found.findings], layout=("aaabb",)
    )


def show(view: View) -> None:
    subject = pick_subject(view)
    shown = view.stage(sigma_for(subject), film, subject, view.seed())
    if isinstance(subject, tuple):
        view.remark("four")
    view.formula(
        rf"\sum\nolimits_i {GAIN}\,{NOISE} = [[linear|@linear]]",
        rf"\;\le\; \sum\nolimits_i \min({LAMBDA}, {NOISE}) = [[{PCA}|@pca]]",
        values=shown.texts,
    )
    view.text("note", sum=shown.texts["sum"])
    view.text("measured")


GAINS = Scene("gains", show, tries={"edge": {"sigma": 1}, "digits": {"data": "digits"}})
