"""The samplers' scores over the number of steps."""

from typing import Literal

from core.experiments.iteration import scores
from core.experiments.iteration.runs import RULES
from core.types import Array
from pages.kit.charts import Axis, Dots, Line, Mark, Rule
from pages.kit.lesson import Scene
from pages.kit.view import View

from .settings import DATA, SCHEDULE, START

LOOKS: dict[str, tuple[str, Literal["circle", "square", "triangle"]]] = {
    "ddim": ("x", "circle"),
    "heun": ("tangent", "square"),
    "ancestral": ("weight", "triangle"),
    "replace": ("wrong", "circle"),
}
PLACES = range(len(scores.STEP_COUNTS))


def _marks(table: Array) -> list[Mark]:
    marks: list[Mark] = []
    for rule, row in zip(RULES, table, strict=True):
        (ink, shape), wrong = LOOKS[rule], rule == "replace"
        marks += [
            Line(PLACES, row, ink=ink, width=1.5, dash=wrong, answer=True),
            Dots(
                PLACES, row, ink=ink, shape=shape, hollow=wrong, label=f"rule.{rule}", answer=True
            ),
        ]
    return marks


def show(view: View) -> None:
    view.pick_data(DATA)
    schedule, start = view.control(SCHEDULE), view.control(START)
    found = view.compute(scores.scores, DATA.source(view), schedule, start, view.seed(), slow=True)
    view.answer(f"answer.{found.finding}", steps=found.enough)
    steps = Axis("steps", names=tuple(f"={count}" for count in scores.STEP_COUNTS))
    view.chart(
        *_marks(found.difference),
        Rule(y=0, to=1, ink="data", label="legend.chance"),
        x=steps,
        y=Axis("axis.difference"),
        title="chart.measured",
    )
    view.chart(
        *_marks(found.deviation),
        Rule(y=scores.DEVIATION, label="legend.ideal"),
        x=steps,
        y=Axis("axis.deviation", domain=(-0.03, 1)),
        title="chart.gaussian",
        deviation=scores.DEVIATION,
    )
    view.text("note", walkers=scores.WALKERS, most=scores.MOST_POINTS)
    if found.reduced:
        view.remark("reduced", columns=scores.MOST_COLUMNS)


SAMPLERS = Scene("samplers", show)
