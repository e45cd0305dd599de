"""One picture and one noise under several schedules: at the same time, or at the same SNR."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...schedules import Schedule
from ...types import Array, Stops

FAINT = 0.05  # a noise level that can hardly be seen
CLOSE = 1.25  # noise levels, or times, within this ratio are called close


class Agreement(StrEnum):
    """How the schedules' pictures compare."""

    ONE = auto()  # there is nothing to compare
    CLEAN = auto()  # all are nearly free of noise
    PURE = auto()  # all are pure noise
    CLOSE = auto()
    APART = auto()
    SAME_SNR = auto()
    SAME_PIXELS = auto()
    OUT_OF_REACH = auto()  # some schedule never has the first one's SNR


@dataclass(frozen=True)
class Comparison:
    """Each array is (S, schedules). The picture shown is signal * x0 + noise * eps."""

    time: Array
    signal: Array
    noise: Array
    sigma: Array
    log_snr: Array
    share: Array  # the picture's share of the mix, alpha bar
    reached: Array  # False where a schedule never has the first one's SNR, and waits at its end


def compare(schedules: tuple[Schedule, ...], aligned: bool, unit: bool, stops: Stops) -> Comparison:
    """`aligned` moves each schedule to the time at which it has the first one's SNR.

    `unit` divides both scales by sqrt(signal^2 + noise^2), which leaves only their ratio.
    """
    t = np.array(stops)
    wanted = schedules[0].sigma(t)
    columns = []
    for place, schedule in enumerate(schedules):
        moved = aligned and place > 0
        time = schedule.time_of(wanted) if moved else t
        signal, noise = schedule.scales(time)
        size = np.hypot(signal, noise) if unit else 1.0
        sigma = schedule.sigma(time)
        reached = np.isclose(sigma, wanted, rtol=1e-6) | (not moved)
        ratios = sigma, schedule.log_snr(time), schedule.alpha_bar(time)
        columns.append((time, signal / size, noise / size, *ratios, reached))
    return Comparison(*(np.stack(values, axis=1) for values in zip(*columns, strict=True)))


def agreements(result: Comparison, aligned: bool, unit: bool) -> list[Agreement]:
    """The finding at each stop of `compare(schedules, aligned, unit, stops)`."""

    def agreement(sigma: Array, reached: Array) -> Agreement:
        if len(sigma) == 1:
            return Agreement.ONE
        if not reached.all():
            return Agreement.OUT_OF_REACH
        if sigma.max() <= FAINT:
            return Agreement.CLEAN
        if np.isinf(sigma).all():
            return Agreement.PURE
        if aligned:
            return Agreement.SAME_PIXELS if unit else Agreement.SAME_SNR
        return Agreement.CLOSE if sigma.max() <= CLOSE * sigma.min() else Agreement.APART

    return [agreement(*row) for row in zip(result.sigma, result.reached, strict=True)]


class Timing(StrEnum):
    """When the noise catches up with the picture, from one schedule to another."""

    ONE = auto()
    CLOSE = auto()
    APART = auto()


@dataclass(frozen=True)
class BreakEven:
    """Where each schedule's noise scale meets its signal scale, or its end if it never does."""

    time: Array
    signal: Array
    share: Array
    finding: Timing


def break_even(schedules: tuple[Schedule, ...]) -> BreakEven:
    timed = [(schedule, schedule.time_of(1.0)) for schedule in schedules]
    time, signal, share = np.array([(t, s.scales(t)[0], s.alpha_bar(t)) for s, t in timed]).T
    several = Timing.CLOSE if time.max() <= CLOSE * time.min() else Timing.APART
    return BreakEven(time, signal, share, several if len(schedules) > 1 else Timing.ONE)
