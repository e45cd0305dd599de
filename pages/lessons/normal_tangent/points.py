"""The main stage on points: the pull, the error seen from x₀, and the probe."""

import numpy as np

from core.data.datasets import load
from core.data.geometry import wire_globe
from core.data.source import Source
from core.experiments.normal_tangent import field
from core.experiments.normal_tangent.curves import ErrorCurves, error_curves
from core.types import Array, Stops
from pages.kit.layers import (
    Arrows,
    Caption,
    Data,
    Film,
    Layer,
    Mix,
    Panel,
    Paths,
    PerPlace,
    PerStop,
    Points,
    Readout,
    Spotlight,
    Text,
    noised,
    rectangles,
    square,
    xy,
)
from pages.kit.probe import Lattice

from . import tour
from .settings import shares_left

ARROW = 0.2  # the field is drawn at this share of its true length
SCORE_ARROW = 0.02
LATTICE_PAIRS = 2e7  # places × data points, at each stop
PARTS = ("normal", "tangent")


def _field(source: Source, stops: Stops, score: bool) -> Arrows:
    arrows = field.field(source, stops)
    drawn = ARROW * arrows.arrows
    if score:  # it grows as 1 / σ², and would soon cover the picture
        drawn, longest = SCORE_ARROW * arrows.scores, 0.9 * arrows.spacing
        drawn *= longest / np.maximum(np.linalg.norm(drawn, axis=-1, keepdims=True), longest)
    label = "legend.score" if score else "legend.field"
    heads = PerStop(arrows.grid + drawn)
    return Arrows(
        arrows.grid, heads, ink="muted", alpha=0.4, label=label, name="field", answer=True
    )


def _pull(source: Source, stops: Stops, pull: field.Pull, score: bool) -> Panel:
    data, flat, sphere = load(source), source.kind == "plane", source.name == "sphere"
    noisy, landed = noised(pull.clean, pull.noise, stops), PerStop(pull.landed)
    shown = field.drawn_data(source)[1]
    size = 2.6 if len(shown) <= 100 else 0.8 if sphere else 1.1
    globe = Paths(wire_globe(), ink="data", width=0.8, alpha=0.3)
    layers = [
        *([_field(source, stops, score)] if flat else [globe] if sphere else []),
        Points(shown, ink="data", size=size, alpha=0.25 if sphere else 0.6, label="legend.data"),
        Arrows(noisy, landed, ink="f", alpha=0.4, width=0.9, tip=False, name="cloud", answer=True),
        Points(noisy, ink="x", size=2.2, alpha=0.8, label="legend.noisy", name="cloud"),
        Points(
            landed,
            ink="f",
            size=2.2,
            shape="diamond",
            alpha=0.9,
            label="legend.landed",
            name="cloud",
            answer=True,
        ),
        *(tour.on_the_circle(stops) if source.name == "circle" else []),
    ]
    return Panel(
        layers,
        **square((1.1 if flat else 0.85) * data.extent),
        axes=not flat,
        turns=not flat,
        title="panel.shape",
        caption=Caption("probe.plane" if flat else "probe.space"),
        name="shape",
    )


def _seen_from_clean(stops: Stops, pull: field.Pull, up: str, is_round: bool) -> Panel:
    """`up` names the second axis: data that fills its space has a tangent there too."""
    outline = Mix([tour.CIRCLE - (0, 1)], 1 / np.array(stops))
    layers = [
        *([Paths(outline, ink="data", alpha=0.5)] if is_round else []),
        Points(pull.before, ink="x", size=1.8, alpha=0.55),
        Points(PerStop(pull.after), ink="f", size=1.8, shape="diamond", alpha=0.85, answer=True),
        Arrows([(0, 0)], [(3.3, 0)], ink="tangent", width=1.5),
        Arrows([(0, 0)], [(0, 2.7)], ink=up, width=1.5),
        Text((3.3, 0), "axis.tangent", ink="tangent", bold=True, nudge=(-14, -14)),
        Text((0, 2.7), f"axis.{up}", ink=up, bold=True, align="left", nudge=(8, 4)),
        Points([(0, 0)], ink="data", size=3.5),
    ]
    return Panel(layers, (-3.6, 3.6), (-2.8, 2.8), title="panel.errors", axes=False, name="errors")


