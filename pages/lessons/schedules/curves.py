"""Charts over time: the scales, where the steps fall, and when information is lost."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.experiments.schedules.compare import break_even, compare
from core.experiments.schedules.information import information_loss
from core.experiments.schedules.steps import spending
from core.schedules import SCHEDULES, SIGMA_CAP, Book
from core.types import Array
from pages.kit.charts import Area, Axis, Dots, Line, Mark, Note, Rule
from pages.kit.lesson import Scene
from pages.kit.picker import chosen_portrait
from pages.kit.settings import Whole
from pages.kit.view import View

from .settings import INKS, TIME, pick_schedules, show_parameters, tuned

TIMES = tuple(np.round(np.sin(np.linspace(0, np.pi / 2, 101)) ** 2, 6).tolist())
"""Closer together at both ends, where the curves turn sharply."""
LOG_SNR = (-10.2, 10.0)
_SHAPES: tuple[Any, ...] = ("circle", "square", "diamond", "circle", "triangle")
COUNT = Whole("steps", 18, (4, 8, 12, 18, 25, 35, 50))


def _listed(view: View, names: tuple[str, ...], figures: list[str]) -> str:
    pairs = zip(names, figures, strict=True)
    return ", ".join(f"{figure} ({view.say(f'show.{name}')})" for name, figure in pairs)


def _marked(names: tuple[str, ...], t: ArrayLike, curves: Array, x: Array, y: Array) -> list[Mark]:
    """A curve for each schedule, and on it a marker whose shape ties it to the legend."""
    marks: list[Mark] = []
    for i, name in enumerate(names):
        shape, hollow, ink = _SHAPES[i], _SHAPES[i] in _SHAPES[:i], INKS[name]
        marker = Dots(
            x[i], y[i], ink=ink, shape=shape, hollow=hollow, size=70, label=f"show.{name}"
        )
        marks += [Line(t, curves[i], ink=ink), marker]
    return marks


def _beside(t: float) -> dict[str, Any]:
    """Places a note on the roomier side of a line at t."""
    return {"align": "left", "nudge": (6, 10)} if t < 0.7 else {"align": "right", "nudge": (-6, 10)}


def _curves(view: View) -> None:
    names = pick_schedules(view)
    schedules = tuned(view, names)
    result = view.compute(compare, schedules, False, False, TIMES)
    even, t = view.compute(break_even, schedules), view.get(TIME)
    times = [f"t\u00a0=\u00a0{time:.3f}" if time < 1 else view.say("never") for time in even.time]
    view.answer(times=_listed(view, names, times))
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
        Rule(y=0),
        Rule(x=t, ink="t"),
        Note(t, LOG_SNR[1], text="=t = {t}", values={"t": t}, ink="t", **_beside(t)),
        *_marked(names, TIMES, result.log_snr.T, even.time, even.log_snr),
        x=Axis("t", domain=(0, 1)),
        y=Axis("axis.log_snr", domain=LOG_SNR, spec=".0f"),
        title="chart.log_snr",
    )
    for name in names:
        view.text(f"about.{name}")


def _steps(view: View) -> None:
    names = tuple(SCHEDULES)
    count = view.control(COUNT)
    show_parameters(view, names)
    result = view.compute(spending, tuned(view, names), chosen_portrait(view), count)
    low, high = result.drown_sigma.min(), result.drown_sigma.max()
    inside = result.shares[:, 1]
    view.answer(
        low=float(f"{low:.2g}"),
        high=float(f"{high:.2g}"),
        least=f"{inside.min():.1%}",
        most=f"{inside.max():.1%}",
    )
    view.chart(
        Rule(x=low, to=high, ink="sigma", label="legend.range"),
        Rule(x=result.drown_sigma, ink="sigma", alpha=0.45, label="legend.band"),
        *(Dots(result.levels[i], len(names) - 1 - i, ink=INKS[n]) for i, n in enumerate(names)),
        x=Axis("sigma", log=True, domain=(2e-4, 200)),
        y=Axis("", names=tuple(f"show.{name}" for name in names[::-1])),
    )
    rows = zip(names, result.shares, strict=True)
    view.table(
        ["", "head.before", "head.during", "head.after"],
        [[f"show.{name}", *(f"{share:.1%}" for share in shares)] for name, shares in rows],
    )
    view.text("note", cap=SIGMA_CAP, end=round(float(Book().sigma(1.0)), 2))
    view.link("what_fades", "link", tab="bands")


def _information(view: View) -> None:
    names = pick_schedules(view)
    losses = [view.compute(information_loss, schedule) for schedule in tuned(view, names)]
    t, rates = losses[0].t[::4], np.array([loss.rate[::4] for loss in losses])
    marks = [
        *(
            Area(t, rate, ink=INKS[name], alpha=0.1)
            for name, rate in zip(names, rates, strict=True)
        ),
        *_marked(names, t, rates, t[rates.argmax(axis=1)], rates.max(axis=1)),
    ]
    view.answer(areas=_listed(view, names, [f"{loss.total:.3f}" for loss in losses]))
    view.chart(*marks, x=Axis("t", domain=(0, 1)), y=Axis("axis.rate"))
    view.text("note")


CURVES = Scene("curves", _curves)
STEPS = Scene("steps", _steps, tries={"rho": {"edm_rho": 1}, "shift": {"flow_shift": 3}})
INFORMATION = Scene(
    "information", _information, tries={"ends": {"show": ("geometric", "cosine", "flow")}}
)
