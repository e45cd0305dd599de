"""Faces: the reading counts their knobs, and the Jacobian finds what the knobs do."""

from dataclasses import replace

import numpy as np

from core.data.source import KNOBS, Source
from core.experiments.dimension.knobs import face_reading
from core.experiments.dimension.spectrum import knob_span
from core.types import Array, Stops
from pages.kit.charts import Axis, Dots, Line, Mark, Note
from pages.kit.layers import (
    Film,
    Layer,
    Panel,
    PerStop,
    Pictures,
    Readout,
    Text,
    grid_boxes,
    picture_panel,
)
from pages.kit.lesson import Scene
from pages.kit.settings import Slider, Switch, log_stops
from pages.kit.view import View

EDGES = Switch("edges")
READ_AT = 1.0
LEVELS = log_stops(0.1, 10, READ_AT, count=19)
SIGMA = Slider("knob_sigma", 1.0, log_stops(0.5, 8, 1, count=13), "σ")
SOURCE = Source("faces")
SHAPE = (SOURCE.size, SOURCE.size, 3)


def _count(view: View) -> None:
    edges, seed = view.control(EDGES), view.seed()
    marks: list[Mark] = []
    for knobs, ink in enumerate(("x", "f", "tangent"), 1):
        result = view.compute(face_reading, knobs, edges, seed, LEVELS, slow=True)
        trace, good = result.trace, result.trusted
        at = np.where(good, LEVELS, np.nan)
        reading = trace.mean[LEVELS.index(READ_AT)]
        said = {"reading": f"{reading:.2f}"}
        marks += [
            Line(LEVELS, trace.mean, ink="faint", width=1.5),
            Dots(np.where(good, np.nan, LEVELS), trace.mean, ink="faint", label="legend.untrusted"),
            Line(at, trace.mean, ink=ink),
            Dots(at, trace.mean, error=2 * trace.error, ink=ink),
            Note(
                READ_AT,
                reading,
                text=f"knobs.{knobs}",
                values=said,
                ink=ink,
                align="center",
                nudge=(0, -20),
            ),
        ]
    view.answer("answer.edges" if edges else "answer", d=np.prod(SHAPE))
    view.remark("read_at", sigma=READ_AT)
    marks = [replace(mark, answer=True) for mark in marks]
    view.chart(*marks, x=Axis("sigma", log=True), y=Axis("legend.trace", domain=(0, 4), whole=True))


def _as_changes(vectors: Array) -> Array:
    """Each vector as a picture at full contrast, in which grey means no change."""
    peak = np.abs(vectors).max(axis=-1, keepdims=True)
    return (vectors / np.maximum(peak, 1e-12)).reshape(*vectors.shape[:-1], *SHAPE)


def film(stops: Stops, seed: int) -> Film:
    span = knob_span(SOURCE, seed, stops)
    boxes = grid_boxes(len(KNOBS), 1, below=0.3)

    def column(pixels: Array | PerStop, name: str, answer: bool = True) -> Panel:
        layers: list[Layer] = [Pictures(pixels, boxes)]
        for row, box in enumerate(boxes):
            layers.append(Text((0.5, box[1]), f"{name}.{row}", nudge=(0, 10)))
        return Panel(layers, (0, 1), (-3.9, 0), title=name, axes=False, small=True, answer=answer)

    least = span.shares.min(axis=1)
    return Film(
        [
            picture_panel(span.face.reshape(SHAPE), "face"),
            column(PerStop(_as_changes(span.vectors)), "vector"),
            column(_as_changes(span.derivatives), "derivative", answer=False),
            column(PerStop(_as_changes(span.projections)), "projection"),
        ],
        {f"s{row}": Readout(share, ".0%") for row, share in enumerate(span.shares.T)}
        | {"least": Readout(least, ".0%")},
        [f"answer.{finding}" for finding in span.findings],
        layout=("abcd",),
    )


def _directions(view: View) -> None:
    view.remark("grey")
    view.stage(SIGMA, film, view.seed(), slow=True)


FACES = Scene("faces", _count)
DIRECTIONS = Scene("directions", _directions)
