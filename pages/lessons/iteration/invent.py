"""From copying to inventing: one slider, the width of the window that each pixel sees."""

from dataclasses import replace

import numpy as np

from core.data.catalogues import CATALOGUES, PATCH, catalogue
from core.experiments.iteration import inventing
from core.experiments.iteration.inventing import SAMPLES, SHOWN, WIDTHS, Batch, Verdict
from core.types import Array, Stops
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Axis, Dots, Line, Mark, Rule
from pages.kit.layers import (
    Film,
    Heat,
    Layer,
    Panel,
    PerStop,
    Pictures,
    Points,
    Readout,
    Text,
    grid_boxes,
)
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Slider, Switch, Whole
from pages.kit.tour import Predict, Slide, Step
from pages.kit.view import View

from .drawing import answers, frames

SET = Choice("set", "hangul", CATALOGUES)
STORED = {
    "hangul": Whole("syllables", 300, (10, 30, 100, 300, 600), words="stored"),
    "cast": Whole("faces", 30, (3, 10, 30, 80), words="stored"),
}
WIDTH = Slider("width", 4.5, WIDTHS)
COLOURED = Switch("coloured")

INKS = {Verdict.COPY: "muted", Verdict.NEW: "x", Verdict.BROKEN: "wrong"}
TINTS = np.array([(1, 0.76, 0.3), (0.5, 0.78, 1), (0.9, 0.62, 1), (1, 1, 1)], np.float32)
"""Orange, blue and violet for a picture's three largest sources, and white for any other."""
COLUMNS, PITCH, DROP = 4, 2.0, 1.5  # of the pairs


def _tinted(pictures: Array, regions: Array) -> Array:
    """The pictures as if printed in black on paper of each region's colour."""
    return (pictures.mean(axis=-1, keepdims=True) + 1) * TINTS[regions] - 1


def _results(found: list[Batch], coloured: bool) -> Panel:
    """Each result with its verdict below it, and the nearest stored picture at its side."""
    row, column = np.divmod(np.arange(SHOWN), COLUMNS)
    corners = np.stack([column * PITCH, -row * DROP] * 2, axis=-1)
    large, small = corners + np.array([0, -1, 1, 0]), corners + np.array([1.1, -1, 1.76, -0.34])
    verdicts = np.array([each.shown for each in found])
    samples = [_tinted(each.samples, each.regions) if coloured else each.samples for each in found]
    layers: list[Layer] = [
        Pictures(PerStop(samples), large),
        Pictures(PerStop([each.nearest for each in found]), small),
        *(frames(large, verdicts == verdict, ink) for verdict, ink in INKS.items()),
        *(
            Text(
                (box[0] + 0.5, box[1] - 0.23),
                [f"verdict.{verdict}" for verdict in verdicts[:, place]],
                size=12,
            )
            for place, box in enumerate(large)
        ),
    ]
    return Panel(
        layers,
        (-0.1, COLUMNS * PITCH - 0.2),
        (large[-1, 1] - 0.45, 0.08),
        title="panel.results",
        caption="caption.coloured" if coloured else "",
        axes=False,
        name="results",
        answer=True,
    )


def _window(picture: Array, stops: Stops) -> Panel:
    size = len(picture)
    row, column = size // 4, size // 3
    seen = inventing.window_around((row, column), size, stops)
    pixel = [((column + 0.5) / size, 1 - (row + 0.5) / size)]
    layers = [
        Pictures(picture),
        Heat(PerStop(1 - seen), (0, 0, 1, 1), ink="faint", alpha=0.93),
        Points(pixel, ink="f", size=5, shape="square"),
    ]
    return Panel(layers, title="panel.window", axes=False, small=True, name="window")


def _chart(stops: Stops, now: dict[Verdict, Array], every: dict[Verdict, Array]) -> Panel:
    marks: list[Mark] = [Rule(PerStop(stops))]
    for verdict, ink in INKS.items():
        width = 3.2 if verdict == Verdict.NEW else 1.8
        marks += [
            Line(
                WIDTHS,
                every[verdict],
                ink=ink,
                width=width,
                dash=verdict == Verdict.COPY,
                label=f"verdict.{verdict}",
                answer=True,
            ),
            Dots(PerStop(stops), PerStop(now[verdict]), ink=ink, size=70, answer=True),
        ]
    x, y = Axis("width", log=True), Axis("", domain=(-0.04, 1.04), spec=".0%")
    return chart_panel(*marks, x=x, y=y, title="panel.shares", small=True, name="shares")


