"""Page 6's exercises, after the three parts of the chapter's problem 3."""

from collections.abc import Iterable

import numpy as np

from core.experiments.dimension import book
from core.experiments.dimension.learning import learning
from core.experiments.dimension.readings import readings
from core.experiments.dimension.shapes import Spheres, circle_peak
from core.experiments.dimension.subjects import Mystery, ThickCircle
from pages.kit.charts import Axis, Bars, Dots, Line, Note, Rule
from pages.kit.lesson import Exercise
from pages.kit.settings import SEED, log_stops
from pages.kit.view import View

_SIGMAS = log_stops(0.02, 2, 1, count=15)
_FINE = log_stops(0.02, 2, 1, count=90)
_STEPS = (50.0, 200.0, 2000.0)


def _read(view: View) -> dict[str, object]:
    sigmas = tuple(book.SPHERE_READINGS)
    found = view.compute(readings, Mystery("a"), view.get(SEED), sigmas)
    assert found.exact is not None
    rows: dict[str, Iterable[float]] = {
        "before": [found.before] * len(sigmas),
        "after": found.fresh.mean,
        "theory": found.exact,
        "book": book.SPHERE_READINGS.values(),
    }
    view.table(
        ["=σ", *(f"={sigma}" for sigma in sigmas)],
        [[name, *(f"{value:.3f}" for value in row)] for name, row in rows.items()],
    )
    return {"before": f"{found.before:.1f}", "margin": f"{2 * found.fresh.error.max():.3f}"}


def _large(view: View) -> dict[str, object]:
    found = view.compute(readings, ThickCircle(0.0), view.get(SEED), _SIGMAS)
    exact, (where, peak) = Spheres((1,)).exact_readings(_FINE), view.compute(circle_peak)
    stated = np.transpose(list(book.CIRCLE_READINGS.items()))
    view.chart(
        Rule(y=1),
        Line(_FINE, exact, label="theory", answer=True),
        Dots(
            _SIGMAS,
            found.fresh.mean,
            error=2 * found.fresh.error,
            ink="f",
            label="simulation",
            answer=True,
        ),
        Dots(stated[0], stated[1], shape="diamond", hollow=True, size=150, label="book"),
        x=Axis("sigma", log=True),
        y=Axis("legend.error", domain=(0, 1.25)),
    )
    return {"peak": f"{peak:.2f}", "where": f"{where:.2f}", "one": f"{exact[_FINE.index(1)]:.3f}"}


def _network(view: View) -> dict[str, object]:
    found = view.compute(learning, Mystery("a"), 0.1, view.get(SEED), _STEPS, slow=True)
    values = [*found.reading.mean, found.best]
    view.chart(
        Bars(range(len(_STEPS)), values[:-1], ink="learned", width=0.6, answer=True),
        Bars([len(_STEPS)], values[-1:], ink="f", width=0.6),
        *(
            Note(place, value, text=f"={value:.2f}", align="center", nudge=(0, -9), answer=True)
            for place, value in enumerate(values)
        ),
        x=Axis("step", names=(*(f"={step:,.0f}" for step in _STEPS), "best")),
        y=Axis("legend.error"),
    )
    return {"early": f"{values[0]:.2f}", "late": f"{values[-2]:.2f}", "best": f"{found.best:.2f}"}


EXERCISES = (
    Exercise("read", ("two", "three", "erased", "fifty"), "two", _read, problem="3(a)"),
    Exercise("large", ("fraction", "chance", "shrinks"), "shrinks", _large, problem="3(b)"),
    Exercise("network", ("lower", "same", "higher"), "higher", _network, problem="3(c)"),
)
