"""The weighted average on pictures: what it makes of one noisy picture, and from which others."""

from dataclasses import dataclass

import numpy as np

from ...data.datasets import load
from ...data.source import Source
from ...denoisers.tools import along
from ...fitted import denoiser_for, linear_for
from ...types import Array, Stops

NEIGHBOURS = 5


@dataclass(frozen=True)
class Guess:
    pictures: Array  # (stops, height, width, channels)
    error: Array  # (stops,): squared, and divided by σ²


@dataclass(frozen=True)
class Restored:
    clean: Array  # (height, width, channels)
    noise: Array
    error_before: float
    denoised: Guess
    linear: Guess | None  # for real pictures, which lie too far apart for the weighted average
    neighbours: Array  # pictures: each that is among the heaviest at some stop
    ranking: Array  # (stops, NEIGHBOURS): rows of `neighbours`, heaviest first
    weights: Array  # (stops, NEIGHBOURS)
    knobs: Array | None  # (k,): a drawn face's
    knobs_after: Array | None  # (stops, k): the weighted average of the data's knobs
    sparse: Array  # (stops,): whether the noise along the data falls short of the nearest picture
    retreats: Array  # (stops,): whether it rivals the data's own spread


def restore(source: Source, sigmas: Stops, seed: int) -> Restored:
    """Adds noise to one picture that the data does not hold, and denoises it."""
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
    return Restored(
        clean=data.as_pictures(clean[0]),
        noise=data.as_pictures(noise[0]),
        error_before=float(np.square(noise).sum()),
        denoised=guess(along(f, clean, noise, sigmas)),
        linear=guess(along(linear_for(source), clean, noise, sigmas)) if data.estimated else None,
        neighbours=data.as_pictures(data.points[rows]),
        ranking=ranking.reshape(heaviest.shape),
        weights=np.take_along_axis(weights, heaviest, axis=1),
        knobs=None if fresh.knobs is None else fresh.knobs[0],
        knobs_after=None if data.knobs is None else weights @ data.knobs,
        sparse=reach < np.linalg.norm(f(clean, 0.0) - clean),
        retreats=reach > 0.7 * data.spread,
    )
