"""What is left of the picture at t = 1, where a sampler assumes pure noise."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...data.pictures import Portrait
from ...schedules import Schedule
from ...types import Array
from ..what_fades.subject import subject_of
from ..what_fades.wiener import Pictures, pictures


def leak(schedule: Schedule, norm: float) -> float:
    """KL(N(a x0, b^2 I) || N(0, b^2 I)) = SNR |x0|^2 / 2 at t = 1, in nats."""
    return float(schedule.snr(1.0)) * norm**2 / 2


class Left(StrEnum):
    """The most that is still stronger than the noise."""

    SHAPES = auto()
    COLOUR = auto()  # the mean colour alone
    TRACE = auto()  # nothing is, though the picture is not erased either


def _left(power: Array, sigma: float) -> Left:
    if power[1:].max() > sigma**2:
        return Left.SHAPES
    return Left.COLOUR if power[0] > sigma**2 else Left.TRACE


@dataclass(frozen=True)
class Endings:
    """Each array's first axis is the schedule."""

    sigma: Array
    snr: Array
    leak: Array
    shares: Array  # (schedules, 2): the signal and noise scales, brought to length 1
    findings: list[Left]


def endings(schedules: tuple[Schedule, ...], portrait: Portrait) -> Endings:
    subject = subject_of(portrait, False)
    norm = float(np.linalg.norm(subject.picture))
    scales = np.array([schedule.scales(1.0) for schedule in schedules])
    return Endings(
        sigma=np.array([schedule.sigma(1.0) for schedule in schedules]),
        snr=np.array([schedule.snr(1.0) for schedule in schedules]),
        leak=np.array([leak(schedule, norm) for schedule in schedules]),
        shares=scales / np.linalg.norm(scales, axis=1, keepdims=True),
        findings=[_left(subject.power, float(each.sigma(1.0))) for each in schedules],
    )


def remains(schedules: tuple[Schedule, ...], portrait: Portrait, seed: int) -> Pictures:
    """What the Wiener filter recovers from each schedule's last picture."""
    levels = tuple(float(schedule.sigma(1.0)) for schedule in schedules)
    return pictures(portrait, False, False, seed, levels)
