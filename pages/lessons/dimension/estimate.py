"""An estimate of the dimension as the page tells it: among balls, in numbers, and in advice."""

import numpy as np

from core.experiments.dimension.automatic import Verdict
from core.experiments.dimension.readings import Reading
from pages.kit.layers import Caption, Layer, Panel, Paths, Points, Readout, Text, xy
from pages.kit.view import View

from . import panels


def balls_panel(found: Verdict) -> Panel:
    """The data's reading over ever more neighbours, among those of balls with as many points."""
    comparison, dimensions = found.estimate.comparison, found.nearby_balls()
    places, balls = np.arange(len(comparison.neighbours)), comparison.balls(dimensions)
    top = 1.12 * max(balls.max(), min(comparison.readings.max(), 1.5 * balls.max()))
    bottom = 0.7 * min(balls.min(), comparison.readings.min())
    data = xy(places, comparison.readings.clip(max=2 * top))
    layers: list[Layer] = [Paths(xy(places, balls), ink="muted", dash=True, label="legend.balls")]
    for dimension, curve in zip(dimensions, balls, strict=True):
        end = places[-1], curve[-1]
        layers.append(Text(end, f"={dimension}", ink="muted", align="left", nudge=(7, 0)))
    layers += [
        panels.error_bars(places, Reading(comparison.readings, comparison.errors), top, "weight"),
        Paths(data, ink="weight", width=2.6, label="legend.this_data"),
        Points(data, ink="weight", size=2.6),
    ]
    if (scale := found.estimate.scale) is not None:
        ring = Points(data[[scale]], ink="weight", size=7, shape="ring", label="legend.read_here")
        layers.append(ring)
    return Panel(
        layers,
        (-0.3, places[-1] + 0.6),
        (bottom, top),
        title="panel.balls",
        caption=Caption("caption.scale", answer=True),
        x_label="axis.neighbours",
        x_names=[f"={count}" for count in comparison.neighbours],
        equal=False,
        answer=True,
    )


def readouts(found: Verdict) -> dict[str, Readout]:
    estimate = found.estimate
    if not (estimate.value and estimate.interval and estimate.sigma_range):
        return {}
    (least, most), (low, high) = estimate.interval, estimate.sigma_range
    spec = ".0f" if most - least > 4 else ".1f"  # no more figures than the doubt allows
    return {
        "found": Readout(estimate.value, spec),
        "least": Readout(least, spec),
        "most": Readout(most, spec),
        "low": Readout(low, ".2g"),
        "high": Readout(high, ".2g"),
    }


def advise(view: View, found: Verdict) -> None:
    """What would sharpen the estimate, and why a network gives another number."""
    if found.doubt and not view.hidden:
        view.remark(f"sharpen.{found.doubt}")
    if found.estimate.value:
        view.text("balls")
        view.text("unlike_network")
        view.link("dimension", "to_cifar", tab="cifar")
