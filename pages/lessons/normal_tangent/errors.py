"""The two parts of the error, as curves over σ."""

import numpy as np

from core.data.source import Source
from core.experiments.normal_tangent import book
from core.experiments.normal_tangent.curves import ErrorCurves, error_curves
from pages.kit.charts import Axis, Dots, Line, Mark, Rule
from pages.kit.lesson import Scene
from pages.kit.numbers import number
from pages.kit.settings import Choice
from pages.kit.view import View

from .settings import DATA, sigma_for

CURVES = Choice("curves", "parts", ("parts", "total"))
INKS = {"normal": "normal", "tangent": "tangent", "total": "f", "radius": "f"}


def _in_book(source: Source, part: str) -> dict[float, float]:
    return book.AFTER.get(part, {}) if source.name == "circle" else {}


def _chart(view: View, source: Source, run: ErrorCurves, part: str, sigma: float) -> None:
    ink, found = INKS[part], getattr(run.after, part)
    before = {"normal": run.normal_before, "tangent": run.tangent_before}.get(part)
    marks: list[Mark] = [Rule(x=sigma, ink="sigma", alpha=0.6)]
    if before is not None:
        marks.append(Line(run.sigmas[[0, -1]], [before] * 2, ink="x", width=1.6, label="before"))
    if run.theory and run.projected:
        projected = getattr(run.projected, part)
        marks += [
            Line(run.sigmas, projected, ink="muted", dash=True, width=1.6, label="projection"),
            Line(run.sigmas, getattr(run.theory, part), ink=ink, label="theory"),
        ]
    marks.append(Dots(run.sigmas, found, ink=ink, size=22, label="simulation"))
    if stated := _in_book(source, part):
        places = list(stated), list(stated.values())
        marks.append(Dots(*places, shape="diamond", hollow=True, size=170, label="book"))
    tall = bool(max(before or 0, found.max()) > 12) and part != "radius"
    top = max(float(np.max(np.asarray(mark.y))) for mark in marks if mark.y is not None) or 1.0
    top = np.ceil(4.2 * top) / 4  # in steps, so that new noise seldom rescales the chart
    domain = None if tall else (-0.04 * top, top)
    y = Axis("distance" if part == "radius" else "panel.bars", log=tall, domain=domain)
    view.chart(*marks, x=Axis("=σ", log=True), y=y, title=f"part.{part}")


def _table(view: View, source: Source, here: ErrorCurves, at: int) -> None:
    results = {
        "simulation": here.after,
        "theory": here.theory,
        "projection": here.projected,
    }
    columns = {
        name: [getattr(result, part)[at] for part in INKS]
        for name, result in results.items()
        if result
    }
    before = here.normal_before, here.tangent_before
    columns = {"before": [*before, sum(before), np.nan]} | columns
    stated = [_in_book(source, part).get(here.sigmas[at], np.nan) for part in INKS]
    if not np.isnan(stated).all():
        columns["book"] = stated
    rows = [
        [f"part.{part}", *(number(column[row], ",.3f") for column in columns.values())]
        for row, part in enumerate(INKS)
    ]
    view.table(["=σ = {sigma}", *columns], rows, sigma=here.sigmas[at])


def show(view: View) -> None:
    view.pick_data(DATA)
    source = DATA.source(view)
    pictures = source.kind == "pictures"
    seed = 0 if pictures else view.seed()  # too costly to repeat for each new face on the stage
    slider = sigma_for(source)
    sigma, curves = view.control(slider), view.control(CURVES)
    run = view.compute(error_curves, source, slider.stops, seed, slow=pictures)
    if sigma in slider.stops:
        here, at = run, slider.stops.index(sigma)
    else:
        here, at = view.compute(error_curves, source, (sigma,), seed), 0
    compared = here.projected if curves == "total" else None
    after = here.theory if compared else here.after
    values = {part: number(getattr(after, part)[at]) for part in INKS}
    values |= {"normal_before": f"{run.normal_before:,}", "tangent_before": f"{run.tangent_before}"}
    key = curves
    if compared:
        key, values["projected"] = "projection", number(compared.total[at])
    view.answer(f"answer.{key}", sigma=sigma, **values)
    parts = ("normal", "tangent")[run.normal_before == 0 :]
    for part in parts if curves == "parts" else ("total", "radius"):
        _chart(view, source, run, part, sigma)
    _table(view, source, here, at)
    view.text("pairs", pairs=run.pairs)
    if run.estimated:
        view.remark("estimated")


ERRORS = Scene(
    "errors",
    show,
    tries={
        "small": {"sigma": 0.05},
        "large": {"sigma": 0.8},
        "projection": {"sigma": 0.8, "curves": "total"},
    },
)
