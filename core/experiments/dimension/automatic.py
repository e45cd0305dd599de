"""`estimate_dimension` on a sample of the subject, or on a spiral that is wound ever tighter."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.dataset import Dataset
from ...data.geometry import on_circle
from ...dimension import Estimate, estimate_dimension
from ...dimension.balls import DIMENSIONS
from ...types import Array
from .subjects import Subject, specimen

POINTS = 2500
SHARP_WITHIN = 0.25
SMALL_BYTES = 2**23


class Answer(StrEnum):
    TOO_FEW = auto()
    ABOUT = auto()  # a value, with an interval worth telling
    SHARP = auto()  # the whole interval is within SHARP_WITHIN of the value
    THICK = auto()  # finer scales read higher
    COILS = auto()  # the closest pairs read lower
    FILLED = auto()  # a spiral, wound so tightly that it reads as a disc


@dataclass(frozen=True)
class Verdict:
    estimate: Estimate
    count: int
    marks: Array  # (marks, 2 or 3): the sample, to draw
    is_coil: bool = False

    @property
    def finding(self) -> Answer:
        estimate = self.estimate
        if estimate.value is None or estimate.interval is None:
            return Answer.TOO_FEW
        if estimate.doubt == "coils":
            return Answer.COILS
        if self.is_coil and estimate.interval[0] > 1.5:
            return Answer.FILLED
        if estimate.reason == "thick":
            return Answer.THICK
        reach = max(abs(end - estimate.value) for end in estimate.interval)
        return Answer.SHARP if reach <= SHARP_WITHIN else Answer.ABOUT

    @property
    def doubt(self) -> str | None:
        """The doubt to work on, if there is one. It is "capped" where more points would be the
        cure, but no more are read."""
        if self.finding not in (Answer.ABOUT, Answer.COILS):
            return None
        wants_points = self.estimate.doubt in ("chance", "shape", "coils")
        return "capped" if wants_points and self.estimate.capped else self.estimate.doubt

    def nearby_balls(self) -> Array:
        """Round dimensions of balls whose curves lie on both sides of the value."""
        above = int(np.searchsorted(DIMENSIONS, self.estimate.value or 1))
        first = min(max(above - 2, 0), len(DIMENSIONS) - 4)
        return DIMENSIONS[first : first + 4]


def _rows(data: Dataset) -> Array:
    """The estimate needs no rows held out, so a small table, which misses them, gets them back."""
    held = data.held_out
    if held is None or len(data.points) + len(held) != data.total or data.nbytes > SMALL_BYTES:
        return data.points
    return np.concatenate([data.points, held])


@cached
def verdict(subject: Subject, seed: int) -> Verdict:
    """A known shape gives a random sample. Other data is read as it is."""
    found = specimen(subject)
    points = _rows(found.data)
    if not found.data.estimated:
        width = points.shape[1]
        count = POINTS if POINTS * width <= 2**23 else 2**22 // width
        points = found.data.draw(count, np.random.default_rng(seed)).points
    return Verdict(estimate_dimension(points), len(points), found.outline(points[:POINTS]))


@cached
def coiled(turns: int, seed: int) -> Verdict:
    radius = np.sqrt(np.random.default_rng(seed).uniform(0.01, 1, POINTS))  # even along the curve
    points = radius[:, None] * on_circle(2 * np.pi * turns * radius)
    return Verdict(estimate_dimension(points), POINTS, points, is_coil=True)
