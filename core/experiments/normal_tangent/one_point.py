"""One point at the top of the circle, followed through noise and back."""

from dataclasses import dataclass

import numpy as np

from ...data.source import Source
from ...denoisers.tools import along
from ...fitted import soonest_denoiser_for
from ...types import Array, Stops

CLEAN, NORMAL, TANGENT = np.array([(0.0, 1.0), (0.0, 1.0), (1.0, 0.0)])
NOISE = NORMAL + 4 / 3 * TANGENT
"""At σ = 0.3 this gives (0.4, 1.3), the mirror image of the book's noisy point."""


@dataclass(frozen=True)
class OnePoint:
    """Each is (stops, 2)."""

    noisy: Array
    off: Array  # where the noise's normal part alone would take x₀
    slid: Array  # and its tangent part alone
    landed: Array


def follow_one_point(sigmas: Stops) -> OnePoint:
    noise = np.outer(sigmas, NOISE)
    f = soonest_denoiser_for(Source("circle"))
    return OnePoint(
        noisy=CLEAN + noise,
        off=CLEAN + np.outer(noise @ NORMAL, NORMAL),
        slid=CLEAN + np.outer(noise @ TANGENT, TANGENT),
        landed=along(f, CLEAN[None], NOISE[None], sigmas)[:, 0],
    )
