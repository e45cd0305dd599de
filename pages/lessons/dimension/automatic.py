"""`estimate_dimension`: one number with no σ given, and its doubt."""

import numpy as np

from core.experiments.dimension.automatic import Verdict, coiled, verdict
from core.experiments.dimension.readings import Reading
from core.experiments.dimension.subjects import Subject
from core.types import Stops
from pages.kit.layers import Film, Layer, Paths, Points, Readout, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Switch, Whole
from pages.kit.view import View

from . import panels
from .settings import DATA, chosen_subject, is_secret

COIL = Switch("coil")
TURNS = Whole("turns", 20, (5, 10, 20, 50, 100, 150, 400))


def _film(found: Verdict, secret: bool, story: str) -> Film:
    estimate, curve = found.estimate, found.estimate.curve
    sigmas = curve.sigmas if len(curve.sigmas) > 1 else np.array([0.01, 1.0])
    span = (0, 1.25 * max(np.append(curve.readings[len(curve.readings) // 10 :], 2)))
    layers: list[Layer] = []
    if len(curve.sigmas):
        at = xy(curve.sigmas, curve.readings.clip(0, 2 * span[1]))
        layers += [
            panels.error_bars(curve.sigmas, Reading(curve.readings, curve.errors), span[1], "f"),
            Points(at, ink="f", size=2.3, label="legend.left_out"),
        ]
    readouts = {"count": Readout(found.count, ",.0f", answer=False)}
    if estimate.value and estimate.sigma_range and estimate.interval:
        low, high = estimate.sigma_range
        readouts["found"] = Readout(estimate.value, ".2f")
        if estimate.reason == "calibrated":
            least, most = estimate.interval
            readouts |= {"least": Readout(least, ".1f"), "most": Readout(most, ".1f")}
        else:
            level = Paths(xy((low, high), estimate.value), ink="tangent", width=2)
            layers = [*panels.band(low, high, span), level, *layers]
            readouts |= {"low": Readout(low, ".2g"), "high": Readout(high, ".2g")}
    extent = 1.1 * float(np.quantile(np.abs(found.marks).max(axis=1), 0.99)) or 1.0
    return Film(
        [
            panels.secret_panel() if secret else panels.shape_panel(found.marks, extent),
            panels.over_sigma(layers, sigmas, span),
        ],
        readouts,
        f"answer.{story}",
        layout=("aabbb",),
    )


def _story(found: Verdict) -> str:
    return "coils" if found.estimate.doubt == "coils" else found.estimate.reason


def subject_film(stops: Stops, subject: Subject, seed: int, secret: bool) -> Film:
    found = verdict(subject, seed)
    return _film(found, secret, _story(found))


def coil_film(stops: Stops, turns: int, seed: int) -> Film:
    found = coiled(turns, seed)
    filled = found.estimate.reason == "plateau" and (found.estimate.value or 0) > 1.5
    return _film(found, False, "filled" if filled else _story(found))


def show(view: View) -> None:
    if view.control(COIL):
        view.stage(None, coil_film, view.control(TURNS), view.seed())
    else:
        view.pick_data(DATA)
        subject = chosen_subject(view)
        view.stage(None, subject_film, subject, view.seed(), is_secret(view, subject), slow=True)
    view.formula(
        r"\hat k([[sigma|\sigma]])",
        r"= \frac{\sum_{i \ne j} [[weight|K_{ij}]]\, r_{ij}^2}"
        r"{[[sigma|\sigma]]^2 \sum_{i \ne j} [[weight|K_{ij}]]}",
        symbols={
            "distance": "r_{ij}",
            "kernel": r"[[weight|K_{ij}]] = e^{-r_{ij}^2 / 2[[sigma|\sigma]]^2}",
        },
    )


AUTOMATIC = Scene(
    "estimate",
    show,
    tries={"loose": {"coil": True}, "tight": {"coil": True, "turns": 150}},
)
