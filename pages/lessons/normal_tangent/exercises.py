"""Page 5's exercises."""

import numpy as np

from core.experiments.normal_tangent import book
from core.experiments.normal_tangent.problems import gps_on_a_road, shrinking
from pages.kit.charts import Axis, Bars, Dots, Line
from pages.kit.lesson import Exercise
from pages.kit.numbers import number
from pages.kit.settings import SEED
from pages.kit.view import View

HEAVY = 0.8


def _gps(view: View) -> dict[str, object]:
    road = view.compute(gps_on_a_road, book.GPS_SIGMA, view.get(SEED))
    fixes, corrected = road.fixes - road.cars, road.corrected - road.cars
    view.chart(
        Line(
            np.repeat(fixes[:, :1], 2, 1),
            np.outer(fixes[:, 1], (0, 1)),
            ink="normal",
            width=1,
            alpha=0.4,
            label="erased",
            answer=True,
        ),
        Dots(*fixes.T, ink="x", size=34, alpha=0.8, label="fix"),
        Dots(*corrected.T, ink="f", shape="diamond", label="corrected", answer=True),
        Dots(0, 0, shape="square", size=110, label="car"),
        x=Axis("east", domain=(-60, 60), spec="d"),
        y=Axis("north", domain=(-30, 30), spec="d"),
    )
    squares = {
        "simulation": road.squared_error,
        "theory": road.theory,
        "book": book.GPS_SQUARED_ERROR,
    }
    rows = [[name, *(number(value, ".1f") for value in pair)] for name, pair in squares.items()]
    view.table(["squared", "before", "after"], rows)
    before, after = (number(value, ".1f") for value in road.rms_theory)
    return {"before": road.theory[0], "after": road.theory[1], "rms_before": before, "rms": after}


def _shrink(view: View) -> dict[str, object]:
    run = view.compute(shrinking, HEAVY, view.get(SEED))
    ways, places = (run.before, run.projected, run.after), np.arange(3)
    stated = [
        [table[part][HEAVY] for part in ("normal", "tangent")]
        for table in (book.BEFORE, book.AFTER)
    ]
    view.chart(
        Bars(
            places - 0.17,
            [way.normal[0] for way in ways],
            ink="normal",
            width=0.3,
            label="part.normal",
            answer=True,
        ),
        Bars(
            places + 0.17,
            [way.tangent[0] for way in ways],
            ink="tangent",
            width=0.3,
            label="part.tangent",
            answer=True,
        ),
        Dots(
            np.add.outer((0, 2), (-0.17, 0.17)),
            stated,
            shape="diamond",
            hollow=True,
            size=130,
            label="book",
            answer=True,
        ),
        x=Axis("", names=("short.before", "short.projection", "short.denoiser")),
        y=Axis("panel.bars", domain=(0, 1.1)),
    )
    view.table(
        ["", "short.before", "short.projection", "short.denoiser"],
        [
            ["part.tangent", *(number(way.tangent[0]) for way in ways)],
            ["part.radius", *(number(way.radius[0]) for way in ways)],
            ["turn", "–", "–", number(np.degrees(run.largest_turn)) + "°"],
        ],
    )
    found = {part: number(getattr(run.after, part)[0]) for part in ("normal", "tangent", "radius")}
    return {**found, "projected": number(run.projected.tangent[0])}


EXERCISES = (
    Exercise("gps", ("none", "quarter", "half", "all"), "half", _gps, problem="1"),
    Exercise("shrink", ("angle", "learned", "inward"), "inward", _shrink, problem="2"),
)
