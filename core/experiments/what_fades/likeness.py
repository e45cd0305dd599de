"""How like the clean picture are the noisy one, and the filter's estimates from two spectra?"""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...data.pictures import Portrait
from ...types import Array, Stops
from .wiener import fading

NOTICEABLE = 0.02  # a smaller gain in correlation is not worth a sentence
NEARLY = 0.8  # the share of the gain that counts as nearly all of it


class Help(StrEnum):
    """With which spectrum the filter's estimate is a better likeness than the noisy picture."""

    EITHER = auto()
    MAINLY_OWN = auto()
    LITTLE = auto()


@dataclass(frozen=True)
class Likeness:
    """Correlations with the clean picture, (S,) each."""

    noisy: Array
    own: Array
    borrowed: Array
    findings: list[Help]


def _help(noisy: float, own: float, borrowed: float) -> Help:
    if own - noisy < NOTICEABLE:
        return Help.LITTLE
    return Help.EITHER if borrowed - noisy > NEARLY * (own - noisy) else Help.MAINLY_OWN


def likeness(portrait: Portrait, flat: bool, seed: int, stops: Stops) -> Likeness:
    own, other = (fading(portrait, flat, borrowed, seed, stops) for borrowed in (False, True))
    curves = own.noisy_correlation, own.estimate_correlation, other.estimate_correlation
    return Likeness(*curves, [_help(*each) for each in np.transpose(curves)])
