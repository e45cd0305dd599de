"""Sets of pictures in which every possible member is known, so a sample can be judged exactly."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..cache import cached
from ..threads import slices
from ..types import Array
from . import cast

HANGUL_FILE = Path(__file__).resolve().parents[2] / "assets" / "hangul.npz"
HANGUL_TRAITS = (19, 21, 28)  # initial consonants, vowels, and final consonants or none
INK_LEVELS = 15
CATALOGUES = ("hangul", "cast")
PATCH = 3


@dataclass(frozen=True)
class Catalogue:
    """One picture for each combination of traits, with the last trait changing fastest."""

    levels: Array  # (K, H, W, C) bytes
    traits: tuple[int, ...]  # how many kinds each trait has
    tolerance: float  # in pixels' worth of full contrast, within any PATCH × PATCH square

    def __len__(self) -> int:
        return len(self.levels)

    def pictures(self, index: Array | slice) -> Array:
        """Those members, in [-1, 1]."""
        return self.levels[index] / np.float32(127.5) - 1

    def chosen(self, count: int) -> Array:
        """`count` members by lot. A larger choice keeps the smaller one."""
        return np.random.default_rng(0).permutation(len(self))[:count]

    def kind_of(self, index: Array, trait: int) -> Array:
        return np.unravel_index(index, self.traits)[trait]

    def closest(self, samples: Array, among: Array | None = None) -> Array:
        """(M,): each sample's nearest member. It reads the bytes a few at a time."""
        among = np.arange(len(self)) if among is None else among
        points = (samples.reshape(len(samples), -1).astype(np.float32) + 1) * 127.5
        scores = np.empty((len(points), len(among)), np.float32)
        for part in slices(len(among), 256):
            rows = self.levels[among[part]].reshape(-1, points.shape[1]).astype(np.float32)
            scores[:, part] = np.vecdot(rows, rows) / 2 - points @ rows.T
        return among[scores.argmin(axis=1)]

    def matches(self, samples: Array, index: Array) -> Array:
        """(M,): whether each sample is within the tolerance of that member, in every square.

        A distance over the whole picture would forgive one missing stroke, and this does not.
        """
        wrong = np.abs(samples - self.pictures(index)).max(axis=-1) / 2
        squares = np.lib.stride_tricks.sliding_window_view(wrong, (PATCH, PATCH), axis=(1, 2))
        return squares.sum(axis=(-2, -1)).max(axis=(1, 2)) < self.tolerance


@cached
def catalogue(name: str) -> Catalogue:
    """A syllable may not lack or gain a thin stroke 3 pixels long, nor a face a single pixel."""
    if name == "cast":
        return Catalogue(cast.draw_cast(), tuple(map(len, cast.TRAITS.values())), tolerance=1)
    with np.load(HANGUL_FILE) as file:
        levels = 255 - file["ink"][..., None] * np.uint8(255 // INK_LEVELS)
    return Catalogue(levels, HANGUL_TRAITS, tolerance=3)
