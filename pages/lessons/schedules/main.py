"""Page 4's main scene: one picture and one noise under each chosen schedule."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.data.pictures import Portrait
from core.experiments.schedules.compare import Comparison, agreements, compare
from core.experiments.what_fades.subject import noise_of, subject_of
from core.schedules import Schedule
from core.types import Array, Stops
from pages.kit.layers import (
    Caption,
    Film,
    Layer,
    Panel,
    Paths,
    PerStop,
    Pictures,
    Points,
    Readout,
    Text,
    noised,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.picker import pick_portrait
from pages.kit.settings import Choice
from pages.kit.view import View

from .curves import TIMES
from .settings import CHOSEN, INKS, TIME, show_parameters, tuned
from .tour import TOUR, tour_panels

MATCH = Choice("match", "time", ("time", "snr", "scale"))
LOG_SNR = (-11.0, 9.0)  # in view
SHAPES: tuple[Any, ...] = ("dot", "square", "diamond", "ring", "cross")
X0, EPS, SIGMA = "[[data|x_0]]", r"[[eps|\varepsilon]]", r"[[sigma|\sigma_t]]"


def _place(i: int, name: str, now: Comparison) -> list[Layer]:
    """A schedule's marker, or its figure at the chart's edge while it is out of view."""
    time, log_snr = now.time[:, i], now.log_snr[:, i]
    style: dict[str, Any] = {"ink": INKS[name], "name": f"curve_{name}", "answer": True}

    def where(shown: Array) -> Array:
        return np.where(shown[:, None], xy(time, log_snr.clip(*LOG_SNR)), np.nan)

    above, below = log_snr > LOG_SNR[1], log_snr < LOG_SNR[0]
    marker, figure = PerStop(where(~above & ~below)[:, None]), f"{{log_snr{i}}}"
    up, down = PerStop(where(above)), PerStop(where(below))
    aside = 12 + 50 * (now.time.shape[1] - 1 - i)  # several may be out of view at once
    return [
        Points(marker, size=5, shape=SHAPES[i], label=f"show.{name}", **style),
        Text(up, f"=↑ {figure}", size=12, align="left", nudge=(aside, 9), **style),
        Text(down, f"=↓ {figure}", size=12, align="right", nudge=(-aside, -9), **style),
    ]


def _chart(names: tuple[str, ...], curves: Comparison, now: Comparison, aligned: bool) -> Panel:
    level = now.log_snr[:, :1].clip(-99, 99)
    guide = xy([0, 1], level) if aligned else xy(now.time[:, :1], LOG_SNR)
    side: dict[str, Any] = {"ink": "muted", "size": 12}
    layers: list[Layer] = [
        Paths(xy([0, 1], 0), ink="muted", width=1),
        Paths(PerStop(guide), ink="sigma" if aligned else "t", dash=True),
        Text((1, LOG_SNR[1]), "side.picture", align="right", nudge=(-6, 10), **side),
        Text((0.375, LOG_SNR[0]), "side.noise", nudge=(0, -10), **side),
    ]
    for i, name in enumerate(names):
        curve = xy(TIMES, curves.log_snr[:, i].clip(-99, 99))
        layers.append(Paths(curve, ink=INKS[name], width=2, name=f"curve_{name}", answer=True))
    layers += [layer for i, name in enumerate(names) for layer in _place(i, name, now)]
    words: dict[str, Any] = {"x_label": "t", "y_label": "axis.log_snr", "name": "chart"}
    return Panel(layers, (0, 1), LOG_SNR, equal=False, **words)


def film(
    stops: Stops,
    names: tuple[str, ...],
    schedules: tuple[Schedule, ...],
    match: str,
    portrait: Portrait,
    seed: int,
    low: bool,
) -> Film:
    """With `low` the chart stands beside a few pictures, which suits a presentation."""
    aligned, unit = match != "time", match == "scale"
    now = compare(schedules, aligned, unit, stops)
    clean, noise = subject_of(portrait, False).picture, noise_of(seed)
    panels = []
    readouts = {
        "low": Readout(now.sigma.min(axis=1), ".3g"),
        "high": Readout(now.sigma.max(axis=1), ".3g"),
        "early": Readout(now.time.min(axis=1), ".3g"),
        "late": Readout(now.time.max(axis=1), ".3g"),
    }
    columns = {"a": now.signal, "b": now.noise, "t": now.time, "sigma": now.sigma}
    columns |= {"share": now.share, "log_snr": now.log_snr}
    for i, name in enumerate(names):
        pixels = noised(clean, noise, now.noise[:, i], now.signal[:, i])
        differs = f"t = {{t{i}}}" if aligned else f"σ = {{sigma{i}}}"
        caption = Caption(f"={{a{i}}} x₀ + {{b{i}}} ε\n{differs},  ᾱ = {{share{i}}}", answer=True)
        layers = [Pictures(pixels, ink=INKS[name], framed=True)]
        panel = Panel(layers, title=f"show.{name}", caption=caption, axes=False, small=True)
        # The first picture stays while the answer is hidden, as the one to compare with.
        panels.append(replace(panel, name=name, answer=i > 0))
        readouts |= {f"{key}{i}": Readout(each[:, i], ".3g") for key, each in columns.items()}
    curves = compare(schedules, False, False, TIMES)
    row, last = "abcdef"[: len(names)], "abcdef"[len(names)]
    layout: tuple[str, ...] = (row,) * 6 + (last * len(names),) * 5
    if low and len(names) <= 3:
        layout = ("".join(2 * letter for letter in row) + 3 * last,)
    answers = [f"answer.{finding}" for finding in agreements(now, aligned, unit)]
    panels += [
        _chart(names, curves, now, aligned),
        *tour_panels(names, curves, now, portrait, seed),
    ]
    return Film(panels, readouts, answers, layout)


def show(view: View) -> None:
    portrait = pick_portrait(view)
    names, match = view.control(CHOSEN), view.control(MATCH)
    show_parameters(view, names)
    schedules = tuned(view, names)
    shown = view.stage(TIME, film, names, schedules, match, portrait, view.seed(), view.presenting)
    view.formula(
        "[[x|x_t]]",
        rf"= a_t\,{X0} + b_t\,{EPS}",
        rf"= @a0\,{X0} + @b0\,{EPS}",
        values=shown.texts,
    )
    view.formula(
        SIGMA,
        "= b_t / a_t",
        r"= @sigma0,\quad",
        r"\bar\alpha_t",
        r"= \frac{a_t^2}{a_t^2 + b_t^2}",
        r"= @share0,\quad",
        r"\log \mathrm{SNR}",
        r"= \ln \frac{a_t^2}{b_t^2}",
        "= @log_snr0",
        values=shown.texts,
        symbols={
            "a": "a_t",
            "b": "b_t",
            "sigma": SIGMA,
            "share": r"\bar\alpha_t",
            "snr": r"\mathrm{SNR}",
        },
    )
    view.text("note", first=view.say(f"show.{names[0]}"))
    view.snippet(_snippet(schedules, match, shown.value))


def _snippet(schedules: tuple[Schedule, ...], match: str, t: float) -> str:
    listed = "".join(f"\n            schedules.{schedule!r}," for schedule in schedules)
    same_snr = f"{t} if schedule is chosen[0] else schedule.time_of(chosen[0].sigma({t}))"
    scales = "schedule.scales(t)"
    unit = f"np.array({scales}) / np.hypot(*{scales})"
    return f"""
        {"import numpy as np" if match == "scale" else ""}
        from core import schedules

        chosen = [{listed}
        ]
        for schedule in chosen:
            t = {t if match == "time" else same_snr}
            a, b = {unit if match == "scale" else scales}
            print(f"{{type(schedule).__name__}} at t = {{t:.3g}}: {{a:.3g}} x0 + {{b:.3g}} eps")
            print(f"  sigma = {{schedule.sigma(t):.3g}}, alpha bar = {{schedule.alpha_bar(t):.3g}}")
    """


MAIN = Scene(
    "compare",
    show,
    tries={
        "half": {"t": 0.5},
        "align": {"match": "snr", "t": 0.125},
        "same": {"match": "scale", "t": 0.125},
        "others": {"show": ("geometric", "sd", "edm", "flow"), "t": 0.4},
    },
    tour=TOUR,
)
