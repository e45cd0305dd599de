"""Page 3's exercises."""

from dataclasses import replace

from core.data.pictures import Portrait
from core.experiments.what_fades.blocks import shrunk
from core.experiments.what_fades.field import expected_powers, field
from core.types import Stops
from pages.kit.charts import Axis, Bars, Dots, Line, Note
from pages.kit.layers import Film, noised, picture_panel
from pages.kit.lesson import Exercise
from pages.kit.picker import chosen_portrait
from pages.kit.settings import SEED
from pages.kit.view import View

from .shared import SIGMA

HEAVY, BLOCK = 3.0, 8


def _blur(view: View) -> dict[str, object]:
    powers = [round(power, 3) for power in view.compute(expected_powers, 2.0, 32, 1.0)]
    bars = list(enumerate(zip(powers, ("data", "x", "linear"), strict=True)))
    view.chart(
        *(Bars([at], [power], ink=ink, width=0.55, answer=at > 0) for at, (power, ink) in bars),
        *(_figure(at, power, ink, at > 0) for at, (power, ink) in bars),
        x=Axis("", names=("legend.clean", "legend.noisy", "legend.estimate")),
        y=Axis("axis.at_32", domain=(0, 1.3)),
    )
    return dict(zip(("clean", "noisy", "estimate"), powers, strict=True))


def _figure(x: float, y: float, ink: str, answer: bool, right: float = 0) -> Note:
    note = Note(x, y, text="={y}", values={"y": y}, ink=ink, align="center", nudge=(right, -14))
    return replace(note, answer=answer)


def _triple(view: View) -> dict[str, object]:
    result = view.compute(field, 2.0, 0, (0.3, 1.0, 3.0))
    cutoffs, sigmas = result.cutoff.round(2), (0.3, 1.0, 3.0)
    curve = view.compute(field, 2.0, 0, SIGMA.stops).cutoff
    view.chart(
        Line(SIGMA.stops, curve, ink="data", alpha=0.4, answer=True),
        Dots(sigmas, cutoffs, ink="linear", size=90, answer=True),
        *(_figure(x, y, "linear", True, 22) for x, y in zip(sigmas, cutoffs, strict=True)),
        x=Axis("sigma", domain=(0, 3.3)),
        y=Axis("axis.cutoff", domain=(0, 45), spec=".0f"),
    )
    _, many, few = result.surviving
    return {"before": cutoffs[1], "after": cutoffs[2], "many": many, "few": few}


def blocks_film(stops: Stops, portrait: Portrait, seed: int) -> Film:
    result = shrunk(portrait, BLOCK, seed)
    panels = [
        picture_panel(noised(result.clean, result.noise, [HEAVY]), "panel.noisy"),
        picture_panel(
            noised(result.small_clean, result.small_noise, [HEAVY]), "panel.averaged", answer=True
        ),
    ]
    return Film(panels)


def _blocks(view: View) -> dict[str, object]:
    portrait, seed = chosen_portrait(view), view.get(SEED)
    result = view.compute(shrunk, portrait, BLOCK, seed)
    values = {"exact": HEAVY * result.exact, "measured": round(HEAVY * result.measured, 3)}
    view.stage(None, blocks_film, portrait, seed, values=values)
    return {**values}


EXERCISES = (
    Exercise("blur", ("falls", "stays", "rises"), "rises", _blur),
    Exercise("triple", ("ninth", "third", "same"), "third", _triple),
    Exercise("blocks", ("same", "eighth", "tiny"), "eighth", _blocks),
)
