"""The weighted average gives back its own data. A denoiser that assumes more fills the gaps."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ...data.datasets import load
from ...data.source import Source
from ...denoisers.weighted import Denoiser
from ...fitted import exact_for
from ...instruments.copies import nearest
from ...progress import tracked
from ...schedules import Edm
from ...subspace import row_basis
from ...types import Array, Stops
from ..findings import first_true
from .generation import DENOISERS, denoiser_named
from .runs import STEPS, even_noise, record, result, shown, walkers, zoomed

SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500)
RESULTS = 300
NEAR = 0.05
APART = 0.01
GAP_SHARE = 0.1
"""A result is new if no datum is within APART, nor within this share of the gap between data.

Merely not being an exact copy is too easy: a blurred copy would pass.
"""
FINEST = Edm(sigma_min=1e-5)
"""It ends far below the gaps between data, so that the last step picks one datum, not a blend."""


class Copying(StrEnum):
    ALL = "all"
    MOST = "most"


class Filling(StrEnum):
    """How the network's results compare with a true sampler's."""

    RUNNING = "running"
    MISSES = "misses"
    FILLS = "fills"
    PARTLY = "partly"
    RECALLS = "recalls"


def sizes_for(source: Source) -> Stops:
    most = min(len(load(source).points), SIZES[-1])
    return (*(size for size in SIZES if size < most), most)


@dataclass(frozen=True)
class Recall:
    """RESULTS runs at each size of a data set that grows by keeping what it had."""

    data: Array  # (S, most, 2 or 3), NaN where a point is not in yet. Empty for pictures.
    results: Array  # (S, shown, 2 or 3), or pictures
    nearest: Array  # the nearest datum of each, likewise
    copies: Array  # (S,)
    different: Array  # (S,): how many data are somebody's nearest
    distance: Array  # (S,): the mean from a result to its nearest datum
    fresh_distance: Array  # (S,): the same from new data, which a true sampler would match

    def findings(self) -> list[Copying]:
        return first_true({Copying.ALL: self.copies == RESULTS}, Copying.MOST)


def recall(source: Source, seed: int, stops: Stops) -> Recall:
    data, rng = load(source), np.random.default_rng(seed)
    pool = data.points[rng.permutation(len(data.points))[: SIZES[-1]]]
    fresh = data.draw(30, rng).points
    # A run ends inside the span of the data, and noise across that span changes no weight.
    # In this basis, the first n data need only the first n columns.
    basis = row_basis(pool).T
    inside = (pool @ basis).astype(float)
    noise = even_noise(RESULTS, basis.shape[1], seed)
    sigmas = np.append(FINEST.levels(20), 0.0)
    count = walkers(data) if data.kind == "pictures" else RESULTS
    rows = []
    for stop in tracked(stops):
        size = int(np.clip(round(stop), 1, len(pool)))
        known = inside[:size, :size]
        x = result("ddim", Denoiser(known), noise[:, :size], sigmas, seed)
        index, distances, copies = nearest(x, known)
        rows.append(
            (
                shown(x[:count] @ basis[:, :size].T, data),
                shown(pool[index[:count]], data),
                copies.sum(),
                len(set(index)),
                distances.mean(),
                nearest(fresh, pool[:size]).distance.mean(),
            )
        )
    drawn = np.empty(0)
    if data.kind != "pictures":
        known = np.greater.outer(stops, np.arange(len(pool)))
        drawn = np.where(known[..., None], shown(pool, data), np.nan)
    return Recall(drawn, *map(np.array, zip(*rows, strict=True)))


@dataclass(frozen=True)
class Invention:
    """The same noise under each denoiser that a few evenly spread points of a plane shape allow."""

    denoisers: tuple[str, ...]
    points: Array  # (N, 2): the data
    shape: Array  # (K, 2): what the data was drawn from
    sigmas: Array  # (levels,)
    x: Array  # (denoisers, levels, M, 2), zoomed out
    new: Array  # (denoisers,): the share of results farther than `apart` from every datum
    on_shape: Array  # (denoisers,): the share within NEAR of the true shape
    apart: float
    truly_new: float  # the share of the true shape that counts as new: what a true sampler scores

    def findings(self, steps: Array) -> list[Filling]:
        row = self.denoisers.index("learned")
        share = self.new[row] / self.truly_new
        cases = {
            Filling.RUNNING: steps < STEPS,
            Filling.MISSES: self.on_shape[row] < 0.75,
            Filling.FILLS: share > 0.85,
            Filling.PARTLY: share > 0.3,
        }
        return first_true(cases, Filling.RECALLS)


def invention(shape: str, count: int, seed: int) -> Invention:
    source = Source(shape, count)
    data, truth = load(source), load(Source(shape)).points
    names = tuple(name for name in DENOISERS if name != "exact" or exact_for(source))
    sigmas = np.append(FINEST.levels(STEPS), 0.0)
    noise = even_noise(RESULTS, 2, seed)
    runs = [record("ddim", denoiser_named(source, name), noise, sigmas, seed)[0] for name in names]
    gaps = np.sort(np.linalg.norm(data.points[:, None] - data.points, axis=-1))[:, 1]
    apart = max(APART, GAP_SHARE * float(np.median(gaps)))
    return Invention(
        denoisers=names,
        points=data.points,
        shape=truth,
        sigmas=sigmas,
        x=np.array([zoomed(x, sigmas, data, "ddim") for x in runs], np.float32),
        new=np.array([(nearest(x[-1], data.points).distance > apart).mean() for x in runs]),
        on_shape=np.array([(nearest(x[-1], truth).distance < NEAR).mean() for x in runs]),
        apart=apart,
        truly_new=float((nearest(truth, data.points).distance > apart).mean()),
    )
