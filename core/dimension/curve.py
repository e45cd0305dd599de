"""The leave-one-out reading of a sample, at every noise level.

Leave the point x out, and denoise it with the others. With the denoiser's weights w,

    sum_j w_j |x_j - x|^2 / sigma^2  =  trace J(x) + |f(x) - x|^2 / sigma^2.

The second term returns most of what edges and sparse neighbours take from the trace. Summing the
numerator and the denominator of w over all x before dividing removes the bias of having few
neighbours: on a flat k-dimensional sheet of random points, the two sums' expectations are in the
ratio k at any sigma. So the curve reaches well below the spacing of the points.
"""

from dataclasses import dataclass

import numpy as np

from ..types import Array
from .pairs import DISTANCES, GROUPS, Pairs, is_lattice

PER_OCTAVE = 4
LEVELS = 2.0 ** np.arange(-8, 9, 1 / PER_OCTAVE)  # sigma, in units of each point's own scale
FEWEST_PAIRS = 12


@dataclass(frozen=True)
class Curve:
    sigmas: Array  # (S,) rising: the median point's sigma, in the data's units
    readings: Array  # (S,)
    errors: Array  # (S,) standard errors
    levels: Array  # (S,) the same sigmas, in the units of DISTANCES
    closer: Array  # how many pairs of points are closer than each of DISTANCES


NO_CURVE = Curve(*np.empty((5, 0)))


def reading_curve(pairs: Pairs, unit: float = 1.0) -> Curve:
    """The reading at each sigma at which enough pairs carry weight."""
    counts, count = pairs.counts, len(pairs.nearest)
    scale = np.median(pairs.scales)
    squares = (DISTANCES[:, None] / LEVELS) ** 2  # (bins, S)
    kernel = np.exp(-squares / 2)
    mass, moment = counts @ kernel, counts @ (kernel * squares)  # (GROUPS, S)
    neighbours = mass.sum(0) / count
    weighty = mass.sum(0) ** 2 / (counts.sum(0) @ kernel**2 + 1e-300) / 2
    usable = (weighty >= FEWEST_PAIRS) & (mass.sum(0) >= 1) & (neighbours < count / 2)
    closer = counts.sum(0).cumsum() / 2
    if is_lattice(pairs):
        # Leaving a point out of a lattice leaves a hole, which random points do not have.
        mass += np.bincount(np.arange(count) % GROUPS, minlength=GROUPS)[:, None]
        usable &= neighbours >= 1
        closer[:] = 0  # these counts are not a matter of chance
    mass, moment = mass[:, usable], moment[:, usable]
    readings = moment.sum(0) / mass.sum(0)
    # Twice the variance between groups, since each pair is counted from both of its ends.
    errors = np.sqrt(2 * ((moment - readings * mass) ** 2).sum(0)) / mass.sum(0)
    return Curve(LEVELS[usable] * scale * unit, readings, errors, LEVELS[usable], closer)
