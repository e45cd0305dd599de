"""The main stage on pictures: clean, noisy, denoised, and the heaviest neighbours."""

import numpy as np

from core.data.source import KNOBS, Source
from core.data.thumbnails import thumbnails
from core.experiments.normal_tangent.faces import Restored, restore
from core.types import Array, Stops
from pages.kit.layers import (
    Arrows,
    Film,
    Layer,
    Panel,
    PerStop,
    Pictures,
    Points,
    Readout,
    Text,
    grid_boxes,
    noised,
    picture_panel,
    xy,
)

GAIN = 3  # what is left of the noise is drawn this many times as strong
THUMBNAIL = 32
LARGEST = 64  # a side, in pixels: a film of larger pictures would take megabytes


def _neighbours(result: Restored) -> Panel:
    count = result.weights.shape[1]
    boxes = np.zeros((len(result.ranking), len(result.neighbours), 4))  # an empty box hides one
    np.put_along_axis(boxes, result.ranking[..., None], grid_boxes(count, count, gap=0.1), axis=1)
    row: list[Layer] = [Pictures(thumbnails(result.neighbours, THUMBNAIL), PerStop(boxes))]
    row += [Text((k + 0.5, -1.08), f"={{w{k}}}", ink="weight", bold=True) for k in range(count)]
    return Panel(row, (0, count), (-1.2, 0), title="panel.neighbours", axes=False, answer=True)


def _knobs(before: Array, after: Array) -> Panel:
    """One track for each knob, with the clean face's setting and the denoised face's."""
    heights = -np.arange(len(before), dtype=float)
    start, end = xy(before, heights), PerStop(xy(after, heights))
    layers: list[Layer] = [
        Arrows(xy(-1, heights), xy(1, heights), ink="faint", width=3, tip=False),
        Arrows(start, end, ink="tangent", width=5, tip=False, label="legend.slid"),
        Points(start, ink="data", size=5, label="panel.clean"),
        Points(end, ink="f", size=5.5, shape="diamond", label="panel.denoised"),
    ]
    layers += [
        Text((-1.1, y), f"knob.{name}", align="right")
        for name, y in zip(KNOBS, heights, strict=False)
    ]
    span = (heights[-1] - 0.7, 0.7)
    return Panel(
        layers, (-1.8, 1.1), span, title="panel.knobs", axes=False, equal=False, answer=True
    )


def film(stops: Stops, source: Source, seed: int) -> Film:
    result = restore(source, stops, seed)
    denoised, weights = result.denoised, result.weights
    clean, shown = thumbnails(result.clean, LARGEST), thumbnails(denoised.pictures, LARGEST)
    readouts = {
        "before": Readout(result.error_before, ",.0f", answer=False),
        "after": Readout(denoised.error, ",.1f"),
        **{f"w{k}": Readout(weights[:, k], ".1%") for k in range(weights.shape[1])},
    }
    if result.rival:
        readouts["rival"] = Readout(result.rival.error, ",.1f")
        fourth = picture_panel(
            PerStop(thumbnails(result.rival.pictures, LARGEST)),
            np.where(result.rival.by_patches, "panel.patches", "panel.linear").tolist(),
            "error.rival",
            answer=True,
        )
    else:
        left = PerStop(GAIN * (shown - clean))
        fourth = picture_panel(left, "panel.left", f"=(f(x) − x₀) × {GAIN}", answer=True)
    panels = [
        picture_panel(clean, "panel.clean", "error.clean"),
        picture_panel(noised(result.clean, result.noise, stops), "panel.noisy", "error.before"),
        picture_panel(PerStop(shown), "panel.denoised", "error.after", answer=True),
        fourth,
        _neighbours(result),
    ]
    bottom = "eeeeeeee"
    if result.knobs is not None and result.knobs_after is not None:
        panels.append(_knobs(result.knobs, result.knobs_after))
        bottom = "eeeeefff"
    answers = [f"answer.{finding}" for finding in result.findings]
    return Film(panels, readouts, answers, layout=("aabbccdd",) * 3 + (bottom,) * 2)
