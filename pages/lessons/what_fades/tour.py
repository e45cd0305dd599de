"""Page 3's tour: a face, its waves, their spectrum, the noise floor, and the filter."""

from collections.abc import Sequence

import numpy as np

from core.experiments.what_fades.waves import Parts
from core.types import Array, Stops
from pages.kit.layers import (
    Data,
    Layer,
    Mix,
    Panel,
    Pictures,
    Text,
    grid_boxes,
    noised,
    picture_panel,
)
from pages.kit.tour import Predict, Slide, Step

BELOW = 0.2  # room under each picture for its words

TOUR = (
    Step("noise", adds=("clean", "mixed", "slider"), value=0.02, task=Slide(3), focus=("mixed",)),
    Step("waves", adds=("waves",), drops=("mixed", "slider")),
    Step("sum", adds=("sums",), drops=("waves",)),
    Step("spectrum", adds=("spectrum",), drops=("sums",)),
    Step(
        "floor",
        adds=("noise",),
        drops=("clean",),
        value=0.3,
        task=Predict(("broad", "fine", "equal"), right="equal"),
        reveals=("measured", "floor"),
        focus=("spectrum",),
    ),
    Step(
        "drown",
        adds=("noisy", "sizes", "standing", "slider"),
        drops=("noise", "measured"),
        value=0.047,
        task=Slide(to=3),
        focus=("spectrum", "sizes"),
    ),
    Step(
        "filter",
        drops=("slider", "sizes"),
        value=3,
        task=Predict(("nothing", "blurred", "sharp"), right="blurred"),
        reveals=("estimate",),
        focus=("noisy", "estimate"),
    ),
    Step("whole"),
)


def _four(
    name: str, pictures: Sequence[Data], labels: Sequence[str], cell: tuple[str, ...]
) -> Panel:
    layers: list[Layer] = []
    boxes = grid_boxes(4, 2, gap=0.14, below=BELOW)
    for pixels, label, box in zip(pictures, labels, boxes, strict=True):
        layers += [
            Pictures(pixels, [box], smooth=True),
            Text((box[::2].mean(), box[1]), label, nudge=(0, 13)),
        ]
    return Panel(
        layers,
        (0, 2),
        (-2 * (1 + BELOW), 0),
        title=f"panel.{name}",
        axes=False,
        name=name,
        tour_only=True,
        cell=cell,
    )


def tour_panels(parts: Parts, clean: Array, noise: Array, stops: Stops, low: bool) -> list[Panel]:
    left = ("noisy", "estimate") if low else ("noisy", "estimate", "sizes")
    right = ("spectrum", "sizes") if low else ("spectrum",)
    # As terms of a mix, the two pictures are sent once for the whole film.
    whole, alone = Mix((clean,), np.ones(len(stops))), Mix((noise,), stops)
    mixed = noised(clean, noise, stops)
    return [
        picture_panel(whole, "panel.clean", name="clean", tour_only=True, cell=left),
        picture_panel(alone, "panel.noise", name="noise", tour_only=True, cell=left),
        picture_panel(mixed, "panel.noisy", name="mixed", tour_only=True, cell=right),
        _four("waves", parts.single, [f"=k = {k:g}" for k in parts.frequencies], right),
        _four("sums", [*parts.sums, whole], [f"sum.{i}" for i in range(4)], right),
    ]
