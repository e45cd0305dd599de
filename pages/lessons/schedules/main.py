"""Page 4's main scene: one picture and one noise under each chosen schedule."""

from typing import Any

import numpy as np

from core.data.pictures import Portrait
from core.experiments.schedules.compare import Comparison, compare
from core.experiments.what_fades.subject import noise_of, subject_of
from core.schedules import Schedule
from core.types import Stops
from pages.kit.layers import (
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

from .curves import LOG_SNR, TIMES
from .settings import CHOSEN, INKS, TIME, show_parameters, tuned

MATCH = Choice("match", "time", ("time", "snr", "scale"))
SHAPES: tuple[Any, ...] = ("dot", "square", "diamond", "ring", "cross")
X0, EPS, SIGMA = "[[data|x_0]]", r"[[eps|\varepsilon]]", r"[[sigma|\sigma_t]]"


def _chart(names: tuple[str, ...], curves: Comparison, now: Comparison, aligned: bool) -> Panel:
    at = xy(now.time, now.log_snr.clip(*LOG_SNR))  # (S, schedules, 2)
    guide = xy([0, 1], at[:, :1, 1]) if aligned else xy(at[:, :1, 0], LOG_SNR)
    layers: list[Layer] = [
        Paths(PerStop(guide), ink="sigma" if aligned else "t", dash=True),
        Text((1, LOG_SNR[1]), "side.picture", ink="muted", size=12, align="right", nudge=(-6, 10)),
        Text((0.12, LOG_SNR[0]), "side.noise", ink="muted", size=12, align="left", nudge=(6, -10)),
    ]
    for i, name in enumerate(names):
        curve = np.column_stack([TIMES, curves.log_snr[:, i].clip(-99, 99)])
        layers.append(Paths(curve, ink=INKS[name], width=2))
    for i, (name, shape) in enumerate(zip(names, SHAPES, strict=False)):
        place, label = PerStop(at[:, i, None]), f"show.{name}"
        layers.append(Points(place, ink=INKS[name], size=5, shape=shape, label=label))
    return Panel(layers, (0, 1), LOG_SNR, equal=False, x_label="t", y_label="axis.log_snr")


def _answers(now: Comparison, match: str) -> list[str]:
    low, high = now.sigma.min(axis=1), now.sigma.max(axis=1)
    if now.sigma.shape[1] == 1:
        return ["answer.one"] * len(low)
    if match != "time":
        return list(np.where(now.reached.all(axis=1), f"answer.{match}", "answer.short"))
    cases = [now.time[:, 0] == 0, high <= 1.25 * low]
    return list(np.select(cases, ["answer.start", "answer.close"], "answer.time"))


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
    now = compare(schedules, match != "time", match == "scale", stops)
    clean, noise = subject_of(portrait, False).picture, noise_of(seed)
    panels = []
    readouts = {
        "low": Readout(now.sigma.min(axis=1), ".3g"),
        "high": Readout(now.sigma.max(axis=1), ".3g"),
        "early": Readout(now.time.min(axis=1), ".3g"),
        "late": Readout(now.time.max(axis=1), ".3g"),
        "log_snr": Readout(now.log_snr[:, 0], ".2f"),
    }
    for i, name in enumerate(names):
        pixels = noised(clean, noise, now.noise[:, i], now.signal[:, i])
        caption = f"={{a{i}}} x₀ + {{b{i}}} ε\nt = {{t{i}}},  σ = {{sigma{i}}}"
        layers = [Pictures(pixels, ink=INKS[name], framed=True)]
        title = f"show.{name}"
        panels.append(Panel(layers, title=title, caption=caption, axes=False, small=True))
        columns = {"a": now.signal, "b": now.noise, "t": now.time, "sigma": now.sigma}
        readouts |= {f"{key}{i}": Readout(each[:, i], ".3g") for key, each in columns.items()}
    chart = _chart(names, compare(schedules, False, False, TIMES), now, match != "time")
    row, last = "abcdef"[: len(names)], "abcdef"[len(names)]
    layout: tuple[str, ...] = (row,) * 3 + (last * len(names),) * 2
    if low and len(names) <= 3:
        layout = ("".join(2 * letter for letter in row) + 3 * last,)
    return Film([*panels, chart], readouts, _answers(now, match), layout)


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
        r"\log \mathrm{SNR}",
        rf"= -2 \ln {SIGMA}",
        "= @log_snr",
        values=shown.texts,
        symbols={"a": "a_t", "b": "b_t", "sigma": SIGMA, "snr": r"\mathrm{SNR}"},
    )
    view.text("note", first=view.say(f"show.{names[0]}"))
    kinds = ", ".join(sorted({type(schedule).__name__ for schedule in schedules}))
    listed = "".join(f"\n            {schedule!r}," for schedule in schedules)
    view.snippet(f"""
        from core.schedules import {kinds}

        schedules = [{listed}
        ]
        sigma = schedules[0].sigma({shown.value})
        for schedule in schedules:
            signal, noise = schedule.scales({shown.value})
            print(schedule, "gives", signal, "x0 +", noise, "eps")
            print("  and is nearest to sigma =", sigma, "at t =", schedule.time_of(sigma))
    """)


MAIN = Scene(
    "compare",
    show,
    tries={
        "half": {"t": 0.5},
        "align": {"match": "snr", "t": 0.125},
        "same": {"match": "scale", "t": 0.125},
        "others": {"show": ("geometric", "sd", "edm", "flow"), "t": 0.4},
    },
)
