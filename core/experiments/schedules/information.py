"""A datum of +1 or -1 holds ln 2 nats. A schedule decides when they are lost, never how many.

Information I and the least squared error are tied by dI / dSNR = mmse / 2.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...schedules import Schedule
from ...types import Array

CELLS = 1000


def coin_error(snr: Array) -> Array:
    """mmse = exp(-snr / 2) E[sech(sqrt(snr) z)] for a standard normal z, by the trapezoid rule."""
    root = np.sqrt(snr)[:, None]
    step = 0.25 / np.maximum(root, 1)  # fine enough for the narrower of the two factors
    z = step * np.arange(100)
    heights = np.exp(-(z**2) / 2) / np.cosh(root * z)
    half = step[:, 0] * (heights.sum(axis=1) - 0.5)
    return np.exp(-snr / 2) * half * np.sqrt(2 / np.pi)


@dataclass(frozen=True)
class Loss:
    t: Array  # (CELLS,): closer together at both ends, where a fast schedule does its work
    rate: Array  # (CELLS,): nats lost per unit of t
    total: float  # the area under the rate: what is lost between t = 0 and t = 1


def information_loss(schedule: Schedule) -> Loss:
    angle = (np.arange(CELLS) + 0.5) / CELLS * np.pi / 2
    t, widths = np.sin(angle) ** 2, np.sin(2 * angle) * np.pi / (2 * CELLS)
    nudge = 1e-4 * t * (1 - t)
    fall = (schedule.snr(t - nudge) - schedule.snr(t + nudge)) / (2 * nudge)
    rate = coin_error(schedule.snr(t)) * fall / 2
    return Loss(t, rate, float(rate @ widths))


class Totals(StrEnum):
    """How much the schedules lose in all."""

    ONE = auto()
    SAME = auto()  # to within one per cent
    DIFFERENT = auto()


def compare_totals(losses: list[Loss]) -> Totals:
    totals = [loss.total for loss in losses]
    if len(totals) == 1:
        return Totals.ONE
    return Totals.SAME if max(totals) < 1.01 * min(totals) else Totals.DIFFERENT
