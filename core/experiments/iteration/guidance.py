"""Classifier-free guidance (Ho and Salimans, 2022), with weighted averages as both denoisers."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ...cache import cached
from ...data import cast
from ...data.catalogues import catalogue
from ...data.geometry import on_circle
from ...denoisers.weighted import Denoiser
from ...progress import tracked
from ...threads import slices
from ...types import Array, Denoise, Stops
from ..findings import first_true
from .runs import even_noise, result

STRENGTHS = (0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)
SAMPLES = 200
SHOWN = 15
CLUSTERS = ("top", "left", "right")
CENTRES = 0.5 * on_circle(np.pi / 2 + 2 * np.pi / 3 * np.arange(3))
SPREAD = 0.29  # of a cluster: wide enough that they overlap
STORED = {"cast": 300, "hangul": 1000}


def _look(trait: str, kind: str) -> tuple[int, int]:
    return list(cast.TRAITS).index(trait), cast.TRAITS[trait].index(kind)


LABELS = {
    "points": {name: (0, kind) for kind, name in enumerate(CLUSTERS)},
    "cast": {
        "crown": _look("hat", "crown"),
        "dark": _look("glasses", "dark"),
        "laugh": _look("mouth", "laugh"),
    },
    "hangul": {"giyeok": (0, 0), "mieum": (0, 6), "siot": (0, 9)},
}
"""For each set, its labels: which trait, and which kind of it."""


class Effect(StrEnum):
    IGNORED = "ignored"
    PARTLY = "partly"
    PLAIN = "plain"
    NARROWS = "narrows"
    PUSHED = "pushed"


def guided(f: Denoise, f_label: Denoise, strength: float) -> Denoise:
    """f + w (f_label − f): w = 0 ignores the label, 1 follows it, and more overshoots."""

    def denoise(x: Array, sigma: float) -> Array:
        plain = f(x, sigma)
        return plain + strength * (f_label(x, sigma) - plain)

    return denoise


@dataclass(frozen=True)
class Steered:
    """What one strength gives."""

    results: Array  # (SAMPLES, 2) points, or the first SHOWN pictures
    obeys: Array  # (SAMPLES,) bool
    variety: float  # the points' spread about their mean, or the number of different pictures


def clusters() -> Array:
    """(3, 300, 2): the stored points."""
    return np.array([centre + SPREAD * even_noise(300, 2, k) for k, centre in enumerate(CENTRES)])


def borders(reach: float) -> Array:
    """(3, 2): the far ends of the lines, from the origin, at which the nearest centre changes."""
    return -reach * CENTRES / np.linalg.norm(CENTRES[0])


def _steer_points(kind: int, strength: float, seed: int) -> Steered:
    data = clusters()
    f = guided(Denoiser(data.reshape(-1, 2)), Denoiser(data[kind]), strength)
    sigmas = np.append(np.geomspace(20, 0.08, 40), 0)
    x = result("ddim", f, even_noise(SAMPLES, 2, seed + len(CENTRES)), sigmas, seed)
    closest = np.linalg.norm(x[:, None] - CENTRES, axis=-1).argmin(axis=1)
    return Steered(x, closest == kind, float(np.sqrt(x.var(axis=0).sum())))


def carelessly_labelled(has_trait: Array) -> Array:
    """The indices of all that have the trait, and of half as many that do not.

    So a third of the labels are wrong. With none wrong, w = 1 would already obey every time.
    """
    right, others = np.flatnonzero(has_trait), np.flatnonzero(~has_trait)
    return np.append(right, others[: len(right) // 2])


def _steer_pictures(name: str, trait: int, kind: int, strength: float, seed: int) -> Steered:
    members = catalogue(name)
    stored = members.chosen(STORED[name])
    pictures = members.pictures(stored)
    labelled = pictures[carelessly_labelled(members.kind_of(stored, trait) == kind)]
    f = guided(Denoiser(pictures), Denoiser(labelled), strength)
    rng, sigmas = np.random.default_rng(seed), np.append(np.geomspace(60, 0.5, 16), 0)
    x = rng.standard_normal((SAMPLES, *members.levels.shape[1:]), np.float32)
    del pictures, labelled  # the denoisers have their own copies, and memory is short
    for part in slices(SAMPLES, 50):
        x[part] = result("ddim", f, x[part], sigmas, seed)
    closest = members.closest(x, stored)
    return Steered(x[:SHOWN].copy(), members.kind_of(closest, trait) == kind, len(set(closest)))


@cached
def steer(name: str, label: str, strength: float, seed: int) -> Steered:
    """Every strength starts from the same noise."""
    trait, kind = LABELS[name][label]
    if name == "points":
        return _steer_points(kind, strength, seed)
    return _steer_pictures(name, trait, kind, strength, seed)


@dataclass(frozen=True)
class Guidance:
    results: Array  # (S, ...): of each `Steered`
    obeys: Array  # (S, SAMPLES)
    obeying: Array  # (S,): the share
    variety: Array  # (S,): as a share of that without guidance
    effects: list[Effect]


def guidance(name: str, label: str, strengths: Stops, seed: int) -> Guidance:
    runs = [steer(name, label, float(strength), seed) for strength in tracked(strengths)]
    free, plain = (steer(name, label, strength, seed) for strength in (0.0, 1.0))
    w, variety = np.array(strengths), np.array([run.variety for run in runs])
    obeys = np.array([run.obeys for run in runs])
    cases = {
        Effect.IGNORED: w == 0,
        Effect.PARTLY: w < 1,
        Effect.PLAIN: w == 1,
        Effect.NARROWS: variety < 0.95 * plain.variety,
    }
    return Guidance(
        np.array([run.results for run in runs]),
        obeys,
        obeys.mean(axis=1),
        variety / free.variety,
        first_true(cases, Effect.PUSHED),
    )
