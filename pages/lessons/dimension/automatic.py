"""`estimate_dimension`: one number for any data, with its doubt."""

import numpy as np

from core.experiments.dimension.automatic import Verdict, coiled, verdict
from core.experiments.dimension.readings import Reading
from core.experiments.dimension.subjects import Mystery, Subject
from core.types import Stops
from pages.kit.layers import Film, Layer, Panel, Points, Readout, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Switch, Whole
from pages.kit.view import View

from . import estimate, panels
from .settings import DATA, chosen_subject, is_secret

COIL = Switch("coil")
TURNS = Whole("turns", 20, (5, 10, 20, 50, 100, 150, 400))


def _curve_panel(found: Verdict) -> Panel:
    curve, sigma_range = found.estimate.curve, found.estimate.sigma_range
    span = (0, 1.25 * max(np.append(curve.readings[len(curve.readings) // 10 :], 2)))
    at = xy(curve.sigmas, curve.readings.clip(0, 2 * span[1]))
    layers: list[Layer] = [
        panels.error_bars(curve.sigmas, Reading(curve.readings, curve.errors), span[1], "f"),
        Points(at, ink="f", size=2.3, label="legend.left_out"),
    ]
    if sigma_range and found.estimate.reason != "calibrated":
        layers.insert(0, panels.band(*sigma_range, span))
    return panels.over_sigma(layers, curve.sigmas, span)


def _shape_panel(found: Verdict, answer: bool = False) -> Panel:
    extent = 1.1 * float(np.quantile(np.abs(found.marks).max(axis=1), 0.99)) or 1.0
    return panels.shape_panel(found.marks, extent, caption="caption.count", answer=answer)


def _film(found: Verdict, shape: Panel) -> Film:
    charts = [_curve_panel(found)] if len(found.estimate.curve.sigmas) > 1 else []
    charts += [estimate.balls_panel(found)] if found.estimate.value else []
    return Film(
        [shape, *charts],
        {"count": Readout(found.count, ",.0f", answer=False), **estimate.readouts(found)},
        f"answer.{found.finding}",
        layout=("aabbbccc"[: 2 + 3 * len(charts)],),
    )


def subject_film(stops: Stops, subject: Subject, seed: int, secret: bool) -> Film:
    found = verdict(subject, seed)
    shape = _shape_panel(found, answer=isinstance(subject, Mystery))
    return _film(found, panels.secret_panel() if secret else shape)


def coil_film(stops: Stops, turns: int, seed: int) -> Film:
    found = coiled(turns, seed)
    return _film(found, _shape_panel(found))


def show(view: View) -> None:
    seed = view.seed()
    if view.control(COIL):
        turns = view.control(TURNS)
        view.stage(None, coil_film, turns, seed)
        estimate.advise(view, view.compute(coiled, turns, seed))
    else:
        view.pick_data(DATA)
        subject = chosen_subject(view)
        view.stage(None, subject_film, subject, seed, is_secret(view, subject), slow=True)
        estimate.advise(view, view.compute(verdict, subject, seed, slow=True))
    view.formula(
        r"\hat k([[sigma|\sigma]])",
        r"= \frac{\sum_{i \ne j} [[weight|K_{ij}]]\, r_{ij}^2}"
        r"{[[sigma|\sigma]]^2 \sum_{i \ne j} [[weight|K_{ij}]]}",
        symbols={
            "reading": r"\hat k",
            "distance": "r_{ij}",
            "kernel": r"[[weight|K_{ij}]] = e^{-r_{ij}^2 / 2[[sigma|\sigma]]^2}",
        },
    )


AUTOMATIC = Scene(
    "estimate",
    show,
    tries={
        "digits": {"data": "digits"},
        "loose": {"coil": True},
        "tight": {"coil": True, "turns": 150},
    },
)
