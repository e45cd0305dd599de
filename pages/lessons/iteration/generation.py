"""The main stage: the same noise under a fixed and a falling σ, or pictures and their guesses."""

import numpy as np

from core.data.datasets import load
from core.data.source import Source
from core.experiments.iteration.generation import Generation, generate, hold
from core.experiments.iteration.runs import Plan, backdrop
from core.types import Array, Stops
from pages.kit.layers import Film, Layer, Panel, PerStop, Points, Readout, square

from .drawing import TRAILS, data_layer, gallery, indices, trailed

STRAY = 0.04


def _ending(run: Generation, rule: str, pictures: bool) -> str:
    count = run.x.shape[1]
    if rule == "replace":
        return "answer.replaced"
    if pictures:
        return "answer.copies" if run.copies == count else "answer.pictures"
    if run.stray > STRAY:
        return "answer.stray"
    return "answer.data" if run.mismatch < max(2 * run.by_chance, 0.01) else "answer.uneven"


def _answers(run: Generation, at: Array, rule: str, pictures: bool) -> list[str]:
    """Which story is true at each stop."""
    way = "replacing" if rule == "replace" else "emerging" if pictures else "forming"
    cases = [at == 0, at == len(run.x) - 1]
    return np.select(
        cases, ["answer.start", _ending(run, rule, pictures)], f"answer.{way}"
    ).tolist()


def _readouts(run: Generation, at: Array) -> dict[str, Readout]:
    step = np.maximum(at, 1)  # the step that led here, or at the start the first one
    a, b = run.sigmas[step - 1], run.sigmas[step]
    levels = {"sigma": run.sigmas[at], "zoom": run.zoom[at], "a": a, "b": b, "fall": a - b}
    levels |= {"kept": (b / a) ** 2, "fresh": b * np.sqrt(1 - (b / a) ** 2)}
    return {name: Readout(values, ".3g", answer=False) for name, values in levels.items()} | {
        "count": Readout(run.x.shape[1], ".0f", answer=False),
        "mismatch": Readout(run.mismatch, ".0%"),
        "chance": Readout(run.by_chance, ".0%", answer=False),
        "copies": Readout(run.copies, ".0f"),
        "places": Readout(run.places, ".0f"),
        "stray": Readout(run.stray, ".0%"),
    }


def picture_film(stops: Stops, source: Source, denoiser: str, plan: Plan, seed: int) -> Film:
    run, at = generate(source, denoiser, plan, seed), indices(stops)
    panel = gallery([run.x[at], run.guess[at]], [("x", "legend.picture"), ("f", "legend.guess")])
    return Film([panel], _readouts(run, at), _answers(run, at, plan.rule, pictures=True))


def point_film(
    stops: Stops, source: Source, denoiser: str, plan: Plan, seed: int, sigma: float
) -> Film:
    data, run, at = load(source), generate(source, denoiser, plan, seed), indices(stops)
    held, over = hold(source, denoiser, sigma, plan.steps, seed), at == plan.steps
    behind = data_layer(backdrop(data), alpha=0.4)

    def panel(name: str, start: Array, layers: list[Layer], caption: Array) -> Panel:
        noise = Points(
            start[:TRAILS], ink="muted", size=1.6, shape="cross", alpha=0.6, label="legend.start"
        )
        return Panel(
            [noise, behind, *layers],
            **square(0.9 * data.extent),
            title=f"panel.{name}",
            caption=np.where(over, f"caption.{name}", caption).tolist(),
            axes=False,
            turns=source.kind == "space",
        )

    guesses = Points(
        PerStop(run.guess[at]),
        ink="f",
        size=1.8,
        shape="diamond",
        alpha=PerStop(np.where(over, 0, 0.7)),
        label="legend.guess",
    )
    trails = 6 if plan.rule == "ancestral" else TRAILS  # jagged ones soon hide the points
    climbing = trailed(held.x, at, "wrong", "legend.held", size=2.8)
    falling = [guesses, *trailed(run.x, at, "x", "legend.falling", size=2.8, trails=trails)]
    scales = np.where(run.zoom[at] < 1.005, "=σ = {sigma}", "caption.zoomed")
    panels = [
        panel("held", held.x[0], climbing, np.array("=σ = {held}")),
        panel("falling", run.x[0], falling, scales),
    ]
    readouts = _readouts(run, at) | {
        "held": Readout(sigma, "g", answer=False),
        "held_mismatch": Readout(held.mismatch, ".0%"),
    }
    return Film(panels, readouts, _answers(run, at, plan.rule, pictures=False))
