"""Where a schedule's even steps of t fall, against the levels at which a picture's bands drown."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...data.pictures import Portrait
from ...schedules import Schedule
from ...types import Array, Stops
from ..what_fades.bands import drowning_levels


class Spent(StrEnum):
    """How many steps the schedules take while the bands drown."""

    EQUAL = auto()
    UNEQUAL = auto()


@dataclass(frozen=True)
class Spending:
    drown_sigma: Array  # (B,)
    levels: Array  # (S, schedules, most steps): sigma at the end of each step, then NaN
    inside: Array  # (S, schedules): how many of them lie where the bands drown
    shares: Array  # (schedules, 3): of all t, before, while and after the bands drown
    findings: list[Spent]


def spending(schedules: tuple[Schedule, ...], portrait: Portrait, counts: Stops) -> Spending:
    """Of n steps, step i ends at t = i / n."""
    drown = drowning_levels(portrait)
    low, high = drown.min(), drown.max()
    edges = [[0, *schedule.time_of([low, high]), 1] for schedule in schedules]
    t = np.arange(1, max(counts) + 1) / np.array(counts)[:, None]
    levels = [np.where(t <= 1, each.sigma(np.minimum(t, 1)), np.nan) for each in schedules]
    stacked = np.stack(levels, axis=1)
    inside = np.sum((stacked >= low) & (stacked <= high), axis=-1)
    findings = [Spent.UNEQUAL if np.ptp(row) else Spent.EQUAL for row in inside]
    return Spending(drown, stacked, inside, np.diff(edges), findings)
