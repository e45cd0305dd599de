"""A denoiser's error and its Jacobian's trace, over σ.

For the best denoiser the two are equal on average, and at a small σ both count the data's
dimensions.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_count, as_denoiser, as_examples, as_seed, as_sigmas, flat
from ..denoisers.tools import as_film
from ..errors import InputError
from ..progress import Progress, checkpoint, tracked
from ..threads import slices
from ..types import Array, Denoise

STEP = 0.01
"""A finite difference moves each coordinate by this share of σ."""
BATCH_NUMBERS = 2**18
"""The numbers in a batch of points, unless the caller sets its size."""
FILM_NUMBERS = 2**21
"""The numbers in a batch's guesses, for a denoiser that does every σ at once."""


@dataclass(frozen=True, eq=False)
class Measurement:
    """The readings at M points and S noise levels, with their means and standard errors, (S,)."""

    sigmas: Array  # (S,)
    errors: Array  # (S, M): |f(x) − x₀|² / σ², summed over the coordinates
    traces: Array  # (S, M): the trace of f's Jacobian at x. NaN if it was not asked for.

    @property
    def error(self) -> Array:
        return self.errors.mean(axis=1)

    @property
    def trace(self) -> Array:
        return self.traces.mean(axis=1)

    @property
    def error_se(self) -> Array:
        return _standard_error(self.errors)

    @property
    def trace_se(self) -> Array:
        return _standard_error(self.traces)


def measure(
    f: Denoise,
    clean: ArrayLike,
    sigmas: ArrayLike,
    *,
    seed: int = 0,
    noise: ArrayLike | None = None,
    trace: bool = True,
    batch: int | None = None,
    progress: Progress | None = None,
) -> Measurement:
    """Reads f at x = clean + σ·noise, for (M, ...) clean points that f has not seen.

    Each point keeps one draw of noise at every σ, so the curves are smooth. `noise` replaces
    the draws, `trace=False` saves the trace's cost, and `batch` is the most points in a call of f.
    """
    checked, points, levels = as_denoiser(f), as_examples(clean, "clean"), _as_levels(sigmas)
    given = None if noise is None else as_film(points, noise, levels)[1]
    # Streams of their own, so that points drawn with the same seed do not resemble their noise.
    noises, signs = np.random.default_rng([as_seed(seed), 0x5EAD]).spawn(2)
    at_once = getattr(f, "posterior_along" if trace else "film", None)
    numbers = FILM_NUMBERS // len(levels) if at_once else BATCH_NUMBERS
    size = numbers // points[0].size if batch is None else as_count(batch, "batch")
    batches = slices(len(points), size)
    errors, traces = np.full((2, len(levels), len(points)), np.nan)

    for done, rows in enumerate(tracked(batches)):
        x0 = points[rows]
        epsilon = noises.standard_normal(x0.shape) if given is None else given[rows]
        if at_once:
            film = at_once(x0, epsilon, levels)
        elif trace:
            probe = np.where(signs.random(x0.shape) < 0.5, -1.0, 1.0)
        for s, sigma in enumerate(levels.tolist()):
            if at_once and trace:
                guess, traces[s, rows] = film.mean[s], film.trace[s]
            elif at_once:
                guess = film[s]
            else:
                checkpoint()
                x = x0 + sigma * epsilon
                guess = checked(x, sigma)
                if trace:
                    traces[s, rows] = _trace(f, x, guess, sigma, probe)
            miss = flat(guess - x0) / sigma
            errors[s, rows] = np.vecdot(miss, miss)
            if progress:
                progress((done + (s + 1) / len(levels)) / len(batches))
    return Measurement(levels, errors, traces)


def _trace(f: Denoise, x: Array, guess: Array, sigma: float, probe: Array) -> Array:
    """(M,): f's own trace, or Hutchinson's estimate: for random signs v, v·Jv averages to it."""
    if own := getattr(f, "jacobian_trace", None):
        return own(x, sigma)
    step = STEP * sigma
    change = (as_denoiser(f)(x + step * probe, sigma) - guess) / step
    return np.vecdot(flat(probe), flat(change))


def _as_levels(sigmas: ArrayLike) -> Array:
    levels = np.atleast_1d(as_sigmas(sigmas))
    if levels.ndim != 1 or not len(levels):
        raise InputError("sigmas_not_a_list", shape=levels.shape)
    if (bad := levels[(levels == 0) | (levels == np.inf)]).size:
        raise InputError("sigma_not_positive", sigma=bad[0])
    return levels


def _standard_error(values: Array) -> Array:
    """(S,), of the means of (S, M) values. A single point tells nothing of it."""
    count = values.shape[1]
    return values.std(axis=1, ddof=1) / count**0.5 if count > 1 else np.full(len(values), np.inf)
