"""Two charts: what noise and the filter each do to the spectrum, and how much likeness lasts."""

import numpy as np

from core.data.pictures import Portrait
from core.experiments.what_fades.likeness import likeness
from core.experiments.what_fades.wiener import fading
from core.types import Stops
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Area, Axis, Dots, Line, Rule
from pages.kit.layers import Film, PerStop, Readout
from pages.kit.lesson import Scene
from pages.kit.picker import chosen_portrait
from pages.kit.view import View

from .shared import BORROWED, FLAT, SIGMA

FREQUENCY = Axis("axis.k", log=True, domain=(1, 64))
POWER = Axis("axis.power", log=True, domain=(1e-5, 3e3))


def floor_film(stops: Stops, portrait: Portrait, flat: bool, borrowed: bool, seed: int) -> Film:
    result = fading(portrait, flat, borrowed, seed, stops)
    k, estimate = result.k, PerStop(result.estimate_power)
    spectra = chart_panel(
        Line(k, result.power, ink="data", label="legend.clean"),
        Line(k, PerStop(result.expected_power), ink="x", width=1, label="legend.sum", answer=True),
        Dots(k, PerStop(result.noisy_power), ink="x", size=26, label="legend.noisy", answer=True),
        Dots(
            k, estimate, ink="linear", shape="square", size=22, label="legend.estimate", answer=True
        ),
        x=FREQUENCY,
        y=POWER,
        title="chart.spectra",
    )
    gain = chart_panel(
        Line(k, PerStop(result.gain), ink="linear", answer=True),
        Rule(y=0.5, label="legend.half"),
        x=FREQUENCY,
        y=Axis("axis.gain", domain=(0, 1.02), spec=".0%"),
        title="chart.gain",
    )
    return Film([spectra, gain], {"gain": Readout(100 * result.gain[:, -1], ".3g")})


def _floor(view: View) -> None:
    flat, borrowed = view.control(FLAT), view.control(BORROWED)
    view.stage(SIGMA, floor_film, chosen_portrait(view), flat, borrowed, view.seed())
    view.text("note")


def likeness_film(stops: Stops, portrait: Portrait, flat: bool, seed: int) -> Film:
    now, whole = (likeness(portrait, flat, seed, each) for each in (stops, SIGMA.stops))
    every, sigma = SIGMA.stops, PerStop(np.array(stops))
    chart = chart_panel(
        Area(every, whole.own, base=whole.noisy, ink="linear", alpha=0.1, answer=True),
        Line(every, whole.noisy, ink="x", dash=True, label="legend.noisy"),
        Line(every, whole.own, ink="linear", label="legend.own", answer=True),
        Dots(
            every, whole.borrowed, ink="linear", hollow=True, label="legend.borrowed", answer=True
        ),
        Rule(x=sigma, ink="sigma"),
        Dots(sigma, PerStop(now.noisy), ink="x", size=110),
        Dots(sigma, PerStop(now.own), ink="linear", size=110, answer=True),
        x=Axis("sigma", log=True),
        y=Axis("axis.correlation", domain=(-0.1, 1.03)),
    )
    curves = {"noisy": now.noisy, "estimate": now.own, "borrowed": now.borrowed}
    readouts = {name: Readout(values, ".2f") for name, values in curves.items()}
    return Film([chart], readouts, [f"answer.{finding}" for finding in now.findings])


def _likeness(view: View) -> None:
    view.stage(SIGMA, likeness_film, chosen_portrait(view), view.control(FLAT), view.seed())
    view.text("note")


FLOOR = Scene("floor", _floor)
LIKENESS = Scene("likeness", _likeness, tries={"lost": {"picture": "face", "sigma": 3}})
