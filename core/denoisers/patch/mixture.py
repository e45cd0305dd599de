"""E[x₀ | x] for single patches: a weighted average of each kind's linear denoiser."""

import numpy as np

from ...jit import kernel
from ...types import Array
from ..fast.simd import LANES, fill, load, store, total
from ..linear import gains
from .bank import COLOUR_VARIANCE, SIDE, WIDTH, Bank, without_colour

LEAST_LOGIT = -12.0  # a kind this far behind the likeliest, by a factor of 160,000, is left out
LARGEST_SIGMA = 1e15  # beyond it nothing changes, and σ² would overflow


class Mixture:
    """A bank at one noise level."""

    def __init__(self, bank: Bank, sigma: float) -> None:
        sigma = min(sigma, LARGEST_SIGMA)
        spectrum, rank = bank.spectrum(), bank.variances.shape[1]
        noisy = spectrum + sigma**2
        self._axes, self._variance = bank.axes.reshape(-1, WIDTH), sigma**2
        self._colour_gain = float(gains(COLOUR_VARIANCE, sigma))
        self._traces = gains(spectrum, sigma).sum(axis=1) + 3 * self._colour_gain
        self._log_priors = np.log(bank.shares) - np.log(noisy).sum(axis=1) / 2
        # A column for each axis, and a last one for every direction off the axes.
        self._precisions = (1 / noisy[:, : rank + 1]).astype(np.float32)
        self._gains = gains(spectrum[:, : rank + 1], sigma).astype(np.float32)

    def posterior(self, patches: Array) -> tuple[Array, Array, Array]:
        """For n float32 patches: the guesses, the (n, kinds) weights, and the Jacobians' traces."""
        details, colours = without_colour(patches)
        scores = (details @ self._axes.T).reshape(len(details), len(self._traces), -1)
        lengths = np.einsum("ij,ij->i", details, details)
        logits = self._log_priors - _quadratic_forms(lengths, scores, self._precisions) / 2
        logits -= logits.max(axis=1, keepdims=True)
        weights = np.exp(np.where(logits > LEAST_LOGIT, logits, -np.inf), dtype=np.float32)
        weights /= weights.sum(axis=1, keepdims=True)
        erased_by_each = _quadratic_forms(lengths, scores, (1 - self._gains) ** 2)

        # Every kind keeps a share of the whole patch, and more along its own axes.
        guesses = (weights @ self._gains[:, -1:]) * details
        _add_along_axes(guesses, scores, weights, self._gains, self._axes)

        # Cov[x₀ | x] / σ² has a part within the kinds, and a part between their guesses.
        # That is read from what they erase, which is as small as the noise.
        spread = (weights * erased_by_each).sum(axis=1) - np.square(details - guesses).sum(axis=1)
        traces = weights @ self._traces + np.maximum(spread, 0) / max(self._variance, 1e-10)
        guesses += np.tile(self._colour_gain * colours, SIDE * SIDE)
        return guesses.reshape(patches.shape), weights, traces


@kernel
def _quadratic_forms(lengths: Array, scores: Array, factors: Array) -> Array:
    """(n, kinds): Σ factor × score² over all of a kind's directions. `lengths` are squared."""
    count, kinds, rank = scores.shape
    forms = np.empty((count, kinds), np.float32)
    for i in range(count):
        for k in range(kinds):
            rest, along = factors[k, rank], fill(np.float32(0))
            for r in range(0, rank, LANES):
                score = load(scores, (i * kinds + k) * rank + r)
                along = along + (load(factors, k * (rank + 1) + r) - rest) * score * score
            forms[i, k] = total(along) + rest * lengths[i]
    return forms


@kernel
def _add_along_axes(
    guesses: Array, scores: Array, weights: Array, gains: Array, axes: Array
) -> None:
    """Adds Σ weight × (gain − the rest's gain) × score × axis, over the kinds that have weight.

    A guess stays in seven vectors. The last overlaps the one before, to end at number 108.
    """
    count, kinds, rank = scores.shape
    width = guesses.shape[1]
    for k in range(kinds):
        for i in range(count):
            if weights[i, k] == 0:
                continue
            at, end = i * width, (i + 1) * width - LANES
            a, b, c = load(guesses, at), load(guesses, at + 16), load(guesses, at + 32)
            d, e, f = load(guesses, at + 48), load(guesses, at + 64), load(guesses, at + 80)
            g = load(guesses, end)
            for r in range(rank):
                amount = weights[i, k] * (gains[k, r] - gains[k, rank]) * scores[i, k, r]
                axis = (k * rank + r) * width
                a = a + load(axes, axis) * amount
                b = b + load(axes, axis + 16) * amount
                c = c + load(axes, axis + 32) * amount
                d = d + load(axes, axis + 48) * amount
                e = e + load(axes, axis + 64) * amount
                f = f + load(axes, axis + 80) * amount
                g = g + load(axes, axis + width - LANES) * amount
            store(guesses, at, a)
            store(guesses, at + 16, b)
            store(guesses, at + 32, c)
            store(guesses, at + 48, d)
            store(guesses, at + 64, e)
            store(guesses, at + 80, f)
            store(guesses, end, g)
