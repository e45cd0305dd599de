"""Layers that page 8's stages share: points with trails, and grids of pictures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from core.data.datasets import load
from core.data.geometry import wire_globe
from core.data.source import Source
from core.experiments.iteration.packing import shared_terms
from core.experiments.iteration.runs import backdrop, walkers
from core.fitted import exact_for
from core.types import Array, Stops
from pages.kit.layers import Layer, Mix, Panel, Paths, PerStop, Pictures, Points, rectangles

TRAILS = 160
PICTURE_BYTES = 1_400_000


@dataclass(frozen=True)
class Outline:
    """What a scene must know of the data before it can set up its controls."""

    has_formula: bool
    most_stops: int


def outline(source: Source) -> Outline:
    data = load(source)
    frame = walkers(data) * data.points.shape[1]
    fit = int(0.82 * PICTURE_BYTES / frame) if data.kind == "pictures" else 101
    return Outline(exact_for(source) is not None, max(fit, 2))


def thinned(stops: Sequence[float], most: int) -> list[float]:
    """At most `most` of the stops, with both ends."""
    return [stops[round(index)] for index in np.linspace(0, len(stops) - 1, min(most, len(stops)))]


def indices(stops: Stops) -> Array:
    return np.rint(stops).astype(int)


def data_layer(points: Array, alpha: float = 0.3) -> Points:
    return Points(points, ink="data", size=1.1, alpha=alpha, label="legend.data")


def data_layers(source: Source, alpha: float = 0.3) -> list[Layer]:
    """The data behind a run, with a globe's lines on the sphere."""
    globe = [Paths(wire_globe(), ink="faint", width=0.8)] if source.name == "sphere" else []
    return [*globe, data_layer(backdrop(load(source)), alpha)]


def trailed(
    x: Array, at: Array, ink: str, label: str = "", size: float = 2.3, trails: int = TRAILS
) -> list[Layer]:
    """(steps, M, 2 or 3) points at the steps `at`, with the way that they came: the answer."""
    return [
        Paths(
            x[:, :trails].swapaxes(0, 1),
            ink=ink,
            alpha=0.3 if trails == TRAILS else 0.5,
            width=0.9,
            upto=PerStop(at + 1),
            answer=True,
        ),
        Points(PerStop(x[at]), ink=ink, size=size, alpha=0.9, label=label, answer=True),
    ]


def start_layer(start: Array) -> Points:
    """Where the points with trails began."""
    return Points(
        start[:TRAILS], ink="muted", size=1.6, shape="cross", alpha=0.6, label="legend.start"
    )


def answers(findings: Iterable[str]) -> list[str]:
    return [f"answer.{finding}" for finding in findings]


def packed(*films: Array) -> list[Mix]:
    """Films of pictures, (stops, ...) each, as sums of a few shared terms."""
    weights, terms = shared_terms(np.concatenate(films), PICTURE_BYTES // films[0][0].size)
    shared = list(terms)
    return [Mix(shared, part.round(6)) for part in np.split(weights, len(films))]


def frames(boxes: Array, shown: Array, ink: str, label: str = "") -> Paths:
    """Outlines around those of the (n, 4) boxes that are `shown`, (stops, n), at each stop."""
    outlines = rectangles(*(boxes + np.array([-0.02, -0.02, 0.02, 0.02])).T)[:, [0, 1, 2, 3, 0, 1]]
    at = np.where(shown[..., None, None], outlines, np.nan)
    return Paths(PerStop(at), ink=ink, width=2.6, label=label)


def gallery(films: Sequence[Array], looks: Sequence[tuple[str, str]], caption: str = "") -> Panel:
    """(stops, M, H, W, C) films, with the m-th picture of each side by side.

    `looks` holds each film's ink and label.
    """
    count, group = films[0].shape[1], len(films)
    columns = int(np.ceil(np.sqrt(count)))
    row, column = np.divmod(np.arange(count), columns)
    pitch, drop = 1.06 * group + 0.2 * (group > 1), 1.06 + 0.16 * (group > 1)
    layers = []
    for place, (pixels, (ink, label)) in enumerate(zip(packed(*films), looks, strict=True)):
        left, top = column * pitch + 1.06 * place, -row * drop
        boxes = np.stack([left, top - 1, left + 1, top], axis=-1)
        layers.append(Pictures(pixels, boxes, ink=ink, label=label, framed=True))
    width, depth = boxes[:, 2].max(), boxes[:, 1].min()
    return Panel(layers, (-0.05, width + 0.05), (depth - 0.05, 0.05), axes=False, caption=caption)
