"""Page 1's tour, and the pictures that only the tour shows."""

from dataclasses import replace

import numpy as np

from core.experiments.adding_noise.book import PIXEL_NOISES
from core.experiments.adding_noise.two_noises import Tries, try_two_noises
from core.experiments.adding_noise.walk import MARKED, Walk
from core.experiments.brownian import sigma_at
from core.types import Array
from pages.kit.layers import (
    Arrows,
    Data,
    Layer,
    Panel,
    Paths,
    PerStop,
    Pictures,
    Points,
    Readout,
    Text,
    rectangles,
    xy,
)
from pages.kit.tour import Predict, Slide, Step

# The noise has the book's first size by ONE_NOISE, and gains its second by TWO_NOISES.
ONE_NOISE, TWO_NOISES = 0.01125, 0.03125

TOUR = (
    Step("numbers", adds=("walk", "close_up"), drops=("walk.title",), value=0.0),
    Step(
        "noise",
        adds=("pixel", "slider"),
        drops=("close_up",),
        task=Slide(to=ONE_NOISE),
        focus=("walk", "pixel"),
    ),
    Step("size", adds=("repeats", "band", "reach"), value=ONE_NOISE),
    Step(
        "guess",
        adds=("trials",),
        drops=("pixel", "reach", "slider"),
        task=Predict(("mean", "squares", "sum"), right="squares"),
        reveals=("total",),
    ),
    Step("squares", adds=("squares",), drops=("trials",), value=TWO_NOISES),
    Step("time", adds=("growth", "slider"), drops=("squares",), task=Slide(to=4 * TWO_NOISES)),
    Step(
        "jump",
        adds=("jump", "walk.title", "pixel", "jump_path"),
        drops=("growth",),
        value=TWO_NOISES,
        focus=("walk", "jump"),
    ),
    Step("whole"),
)

_INKS = ("eps", "tangent", "x")  # of the first noise, the second, and both together
_LEFTS = (0.0, 0.48, 1.06)  # where their bars and squares begin
_TILE = 0.1


def _aside(name: str, layers: list[Layer], x: Data, y: Data) -> Panel:
    """A panel that stands in for the graph."""
    title = f"panel.{name}"
    return Panel(layers, x, y, title=title, axes=False, name=name, tour_only=True, cell=("pixel",))


def _close_up(walk: Walk) -> Panel:
    rows, columns = np.divmod(np.arange(9), 3)
    x, y = columns + 0.5, 2.5 - rows
    layers: list[Layer] = [
        Pictures(walk.close_up, [(0, 0, 3, 3)]),
        Paths(rectangles(x - 0.5, y - 0.5, x + 0.5, y + 0.5), ink="paper", width=2),
        Paths(rectangles(x - 0.4, y - 0.17, x + 0.4, y + 0.17), ink="paper", fill=True),
    ]
    for k, place in enumerate(xy(x, y)):
        ink = "x" if k == 4 else "ink"
        layers.append(Text(place, f"={{red{k}}}", ink=ink, size=13, bold=k == 4))
    layers.append(Paths([(1, 1), (2, 1), (2, 2), (1, 2), (1, 1)], ink="x", width=4))
    return _aside("close_up", layers, (0, 3), (0, 3))


def _sum_line(sizes: tuple[float, ...], total_name: str) -> list[Layer]:
    """Three bars as long as the noises are large: first + second → both."""
    layers: list[Layer] = [Text((0.39, 0), "=+", size=18), Text((0.97, 0), "=→", size=18)]
    for part, left, size, ink in zip(
        ("first", "second", "both"), _LEFTS, sizes, _INKS, strict=True
    ):
        name, middle = total_name if part == "both" else "", (left + size / 2, 0)
        layers += [
            Paths(rectangles(left, -0.015, left + size, 0.015), ink=ink, fill=True, name=name),
            Text(middle, f"={{{part}}}", ink=ink, size=16, bold=True, nudge=(0, 17), name=name),
            Text(middle, f"bar.{part}", ink=ink, size=12, nudge=(0, 35)),
        ]
    return layers


