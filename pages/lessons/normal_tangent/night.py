"""The night photo: the weighted average on a real photograph, one patch at a time."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.data.pictures import Portrait
from core.denoisers.patch.bank import SIDE, WIDTH, shipped_bank
from core.experiments.normal_tangent.night import CENTRES, SIZE, night, point_at
from core.types import Array, Stops
from pages.kit.layers import (
    Caption,
    Data,
    Film,
    Heat,
    Layer,
    Mix,
    Panel,
    Paths,
    PerPlace,
    PerStop,
    Pictures,
    Readout,
    Text,
    grid_boxes,
    noised,
    picture_panel,
    rectangles,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.picker import PICTURE, pick_portrait
from pages.kit.probe import Lattice, Probe
from pages.kit.settings import Point, Slider
from pages.kit.tour import MoveProbe, Predict, Slide, Step
from pages.kit.view import View

PHOTO = replace(PICTURE, default="photo")
NOISE = Slider(
    "night_sigma", 0.2, (0.035, 0.05, 0.07, 0.1, 0.14, 0.2, 0.28, 0.4, 0.56, 0.8, 1.1), "σ"
)
EYE, WALL = (0.4, 0.6), (0.87, 0.41)  # in the portrait
SPOT = Point("spot", EYE, limit=1.0)
CONTRAST = 0.5  # what was erased and what is left are drawn with σ at this brightness
COLUMNS = 8  # of the gallery of kinds
SMALL_PANELS = ("erased", "kinds")  # two opposite corners of their block


def _large(panel: Panel, cell: tuple[str, ...]) -> Panel:
    """For the tour, a small panel in the place of others."""
    return replace(panel, name=f"large_{panel.name}", caption="", tour_only=True, cell=cell)


def _caption(name: str, answer: bool = True) -> Caption:
    return Caption(f"caption.{name}", answer=answer)


def _gallery_rows() -> int:
    return len(shipped_bank().shares) // COLUMNS


def film(stops: Stops, portrait: Portrait, seed: int) -> Film:
    run, sigmas = night(portrait, stops, seed), np.array(stops)
    terms = run.clean, run.noise, PerStop(run.denoised)

    def mixed(*weights: Array | float) -> Mix:
        """Every picture is a sum of the same three, which are sent once."""
        return Mix(terms, np.column_stack(np.broadcast_arrays(sigmas, *weights)[1:]))

    def picture(name: str, pixels: Mix, answer: bool = True) -> Panel:
        caption = _caption(name, answer)
        return picture_panel(pixels, f"panel.{name}", caption, name=name, answer=answer)

    gain = CONTRAST / sigmas
    noisy = picture("noisy", mixed(1, sigmas, 0), answer=False)
    denoised = picture("denoised", mixed(0, 0, 1))
    erased = picture("erased", mixed(gain, CONTRAST, -gain))
    left = picture("left", mixed(-gain, 0, gain))
    most = np.quantile(run.trace, 0.98, axis=(1, 2))
    edge = (SIDE / 2 - 1) / SIZE  # each value stands at the middle of its patch
    heat = Heat(
        PerStop(run.trace / most[:, None, None]), (edge, edge, 1 - edge, 1 - edge), ink="tangent"
    )

    def drawn(name: str, layers: list[Layer], *ranges: Data, answer: bool = False) -> Panel:
        words: dict[str, Any] = {"title": f"panel.{name}", "caption": _caption(name)}
        return Panel(layers, *ranges, **words, axes=False, small=True, name=name, answer=answer)

    labels: list[Layer] = [Text((0.5, -0.2), "=x", ink="x"), Text((1.6, -0.2), "=x₀")]
    patch = drawn("patch", labels, (0, 2.1), (-0.4, 1))
    kinds = drawn("kinds", [], (0, COLUMNS), (-_gallery_rows(), 0))
    trace = drawn("trace", [heat], answer=True)
    panels = [noisy, denoised, patch, kinds, erased, left, trace]
    panels += [_large(patch, ("denoised",)), _large(erased, ("noisy",))]
    panels += [_large(panel, SMALL_PANELS) for panel in (kinds, left, trace)]
    readouts = {
        "left": Readout(run.left, ",.0%"),
        "likeness": Readout(run.likeness, ".2f"),
        "most": Readout(most, ".0f", tour_only=True),
    }
    answers = [f"answer.{finding}" for finding in run.findings]
    return Film(panels, readouts, answers, layout=("aabbefg", "aabbcdd"))


def _pointed_panels(outline: Data, clean: Data, noisy: Data, glow: Data) -> list[Panel]:
    """For one place and for the lattice alike."""
    examples = shipped_bank().examples
    frame: list[Layer] = [Paths(outline, ink="paper", width=4), Paths(outline, width=1.6)]
    patches: list[Layer] = [Pictures(noisy), Pictures(clean, [(1.1, 0, 2.1, 1)])]
    gallery = [
        Heat(glow, (0, -_gallery_rows(), COLUMNS, 0), ink="weight", smooth=False, answer=True),
        Pictures(examples, grid_boxes(len(examples), COLUMNS, gap=0.3)),
    ]
    small = {"patch": patches, "kinds": gallery, "trace": frame}
    large = {f"large_{name}": layers for name, layers in small.items()}
    every = {"denoised": frame, **small, **large}
    return [Panel(layers, name=name) for name, layers in every.items()]


def _outlines(boxes: Array) -> Array:
    return rectangles(*boxes.T)[:, [0, 1, 2, 3, 0]]


def _glow(weights: Array) -> Array:
    """Each weight beside the heaviest, laid out as the gallery is."""
    return (weights / weights.max(axis=-1, keepdims=True)).reshape(*weights.shape[:2], -1, COLUMNS)


def probe_film(stops: Stops, place: tuple[float, ...], portrait: Portrait, seed: int) -> Film:
    at = point_at(portrait, stops, seed, np.array([place]))
    noisy, glow = noised(at.clean, at.noise, stops), PerStop(_glow(at.weights)[:, 0])
    readouts = {
        "here": Readout(at.trace[:, 0], ".0f"),
        "heaviest": Readout(100 * at.weights[:, 0].max(axis=-1), ".0f"),
    }
    return Film(_pointed_panels(_outlines(at.boxes), at.clean, noisy, glow), readouts, answer="")


def _lattice_film(stops: Stops, places: Array, portrait: Portrait, seed: int) -> Film:
    at = point_at(portrait, stops, seed, places)
    terms = PerPlace(at.clean), PerPlace(at.noise)
    clean, noisy = (Mix(terms, xy(1, sigmas)) for sigmas in (np.zeros(len(stops)), stops))
    glow = PerPlace(_glow(at.weights), moves=True)
    figures = PerPlace(xy(at.trace, 100 * at.weights.max(axis=-1)), moves=True)
    readouts = {"here": Readout(figures, ".0f"), "heaviest": Readout(figures, ".0f", column=1)}
    panels = _pointed_panels(PerPlace(_outlines(at.boxes)), clean, noisy, glow)
    return Film(panels, readouts, answer="")


_FIRST, _LAST = float(CENTRES[0]), float(CENTRES[-1])
LATTICE = Lattice(_lattice_film, (_FIRST, _LAST), (1 - _LAST, 1 - _FIRST), len(CENTRES))


def show(view: View) -> None:
    settings = pick_portrait(view, PHOTO), view.seed()
    probe = Probe(SPOT, probe_film, settings, LATTICE)
    sizes = {"side": SIDE, "width": WIDTH, "kinds": len(shipped_bank().shares)}
    view.stage(NOISE, film, *settings, probe=probe, slow=True, values=sizes)
    guess, weight = "[[f|f_k]]([[x|x]])", "[[weight|w_k]]"
    view.formula(
        r"\mathbb{E}[\,[[data|x_0]] \mid [[x|x]]\,]",
        rf"= \sum\nolimits_k {weight}\,{guess}",
        symbols={"patch": "[[x|x]]", "kind_weight": weight, "kind_guess": guess},
    )
    view.text("method", **sizes)
    view.text("reading")
    view.remark("credit")
    view.link("pca", "link", tab="bend")


TOUR = (
    Step(
        "grain",
        adds=("noisy",),
        focus=("noisy",),
        fills=True,
        value=0.035,
        task=Slide(to=0.2),
        settings={"picture": "photo"},
    ),
    Step(
        "patch",
        adds=("large_patch", "probe"),
        value=0.1,
        probe=WALL,
        focus=("noisy", "large_patch"),
        fills=True,
    ),
    Step(
        "kinds",
        adds=("large_kinds",),
        task=MoveProbe(to=EYE, within=0.04),
        focus=("noisy", "large_kinds"),
    ),
    Step(
        "stitched",
        adds=("denoised",),
        drops=("large_patch",),
        value=0.2,
        probe=EYE,
        touch="slider",
        focus=("noisy", "denoised"),
    ),
    Step(
        "guess",
        adds=("large_erased",),
        drops=("noisy", "large_kinds", "probe", "slider"),
        task=Predict(("wall", "eyes", "even"), right="eyes"),
        reveals=("large_left",),
        focus=("large_erased", "denoised", "large_left"),
    ),
    Step(
        "trace",
        adds=("noisy", "large_trace", "probe"),
        drops=("large_erased", "large_left"),
        task=MoveProbe(to=WALL, within=0.1),
        focus=("noisy", "large_trace"),
    ),
    Step("whole"),
)

NIGHT = Scene(
    "night",
    show,
    tries={
        "wall": {"picture": "photo", "spot": WALL},
        "faint": {"picture": "photo", "night_sigma": 0.05},
        "dark": {"picture": "photo", "night_sigma": 0.8},
    },
    book="night",
    tour=TOUR,
)
