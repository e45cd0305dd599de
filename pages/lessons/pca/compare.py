"""Three denoisers side by side, on points or on pictures, above their errors."""

from functools import partial

import numpy as np

from core.data.datasets import load
from core.data.geometry import wire_globe
from core.data.source import Source
from core.data.thumbnails import thumbnails
from core.experiments.normal_tangent.field import drawn_data
from core.experiments.pca.compare import compare, held_out_errors, rankings
from core.experiments.pca.spectrum import shrinkage
from core.types import Stops
from pages.kit.layers import (
    Data,
    Film,
    Heat,
    Layer,
    Panel,
    Paths,
    PerStop,
    Pictures,
    Points,
    Readout,
    grid_boxes,
    noised,
    rectangles,
)

from .marks import LINEAR, PROJECTION, WEIGHTED, error_panel
from .settings import LARGEST_SIDE, sigma_for

METHODS = (WEIGHTED, LINEAR, PROJECTION)
FULL_INK = 2.4  # the miss that is drawn at full strength, in standard deviations of a pixel


def _point_panels(stops: Stops, source: Source, seed: int) -> list[Panel]:
    data = load(source)
    rows, width = data.points.shape
    found = compare(source, int(np.clip(min(2**19 // rows, 2**13 // width), 4, 110)), seed, stops)
    _, shown = drawn_data(source)
    noisy = noised(data.view(found.clean), found.noise @ data.axes.T, stops)
    span = (-0.95 * data.extent, 0.95 * data.extent)
    globe = Paths(wire_globe(3, 4, 41), ink="data", width=0.8, alpha=0.3)
    backdrop = [
        *([globe] if source.name == "sphere" else []),
        Points(shown, ink="data", size=0.8, alpha=0.35, label="legend.data"),
        Points(noisy, ink="x", size=1.7, alpha=0.7, label="legend.noisy"),
    ]
    return [
        Panel(
            [*backdrop, *method.landing(noisy, PerStop(data.view(output)), 1.9)],
            span,
            span,
            title=f"panel.{method.name}",
            axes=False,
            turns=source.kind == "space",
            small=True,
        )
        for method, output in zip(METHODS, found.outputs, strict=True)
    ]


def _picture_panels(stops: Stops, source: Source, seed: int) -> list[Panel]:
    data = load(source)
    side = 3 if data.points.shape[1] <= 256 else 1
    found = compare(source, side**2, seed, stops)
    clean, noise, outputs = (
        thumbnails(data.as_pictures(each), LARGEST_SIDE)
        for each in (found.clean, found.noise, found.outputs)
    )
    pixels: dict[str, Data] = {"clean": clean, "noisy": noised(clean, noise, stops)}
    pixels |= {method.name: PerStop(each) for method, each in zip(METHODS, outputs, strict=True)}
    boxes = grid_boxes(side**2, side, gap=0.04)
    panel = partial(Panel, x=(0, side), y=(-side, 0), axes=False, small=True)
    panels = [
        panel([Pictures(each, boxes)], title=f"short.{key}", answer=key not in ("clean", "noisy"))
        for key, each in pixels.items()
    ]
    full = max(FULL_INK * data.spread / data.points.shape[1] ** 0.5, 0.05)
    cells = rectangles(*boxes.T)[:, [0, 1, 2, 3, 0]]
    for method, output in zip(METHODS, outputs, strict=True):
        # One ink for all three maps, so that equal misses look equal.
        misses = np.abs(output - clean).mean(axis=-1) / full  # (S, pictures, H, W)
        maps: list[Layer] = [
            Heat(PerStop(misses[:, k]), box, smooth=False) for k, box in enumerate(boxes)
        ]
        panels.append(
            panel(
                [*maps, Paths(cells, ink="faint", width=1)],
                title=f"miss.{method.name}",
                answer=True,
            )
        )
    return panels


def film(stops: Stops, source: Source, seed: int, wide: bool = False) -> Film:
    """`wide` sets the panels of points in one row, for the low stage of a presentation."""
    grid, pictures = sigma_for(source).stops, source.kind == "pictures"
    curves, now = (
        dict(zip(METHODS, held_out_errors(source, at) / np.square(at), strict=True))
        for at in (grid, stops)
    )
    panels = (_picture_panels if pictures else _point_panels)(stops, source, seed)
    readouts = {method.name: Readout(values, ",.2f") for method, values in now.items()}
    readouts["rank"] = Readout(shrinkage(source, stops).kept.sum(axis=1), ".0f")
    readouts["count"] = Readout(len(load(source).points), ",.0f", answer=False)
    rows = ("abcd",) if wide else ("abc",) * 5 + ("ddd",) * 3
    return Film(
        [*panels, error_panel(grid, curves, stops, now, caption="caption.three")],
        readouts,
        [f"answer.{finding}" for finding in rankings(held_out_errors(source, stops))],
        layout=("abcde", "iifgh") if pictures else rows,
    )
