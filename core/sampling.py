"""Generation: a denoiser applied while the noise level falls.

Every rule takes one step from level a to a lower level b, given the guess f(x, a).
"""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_denoiser, as_points, as_seed, refuse_masked
from .errors import InputError
from .types import Array, Denoise

Noise = Callable[[], Array]
"""Each call gives fresh standard noise in the shape of x."""
Rule = Callable[[Denoise, Array, Array, float, float, Noise], Array]


def ddim(f: Denoise, x: Array, guess: Array, a: float, b: float, noise: Noise) -> Array:
    """Euler's step on dx/dσ = (x − f(x, σ)) / σ, which is DDIM (Song, Meng and Ermon, 2021)."""
    return guess + (b / a) * (x - guess)


def heun(f: Denoise, x: Array, guess: Array, a: float, b: float, noise: Noise) -> Array:
    """Algorithm 1 of Karras et al. (2022): the mean of the slopes at both ends of the step."""
    ahead = ddim(f, x, guess, a, b, noise)
    if not np.any(b):  # the slope is not defined there
        return ahead
    slope = (x - guess) / a
    slope_ahead = (ahead - f(ahead, b)) / b
    return x + (b - a) * (slope + slope_ahead) / 2


def ancestral(f: Denoise, x: Array, guess: Array, a: float, b: float, noise: Noise) -> Array:
    """A draw from p(x_b | x_a, x₀ = guess), as in DDPM (Ho, Jain and Abbeel, 2020)."""
    kept, fresh = ancestral_mix(a, b)
    return guess + kept * (x - guess) + fresh * noise()


def ancestral_mix[Level: (float, Array)](a: Level, b: Level) -> tuple[Level, Level]:
    """The share of x − guess that an ancestral step keeps, and the size of its fresh noise."""
    kept = (b / a) ** 2
    return kept, b * (1 - kept) ** 0.5


def replace(f: Denoise, x: Array, guess: Array, a: float, b: float, noise: Noise) -> Array:
    """x ← f(x, a). It climbs to a peak of the density, so it is not a sampler."""
    return guess


SAMPLERS: dict[str, Rule] = {"ddim": ddim, "heun": heun, "ancestral": ancestral}


def walk(
    rule: Rule, f: Denoise, x: Array, sigmas: Array, noise: Noise
) -> Iterator[tuple[Array, Array]]:
    """For each step, the guess that it began with and the x that it ended at. Checks nothing."""
    for a, b in pairwise(sigmas.tolist() if sigmas.ndim == 1 else sigmas):
        guess = f(x, a)  # (M, d)
        x = rule(f, x, guess, a, b, noise)
        yield guess, x


def noise_like(x: Array, rng: np.random.Generator) -> Noise:
    return lambda: rng.standard_normal(x.shape).astype(x.dtype, copy=False)


def sample(
    f: Denoise, x: ArrayLike, sigmas: ArrayLike, method: str = "heun", seed: int = 0
) -> Iterator[Array]:
    """Carries x down the noise levels `sigmas`, and yields it after each step.

    x is (M, ...), with noise of size sigmas[0] in it: to generate, pass sigmas[0] times standard
    noise. The levels fall strictly and may end in 0; n levels make n − 1 steps. They are (n,), or
    (n, M) to give each point its own. `method` is "heun", "ddim" or "ancestral", and only the last
    one uses `seed`.

    Bad input raises InputError at the call. Each yielded array is the caller's own.
    """
    checked = as_denoiser(f)
    if not isinstance(method, str) or method not in SAMPLERS:
        raise InputError("unknown_method", method=method, known=", ".join(SAMPLERS))
    start = as_points(x, "x").copy()
    levels = _as_levels(sigmas, start)
    noise = noise_like(start, np.random.default_rng(as_seed(seed)))

    def denoise(x: Array, sigma: float | Array) -> Array:
        return checked(x, np.ravel(sigma) if np.ndim(sigma) else sigma)

    steps = walk(SAMPLERS[method], denoise, start, levels, noise)
    first = next(steps)  # taken at once, since only the denoiser knows how wide x must be
    return (x.copy() for _, x in chain([first], steps))


def _as_levels(sigmas: ArrayLike, x: Array) -> Array:
    """(n,) levels, or (n, M, 1, ...) of which each broadcasts against x."""
    refuse_masked(sigmas, "sigmas")
    try:
        levels = np.asarray(sigmas).astype(np.float64, casting="same_kind")
    except TypeError, ValueError:
        raise InputError("levels_not_a_list") from None
    if levels.ndim == 0 or len(levels) < 2 or levels.shape[1:] not in ((), (len(x),)):
        raise InputError("levels_not_a_list")
    if not (np.isfinite(levels) & (levels >= 0)).all():
        raise InputError("levels_out_of_range")
    if (stalls := np.diff(levels, axis=0) >= 0).any():
        before, after = levels[:-1][stalls][0], levels[1:][stalls][0]
        raise InputError("levels_not_falling", before=before, after=after)
    if levels.ndim == 1:
        return levels
    if levels[-1].any() and not levels[-1].all():
        raise InputError("levels_end_apart")
    return levels.reshape(*levels.shape, *[1] * (x.ndim - 1)).astype(x.dtype)
