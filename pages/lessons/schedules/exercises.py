"""Page 4's exercises."""

import numpy as np

from core.data.pictures import Portrait
from core.experiments.adding_noise.book import NORM
from core.experiments.schedules.compare import compare
from core.experiments.schedules.resolution import resolution
from core.experiments.schedules.terminal import leak
from core.schedules import SCHEDULES, Book
from pages.kit.charts import Axis, Dots, Line, Rule
from pages.kit.lesson import Exercise
from pages.kit.settings import SEED
from pages.kit.view import View

from .curves import TIMES
from .settings import INKS
from .terminal import DIFFUSION


def _halfway(view: View) -> dict[str, object]:
    ddpm, cosine = SCHEDULES["ddpm"], SCHEDULES["cosine"]
    kept = view.compute(compare, (ddpm, cosine), False, False, TIMES).share
    middle = kept[TIMES.index(0.5)]
    view.chart(
        Line(TIMES, kept[:, 0], ink=INKS["ddpm"], label="show.ddpm", answer=True),
        Line(TIMES, kept[:, 1], ink=INKS["cosine"], label="show.cosine", dash=True, answer=True),
        Rule(x=0.5, ink="t"),
        Dots(0.5, middle[0], ink=INKS["ddpm"], size=90, answer=True),
        x=Axis("t", domain=(0, 1)),
        y=Axis("axis.kept", domain=(0, 1), spec=".0%"),
    )
    shares = {"ddpm": f"{middle[0]:.1%}", "cosine": f"{middle[1]:.1%}"}
    return {**shares, "even": round(float(ddpm.time_of(1.0)), 2)}


def _pure(view: View) -> dict[str, object]:
    book = Book()
    left = leak(book, NORM)
    view.chart(
        Line(DIFFUSION.stops, [leak(Book(d), NORM) for d in DIFFUSION.stops], ink="D", answer=True),
        Dots(book.diffusion, left, ink="D", size=90, label="legend.book", answer=True),
        Rule(y=1, label="legend.nat"),
        x=Axis("=D", log=True, domain=(0.5, 20_000)),
        y=Axis("axis.leak", log=True, domain=(0.01, 1000)),
    )
    return {"snr": book.snr(1.0), "leak": round(left, 1), "needed": round(book.diffusion * left)}


def _bigger(view: View) -> dict[str, object]:
    result = view.compute(resolution, Portrait(), 4, view.get(SEED))
    factors, left = np.array([1, 4, 16]), result.pictures
    view.chart(
        Line(factors, factors * left.exact, ink="data", label="theory", answer=True),
        Dots(factors, factors * left.measured, ink="x", size=90, label="simulation", answer=True),
        Rule(y=1, ink="sigma", label="legend.target"),
        x=Axis("axis.large", domain=(0, 17)),
        y=Axis("axis.left", domain=(0, 4.5)),
    )
    figures = (factors * left.measured).round(2)
    return dict(zip(("one", "four", "sixteen"), figures, strict=True))


EXERCISES = (
    Exercise("halfway", ("most", "half", "little"), "little", _halfway),
    Exercise("pure", ("zero", "small", "large"), "large", _pure),
    Exercise("bigger", ("one", "four", "sixteen"), "four", _bigger),
)
