"""Page 2's tour, and the pictures that only the tour shows."""

import numpy as np

from core.data.source import Source
from core.experiments.spreading.cloud import Cloud
from core.experiments.spreading.cut import change_along_cut
from core.experiments.spreading.exchange import exchange
from pages.kit.layers import Arrows, Layer, Panel, Paths, Pictures, Points, Text, rectangles, xy
from pages.kit.tour import Predict, Slide, Step, only_in_tour

EARLY, LATER = 0.0004, 0.00125
"""The roll's gaps are all open at the first time, and partly filled at the second."""

TOUR = (
    Step("dot", adds=("cloud", "guides"), value=0.0),
    Step("many", adds=("points",), drops=("guides",)),
    Step("noise", adds=("slider", "datum"), task=Slide(to=EARLY), focus=("cloud",)),
    Step("density", adds=("line", "profile"), drops=("datum", "slider"), value=EARLY),
    Step(
        "guess",
        adds=("cut",),
        drops=("profile",),
        task=Predict(("sharper", "same", "flatter"), right="flatter"),
        reveals=("later",),
        focus=("cut",),
    ),
    Step("rule", adds=("exchange",), drops=("cloud",), focus=("exchange",)),
    Step(
        "gaps",
        adds=("cloud", "shade", "slider"),
        drops=("exchange", "later"),
        task=Slide(to=1.0),
        focus=("cloud",),
    ),
    Step("whole"),
)


def guides(cloud: Cloud) -> list[Layer]:
    """The ringed dot as a picture of two pixels, and lines from the dot to the axes."""
    (x, y), beyond = cloud.start, -9 * cloud.half[0]
    layers = [
        Paths([(beyond, y), (x, y), (x, beyond)], ink="muted", dash=True),
        Text((x, y), "across", bold=True, align="left", nudge=(8, 40)),
        Text((x, y), "up", bold=True, align="right", nudge=(-70, -12)),
        Pictures(cloud.start.reshape(1, 2, 1), [(x - 0.5, y + 1, x + 0.5, y + 1.5)], framed=True),
        Text((x - 0.25, y + 1), "={start0}", bold=True, size=15, nudge=(0, 14)),
        Text((x + 0.25, y + 1), "={start1}", bold=True, size=15, nudge=(0, 14)),
        Arrows([(x, y + 0.72)], [(x, y + 0.12)], width=2),
    ]
    return only_in_tour("guides", *layers)


def standing_cut(source: Source, level: float) -> list[Layer]:
    """The cut at EARLY, standing on its dashed line, so that each peak is above its dots.

    The half of the cloud behind it is paled.
    """
    change = change_along_cut(source, EARLY, LATER)
    curve = xy(change.x, level + 0.55 * change.before / change.before.max())
    left, right = change.x[[0, -1]]
    layers = [
        Paths(rectangles(left, level, right, -left), ink="paper", alpha=0.75, fill=True),
        Paths(curve, ink="paper", fill=True),
        Paths(curve, ink="x", alpha=0.25, fill=True),
        Paths(curve, ink="x", width=2.6, label="legend.profile"),
    ]
    return only_in_tour("profile", *layers)


def later_cut(source: Source) -> list[Layer]:
    """The cut a little after EARLY, with an arrow from each of its peaks and valleys."""
    change = change_along_cut(source, EARLY, LATER)
    before, after = xy(change.x, change.before), xy(change.x, change.after)
    turning = change.peaks + change.valleys
    layers = [
        Paths(after, ink="t", width=2.2, label="legend.later"),
        Arrows(before[turning], after[turning], width=1.6),
    ]
    return only_in_tour("later", *layers)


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