def _stored(pictures: Array) -> Panel:
    """For the tour: the first few of the stored pictures."""
    boxes = grid_boxes(len(pictures), 8, gap=0.14)
    return Panel(
        [Pictures(pictures, boxes)],
        (0, 8),
        (boxes[-1, 1] - 0.07, 0),
        title="panel.stored",
        axes=False,
        name="stored",
        tour_only=True,
    )


def _parts(example: Batch) -> Panel:
    """For the tour: one result above its sources, each of them pale where it was not used."""
    result, *sources = example.example
    ranks = example.example_regions
    pictures = [_tinted(result, ranks)] + [
        np.where((ranks == rank)[..., None], _tinted(source, ranks), 0.7 + 0.3 * source)
        for rank, source in enumerate(sources)
    ]
    boxes = [(0.95, 1.65, 2.35, 3.05), (0.35, 0, 1.55, 1.2), (1.75, 0, 2.95, 1.2)]
    layers = [
        Pictures(np.array(pictures), boxes),
        Text((1.65, 3.22), "parts.result", bold=True),
        Text((1.65, 1.38), "parts.sources", bold=True),
    ]
    return Panel(layers, (-0.1, 3.4), (-0.1, 3.4), axes=False, name="parts", tour_only=True)


def film(stops: Stops, name: str, count: int, coloured: bool, seed: int) -> Film:
    found, every = (inventing.batches(name, count, each, seed) for each in (stops, WIDTHS))
    members, now = catalogue(name), inventing.shares(found)
    some = members.pictures(members.chosen(min(count, 32)))
    window = _window(some[1], stops)
    panels = [
        _results(found, coloured),
        window,
        _chart(stops, now, inventing.shares(every)),
        replace(window, name="large_window", tour_only=True, cell=("window", "shares")),
        _stored(some),
        _parts(every[WIDTHS.index(WIDTH.default)]),
    ]
    readouts = {str(verdict): Readout(share, ".0%") for verdict, share in now.items()} | {
        "stored": Readout(count, ",.0f", answer=False),
        "possible": Readout(len(members), ",.0f", answer=False),
        "samples": Readout(SAMPLES, ".0f", answer=False),
    }
    return Film(panels, readouts, answers(inventing.outcomes(found)), layout=("aaabb", "aaacc"))


def show(view: View) -> None:
    name = view.control(SET)
    count, coloured = view.control(STORED[name]), view.control(COLOURED)
    shown = view.stage(WIDTH, film, name, count, coloured, view.seed(), slow=True)
    view.formula(
        r"[[weight|w_i(p)]]",
        r"\propto \exp\Big(-\frac{\sum_q K(p - q)\,\|[[x|x]](q) - [[data|x_i]](q)\|^2}"
        r"{2[[sigma|\sigma]]^2}\Big),\quad",
        r"K(r) = e^{-\|r\|^2 / (2 \cdot @value^2)}",
        values=shown.texts,
        symbols={"weight": "[[weight|w_i(p)]]", "stored": "[[data|x_i]](q)", "window": "K"},
    )
    view.text("note.why")
    view.text(f"note.{name}", patch=PATCH, **shown.texts)
    view.text("note.steps", steps=len(inventing.SIGMAS))
    view.link("dimension", "to_measured", tab="cifar")
    view.link("iteration", "to_cifar", tab="cifar")


INVENT = Scene(
    "invent",
    show,
    tries={
        "colour": {"coloured": 1},
        "narrow": {"width": 2},
        "few": {"syllables": 10},
        "faces": {"set": "cast", "width": 5.5},
    },
    tour=(
        Step("stored", adds=("stored",), value=WIDTHS[-1]),
        Step("copies", adds=("results",), drops=("stored",), focus=("results",), fills=True),
        Step(
            "window",
            adds=("large_window",),
            drops=("results",),
            task=Slide(to=WIDTH.default),
            focus=("large_window",),
            fills=True,
        ),
        Step(
            "predict",
            drops=("slider",),
            value=WIDTH.default,
            task=Predict(("copies", "new", "broken"), right="new"),
            reveals=("results",),
        ),
        Step("parts", adds=("parts",), drops=("results", "large_window"), focus=("parts",)),
        Step(
            "narrow",
            adds=("results", "large_window"),
            drops=("parts",),
            task=Slide(to=2),
            focus=("results",),
        ),
        Step("whole"),
    ),
)
