"""Pictures from a denoiser that sees only a window: copies, new members of a set, or nonsense."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ...cache import cached
from ...data.catalogues import Catalogue, catalogue
from ...data.geometry import midpoints
from ...denoisers.window import WindowDenoiser
from ...progress import tracked
from ...types import Array, Stops
from ..findings import first_true

WIDTHS = (1.0, 2.0, 3.0, 3.5, 4.5, 5.5, 7.0, 10.0, 24.0)
SAMPLES = 100
SHOWN = 12
SIGMAS = (15.0, 6.0, 3.0, *np.geomspace(2, 0.5, 18).tolist(), 0.25)
"""Most levels lie where the parts are being settled."""
PARTS = 3  # the sources that are told apart in one picture
OFTEN = 0.15


class Verdict(StrEnum):
    COPY = "copy"
    NEW = "new"
    BROKEN = "broken"


class Outcome(StrEnum):
    ONLY_COPIES = "only_copies"
    INVENTS = "invents"
    COPIES = "copies"
    BREAKS = "breaks"
    MIXED = "mixed"


def generate(f: WindowDenoiser, start: Array, seed: int) -> tuple[Array, Array]:
    """SAMPLES pictures, and the sources of their pixels.

    Each step adds wholly fresh noise to the guess. That shakes out parts that do not fit together,
    which DDIM would keep.
    """
    rng, guess = np.random.default_rng(seed), start
    for sigma in SIGMAS:
        x = guess + sigma * rng.standard_normal((SAMPLES, *f.shape), np.float32)
        guess = f(x, sigma)
    return guess, f.sources(x, SIGMAS[-1])


def judge(samples: Array, members: Catalogue, stored: Array) -> tuple[Array, Array]:
    """(M,) verdicts and nearest stored members. Whatever could pass for a copy is a copy."""
    nearest = members.closest(samples, stored)
    is_copy = members.matches(samples, nearest)
    is_member = members.matches(samples, members.closest(samples))
    return np.where(
        is_copy, Verdict.COPY, np.where(is_member, Verdict.NEW, Verdict.BROKEN)
    ), nearest


def _largest_parts(sources: Array) -> tuple[Array, Array]:
    """The PARTS pictures that gave most pixels, and each pixel's rank: PARTS for any other."""
    counts = np.bincount(sources.ravel(), minlength=PARTS)
    largest = np.argsort(-counts, kind="stable")[:PARTS]
    ranks = np.full(len(counts), PARTS, np.uint8)
    ranks[largest] = np.arange(PARTS)
    return largest, ranks[sources]


@dataclass(frozen=True)
class Batch:
    """What one width gives. The SHOWN pictures have the verdicts in about their true shares."""

    verdicts: Array  # (SAMPLES,)
    shown: Array  # (SHOWN,): the verdicts of the pictures below
    samples: Array  # (SHOWN, H, W, C)
    nearest: Array  # (SHOWN, H, W, C): stored pictures
    regions: Array  # (SHOWN, H, W): the rank of each pixel's source
    example: Array  # (3, H, W, C): a new sample if there is one, then its two largest sources
    example_regions: Array  # (H, W)

    def share(self, verdict: Verdict) -> float:
        return float(np.mean(self.verdicts == verdict))


@cached
def batch(name: str, count: int, width: float, seed: int) -> Batch:
    """Every width starts from the same noise."""
    members = catalogue(name)
    stored = members.chosen(count)
    pictures = members.pictures(stored)
    samples, sources = generate(WindowDenoiser(pictures, width), pictures.mean(axis=0), seed)
    verdicts, nearest = judge(samples, members, stored)
    largest, regions = map(np.array, zip(*map(_largest_parts, sources), strict=True))
    # The clearest example is a new one that owes much to each of its first two sources.
    clarity = (regions == 1).mean(axis=(1, 2)) - (regions > 1).mean(axis=(1, 2))
    best = np.argmax(clarity + 2 * (verdicts == Verdict.NEW))
    in_order = np.argsort(verdicts, kind="stable")[::-1]  # new, copy, broken
    shown = in_order[(midpoints(SHOWN) * SAMPLES).astype(int)]
    return Batch(
        verdicts,
        verdicts[shown],
        samples[shown],
        members.pictures(nearest[shown]),
        regions[shown],
        np.concatenate([samples[best, None], pictures[largest[best, :2]]]),
        regions[best].copy(),
    )


def batches(name: str, count: int, widths: Stops, seed: int) -> list[Batch]:
    return [batch(name, count, float(width), seed) for width in tracked(widths)]


def shares(found: list[Batch]) -> dict[Verdict, Array]:
    return {verdict: np.array([each.share(verdict) for each in found]) for verdict in Verdict}


def outcomes(found: list[Batch]) -> list[Outcome]:
    copy, new, broken = shares(found).values()
    cases = {
        Outcome.ONLY_COPIES: copy == 1,
        Outcome.INVENTS: new >= OFTEN,
        Outcome.COPIES: copy > 0.5,
        Outcome.BREAKS: broken > 0.5,
    }
    return first_true(cases, Outcome.MIXED)


def window_around(pixel: tuple[int, int], size: int, widths: Stops) -> Array:
    """(widths, size, size): K(p − q) for the pixel p."""
    rows, columns = np.indices((size, size))
    squares = (rows - pixel[0]) ** 2 + (columns - pixel[1]) ** 2
    return np.exp(-squares / (2 * np.square(widths)[:, None, None]))
