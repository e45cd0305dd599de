"""Why noise: a learned encoder's decoder averages pictures, and noise needs no learning."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.faces import draw_faces
from ...data.pictures import Portrait, load_portrait
from ...types import Array, Stops
from ..brownian import sigma_at
from ..histograms import densities, normal_density

SIZE = 48
FACE_SIZE = 96
MOST_FACES = 12
ALIKE = 0.9
"""The share of its area that a histogram must have in common with the normal law."""


@cached
def _faces(seed: int) -> Array:
    return draw_faces(np.random.default_rng([seed, 4]).uniform(-1, 1, (MOST_FACES, 3)), FACE_SIZE)


def _edge_energy(pictures: Array) -> Array:
    """(N,): the summed squares of the differences between neighbouring pixels."""
    down, across = (np.square(np.diff(pictures, axis=axis)).sum((1, 2, 3)) for axis in (1, 2))
    return down + across


class Average(StrEnum):
    SHARP = auto()
    BLURRED = auto()


@dataclass(frozen=True)
class Averages:
    findings: list[Average]
    faces: Array  # (MOST_FACES, H, W, 3)
    weights: Array  # (S, MOST_FACES) that make the average
    sharpness: Array  # (S,) the average's edge energy, as a share of its faces' own


def average_faces(seed: int, stops: Stops) -> Averages:
    """The mean of the first n faces: the least-squares answer where they all share one code."""
    faces, count = _faces(seed), np.rint(stops).astype(int)
    weights = ((np.arange(MOST_FACES) < count[:, None]) / count[:, None]).astype(np.float32)
    left = _edge_energy(np.tensordot(weights, faces, 1))
    findings = [Average.SHARP if n == 1 else Average.BLURRED for n in count]
    return Averages(findings, faces, weights, sharpness=left / (weights @ _edge_energy(faces)))


class Likeness(StrEnum):
    """Whether every picture's histogram is like the normal law."""

    UNLIKE = auto()
    ALIKE = auto()


@dataclass(frozen=True)
class Encoding:
    findings: list[Likeness]
    sigma: Array  # (S,)
    shrink: Array  # (S,) 1 / sqrt(1 + sigma^2), which keeps the values in view
    clean: Array  # (3, H, W, 3) the drawn face, the photograph and a chessboard
    noise: Array  # (3, H, W, 3)
    edges: Array  # (B + 1,)
    histograms: Array  # (3, S, B) of shrink * (clean + sigma * noise)
    bell: Array  # (B + 1,) the standard normal law at the edges
    overlap: Array  # (3, S) the area that a histogram shares with that law


def encode_with_noise(seed: int, stops: Stops) -> Encoding:
    """Three unlike pictures, whose values all come near one normal law."""
    squares = np.arange(SIZE) // (SIZE // 6)
    board = np.repeat((-1.0) ** np.add.outer(squares, squares)[..., None], 3, axis=2)
    pictures = [load_portrait(Portrait(name), SIZE) for name in ("face", "photo")]
    clean = np.stack([*pictures, board]).astype(np.float32)
    noise = np.random.default_rng([seed, 5]).standard_normal(clean.shape, np.float32)

    sigma = sigma_at(stops).astype(np.float32)
    shrink = 1 / np.sqrt(1 + sigma**2)
    edges, width = np.linspace(-3.625, 3.625, 30, retstep=True)
    noisy = shrink[:, None] * (clean.reshape(3, 1, -1) + sigma[:, None] * noise.reshape(3, 1, -1))
    histograms = np.stack([densities(rows, edges.astype(np.float32)) for rows in noisy])
    overlap = np.minimum(histograms, normal_density(edges[1:] - width / 2)).sum(axis=2) * width
    return Encoding(
        findings=[Likeness.ALIKE if low > ALIKE else Likeness.UNLIKE for low in overlap.min(0)],
        sigma=sigma_at(stops),
        shrink=shrink,
        clean=clean,
        noise=noise,
        edges=edges,
        histograms=histograms,
        bell=normal_density(edges),
        overlap=overlap,
    )
