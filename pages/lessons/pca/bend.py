"""A line bent into a circle: one straight axis fails, and local axes do not."""

import numpy as np

from core.data.geometry import on_circle
from core.experiments.pca.bend import Bending, Outcome, bending, bending_errors
from core.types import Stops
from pages.kit.layers import Film, Panel, Paths, PerStop, Points, Readout
from pages.kit.lesson import Scene
from pages.kit.settings import Slider
from pages.kit.view import View

from .marks import BEST, LINEAR, Method, error_panel

_FIRST = (0, 0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08)  # the failure comes early
CURVATURE = Slider("bend", 1.0, (*_FIRST, *(k / 100 for k in range(10, 101, 3))), "κ")
NOISE = Slider("noise", 0.1, (0.1, 0.15, 0.2, 0.3, 0.5), snap=True)

RING = 0.22 * on_circle(np.linspace(0, 2 * np.pi, 25))


def _panel(bent: Bending, method: Method, outcome: Outcome) -> Panel:
    reach = np.abs(bent.outline[..., 0]).max(axis=1) + 0.4  # (S,)
    before = PerStop(bent.patches[:, :, None] + RING)
    after = PerStop(bent.patches[:, :, None] + RING @ outcome.jacobians)
    noisy = PerStop(bent.noisy)
    layers = [
        Paths(PerStop(bent.outline), ink="data", width=1, alpha=0.6, label="legend.data"),
        Points(noisy, ink="x", size=1.8, alpha=0.7, label="legend.noisy"),
        *method.landing(noisy, PerStop(outcome.denoised), 1.9),
        Paths(before, ink="muted", width=1, dash=True, label="legend.ring"),
        Paths(after, ink=method.ink, alpha=0.14, fill=True, answer=True),
        Paths(after, ink=method.ink, width=2, answer=True),
    ]
    return Panel(
        layers,
        PerStop(reach[:, None] * (-1, 1)),
        (-1.4, 1.4),
        title=f"panel.{method.name}",
        caption=f"ring.{method.name}",
        axes=False,
    )


def film(stops: Stops, sigma: float, seed: int) -> Film:
    bent = bending(sigma, seed, stops)
    outcomes = {LINEAR: bent.linear, BEST: bent.best}
    curves, now = (
        dict(zip(outcomes, bending_errors(sigma, at), strict=True))
        for at in (CURVATURE.stops, stops)
    )
    readouts = {method.name: Readout(errors, ".2f") for method, errors in now.items()}
    for method, outcome in outcomes.items():
        for axis, gains in enumerate(outcome.middle_gains.T):
            readouts[f"{method.name}{axis + 1}"] = Readout(gains, ".0%")
    panels = [_panel(bent, method, outcome) for method, outcome in outcomes.items()]
    return Film(
        [*panels, error_panel(CURVATURE.stops, curves, stops, now, "bend")],
        readouts,
        [f"answer.{finding}" for finding in bent.findings],
        layout=("aaabbbcc",),
    )


def show(view: View) -> None:
    view.stage(CURVATURE, film, view.control(NOISE), view.seed(), slow=True)
    view.formula(
        r"\dfrac{\partial [[f|f]]}{\partial [[x|x]]}",
        r"= \dfrac{\operatorname{Cov}[\,[[data|x_0]] \mid [[x|x]]\,]}{[[sigma|\sigma]]^2}",
    )
    view.text("note")
    view.text("mixture")
    view.link("normal_tangent", "to_night", tab="night")


BEND = Scene("bend", show, tries={"straight": {"bend": 0}, "slight": {"bend": 0.1}})