def _tries(tries: Tries) -> Panel:
    start, between, end = 0.8 + tries.places.T
    y = np.linspace(0.72, 0.17, len(start))
    layers = [
        Paths([(0.8, 0.1), (0.8, 0.79)], ink="muted", width=1, dash=True),
        Text((0.8, 0.79), "start", ink="muted", size=12, nudge=(0, -9)),
        Arrows(xy(start, y + 0.018), xy(between, y + 0.018), ink=_INKS[0], width=2.2),
        Arrows(xy(between, y - 0.018), xy(end, y - 0.018), ink=_INKS[1], width=2.2),
        *_sum_line((*PIXEL_NOISES, tries.measured), "total"),
    ]
    return _aside("trials", layers, (-0.08, 1.68), (-0.26, 0.9))


def _tiling(left: float, side: float, tile: float) -> Array:
    """The lines (n, 2, 2) that cut a square, standing on y = 0, into tiles."""
    cuts, ends = tile * np.arange(round(side / tile) + 1)[:, None], np.array([0, side])
    return np.concatenate([xy(left + cuts, ends), xy(left + ends, cuts)])


def _squares(tries: Tries) -> Panel:
    sizes, layers = (*PIXEL_NOISES, tries.total), []
    for k, (left, side, ink) in enumerate(zip(_LEFTS, sizes, _INKS, strict=True)):
        top = (left + side / 2, side)
        layers += [
            Paths(rectangles(left, 0, left + side, side), ink=ink, alpha=0.25, fill=True),
            Paths(_tiling(left, side, _TILE), ink=ink, width=1),
            Text(top, f"tiles.{k}", ink=ink, size=15, bold=True, nudge=(0, -31)),
            Text(top, f"={side:g}² = {side**2:.2f}", ink=ink, size=12, nudge=(0, -12)),
        ]
    return _aside("squares", layers + _sum_line(sizes, ""), (-0.08, 1.68), (-0.26, 0.9))


def _growth(walk: Walk) -> Panel:
    tile, side = float(sigma_at(TWO_NOISES)), walk.sigma
    square = PerStop(rectangles(0, 0, side, side))
    layers = [
        Paths(square, ink="x", alpha=0.25, fill=True),
        Paths(_tiling(0, 2 * tile, tile), ink="muted", width=1, dash=True),
        Paths(PerStop(xy(np.outer(side, (0, 1)), 0)), ink="sigma", width=4),
        Points(PerStop(xy(side, 0)[:, None]), ink="sigma", size=4),
        Text((0, 0), "side", ink="sigma", size=15, bold=True, align="left", nudge=(0, 18)),
        Text((0, 0), "area", ink="x", size=15, bold=True, align="left", nudge=(0, 38)),
    ]
    extent = np.maximum(side, 2 * tile)
    x, y = (PerStop(np.outer(extent, span)) for span in ((-0.15, 1.15), (-0.3, 1.04)))
    return _aside("growth", layers, x, y)


def reach_marks(walk: Walk, now: Array) -> list[Layer]:
    """For the graph: σ as an arrow from the start to the band's edge, at the present moment."""
    tail, head = (PerStop(xy(now, walk.start - share * walk.sigma)[:, None]) for share in (0, 1))
    middle = PerStop(xy(now, walk.start - walk.sigma / 2))
    layers = [
        Arrows(tail, head, width=2.6),
        Text(middle, "=σ = {sigma}", size=15, bold=True, align="left", nudge=(10, 0)),
    ]
    return [replace(layer, ink="sigma", name="reach", tour_only=True) for layer in layers]


def tour_parts(walk: Walk, seed: int) -> tuple[list[Panel], dict[str, Readout]]:
    tries = try_two_noises(seed)
    reds = walk.close_up[..., MARKED[2]].ravel()
    numbers = {f"red{k}": (red, ".2f") for k, red in enumerate(reds)}
    numbers |= {"variance": (walk.variance, ".3g"), "both": (tries.measured, ".1f")}
    numbers |= {"first": (PIXEL_NOISES[0], ".1f"), "second": (PIXEL_NOISES[1], ".1f")}
    for k, size in enumerate((*PIXEL_NOISES, tries.total)):
        numbers[f"tiles{k}"] = (round(size / _TILE) ** 2, ".0f")
    return (
        [_close_up(walk), _tries(tries), _squares(tries), _growth(walk)],
        {name: Readout(*number, tour_only=True) for name, number in numbers.items()},
    )
