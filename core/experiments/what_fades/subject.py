"""The picture under study, as it is or with its spectrum made flat, and its one draw of noise."""

from dataclasses import dataclass

import numpy as np

from ...cache import cached
from ...data.faces import draw_faces
from ...data.pictures import Portrait, load_portrait
from ...types import Array
from .spectrum import SILENCE, rings_of, transform

SIDE = 128
OTHER_FACES = 6
SHOWN = slice(1, SIDE // 2 + 1)
"""The whole rings. Ring 0 is the mean colour, and the later ones exist only in the corners."""


@dataclass(frozen=True)
class Subject:
    picture: Array  # (SIDE, SIDE, 3)
    waves: Array  # its transform
    power: Array  # (R,): its radial power spectrum; ring 0 is the mean colour


def _flattened(picture: Array) -> Array:
    """The same phases, mean colour and variance, with one power in every ring."""
    rings, waves = rings_of(SIDE), transform(picture)
    power = rings.power(waves)
    level = np.average(power[1:], weights=rings.counts[1:])
    gain = np.where(power > SILENCE, np.sqrt(level / power), 0.0)
    gain[0] = 1
    return rings.filtered(waves, gain)


@cached
def subject_of(portrait: Portrait, flat: bool = False) -> Subject:
    picture = load_portrait(portrait, SIDE).astype(np.float32)
    if flat:
        picture = _flattened(picture)
    waves = transform(picture)
    return Subject(picture, waves, rings_of(SIDE).power(waves))


def noise_of(seed: int, side: int = SIDE) -> Array:
    return np.random.default_rng(seed).standard_normal((side, side, 3), dtype=np.float32)


@cached
def borrowed_power() -> Array:
    """(R,): the mean spectrum of a few random drawn faces, for a filter that never saw x0."""
    faces = draw_faces(np.random.default_rng(0).uniform(-1, 1, (OTHER_FACES, 3)), SIDE)
    return np.mean([rings_of(SIDE).power(waves) for waves in transform(faces)], axis=0)