def _bars(curves: ErrorCurves) -> Panel:
    """A pale bar for the error before denoising, a solid one for after, and a tick for theory."""
    end = 1.3 * max(curves.normal_before, curves.tangent_before)
    layers: list[Layer] = []
    for name, y in zip(PARTS, (1.5, 0.2), strict=True):
        before, after = getattr(curves, f"{name}_before"), getattr(curves.after, name)
        bar = rectangles(0, y, np.minimum(after, end)[:, None], y + 0.5)
        layers += [
            Paths(rectangles(0, y, before, y + 0.5), ink=name, alpha=0.18, fill=True),
            Paths(PerStop(bar), ink=name, fill=True, answer=True),
            Text((0, y + 0.85), f"bar.{name}", ink=name, align="left", bold=True),
        ]
        if curves.theory:
            exact = getattr(curves.theory, name)[:, None]
            tick = xy(exact, (y - 0.1, y + 0.6))
            layers += [
                Paths(PerStop(tick), width=2, answer=True),
                Text((end, y + 0.85), f"bar.exact_{name}", ink="muted", align="right", size=12),
            ]
    return Panel(
        layers, (0, end), (0, 2.7), title="panel.left_over", equal=False, axes="x", name="bars"
    )


def film(stops: Stops, source: Source, seed: int, score: bool, wide: bool = False) -> Film:
    """`wide` sets the panels in one row, for the low stage of a presentation."""
    pull, curves = field.pull(source, stops, seed), error_curves(source, stops, seed)
    readouts = shares_left(curves)
    for name in PARTS:
        readouts[name] = Readout(getattr(curves.after, name))
        readouts[f"{name}_before"] = Readout(getattr(curves, f"{name}_before"), ".0f", answer=False)
        if curves.theory:
            readouts[f"exact_{name}"] = Readout(getattr(curves.theory, name))
    up = "normal" if curves.normal_before else "tangent"
    return Film(
        [
            _pull(source, stops, pull, score),
            _seen_from_clean(stops, pull, up, source.name in ("circle", "sphere")),
            _bars(curves),
            *([tour.close_up(stops)] if source.name == "circle" else []),
        ],
        readouts,
        [f"answer.{finding}" for finding in curves.findings],
        layout=("aaaaabbbccc",) if wide else ("aaabb",) * 3 + ("aaacc",) * 2,
    )


def _probe_layers(source: Source, x: Data, landed: Data, glow: Data | Spotlight) -> list[Layer]:
    """For one point and for a lattice alike."""
    shown = field.drawn_data(source)[1]
    crowded = source.kind == "plane" and len(shown) > 100
    return [
        Points(
            shown,
            ink="weight",
            size=5.5 if source.kind == "plane" else 8,
            alpha=0.22 if crowded else 0.7,
            glow=glow,
            label="legend.weight",
        ),
        Arrows(x, landed, ink="paper", width=5, tip=False, name="mean", answer=True),
        Arrows(x, landed, ink="f", width=2.6, name="mean", answer=True),
        Points(landed, ink="paper", size=7.5, shape="diamond", name="mean", answer=True),
        Points(landed, ink="f", size=5.5, shape="diamond", name="mean", answer=True),
        Text(x, "=x", ink="x", size=15, bold=True, nudge=(27, 0)),
        Text(landed, "=f(x)", ink="f", size=15, bold=True, nudge=(0, 19), name="mean", answer=True),
    ]


def lattice(source: Source) -> Lattice | None:
    """For a probe in a plane. It is coarser for a long table, on which each place costs more."""
    if source.kind != "plane":
        return None
    data = load(source)
    reach, columns = 1.15 * data.extent, np.sqrt(LATTICE_PAIRS / len(data.points))
    return Lattice(_lattice_film, (-reach, reach), (-reach, reach), int(np.clip(columns, 15, 43)))


def _lattice_film(stops: Stops, places: Array, source: Source) -> Film:
    probed = field.probe_lattice(source, stops, places)
    x, landed = PerPlace(places), PerPlace(probed.landed, moves=True)
    glow = Spotlight(probed.nearest, probed.rings, probed.weights, probed.off_view)
    readouts = {}
    for axis in range(2):
        readouts[f"x{axis}"] = Readout(x, ".2f", answer=False, column=axis)
        readouts[f"f{axis}"] = Readout(landed, ".2f", column=axis)
    return Film([Panel(_probe_layers(source, x, landed, glow))], readouts, answer="")


def probe_film(stops: Stops, place: tuple[float, ...], source: Source) -> Film:
    probed = field.probe(source, stops, place)
    landed, glow = PerStop(probed.landed[:, None]), PerStop(probed.weights)
    layers = _probe_layers(source, [place], landed, glow)
    readouts = {"landing": Readout(probed.radius), "length": Readout(probed.length)}
    for axis, coordinate in enumerate(place):
        readouts[f"x{axis}"] = Readout(coordinate, ".3g", answer=False)
        readouts[f"f{axis}"] = Readout(probed.landed[:, axis])
        readouts[f"score{axis}"] = Readout(probed.score[:, axis], ",.2f")
        if probed.exact is not None:
            readouts[f"exact{axis}"] = Readout(probed.exact[:, axis])
    return Film([Panel(layers)], readouts, answer="")
