"""The film of the main stage: the data, the squashed ball, and the readings over σ."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.data.source import Source
from core.experiments.dimension import book
from core.experiments.dimension.ball import Squashed, squash
from core.experiments.dimension.readings import Plateau, Readings, plateaus, readings
from core.experiments.dimension.subjects import Mystery, Subject, specimen
from core.types import Array, Stops
from pages.kit.layers import (
    Data,
    Film,
    Layer,
    Panel,
    Paths,
    PerStop,
    Pictures,
    Points,
    Readout,
    Text,
    grid_boxes,
    noised,
    xy,
)

from . import panels

MOST_NUMBERS = 3 * 96**2  # a larger picture shows every other pixel, to keep the film small


def _book(subject: Subject) -> Mapping[float, float]:
    name = subject.name if isinstance(subject, Source | Mystery) else ""
    known = {"a": book.SPHERE_READINGS, "sphere": book.SPHERE_READINGS}
    return (known | {"circle": book.CIRCLE_READINGS}).get(name, {})


def _data_panel(subject: Subject, squashed: Squashed, stops: Stops) -> Panel:
    found, ball = specimen(subject), squashed.ball
    data = found.data
    if data.kind != "pictures":
        noisy = np.array([found.outline(ball.clean + s * ball.noise[:120]) for s in stops])
        cloud = Points(PerStop(panels.within(noisy, 1.5 * data.extent)), ink="x", size=1.4)
        return panels.shape_panel(found.marks(), 0.75 * data.extent, cloud)
    step = 2 if len(ball.clean) > MOST_NUMBERS else 1
    clean, noise, landed = (
        data.as_pictures(x)[..., ::step, ::step, :]
        for x in (ball.clean, ball.noise[0], squashed.first)
    )
    frames: dict[str, Data] = {
        "clean": clean,
        "noisy": noised(clean, noise, stops),
        "denoised": PerStop(landed),
    }
    layers: list[Layer] = []
    boxes = grid_boxes(4, 2, gap=0.1, below=0.16)[[0, 2, 3]]
    boxes[0, ::2] += 0.5  # the clean picture stands centred, above the other two
    for (name, pixels), box in zip(frames.items(), boxes, strict=True):
        layers += [
            Pictures(pixels, [box]),
            Text((box[0] + 0.45, box[1]), f"picture.{name}", nudge=(0, 10)),
        ]
    return Panel(layers, (0, 2), (-2.32, 0), axes=False)


def _curves(every: Stops, curve: Readings, top: float) -> list[Layer]:
    sigmas, good = np.array(every), curve.trusted
    fresh, trace = (xy(sigmas, np.minimum(r.mean, 2 * top)) for r in (curve.fresh, curve.trace))
    layers: list[Layer] = []
    if not good.all():
        last = int((~good).sum())
        edge = np.sqrt(sigmas[last - 1] * sigmas[min(last, len(sigmas) - 1)])
        stored = xy(sigmas, np.minimum(curve.stored.mean, 2 * top))[~good]
        layers += [
            *panels.band(every[0] / 1.1, edge, (0, top), trusted=False),
            Paths(trace[: last + 1], ink="muted", alpha=0.6),
            Points(fresh[~good], ink="muted", alpha=0.7),
            Points(stored, ink="muted", shape="cross", size=2.4, label="legend.stored"),
        ]
    at = np.where(good, sigmas, np.nan)
    layers += [
        panels.error_bars(at, curve.fresh, top, "f"),
        panels.error_bars(at, curve.trace, top, "tangent"),
        Paths(xy(at, trace[:, 1]), ink="tangent", width=2.6, label="legend.trace"),
        Points(xy(at, fresh[:, 1]), ink="f", size=2.3, label="legend.error"),
    ]
    if curve.exact is not None:
        layers.append(Paths(xy(sigmas, curve.exact), width=1.1, dash=True, label="legend.exact"))
    return layers


def _stories(stops: Stops, trusted: Array, trace: Array, levels: list[Plateau]) -> list[str]:
    """Which sentence is true at each stop."""

    def story(sigma: float, good: bool, reading: float) -> str:
        if not good:
            return "untrusted"
        if any(level.low <= sigma <= level.high for level in levels):
            return "plateau"
        if not levels:
            return "no_plateau"
        if sigma < levels[-1].high:
            return "between"
        return "shrunk" if reading < levels[-1].value else "bent"

    return [f"answer.{story(*each)}" for each in zip(stops, trusted, trace, strict=True)]


def film(stops: Stops, every: Stops, subject: Subject, seed: int, secret: bool = False) -> Film:
    """The curves run over `every` stop of the slider, even in the film of one typed value."""
    curve, now = readings(subject, seed, every), readings(subject, seed, stops)
    squashed, levels = squash(subject, seed, stops), plateaus(every, curve)
    span = (0, max(1.4 * float(curve.trace.mean.max()), 1.5))
    layers: list[Layer] = [
        layer for level in levels for layer in panels.band(level.low, level.high, span)
    ]
    layers += [panels.cursor(stops, span), *_curves(every, curve, span[1])]
    if stated := _book(subject):
        layers.append(Points(list(stated.items()), shape="diamond", size=3, label="book"))
    layers.append(panels.marker(stops, now.fresh.mean, span, "ink"))
    lowest = np.append(np.array(every)[curve.trusted], np.inf)[0]
    trusted = curve.trusted.all() | (np.array(stops) >= lowest)
    stories = _stories(stops, trusted, now.trace.mean, levels)
    if secret:
        stories = ["answer.ask" if s == "answer.plateau" else s for s in stories]
    ball = squashed.ball
    data = panels.secret_panel() if secret else _data_panel(subject, squashed, stops)
    return Film(
        [
            panels.before_panel(ball, "caption.before"),
            panels.after_panel(
                ball, squashed.landed, "panel.after", "caption.after", named=not secret
            ),
            panels.over_sigma(layers, every, span, title=""),
            replace(data, small=True),
        ],
        {
            "columns": Readout(len(ball.clean), ",.0f", answer=False),
            "before": Readout(now.before, ",.0f", answer=False),
            "error": Readout(now.fresh.mean, ",.2f"),
            "margin": Readout(2 * now.fresh.error, ",.2f"),
            "stored": Readout(now.stored.mean, ",.2f"),
            "trace": Readout(now.trace.mean, ".2f"),
            "whole": Readout(np.round(now.trace.mean), ".0f"),
        },
        stories,
        layout=("abd",) * 4 + ("ccc",) * 3,
    )
