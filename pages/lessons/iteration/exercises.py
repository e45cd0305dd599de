"""Page 8's exercises."""

import numpy as np

from core.data.source import Source
from core.experiments.iteration import collapse, memory, shares
from core.experiments.iteration.mean_shift import climb
from core.experiments.iteration.runs import START
from pages.kit.charts import Axis, Bars, Dots, Line, Mark, Note, Rule
from pages.kit.lesson import Exercise
from pages.kit.settings import SEED
from pages.kit.view import View

ROUNDS = tuple(range(31))
SIZES = (10, 30, 100, 500)


def _forever(view: View) -> dict[str, object]:
    weak, strong = (
        view.compute(climb, Source("circle"), sigma, view.get(SEED), ROUNDS).width
        for sigma in (0.5, 0.8)
    )
    radius = collapse.fixed_radius(0.5)
    view.chart(
        Dots(ROUNDS, strong, ink="f", label="=σ = 0.8", answer=True),
        Dots(ROUNDS, weak, ink="muted", shape="square", size=26, label="=σ = 0.5"),
        Line([0, ROUNDS[-1]], [radius] * 2, ink="muted", width=1.2, label="theory"),
        x=Axis("round", whole=True),
        y=Axis("axis.radius"),
    )
    return {
        "once": f"{strong[1]:.2f}",
        "last": f"{strong[-1]:.4f}",
        "rounds": ROUNDS[-1],
        "radius": f"{radius:.3f}",
        "slope": f"{collapse.central_gain(0.8):.2f}",
    }


def _minority(view: View) -> dict[str, object]:
    replaced, ddim = 1 - view.compute(shares.race, START, view.get(SEED)).heavy[:, -1].round(2)
    marks: list[Mark] = []
    for x, (share, ink) in enumerate([(replaced, "wrong"), (ddim, "x")]):
        marks += [
            Bars([x], [share], ink=ink, width=0.5, answer=True),
            Note(x, share, text=f"={share:.0%}", align="center", nudge=(0, -10), answer=True),
        ]
    view.chart(
        *marks,
        Rule(y=1 - shares.HEAVY, label="legend.data"),
        x=Axis("", names=("rule.replace", "rule.ddim")),
        y=Axis("axis.share", domain=(0, 0.3), spec=".0%"),
    )
    return {"replaced": f"{replaced:.0%}", "ddim": f"{ddim:.0%}"}


def _novelty(view: View) -> dict[str, object]:
    found = view.compute(memory.recall, Source("faces"), view.get(SEED), SIZES, slow=True)
    places = np.arange(len(SIZES))
    view.chart(
        Bars(places, found.fresh_distance, ink="faint", width=0.5, label="legend.fresh"),
        Dots(places, found.distance, ink="x", size=110, label="legend.result", answer=True),
        x=Axis("known", names=tuple(f"={size}" for size in SIZES)),
        y=Axis("axis.distance", domain=(-0.2, 1.1 * round(float(found.fresh_distance.max()), 1))),
    )
    return {
        "copies": found.copies[-1],
        "results": memory.RESULTS,
        "different": found.different[-1],
        "fresh": f"{found.fresh_distance[-1]:.2f}",
    }


EXERCISES = (
    Exercise("forever", ("circle", "inside", "centre"), "centre", _forever),
    Exercise("minority", ("half", "fifth", "none"), "none", _minority),
    Exercise("novelty", ("all", "some", "none"), "none", _novelty),
)
