"""Page 7's tour, and what only it draws on the cloud."""

import numpy as np

from core.experiments.pca.cloud import AXES, candidates, crowding, pull
from core.types import Stops
from pages.kit.layers import Arrows, Layer, Paths, PerStop, Points, Text
from pages.kit.tour import MoveProbe, Predict, Slide, Step, only_in_tour

from .marks import BEST, PROJECTION

POINT = (2.2, 2.4)

TOUR = (
    Step("flat", adds=("shape", "crowding", "middle"), drops=("shape.title",), value=1, fills=True),
    Step("axes", adds=("axes",), drops=("crowding", "middle"), fills=True),
    Step("project", adds=("projected",), probe=POINT, task=MoveProbe(), fills=True),
    Step(
        "guess",
        adds=("fixed", "crowding", "middle"),
        drops=("probe", "projected", "axes"),
        task=Predict(("same", "inward", "outward"), right="inward"),
        reveals=("guessed",),
        fills=True,
    ),
    Step(
        "gain",
        adds=("probe", "projected", "denoised", "gains"),
        drops=("fixed", "guessed", "crowding"),
        task=Slide(to=0.1),
        focus=("shape", "gains"),
    ),
    Step(
        "thick",
        drops=("middle",),
        settings={"thickness": 0.2},
        value=0.5,
        task=Slide(to=0.3),
        focus=("shape", "gains"),
    ),
    Step("errors", adds=("errors",), value=0.5, touch="slider", focus=("errors",)),
    Step("whole"),
)


def on_the_cloud(stops: Stops, variances: tuple[float, float]) -> list[Layer]:
    x, (long, short), middle = np.array([POINT]), AXES, [(0, 0)]
    denoised, projected = (PerStop(each) for each in pull(x, variances, stops))
    places, weights = candidates(x[0], variances[0], stops)
    purple = Points(places, ink="weight", size=5, glow=PerStop(weights), label="legend.weight")
    return [
        *only_in_tour(
            "crowding",
            Paths(
                crowding(variances[0]), ink="data", alpha=0.13, fill=True, label="legend.crowding"
            ),
        ),
        *only_in_tour(
            "middle",
            Points(middle, ink="data", size=5, shape="cross"),
            Text(middle[0], "middle", ink="muted", nudge=(6, 18)),
        ),
        *only_in_tour(
            "axes",
            Arrows(middle, [3 * long], ink=PROJECTION.ink, width=3),
            Arrows(middle, [1.3 * short], ink="normal", width=3),
            Text(1.2 * long, "bar.axis1", ink=PROJECTION.ink, bold=True, nudge=(10, 36)),
            Text(1.3 * short, "bar.axis2", ink="normal", bold=True, nudge=(0, -13)),
        ),
        *only_in_tour("guessed", purple),
        *only_in_tour(
            "fixed",
            *PROJECTION.arrow(x, projected),
            Points(x, ink="x", size=5),
            Text(POINT, "=x", ink="x", size=15, bold=True, nudge=(13, -8)),
        ),
        *only_in_tour("guessed", *BEST.arrow(x, denoised)),
    ]
