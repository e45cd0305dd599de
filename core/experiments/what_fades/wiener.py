"""A noisy picture, and the Wiener filter's estimate of the clean one, as the noise grows."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...data.pictures import Portrait
from ...types import Array, Stops
from .estimates import Estimates, wiener_estimates
from .spectrum import SILENCE, crossing, fit_power_law, is_level, rings_of, transform, wiener_gain
from .subject import SHOWN, SIDE, Subject, borrowed_power, noise_of, subject_of

BROAD = 5  # waves that repeat fewer times than this draw only the broadest shapes


class Drowned(StrEnum):
    """Which of a picture's waves are weaker than the noise."""

    BLANK = auto()  # the picture is one colour, and has no waves
    FLAT_NONE = auto()  # they are equally strong, and all stand above the noise
    FLAT_ALL = auto()
    NONE = auto()
    FINE = auto()
    ALL_BUT_BROAD = auto()
    UNEVEN = auto()  # some, but not in order from fine to coarse
    ALL = auto()


def drowned(power: Array, sigma: float) -> Drowned:
    """`power` is that of rings 1, 2, ..."""
    above, last = power > sigma**2, int(crossing(power, sigma))
    if power.max() <= SILENCE:
        return Drowned.BLANK
    if is_level(power):
        return Drowned.FLAT_NONE if above.any() else Drowned.FLAT_ALL
    if above.all():
        return Drowned.NONE
    if not above.any():
        return Drowned.ALL
    # A measured spectrum is ragged, so rings near the crossing may go in any order.
    if last == len(power) or not above[: max(1, last // 2)].all():
        return Drowned.UNEVEN
    return Drowned.ALL_BUT_BROAD if last < BROAD else Drowned.FINE


@dataclass(frozen=True)
class Fading:
    """Spectra are over k = 1 ... SIDE / 2. Correlations take each colour about its own mean."""

    k: Array  # (K,)
    power: Array  # (K,): of the clean picture
    slope: float  # of a line fitted on log axes: negative for a spectrum that falls
    noise_power: Array  # (K,): of this draw of noise at sigma = 1, measured
    expected_power: Array  # (S, K): of the noisy picture, in theory
    noisy_power: Array  # (S, K), measured
    estimate_power: Array  # (S, K), measured
    gain: Array  # (S, K)
    crossing: Array  # (S,)
    noisy_correlation: Array  # (S,)
    estimate_correlation: Array  # (S,)
    error: Array  # (S,): the estimate's mean squared error
    findings: list[Drowned]


def filter_power(subject: Subject, borrowed: bool) -> Array:
    """The spectrum that the filter is told: the clean picture's own, or that of other faces."""
    return borrowed_power() if borrowed else subject.power


def fading(portrait: Portrait, flat: bool, borrowed: bool, seed: int, stops: Stops) -> Fading:
    """Every sum over pixels is taken over the rings instead, by Parseval's theorem."""
    subject, rings = subject_of(portrait, flat), rings_of(SIDE)
    noise, power = transform(noise_of(seed)), subject.power
    sigma = np.array(stops)[:, None]
    shared = power + sigma * rings.cross(subject.waves, noise)  # (S, R): noisy times clean
    noisy = 2 * shared - power + sigma**2 * rings.power(noise)
    gain = wiener_gain(filter_power(subject, borrowed), sigma)
    varying = np.concatenate([[0], rings.counts[1:]])  # every wave but the mean colour

    def correlation(gain: Array | float) -> Array:
        sizes = (gain**2 * noisy) @ varying * (power @ varying)
        return (gain * shared) @ varying / np.sqrt(sizes)

    return Fading(
        k=np.arange(len(power))[SHOWN],
        power=power[SHOWN],
        slope=-fit_power_law(power[SHOWN])[1],
        noise_power=rings.power(noise)[SHOWN],
        expected_power=power[SHOWN] + sigma**2,
        noisy_power=noisy[:, SHOWN],
        estimate_power=(gain**2 * noisy)[:, SHOWN],
        gain=gain[:, SHOWN],
        crossing=np.array([crossing(power[SHOWN], level) for level in stops]),
        noisy_correlation=correlation(1.0),
        estimate_correlation=correlation(gain),
        error=(gain**2 * noisy - 2 * gain * shared + power) @ rings.counts / SIDE**2,
        findings=[drowned(power[SHOWN], level) for level in stops],
    )


@dataclass(frozen=True)
class Pictures:
    clean: Array  # (side, side, 3); the noisy picture is clean + sigma * noise
    noise: Array
    estimates: Estimates


def pictures(portrait: Portrait, flat: bool, borrowed: bool, seed: int, stops: Stops) -> Pictures:
    subject, noise = subject_of(portrait, flat), noise_of(seed)
    power = filter_power(subject, borrowed)[rings_of(SIDE).index]
    return Pictures(subject.picture, noise, wiener_estimates(subject.picture, noise, power, stops))
