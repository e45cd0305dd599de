"""The Jacobian's eigenvalues at one point: near 1 along the data, and near 0 across it."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.faces import INSIDE, draw_faces, face_derivatives
from ...data.source import Source
from ...denoisers.tools import along
from ...instruments.jacobian import jacobian_spectrum
from ...progress import tracked
from ...types import Array, Denoise, Stops
from ..findings import first_true
from .ball import ball_for
from .findings import Gauge
from .narrow import narrow
from .subjects import Subject, specimen

SHOWN = 8
NUDGE = 0.05  # of σ


class Split(StrEnum):
    """How the eigenvalues at one point fall."""

    GAPS = auto()  # a few stored points decide them
    CLEAR = auto()  # ones and zeros, with as many ones as the plateau is high
    LOCAL = auto()  # ones and zeros, but no plateau bears their count out
    PINNED = auto()  # all near 0
    UNCLEAR = auto()


class Span(StrEnum):
    """Whether the leading eigenvectors hold most of what every knob does."""

    HOLDS = auto()
    MISSES = auto()


@dataclass(frozen=True)
class Spectrum:
    values: Array  # (S, at most SHOWN) falling
    kept: Array  # (S,) how many come before the widest gap

    @property
    def clear(self) -> Array:
        """(S,) whether the gap parts values near 1 from values near 0."""
        nearest = np.round(self.values).clip(0, 1)
        is_split = np.abs(self.values - nearest).max(axis=1) < 0.35
        return is_split & (nearest.sum(axis=1) == self.kept)

    def findings(self, stops: Stops, gauge: Gauge) -> list[Split]:
        """One point can split cleanly by chance, so its count must agree with the `gauge`."""
        is_borne_out = self.kept == np.array([gauge.dimension_at(sigma) or 0 for sigma in stops])
        cases = {
            Split.GAPS: np.array([not gauge.trusts(sigma) for sigma in stops]),
            Split.CLEAR: self.clear & is_borne_out,
            Split.LOCAL: self.clear,
            Split.PINNED: self.values[:, 0] < 0.2,
        }
        return first_true(cases, Split.UNCLEAR)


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

    @property
    def findings(self) -> list[Span]:
        return [Span.HOLDS if least > 0.8 else Span.MISSES for least in self.shares.min(axis=1)]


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
    return Spectrum(values[:, :count], gaps.argmax(1) + 1)


def responses(subject: Subject, seed: int, stops: Stops) -> Array:
    """(S, 2 or 3): how far the output follows a nudge of the ball's centre along each of its axes.
    These are entries on the Jacobian's diagonal."""
    ball, f = ball_for(subject, seed), specimen(subject).f
    centres = np.tile(ball.clean, (len(ball.axes), 1))
    ahead, behind = (
        ball.local(along(f, centres, way * NUDGE * ball.axes, stops), stops) for way in (1, -1)
    )
    return np.diagonal(ahead - behind, axis1=1, axis2=2) / (2 * NUDGE)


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
