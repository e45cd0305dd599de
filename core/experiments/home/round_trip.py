"""A shape dissolves in noise, and a denoiser pulls it back."""

from dataclasses import dataclass

import numpy as np

from ...data.datasets import load
from ...data.source import Source
from ...fitted import denoiser_for
from ...sampling import sample
from ...types import Array
from ..brownian import brownian

SPREADING, PULLING, RESTING = 36, 36, 8  # frames
HEAVIEST = 1.0
POINTS = 1400


@dataclass(frozen=True)
class RoundTrip:
    sigma: Array  # (frames,)
    points: Array  # (frames, POINTS, 2)
    origin: Array  # (POINTS,): each point's place along the shape at the start, from 0 to 1
    extent: float


def round_trip(source: Source, seed: int) -> RoundTrip:
    """Brownian motion up to σ = HEAVIEST, then ancestral steps down from that very cloud."""
    data = load(source)
    origin = np.linspace(0, 1, POINTS)
    start = data.points[np.rint(origin * (len(data.points) - 1)).astype(int)]
    rising = HEAVIEST * np.linspace(0, 1, SPREADING + 1) ** 2.2
    variances = tuple((rising**2).tolist())
    spread = start + brownian(variances, variances, start.size, (seed, 0)).reshape(-1, *start.shape)
    falling = HEAVIEST * np.linspace(1, 0, PULLING + 1) ** 2.2
    pulled = list(sample(denoiser_for(source), spread[-1], falling, "ancestral", seed))
    return RoundTrip(
        sigma=np.concatenate([rising, falling[1:], np.zeros(RESTING)]),
        points=np.stack([*spread, *pulled, *[pulled[-1]] * RESTING]),
        origin=origin,
        extent=data.extent,
    )
