"""The Jacobian's eigenvalues at one point: near 1 along the data, and near 0 across it."""

from dataclasses import dataclass

import numpy as np

from ...cache import cached
from ...data.faces import INSIDE, draw_faces, face_derivatives
from ...data.source import Source
from ...instruments.jacobian import jacobian_spectrum
from ...progress import tracked
from ...types import Array, Denoise, Stops
from .ball import ball_for
from .narrow import narrow
from .subjects import Subject, specimen

SHOWN = 8


@dataclass(frozen=True)
class Spectrum:
    values: Array  # (S, at most SHOWN) falling
    kept: Array  # (S,) how many come before the widest gap
    gap: Array  # (S,) its width

    @property
    def clear(self) -> Array:
        """(S,) whether the gap parts values near 1 from values near 0."""
        nearest = np.round(self.values).clip(0, 1)
        return (np.abs(self.values - nearest).max(axis=1) < 0.35) & nearest.any(axis=1)

    @property
    def pinned(self) -> Array:
        """(S,) whether the output hardly moves with the input at all."""
        return self.values[:, 0] < 0.2


@dataclass(frozen=True)
class KnobSpan:
    face: Array  # (d,)
    derivatives: Array  # (k, d): the change of the face with each knob, at length 1
    vectors: Array  # (S, k, d): the leading eigenvectors
    cosines: Array  # (S, k knobs, k vectors)

    @property
    def projections(self) -> Array:
        """(S, k, d): each derivative, projected on the span of the vectors."""
        return self.cosines @ self.vectors

    @property
    def shares(self) -> Array:
        """(S, k): the share of each derivative's squared length that lies in the span."""
        return np.square(self.cosines).sum(axis=2)


def eigenvalues(f: Denoise, point: Array, sigma: float, count: int) -> Array:
    """(count,) falling, with zeros after the last that the point has columns for."""
    values = jacobian_spectrum(f, point, sigma, count)[0]
    return np.append(np.maximum(values, 0), np.zeros(count))[:count]


@cached
def spectrum(subject: Subject, seed: int, stops: Stops) -> Spectrum:
    few, clean = narrow(subject), ball_for(subject, seed).clean
    f, point, count = few.f, few.enter(clean), min(SHOWN, len(clean))
    values = np.array([eigenvalues(f, point, sigma, count + 1) for sigma in tracked(stops)])
    gaps = -np.diff(values)
    return Spectrum(values[:, :count], gaps.argmax(1) + 1, gaps.max(1))


@cached
def knob_span(faces: Source, seed: int, stops: Stops) -> KnobSpan:
    """Compares the leading eigenvectors at a fresh face with the known effect of each knob."""
    knobs = np.random.default_rng([seed, 7]).uniform(-INSIDE, INSIDE, (1, faces.knobs))
    face = draw_faces(knobs, faces.size).ravel()
    derivatives = face_derivatives(knobs, faces.size).reshape(faces.knobs, -1)
    derivatives /= np.linalg.norm(derivatives, axis=1, keepdims=True)
    f = specimen(faces).f
    vectors = np.array([jacobian_spectrum(f, face, s, faces.knobs)[1] for s in tracked(stops)])
    # An eigenvector's sign is free. Take the one that agrees with the knob it follows most.
    cosines = derivatives @ vectors.transpose(0, 2, 1)
    signs = np.sign(np.take_along_axis(cosines, np.abs(cosines).argmax(1)[:, None], 1))
    return KnobSpan(face, derivatives, vectors * signs.transpose(0, 2, 1), cosines * signs)
