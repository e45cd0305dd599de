"""The main stage: the same noise under a fixed and a falling σ, or pictures and their guesses."""

from dataclasses import replace

import numpy as np

from core.data.datasets import load
from core.data.source import Source
from core.experiments.iteration.generation import Generation, contrast, draw_pictures
from core.experiments.iteration.likeness import real_distance
from core.experiments.iteration.runs import Plan
from core.types import Array, Stops
from pages.kit.layers import Caption, Film, Layer, Panel, PerStop, Points, Readout, square

from . import tour
from .drawing import TRAILS, answers, data_layers, gallery, indices, start_layer, trailed


def _readouts(run: Generation, at: Array, source: Source) -> dict[str, Readout]:
    steps = run.steps
    levels = {"sigma": run.sigmas, "zoom": run.zoom, "a": steps.before, "b": steps.after}
    levels |= {"fall": steps.fall, "kept": steps.kept, "fresh": steps.fresh}
    return {name: Readout(values[at], ".3g", answer=False) for name, values in levels.items()} | {
        "count": Readout(run.x.shape[1], ".0f", answer=False),
        "real_distance": Readout(real_distance(source), answer=False),
    }


def _scales(run: Generation, at: Array, reduced: str) -> Array:
    """A caption for each stop: σ, with the words `reduced` while x is drawn smaller."""
    return np.where(run.zoom[at] < 1.005, "=σ = {sigma}", reduced)


def picture_film(stops: Stops, source: Source, denoiser: str, plan: Plan, seed: int) -> Film:
    found, at = draw_pictures(source, denoiser, plan, seed), indices(stops)
    run, looks = found.run, [("x", "legend.picture"), ("f", "legend.guess")]
    captions = _scales(run, at, "caption.dimmed").tolist()
    panel = replace(gallery([run.x[at], run.guess[at]], looks), caption=captions, answer=True)
    readouts = _readouts(run, at, source) | {
        "copies": Readout(found.copies, ".0f"),
        "distance": Readout(found.distance),
    }
    return Film([panel], readouts, answers(found.findings[step] for step in at))


def point_film(
    stops: Stops, source: Source, denoiser: str, plan: Plan, seed: int, sigma: float
) -> Film:
    found, at = contrast(source, denoiser, plan, seed, sigma), indices(stops)
    run, held, over = found.run, found.held, at == plan.steps
    behind, extent = data_layers(source, alpha=0.4), 0.9 * load(source).extent

    def panel(name: str, start: Array, layers: list[Layer], captions: Array) -> Panel:
        return Panel(
            [replace(start_layer(start), name="start"), *behind, *layers],
            **square(extent),
            title=f"panel.{name}",
            caption=Caption(captions.tolist(), answer=True),
            axes=False,
            turns=source.kind == "space",
            small=True,
            name=name,
        )

    guesses = Points(
        PerStop(run.guess[at]),
        ink="f",
        size=1.8,
        shape="diamond",
        alpha=PerStop(np.where(over, 0, 0.7)),
        label="legend.guess",
        answer=True,
    )
    trails = 6 if plan.rule == "ancestral" else TRAILS  # jagged ones soon hide the points
    climbing = [replace(each, name="crowd") for each in trailed(held.x, at, "wrong", size=2.8)]
    falling = [guesses, *trailed(run.x, at, "x", size=2.8, trails=trails)]
    close_ups = []
    if source.name == tour.SHAPE:
        climbing += tour.held_layers(source, sigma, held)
        close_ups = [tour.levels_panel(source), tour.step_panel(source)]
    held_captions = np.where(over, f"verdict.{held.likeness.verdict}", "caption.held")
    scales = _scales(run, at, "caption.zoomed")
    captions = np.where(over, f"verdict.{found.likeness.verdict}", scales)
    panels = [
        panel("held", held.x[0], climbing, held_captions),
        panel("falling", run.x[0], falling, captions),
        *close_ups,
    ]
    readouts = _readouts(run, at, source) | {
        "held": Readout(sigma, "g", answer=False),
        "rounds": Readout(plan.steps, ".0f", answer=False),
        "top": Readout(run.sigmas[0], ".3g", answer=False, tour_only=True),
        "places": Readout(found.likeness.places, ".0f"),
        "distance": Readout(found.likeness.distance),
        "held_distance": Readout(held.likeness.distance),
    }
    return Film(panels, readouts, answers(found.findings[step] for step in at))
