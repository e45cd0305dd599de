"""Three denoisers on any data set: the weighted average, the linear denoiser and PCA."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.datasets import Dataset, load
from ...data.geometry import orthonormal
from ...data.source import Source
from ...denoisers.linear import gains, kept
from ...denoisers.tools import along
from ...fitted import denoiser_for, linear_for
from ...progress import tracked
from ...types import Array, Stops
from ..findings import first_true

BATCH = 2**15  # numbers in the pictures that are denoised at a time; points take a quarter
CLEARLY = 1.1  # the ratio of two errors from which one of them counts as larger


class Ranking(StrEnum):
    SAME = auto()  # all three
    SPARSE = auto()  # the linear denoiser beats the weighted average
    CURVED = auto()  # the other way round
    PCA_LAST = auto()  # those two are level
    PCA_FIRST = auto()  # as it can be by chance, or on held-out points unlike the data


@dataclass(frozen=True)
class Comparison:
    clean: Array  # (M, d), held out
    noise: Array  # (M, d)
    outputs: Array  # (3, S, M, d): weighted, linear, PCA


def _outputs(source: Source, clean: Array, noise: Array, stops: Stops) -> Array:
    f, sigma = linear_for(source), np.array(stops)[:, None, None]
    scores = f.scores(clean) + sigma * (noise @ f.axes.T)  # (S, M, r)
    outputs = np.empty((3, len(stops), *clean.shape), clean.dtype)
    outputs[0] = along(denoiser_for(source), clean, noise, stops)
    outputs[1] = f.rebuild(scores * gains(f.variances, sigma))
    outputs[2] = f.rebuild(scores * kept(f.variances, sigma))
    return outputs


def compare(source: Source, count: int, seed: int, stops: Stops) -> Comparison:
    """The three denoisers' answers for `count` held-out points."""
    rng = np.random.default_rng(seed)
    clean = load(source).draw(count, rng).points
    noise = rng.standard_normal(clean.shape).astype(clean.dtype)
    return Comparison(clean, noise, _outputs(source, clean, noise, stops))


def _trials(data: Dataset, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Held-out points, and their noise.

    In two or three columns a point meets noise along each axis of a random frame, so that no
    direction gets more than its share by luck.
    """
    width = data.points.shape[1]
    if width > 3:
        clean = data.draw(count, rng).points
        return clean, rng.standard_normal(clean.shape).astype(clean.dtype)
    clean = data.draw(max(count // width, 1), rng).points
    squares = rng.chisquare(width, (len(clean), 1, 1))
    frames = orthonormal(rng.standard_normal((len(clean), width, width)))
    noise = frames * np.sqrt(squares * width / squares.mean())
    return clean.repeat(width, axis=0), noise.reshape(-1, width)


@cached
def held_out_errors(source: Source, stops: Stops) -> Array:
    """(3, S): the mean squared errors of the three, on the same held-out points and noise."""
    data, rng = load(source), np.random.default_rng(0)
    rows, width = data.points.shape
    count = int(np.clip(min(2**20 // rows, 2**27 // (rows * width), 2**17 // width), 4, 500))
    clean, noise = _trials(data, count, rng)
    errors = np.zeros((3, len(stops)))
    step = max(BATCH // (width if data.kind == "pictures" else 4 * width), 1)
    for start in tracked(range(0, len(clean), step)):
        part = slice(start, start + step)
        misses = _outputs(source, clean[part], noise[part], stops)
        misses -= clean[part]
        errors += np.einsum("ksmd,ksmd->ks", misses, misses)
        del misses  # before the next batch is made
    return errors / len(clean)


def rankings(errors: Array) -> list[Ranking]:
    """`errors` are those of `held_out_errors`."""
    weighted, linear, pca = errors
    cases = {
        Ranking.SAME: errors.max(axis=0) <= CLEARLY * errors.min(axis=0),
        Ranking.SPARSE: weighted > CLEARLY * linear,
        Ranking.CURVED: linear > CLEARLY * weighted,
        Ranking.PCA_LAST: pca > linear,
    }
    return first_true(cases, Ranking.PCA_FIRST)
