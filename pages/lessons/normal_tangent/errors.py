"""The two parts of the error, as curves over σ."""

import numpy as np

from core.data.source import Source
from core.experiments.normal_tangent import book
from core.experiments.normal_tangent.curves import ErrorCurves, error_curves
from core.types import Stops
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Axis, Dots, Line, Mark, Rule
from pages.kit.layers import Caption, Film, Panel, PerStop, Readout
from pages.kit.lesson import Scene
from pages.kit.settings import Choice
from pages.kit.view import View

from .settings import DATA, shares_left, sigma_for

CURVES = Choice("curves", "parts", ("parts", "total"))
INKS = {"normal": "normal", "tangent": "tangent", "total": "f", "radius": "f"}
TALL = 12  # errors above this get a logarithmic axis


def _in_book(source: Source, part: str) -> dict[float, float]:
    return book.AFTER.get(part, {}) if source.name == "circle" else {}


def _chart(source: Source, whole: ErrorCurves, now: ErrorCurves, part: str) -> Panel:
    """`whole` is over all of the slider, and `now` at the film's stops."""
    ink, found, sigmas = INKS[part], getattr(whole.after, part), whole.sigmas
    before = {"normal": whole.normal_before, "tangent": whole.tangent_before}.get(part)
    marks: list[Mark] = [Rule(x=PerStop(now.sigmas), ink="sigma", alpha=0.6)]
    if before is not None:
        marks.append(Line(sigmas[[0, -1]], [before] * 2, ink="x", width=1.6, label="before"))
    if whole.theory and whole.projected:
        marks.append(
            Line(sigmas, getattr(whole.theory, part), ink=ink, label="theory", answer=True)
        )
        if before is None:
            projected = getattr(whole.projected, part)
            marks.append(Line(sigmas, projected, ink="muted", dash=True, label="projection"))
    here = PerStop(now.sigmas), PerStop(getattr(now.after, part))
    marks += [
        Dots(sigmas, found, ink=ink, size=20, label="after", answer=True),
        Dots(*here, ink=ink, size=130, answer=True),
    ]
    if stated := _in_book(source, part):
        places = list(stated), list(stated.values())
        marks.append(Dots(*places, hollow=True, size=220, label="book", answer=True))
    known = "theory" if whole.theory else "found"
    captions = [f"caption.{part}.{'book' if s in stated else known}" for s in now.sigmas]
    tall = max(before or 0, found.max()) > TALL and part != "radius" and found.min() > 0
    return chart_panel(
        *marks,
        x=Axis("sigma", log=True),
        y=Axis("", log=bool(tall)),
        title=f"panel.{part}",
        caption=Caption(captions, answer=True),
    )


def film(stops: Stops, source: Source, seed: int, curves: str) -> Film:
    whole, now = (error_curves(source, at, seed) for at in (sigma_for(source).stops, stops))
    parts = ("normal", "tangent")[now.normal_before == 0 :]
    findings: list[str] = list(now.findings)
    readouts = shares_left(now)
    if curves == "total":
        parts, findings = ("total", "radius"), list(now.against_projection)
        if now.projected and now.theory:
            readouts["saved"] = Readout(1 - now.theory.total / now.projected.total, ".0%")
    for part in parts:
        readouts[part] = Readout(getattr(now.after, part), ",.3f")
        if now.theory:
            readouts[f"exact_{part}"] = Readout(getattr(now.theory, part))
        if stated := _in_book(source, part):
            figures = np.array([stated.get(sigma, 0) for sigma in stops])
            readouts[f"book_{part}"] = Readout(figures, tour_only=True)  # so not in the CSV
    panels = [_chart(source, whole, now, part) for part in parts]
    return Film(panels, readouts, [f"answer.{finding}" for finding in findings])


def show(view: View) -> None:
    view.pick_data(DATA)
    source = DATA.source(view)
    pictures = source.kind == "pictures"
    seed = 0 if pictures else view.seed()  # too costly to repeat for each new face on the stage
    slider = sigma_for(source)
    view.stage(slider, film, source, seed, view.control(CURVES), slow=pictures)
    run = view.compute(error_curves, source, slider.stops, seed, slow=pictures)
    view.text("pairs", pairs=run.pairs)
    if run.estimated:
        view.remark("estimated")


ERRORS = Scene(
    "errors",
    show,
    tries={
        "small": {"data": "circle", "sigma": 0.05},
        "large": {"data": "circle", "sigma": 0.8},
        "projection": {"data": "circle", "sigma": 0.8, "curves": "total"},
    },
    book="problem_2",
)
