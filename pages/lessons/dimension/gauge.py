"""The film of the main stage: the data, the squashed ball, and the readings over σ."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from core.data.source import Source
from core.experiments.dimension import book
from core.experiments.dimension.automatic import verdict
from core.experiments.dimension.ball import Ball, Squashed, squash
from core.experiments.dimension.findings import Finding, Gauge, gauge_of
from core.experiments.dimension.readings import Readings, readings
from core.experiments.dimension.spectrum import responses
from core.experiments.dimension.subjects import Mystery, Subject, is_real, specimen
from core.types import Stops
from pages.kit.layers import (
    Caption,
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

from . import estimate, panels, tour
from .noise_ball import after_panel, before_panel

MOST_NUMBERS = 3 * 96**2  # a larger picture shows every other pixel, to keep the film small
ON_A_PLATEAU = Finding.PLATEAU, Finding.FULL
LAYOUT = ("dab",) * 4 + ("ccc",) * 3
LAYOUT_WITH_BALLS = ("eeaabb",) * 2 + ("cccddd",) * 3


def _name(subject: Subject) -> str:
    return subject.name if isinstance(subject, Source | Mystery) else ""


def _book(subject: Subject) -> Mapping[float, float]:
    known = {"a": book.SPHERE_READINGS, "sphere": book.SPHERE_READINGS}
    return (known | {"circle": book.CIRCLE_READINGS}).get(_name(subject), {})


def _points_panel(subject: Subject, ball: Ball, stops: Stops) -> Panel:
    found = specimen(subject)
    extent = found.data.extent
    noisy = np.array([found.outline(ball.clean + s * ball.noise[:120]) for s in stops])
    cloud = Points(PerStop(panels.within(noisy, 1.5 * extent)), ink="x", size=1.4, name="noisy")
    point = tour.one_point(ball) if _name(subject) == "circle" else []
    is_answer = isinstance(subject, Mystery)
    return panels.shape_panel(found.marks(), 0.75 * extent, cloud, *point, answer=is_answer)


def _pictures_panel(subject: Subject, squashed: Squashed, stops: Stops) -> Panel:
    data, ball = specimen(subject).data, squashed.ball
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
    for (name, pixels), box in zip(frames.items(), grid_boxes(3, 3, gap=0.1), strict=True):
        layers += [
            Pictures(pixels, [box], answer=name == "denoised"),
            Text((box[0] + 0.45, box[1]), f"picture.{name}", size=12, nudge=(0, 10)),
        ]
    return Panel(layers, (0, 3), (-1.2, 0), title="panel.data", axes=False)


def _data_panel(subject: Subject, squashed: Squashed, stops: Stops, secret: bool) -> Panel:
    if specimen(subject).data.kind == "pictures":
        return replace(_pictures_panel(subject, squashed, stops), name="data")
    panel = panels.secret_panel() if secret else _points_panel(subject, squashed.ball, stops)
    return replace(panel, small=True, name="data")


def _untrusted(gauge: Gauge, top: float) -> list[Layer]:
    """In grey, the readings where the gaps between the stored points show."""
    sigmas, curve = gauge.sigmas, gauge.curve
    count = int((~curve.trusted).sum())
    if not count:
        return []
    edge = np.sqrt(sigmas[count - 1] * sigmas[min(count, len(sigmas) - 1)])
    fresh, trace = (xy(sigmas, np.minimum(r.mean, 2 * top)) for r in (curve.fresh, curve.trace))
    return [
        panels.band(sigmas[0] / 1.1, edge, (0, top), trusted=False),
        Paths(trace[: count + 1], ink="muted", alpha=0.6, name="untrusted"),
        Points(fresh[:count], ink="muted", alpha=0.7, name="untrusted"),
    ]


def _curve_panel(subject: Subject, gauge: Gauge, stops: Stops, now: Readings) -> Panel:
    curve = gauge.curve
    top = max(1.3 * float(curve.trace.mean.max()), 1.5)
    span, at = (0, top), np.where(curve.trusted, gauge.sigmas, np.nan)
    fresh, trace = (xy(at, np.minimum(r.mean, 2 * top)) for r in (curve.fresh, curve.trace))
    layers: list[Layer] = [
        *(panels.band(level.low, level.high, span) for level in gauge.plateaus),
        *_untrusted(gauge, top),
        panels.cursor(stops, span),
        panels.error_bars(at, curve.fresh, top, "f", name="doubt"),
        panels.error_bars(at, curve.trace, top, "tangent", name="doubt"),
        Paths(trace, ink="tangent", width=2.6, label="legend.trace", name="trace"),
        Points(fresh, ink="f", size=2.3, label="legend.error"),
    ]
    if curve.exact is not None:
        exact = xy(gauge.sigmas, curve.exact)
        layers.append(Paths(exact, width=1.1, dash=True, label="legend.exact", name="exact"))
    if stated := list(_book(subject).items()):
        layers.append(Points(stated, shape="diamond", size=3, label="book", name="book"))
    layers.append(panels.marker(stops, now.fresh.mean, span, "ink"))
    title = "panel.reading" if is_real(subject) else ""  # to tell it from the chart beside it
    return panels.over_sigma(layers, gauge.sigmas, span, title=title, y_ticks="whole", name="curve")


def film(stops: Stops, every: Stops, subject: Subject, seed: int, secret: bool = False) -> Film:
    """The curves run over `every` stop of the slider, even in the film of one typed value."""
    gauge, now = gauge_of(subject, seed, every), readings(subject, seed, stops)
    squashed = squash(subject, seed, stops)
    findings: list[str] = list(map(gauge.finding, stops, now.fresh.mean, strict=True))
    readouts = {
        "columns": Readout(gauge.columns, ",.0f", answer=False),
        "before": Readout(now.before, ",.0f", answer=False),
        "error": Readout(now.fresh.mean, ",.2f"),
        "margin": Readout(2 * now.fresh.error, ",.2f"),
        "trace": Readout(now.trace.mean, ".2f"),
        "whole": Readout(np.round(now.trace.mean), ".0f"),
    }
    captions = ["caption.after" if gauge.trusts(sigma) else "caption.sparse" for sigma in stops]
    caption = Caption(captions, answer=True)
    # A class guesses a mystery from what is left of the ball, so that stays in sight.
    after: dict[str, Any] = {"caption": caption, "answer": not isinstance(subject, Mystery)}
    ball_panels = [
        before_panel(squashed.ball),
        after_panel(squashed.ball, squashed.landed, "panel.after", "f", not secret, **after),
    ]
    charts = [_curve_panel(subject, gauge, stops, now)]
    if secret:
        findings = ["ask" if each in ON_A_PLATEAU else each for each in findings]
    if is_real(subject):  # it seldom has a plateau, and gets its answer from its neighbours
        found = verdict(subject, seed)
        findings = [each if each in ON_A_PLATEAU else found.finding for each in findings]
        readouts |= estimate.readouts(found)
        charts += [estimate.balls_panel(found)] if found.estimate.value else []
    of_tour = [tour.revealed_panel(subject)] if isinstance(subject, Mystery) else []
    if _name(subject) == "sphere":
        gains = responses(subject, seed, stops)
        of_tour.append(tour.nudges_panel(gains))
        parts = {f"gain{k}": gain for k, gain in enumerate(gains.T)} | {"gains": gains.sum(1)}
        readouts |= {name: Readout(part, ".1f", tour_only=True) for name, part in parts.items()}
    return Film(
        [*ball_panels, *charts, _data_panel(subject, squashed, stops, secret), *of_tour],
        readouts,
        [f"answer.{each}" for each in findings],
        layout=LAYOUT if len(charts) == 1 else LAYOUT_WITH_BALLS,
    )
