"""Page 2's tour, and the pictures that only the tour shows."""

from dataclasses import replace

import numpy as np

from core.data.source import Source
from core.experiments.spreading.cloud import Cloud
from core.experiments.spreading.cut import change_along_cut
from core.experiments.spreading.exchange import exchange
from pages.kit.layers import Arrows, Layer, Panel, Paths, Points, Text, xy
from pages.kit.tour import Predict, Slide, Step

EARLY, LATER = 0.0004, 0.00125
"""The roll's gaps are all open at the first time, and partly filled at the second."""

TOUR = (
    Step(
        "dot",
        adds=("cloud", "datum", "guides"),
        value=0.0,
        settings={"data": "swiss_roll"},
        focus=("cloud", "datum"),
    ),
    Step("many", adds=("points",), drops=("guides",)),
    Step("noise", adds=("slider", "noisy_datum"), task=Slide(to=EARLY), focus=("cloud",)),
    Step(
        "density",
        adds=("cut", "line", "shade"),
        drops=("datum", "slider"),
        value=EARLY,
        focus=("cloud", "cut"),
    ),
    Step(
        "guess",
        task=Predict(("sharper", "same", "flatter"), right="flatter"),
        reveals=("later",),
        focus=("cut",),
    ),
    Step("rule", adds=("exchange",), drops=("cloud",), focus=("exchange",)),
    Step(
        "gaps",
        adds=("cloud", "slider"),
        drops=("exchange", "later"),
        task=Slide(to=1.0),
        focus=("cloud", "cut"),
    ),
    Step("whole"),
)


def guides(cloud: Cloud) -> list[Layer]:
    """Lines from the ringed dot to the axes, with its two numbers."""
    (x, y), edge = cloud.start, -cloud.half[0]
    layers = [
        Paths([(edge, y), (x, y), (x, edge)], ink="muted", dash=True),
        Text((x, edge), "={start0}", bold=True, size=15, align="left", nudge=(6, -12)),
        Text((edge, y), "={start1}", bold=True, size=15, align="left", nudge=(6, -12)),
    ]
    return [replace(layer, name="guides", tour_only=True) for layer in layers]


def later_cut(source: Source) -> list[Layer]:
    """The cut a little after EARLY, with an arrow from each of its peaks and valleys."""
    change = change_along_cut(source, EARLY, LATER)
    before, after = xy(change.x, change.before), xy(change.x, change.after)
    turning = change.peaks + change.valleys
    layers = [
        Paths(after, ink="t", width=2.2, label="legend.later"),
        Arrows(before[turning], after[turning], width=1.6),
    ]
    return [replace(layer, name="later", tour_only=True) for layer in layers]


def exchange_panel() -> Panel:
    """Three places with their dots in rows of five, and what crosses between them."""
    swap = exchange()
    layers: list[Layer] = []
    for place, (before, after) in enumerate(zip(swap.before, swap.after, strict=True)):
        row, column = np.divmod(np.arange(before), 5)
        kind = "peak" if after < before else "valley"
        counts = f"={before} → {after:g}"
        layers += [
            Points(xy(10 * place + column - 2, row), ink="x", size=4.2),
            Text((10 * place, 0), f"place.{kind}", nudge=(0, 22)),
            Text((10 * place, 0), counts, size=16, bold=True, nudge=(0, 42)),
        ]
        for side in (-1, 1):
            if 0 <= place + side < len(swap.before):
                sent, y = swap.sent[place], 4.5 if kind == "peak" else 0.5
                tail, head = ((10 * place + side * reach, y) for reach in (3.2, 6.8))
                middle = (10 * place + 5 * side, y)
                layers += [
                    Arrows([tail], [head], ink="t", width=1 + 0.6 * sent),
                    Text(middle, f"={sent:g}", ink="t", size=16, bold=True, nudge=(0, -16)),
                ]
    return Panel(
        layers,
        (-4.5, 24.5),
        (-5.5, 10),
        title="panel.exchange",
        axes=False,
        name="exchange",
        tour_only=True,
        cell=("cloud",),
    )
