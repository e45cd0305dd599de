"""Where a noisy picture lies: from the origin, from its twin, and from every face."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...book import PICTURE_SIDE, PIXELS
from ...cache import cached
from ...data.datasets import load
from ...data.faces import draw_faces
from ...data.pictures import Portrait, load_portrait
from ...data.source import Source
from ...types import Array, Stops

RANDOM_PICTURES = 200


def face_norm() -> float:
    return float(np.linalg.norm(load_portrait(Portrait("face"), PICTURE_SIDE)))


@dataclass(frozen=True)
class Triangles:
    norm: float  # of the clean picture
    radius: Array  # (S,) sigma * sqrt(d)
    measured_radius: Array  # (S,)
    length: Array  # (S,) sqrt(norm^2 + sigma^2 d)
    measured_length: Array  # (S,)
    end_to_end: Array  # (S,) the measured lengths of picture and noise, added
    angle: float  # degrees between the picture and its noise
    noisy: Array  # (S, 2) in the plane of picture and noise, with the picture at (norm, 0)
    pair: Array  # (S,) sigma * sqrt(2 d)
    measured_pair: Array  # (S,)
    pair_angle: float  # degrees between the two noises
    copies: Array  # (S, 2, 2) in the plane of the two noises, with the picture at the origin


def _in_their_plane(first: Array, second: Array) -> tuple[Array, float]:
    """Two vectors' coordinates (2, 2) in their own plane, and their angle in degrees."""
    a, b = np.linalg.norm(first), np.linalg.norm(second)
    angle = np.arccos(first @ second / (a * b))
    return np.array([[a, 0], [b * np.cos(angle), b * np.sin(angle)]]), float(np.degrees(angle))


def measure_triangles(norm: float | None, seed: int, stops: Stops) -> Triangles:
    """The drawn face, stretched to the length `norm` where one is given, and two noisy copies."""
    norm = norm or face_norm()
    clean = load_portrait(Portrait("face"), PICTURE_SIDE).ravel() * (norm / face_norm())
    noise, other = np.random.default_rng([seed, 8]).standard_normal((2, PIXELS))
    sigma = np.array(stops)
    noisy, twin = clean + np.outer(sigma, noise), clean + np.outer(sigma, other)
    (picture, offset), angle = _in_their_plane(clean, noise)
    offsets, pair_angle = _in_their_plane(noise, other)
    return Triangles(
        norm=norm,
        radius=sigma * np.sqrt(PIXELS),
        measured_radius=np.linalg.norm(noisy - clean, axis=1),
        length=np.sqrt(norm**2 + sigma**2 * PIXELS),
        measured_length=np.linalg.norm(noisy, axis=1),
        end_to_end=norm + sigma * np.linalg.norm(noise),
        angle=angle,
        noisy=picture + np.outer(sigma, offset),
        pair=sigma * np.sqrt(2 * PIXELS),
        measured_pair=np.linalg.norm(noisy - twin, axis=1),
        pair_angle=pair_angle,
        copies=sigma[:, None, None] * offsets,
    )


@dataclass(frozen=True)
class _Survey:
    clean: Array  # (H, W, 3)
    noise: Array  # (H, W, 3)
    squared: Array  # (N,) from the clean face to each face of the set
    inner: Array  # (N,) of the noise with those differences
    luckiest: Array  # (H, W, 3)
    random: Array  # (RANDOM_PICTURES,)


@cached
def _survey(seed: int) -> _Survey:
    faces = load(Source("faces")).points  # (N, d)
    rng = np.random.default_rng([seed, 9])
    clean = draw_faces(rng.uniform(-0.7, 0.7, (1, 3)), PICTURE_SIDE)[0]
    noise = rng.standard_normal(clean.shape, np.float32)
    random = rng.uniform(-1, 1, (RANDOM_PICTURES, PIXELS))
    queries = np.vstack([clean.ravel(), noise.ravel(), random]).astype(faces.dtype)
    inner = queries @ faces.T
    squared = np.square(queries).sum(1)[:, None] - 2 * inner + np.einsum("nd,nd->n", faces, faces)
    nearest = np.sqrt(squared[2:].min(axis=1))
    luckiest = random[nearest.argmin()].reshape(clean.shape)
    return _Survey(clean, noise, squared[0], queries[0] @ queries[1] - inner[1], luckiest, nearest)


class Reach(StrEnum):
    """The noisy face's distance from the nearest face, against the most unlike face's."""

    NEAR = auto()
    FAR = auto()


@dataclass(frozen=True)
class Departure:
    findings: list[Reach]
    clean: Array  # (H, W, 3) a face that is not in the set
    noise: Array  # (H, W, 3)
    faces: int  # in the set
    nearest: Array  # (S,) from the noisy face to the nearest face of the set
    furthest: float  # from the clean face to the most unlike face of the set
    luckiest: Array  # (H, W, 3) the picture of random pixels that came nearest to a face
    luckiest_distance: float


def leave_the_faces(seed: int, stops: Stops) -> Departure:
    """How far from all the faces noise carries one of them, and how far random pixels lie."""
    survey, sigma = _survey(seed), np.array(stops)[:, None]
    squared = survey.squared + 2 * sigma * survey.inner + sigma**2 * np.square(survey.noise).sum()
    nearest = np.sqrt(np.maximum(squared.min(axis=1), 0))
    furthest = float(np.sqrt(survey.squared.max()))
    return Departure(
        findings=[Reach.FAR if distance > furthest else Reach.NEAR for distance in nearest],
        clean=survey.clean,
        noise=survey.noise,
        faces=len(survey.squared),
        nearest=nearest,
        furthest=furthest,
        luckiest=survey.luckiest,
        luckiest_distance=float(survey.random.min()),
    )
