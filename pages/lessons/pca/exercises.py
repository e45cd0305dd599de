"""Page 7's exercises."""

import numpy as np

from core.experiments.pca.bend import bending_errors
from core.experiments.pca.spectrum import shrinkage, water_filling
from pages.kit.charts import Axis, Bars, Note, Rule
from pages.kit.lesson import Exercise
from pages.kit.numbers import number
from pages.kit.view import View

from .settings import FOUR, PCA


def _numbers(heights: np.ndarray, spec: str = ".2f") -> list[Note]:
    """Each bar's height, written above it."""
    return [
        Note(k, height, text=f"={number(height, spec)}", align="center", nudge=(0, -9), answer=True)
        for k, height in enumerate(heights)
    ]


def _rank(view: View) -> dict[str, object]:
    found = shrinkage(FOUR, (0.5,))
    errors, best = found.rank_errors[0], found.linear_error[0]
    view.chart(
        Bars(range(len(errors)), errors, ink=PCA, label="legend.pca", width=0.6, answer=True),
        Rule(y=best, ink="f", label="legend.best", answer=True),
        *_numbers(errors),
        x=Axis("axis.rank", names=tuple(f"={k}" for k in range(len(errors)))),
        y=Axis("axis.distortion"),
    )
    return {f"rank{k}": error for k, error in enumerate(errors)} | {"best": number(best)}


def _bits(view: View) -> dict[str, object]:
    before, after = water_filling(FOUR, (0.5, 0.25)).bits
    axes = np.arange(len(FOUR))
    view.chart(
        Bars(axes - 0.17, before, ink="faint", label="=σ = 0.5", width=0.32),
        Bars(axes + 0.17, after, ink=PCA, label="=σ = 0.25", width=0.32, answer=True),
        x=Axis("", names=tuple(f"=λ = {variance:g}" for variance in FOUR)),
        y=Axis("axis.bits"),
    )
    values = {"before": before.sum(), "after": after.sum(), "third": after[2]}
    return {name: number(bits, ".2f") for name, bits in values.items()}


def _circle(view: View) -> dict[str, object]:
    linear, best = view.compute(bending_errors, 0.1, (1.0,))[:, 0]
    heights = np.array([2.0, linear, best])  # untouched, each of two columns holds σ² of noise
    view.chart(
        *(
            Bars([k], heights[k], ink=ink, width=0.5, answer=k > 0)
            for k, ink in enumerate(("x", "linear", "f"))
        ),
        *_numbers(heights, ".3f"),
        x=Axis("", names=("short.noisy", "panel.linear", "panel.best")),
        y=Axis("panel.error"),
    )
    return {"linear": number(linear), "best": number(best)}


EXERCISES = (
    Exercise("which_axes", ("one", "two", "four"), "two", _rank),
    Exercise("more_bits", ("one", "two", "double", "four"), "two", _bits),
    Exercise("on_circle", ("zero", "one", "two"), "two", _circle),
)
