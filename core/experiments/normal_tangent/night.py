"""A real photograph through the patch denoiser: what is erased, what is left, and where."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.pictures import Portrait, load_portrait
from ...denoisers.patch.bank import SIDE
from ...types import Array, Stops
from ..findings import first_true
lazy from ...denoisers.patch.denoiser import PatchDenoiser

SIZE = 128
SPOTS = np.arange(0, SIZE - SIDE + 1, SIDE)
"""Along each side, where the patches that can be pointed at begin. They tile the photo."""
CENTRES = (SPOTS + SIDE / 2) / SIZE  # as shares of the photo's side


class Outcome(StrEnum):
    CLEANS = auto()  # most of the error goes, and the detail stays
    BLURS = auto()  # most of the error goes, and so does most of the fine detail
    HESITATES = auto()  # the photo's own detail looks like noise, so much of the error stays
    HARMS = auto()  # the error grows


@dataclass(frozen=True)
class AtOneLevel:
    denoised: Array  # (SIZE, SIZE, 3)
    trace: Array  # (rows, columns): for every patch
    spot_trace: Array  # (spots, spots)
    spot_weights: Array  # (spots, spots, kinds)


@dataclass(frozen=True)
class Night:
    clean: Array  # (SIZE, SIZE, 3)
    noise: Array
    denoised: Array  # (stops, SIZE, SIZE, 3)
    trace: Array  # (stops, rows, columns)
    left: Array  # (stops,): the squared error, as a share of the noise's
    likeness: Array  # (stops,): the correlation of what was erased with the noise
    detail: Array  # (stops,): the share of the differences between neighbouring pixels that stays
    findings: list[Outcome]


@dataclass(frozen=True)
class Pointed:
    """The patches at some places."""

    boxes: Array  # (places, 4): left, bottom, right, top
    clean: Array  # (places, SIDE, SIDE, 3)
    noise: Array
    weights: Array  # (stops, places, kinds)
    trace: Array  # (stops, places)


def _noise(seed: int) -> Array:
    return np.random.default_rng(seed).standard_normal((SIZE, SIZE, 3), np.float32)


@cached
def _at_level(portrait: Portrait, sigma: float, seed: int) -> AtOneLevel:
    x = load_portrait(portrait, SIZE) + sigma * _noise(seed)
    found = PatchDenoiser().posterior(x[None], sigma)
    spots = np.ix_(np.searchsorted(found.tops, SPOTS), np.searchsorted(found.lefts, SPOTS))
    return AtOneLevel(found.mean[0], found.trace[0], found.trace[0][spots], found.weights[0][spots])


def _fine_detail(picture: Array) -> Array:
    return np.concatenate([np.diff(picture, axis=axis).ravel() for axis in (0, 1)])


def night(portrait: Portrait, sigmas: Stops, seed: int) -> Night:
    clean, noise = load_portrait(portrait, SIZE), _noise(seed)
    levels = [_at_level(portrait, sigma, seed) for sigma in sigmas]
    fine, figures = _fine_detail(clean), []
    for sigma, level in zip(sigmas, levels, strict=True):
        added, error = sigma * noise, level.denoised - clean
        lost = -_fine_detail(error) @ fine / max(fine @ fine, 1.0)  # a blank has none to lose
        likeness = np.corrcoef((added - error).ravel(), added.ravel())[0, 1]
        figures.append((np.square(error).sum() / np.square(added).sum(), likeness, 1 - lost))
    left, likeness, detail = np.transpose(figures)
    cases = {Outcome.HARMS: left >= 1, Outcome.HESITATES: left >= 0.5, Outcome.BLURS: detail < 0.5}
    return Night(
        clean,
        noise,
        np.stack([level.denoised for level in levels]),
        np.stack([level.trace for level in levels]),
        left,
        likeness,
        detail,
        first_true(cases, Outcome.CLEANS),
    )


def point_at(portrait: Portrait, sigmas: Stops, seed: int, places: Array) -> Pointed:
    """`places` are (n, 2), right and up in the unit square. Each takes the nearest spot."""
    columns = np.abs(places[:, :1] - CENTRES).argmin(axis=1)
    rows = np.abs(1 - places[:, 1:] - CENTRES).argmin(axis=1)
    tops, lefts = SPOTS[rows], SPOTS[columns]
    levels = [_at_level(portrait, sigma, seed) for sigma in sigmas]

    def cut(picture: Array) -> Array:
        corners = zip(tops, lefts, strict=True)
        return np.stack([picture[top : top + SIDE, left : left + SIDE] for top, left in corners])

    return Pointed(
        np.column_stack([lefts, SIZE - tops - SIDE, lefts + SIDE, SIZE - tops]) / SIZE,
        cut(load_portrait(portrait, SIZE)),
        cut(_noise(seed)),
        np.stack([level.spot_weights[rows, columns] for level in levels]),
        np.stack([level.spot_trace[rows, columns] for level in levels]),
    )
