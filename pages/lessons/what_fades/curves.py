"""Two charts: what noise and the filter each do to the spectrum, and how much likeness lasts."""

from core.experiments.what_fades.wiener import Fading, fading
from pages.kit.charts import Area, Axis, Dots, Line, Mark, Note, Rule
from pages.kit.lesson import Scene
from pages.kit.numbers import number
from pages.kit.picker import chosen_portrait
from pages.kit.settings import SEED
from pages.kit.view import View

from .shared import BORROWED, FLAT, SIGMA

FREQUENCY = Axis("axis.k", log=True, domain=(1, 64))
POWER = Axis("axis.power", log=True, domain=(1e-5, 3e3))


def _spectra(result: Fading, sigma: float) -> list[Mark]:
    """The clean, noisy and filtered spectra at the result's one stop."""
    return [
        Line(result.k, result.power, ink="data", label="legend.clean"),
        Line(result.k, result.power + sigma**2, ink="x", width=1.2, label="legend.sum"),
        Dots(result.k, result.noisy_power[0], ink="x", size=30, label="legend.noisy"),
        Dots(
            result.k,
            result.estimate_power[0],
            ink="linear",
            shape="triangle",
            size=30,
            label="legend.estimate",
        ),
    ]


def _floor(view: View) -> None:
    sigma = view.control(SIGMA)
    settings = (
        chosen_portrait(view),
        view.control(FLAT),
        view.control(BORROWED),
        view.get(SEED),
        (sigma,),
    )
    result = view.compute(fading, *settings)
    view.answer(
        clean=number(result.power[-1], ".4g"),
        expected=number(result.power[-1] + sigma**2, ".4g"),
        noisy=number(result.noisy_power[0, -1], ".4g"),
        gain=float(f"{100 * result.gain[0, -1]:.3g}"),
    )
    view.chart(*_spectra(result, sigma), x=FREQUENCY, y=POWER, title="chart.spectra")
    view.chart(
        Line(result.k, result.gain[0], ink="linear", label="legend.gain"),
        Rule(y=0.5, label="legend.half"),
        x=FREQUENCY,
        y=Axis("axis.gain", domain=(0, 1.02)),
        title="chart.gain",
    )
    view.text("slope", slope=round(result.slope, 1))


def _likeness(view: View) -> None:
    sigma, flat = view.control(SIGMA), view.control(FLAT)
    portrait, seed = chosen_portrait(view), view.get(SEED)
    stops = tuple(sorted({*SIGMA.stops, sigma}))
    own, other = (view.compute(fading, portrait, flat, b, seed, stops) for b in (False, True))
    curves = own.noisy_correlation, own.estimate_correlation, other.estimate_correlation
    noisy, best, borrowed = (round(curve[stops.index(sigma)], 2) for curve in curves)
    view.answer(sigma=sigma, noisy=noisy, best=best, borrowed=borrowed)
    view.chart(
        Area(stops, curves[1], base=curves[0], ink="linear", alpha=0.1),
        Line(stops, curves[0], ink="x", dash=True, label="legend.noisy"),
        Line(stops, curves[1], ink="linear", label="legend.own"),
        Dots(stops, curves[2], ink="linear", hollow=True, size=30, label="legend.borrowed"),
        Rule(x=sigma, ink="sigma"),
        Note(sigma, 0.04, text="=σ = {sigma}", values={"sigma": sigma}, ink="sigma"),
        x=Axis("sigma", log=True),
        y=Axis("axis.correlation", domain=(-0.1, 1.03)),
    )
    view.text("note")


FLOOR = Scene("floor", _floor)
LIKENESS = Scene("likeness", _likeness, tries={"lost": {"sigma": 3}})
