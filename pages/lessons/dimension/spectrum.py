"""The Jacobian's eigenvalues at one point, and the gap between those kept and those erased."""

import numpy as np

from core.experiments.dimension.findings import gauge_of
from core.experiments.dimension.spectrum import spectrum
from core.experiments.dimension.subjects import Subject, is_real
from core.types import Stops
from pages.kit.layers import Film, Layer, Panel, Paths, PerStop, Readout, Text, rectangles, xy
from pages.kit.lesson import Scene
from pages.kit.view import View

from . import panels
from .settings import DATA, MAIN_SIGMA, Sigma, chosen_subject, is_slow

SIGMA = Sigma("spectrum_sigma", count=24)
SPAN = (0, 1.5)


def film(stops: Stops, every: Stops, subject: Subject, seed: int) -> Film:
    now, curves = spectrum(subject, seed, stops), spectrum(subject, seed, every).values.T
    ranks = np.arange(1, len(curves) + 1)
    heights, kept = np.minimum(now.values, SPAN[1] - 0.1), ranks <= now.kept[:, None]
    bars: list[Layer] = [Paths(xy((0.4, len(ranks) + 0.6), 1), ink="faint", dash=True)]
    for ink, chosen, label in (
        ("tangent", kept, "legend.kept"),
        ("normal", ~kept, "legend.erased"),
    ):
        boxes = rectangles(ranks - 0.36, 0, ranks + 0.36, np.where(chosen, heights + 0.008, 0))
        bars.append(Paths(PerStop(boxes), ink=ink, fill=True, label=label))
    for rank, height in zip(ranks, heights.T, strict=True):
        bars.append(Text(PerStop(xy(rank, height)), f"={{v{rank}}}", size=12, nudge=(0, -11)))
    lines = [
        Paths(xy(every, np.minimum(curves, 2 * SPAN[1])), ink="muted", alpha=0.8),
        panels.cursor(stops, SPAN),
    ]
    gauge = gauge_of(subject, seed, MAIN_SIGMA.of(subject).stops)
    return Film(
        [
            Panel(
                bars,
                (0.4, len(ranks) + 0.6),
                SPAN,
                title="panel.bars",
                x_label="rank",
                x_ticks="whole",
                equal=False,
                answer=True,
            ),
            panels.over_sigma(lines, every, SPAN, title="panel.curves"),
        ],
        {"kept": Readout(now.kept, ".0f")}
        | {f"v{rank}": Readout(now.values[:, rank - 1], ".2f") for rank in ranks},
        [f"answer.{finding}" for finding in now.findings(stops, gauge)],
        layout=("aaabb",),
    )


def show(view: View) -> None:
    view.pick_data(DATA)
    subject = chosen_subject(view)
    slider = SIGMA.of(subject)
    if is_real(subject):
        view.remark("real")
    view.stage(slider, film, slider.stops, subject, view.seed(), slow=is_slow(subject))
    view.formula(
        r"[[tangent|J]]([[x|x]])",
        r"= \operatorname{Cov}[\,[[data|x_0]] \mid [[x|x]]\,] \,/\, [[sigma|\sigma]]^2",
    )
    view.link("pca", "to_pca")


SPECTRUM = Scene("spectrum", show)
