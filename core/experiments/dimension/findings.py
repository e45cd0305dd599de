"""What the readings show at each σ, as named findings."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...types import Array, Stops
from ..findings import first_true
from .readings import Plateau, Readings, plateaus, readings
from .subjects import Subject, ThickCircle, specimen

NEAR = 0.15
"""A reading is near a whole number within this share of it."""
LARGE = 0.6
"""The noise is large once σ is this share of the data's spread."""
BENT = 0.35
"""Above this σ, a circle of radius 1 no longer looks straight."""


class Finding(StrEnum):
    GAPS = auto()  # the gaps between the stored points spoil the reading
    PLATEAU = auto()  # it counts the dimensions, which are fewer than the columns
    FULL = auto()  # it counts the dimensions, and every column is one
    NEAR = auto()  # just past the plateau, and still near its height
    HIGHER = auto()  # past the plateau, and above it
    LOWER = auto()
    BETWEEN = auto()  # off the plateau in some other way
    LARGE = auto()  # the noise covers the whole shape
    NO_PLATEAU = auto()


class Scale(StrEnum):
    """How a thick circle looks."""

    BAND = auto()
    BOTH = auto()
    CURVE = auto()
    BENT = auto()


@dataclass(frozen=True)
class Gauge:
    """A subject's readings over every stop of a slider, by which any one σ is judged."""

    sigmas: Array
    curve: Readings
    plateaus: list[Plateau]
    spread: float
    columns: int

    def trusts(self, sigma: float) -> bool:
        return is_trusted(sigma, self.sigmas, self.curve.trusted)

    def dimension_at(self, sigma: float) -> int | None:
        """The height of the plateau that σ is on, if it is on one."""
        return next((each.value for each in self.plateaus if each.low <= sigma <= each.high), None)

    def finding(self, sigma: float, error: float) -> Finding:
        """`error` is error ÷ σ² at that σ."""
        if not self.trusts(sigma):
            return Finding.GAPS
        if dimension := self.dimension_at(sigma):
            return Finding.FULL if dimension == self.columns else Finding.PLATEAU
        if sigma >= LARGE * self.spread:
            return Finding.LARGE
        if not self.plateaus:
            return Finding.NO_PLATEAU
        last = self.plateaus[-1]
        if sigma < last.high:
            return Finding.BETWEEN
        margin = min(NEAR * last.value, 0.45)
        if abs(error - last.value) > margin:
            return Finding.HIGHER if error > last.value else Finding.LOWER
        since = self.curve.fresh.mean[(self.sigmas > last.high) & (self.sigmas < sigma)]
        return Finding.NEAR if (np.abs(since - last.value) <= margin).all() else Finding.BETWEEN


def is_trusted(sigma: float, sigmas: Stops | Array, trusted: Array) -> bool:
    """Whether σ lies above every one of `sigmas` that is not `trusted`."""
    return bool(trusted.all() or (np.asarray(sigmas)[trusted] <= sigma).any())


def gauge_of(subject: Subject, seed: int, every: Stops) -> Gauge:
    curve, data = readings(subject, seed, every), specimen(subject).data
    return Gauge(np.array(every), curve, plateaus(every, curve), data.spread, data.points.shape[1])


def scale_findings(circle: ThickCircle, seed: int, stops: Stops) -> list[Scale]:
    sigmas = np.array(stops)
    cases = {
        Scale.BENT: sigmas > BENT,
        Scale.BAND: readings(circle, seed, stops).trace.mean > 2 - NEAR,
        Scale.CURVE: sigmas > 2.5 * circle.thickness,
    }
    return first_true(cases, Scale.BOTH)
