"""The weighted average on pictures: what it makes of one noisy picture, and from which others."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...data.datasets import load
from ...data.source import Source
from ...denoisers.tools import along
from ...fitted import denoiser_for, linear_for
from ...types import Array, Stops
from ..findings import first_true
lazy from ...denoisers.patch.denoiser import PatchDenoiser

NEIGHBOURS = 5
NEARLY_ALL = 0.9  # of the weight


class Output(StrEnum):
    """What the weighted average makes of a noisy picture."""

    ITSELF = auto()  # the data holds the clean picture, which comes back
    COPY = auto()  # another stored picture
    AVERAGE = auto()  # nearly the data's mean
    EXPRESSION = auto()  # a clean face with other knobs
    BLEND = auto()  # several stored pictures


@dataclass(frozen=True)
class Guess:
    pictures: Array  # (stops, height, width, channels)
    error: Array  # (stops,): squared, and divided by σ²


@dataclass(frozen=True)
class Rival(Guess):
    """At each stop, the better of the linear denoiser and the patch denoiser."""

    by_patches: Array  # (stops,) bool


@dataclass(frozen=True)
class Restored:
    clean: Array  # (height, width, channels)
    noise: Array
    error_before: float
    denoised: Guess
    rival: Rival | None  # for real pictures, which lie too far apart for the weighted average
    neighbours: Array  # pictures: each that is among the heaviest at some stop
    ranking: Array  # (stops, NEIGHBOURS): rows of `neighbours`, heaviest first
    weights: Array  # (stops, NEIGHBOURS)
    knobs: Array | None  # (k,): a drawn face's
    knobs_after: Array | None  # (stops, k): the weighted average of the data's knobs
    findings: list[Output]


def _by_patches(clean: Array, noise: Array, sigmas: Stops) -> Array:
    """(stops, height, width, channels): one picture through the patch denoiser."""
    x = clean + np.multiply.outer(sigmas, noise)
    if x.shape[-1] == 3:
        return PatchDenoiser()(x, sigmas)
    # Three copies of a grey picture share one noise, which is then √3 times as long.
    return PatchDenoiser()(x.repeat(3, -1), 3**0.5 * np.array(sigmas)).mean(-1, keepdims=True)


def _better(linear: Guess, patches: Guess) -> Rival:
    by_patches = patches.error < linear.error
    pictures = np.where(by_patches[:, None, None, None], patches.pictures, linear.pictures)
    return Rival(pictures, np.minimum(patches.error, linear.error), by_patches)


def restore(source: Source, sigmas: Stops, seed: int) -> Restored:
    """Adds noise to one picture, held out if the data can spare any, and denoises it."""
    data, f, rng = load(source), denoiser_for(source), np.random.default_rng(seed)
    fresh = data.draw(1, rng)
    clean = fresh.points
    noise = rng.standard_normal(clean.shape, dtype=np.float32)

    def guess(points: Array) -> Guess:
        error = np.square(points - clean).sum((1, 2)) / np.square(sigmas)
        return Guess(data.as_pictures(points[:, 0]), error)

    weights = f.weights_along(clean[0], noise[0], sigmas)
    heaviest = np.argsort(-weights, axis=1)[:, :NEIGHBOURS]
    rows, ranking = np.unique(heaviest, return_inverse=True)
    reach = np.array(sigmas) * data.tangent_count**0.5  # of the noise along the data
    outputs, gap = along(f, clean, noise, sigmas), np.linalg.norm(f(clean, 0.0) - clean)
    from_mean = np.linalg.norm(outputs[:, 0] - data.points.mean(0), axis=1)
    is_original = np.linalg.norm(data.points[rows] - clean, axis=1) < 1e-3
    ranking = ranking.reshape(heaviest.shape)
    heavy = np.take_along_axis(weights, heaviest, axis=1)
    cases = {
        Output.ITSELF: (heavy * is_original[ranking]).sum(axis=1) > NEARLY_ALL,
        Output.COPY: heavy[:, 0] > NEARLY_ALL,
        Output.AVERAGE: (reach > 0.7 * data.spread) & (from_mean < 0.5 * data.spread),
        Output.EXPRESSION: (reach > gap) & (data.knobs is not None),
    }
    rival = None
    if data.estimated:
        patches = _by_patches(data.as_pictures(clean[0]), data.as_pictures(noise[0]), sigmas)
        linear = along(linear_for(source), clean, noise, sigmas)
        rival = _better(guess(linear), guess(patches.reshape(linear.shape)))
    return Restored(
        clean=data.as_pictures(clean[0]),
        noise=data.as_pictures(noise[0]),
        error_before=float(np.square(noise).sum()),
        denoised=guess(outputs),
        rival=rival,
        neighbours=data.as_pictures(data.points[rows]),
        ranking=ranking,
        weights=heavy,
        knobs=None if fresh.knobs is None else fresh.knobs[0],
        knobs_after=None if data.knobs is None else weights @ data.knobs,
        findings=first_true(cases, Output.BLEND),
    )
