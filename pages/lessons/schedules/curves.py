"""Charts over time: the two scales and the picture's share, and when information is lost."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.experiments.schedules.compare import break_even, compare
from core.experiments.schedules.information import compare_totals, information_loss
from core.types import Array
from pages.kit.charts import Area, Axis, Dots, Line, Mark, Rule
from pages.kit.lesson import Scene
from pages.kit.numbers import number
from pages.kit.view import View

from .settings import INKS, pick_schedules, tuned

TIMES = tuple(np.round(np.sin(np.linspace(0, np.pi / 2, 101)) ** 2, 6).tolist())
"""Closer together at both ends, where the curves turn sharply."""
_SHAPES: tuple[Any, ...] = ("circle", "square", "diamond", "circle", "triangle")


def _marked(
    names: tuple[str, ...], t: ArrayLike, curves: Array, x: Array, y: Array, answer: bool = False
) -> list[Mark]:
    """A curve for each schedule, and on it a marker whose shape ties it to the legend."""
    marks: list[Mark] = []
    for i, name in enumerate(names):
        style: dict[str, Any] = {"ink": INKS[name], "answer": answer}
        shape, hollow = _SHAPES[i], _SHAPES[i] in _SHAPES[:i]
        marker = Dots(
            x[i], y[i], shape=shape, hollow=hollow, size=70, label=f"show.{name}", **style
        )
        marks += [Line(t, curves[i], **style), marker]
    return marks


def _curves(view: View) -> None:
    names = pick_schedules(view)
    schedules = tuned(view, names)
    result = view.compute(compare, schedules, False, False, TIMES)
    even = view.compute(break_even, schedules)
    early, late = (number(time, ".3g") for time in (even.time.min(), even.time.max()))
    view.answer(f"answer.{even.finding}", early=early, late=late)
    top = float(result.noise.max())
    view.chart(
        *_marked(names, TIMES, result.signal.T, even.time, even.signal),
        *(Line(TIMES, result.noise[:, i], ink=INKS[n], dash=True) for i, n in enumerate(names)),
        x=Axis("t", domain=(0, 1)),
        y=Axis("axis.scale", domain=(0, 3 if top > 1 else 1.05))
        if top <= 3
        else Axis("axis.log_scale", log=True, domain=(0.003, 400 if top > 100 else 100)),
        title="chart.scales",
    )
    view.chart(
        Rule(y=0.5),
        *_marked(names, TIMES, result.share.T, even.time, even.share, answer=True),
        x=Axis("t", domain=(0, 1)),
        y=Axis("axis.share", domain=(0, 1.02)),
        title="chart.share",
    )
    rows = zip(names, even.time, result.share[TIMES.index(0.5)], result.share[-1], strict=True)
    view.table(
        ["", "head.even", "head.middle", "head.end"],
        [[f"show.{name}", *(number(each, ".3g") for each in row)] for name, *row in rows],
    )
    for name in names:
        view.text(f"about.{name}")


def _information(view: View) -> None:
    names = pick_schedules(view)
    losses = [view.compute(information_loss, schedule) for schedule in tuned(view, names)]
    t, rates = losses[0].t[::4], np.array([loss.rate[::4] for loss in losses])
    view.answer(f"answer.{compare_totals(losses)}", total=number(losses[0].total))
    view.chart(
        *(Area(t, rates[i], ink=INKS[n], alpha=0.1, answer=True) for i, n in enumerate(names)),
        *_marked(names, t, rates, t[rates.argmax(axis=1)], rates.max(axis=1)),
        x=Axis("t", domain=(0, 1)),
        y=Axis("axis.rate"),
    )
    rows = zip(names, losses, strict=True)
    view.table(["", "head.total"], [[f"show.{name}", number(loss.total)] for name, loss in rows])
    view.text("note")


CURVES = Scene("curves", _curves)
INFORMATION = Scene(
    "information", _information, tries={"ends": {"show": ("geometric", "cosine", "flow")}}
)
