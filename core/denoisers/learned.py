"""A small network that learns to denoise from noisy pairs, kept at many steps of its training."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
lazy from sklearn.neural_network import MLPRegressor

from ..checks import as_data, as_sigma
from ..errors import InputError
from ..progress import checkpoint
from ..types import Array
from .linear import MOST_AXES, LinearDenoiser

STEPS: tuple[int, ...] = (
    *range(10),
    *(10, 12, 14, 17, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90),
    *(100, 120, 140, 170, 200, 250, 300, 350, 400, 500, 600, 700, 800, 900),
    *(1000, 1200, 1400, 1600, 1800, 2000),
)
"""The training steps after which the network is kept. Step 0 is the untrained network."""
BATCH = 256
HIDDEN = (64, 64)
WIDEST = 64
"""Wider data reaches the network as its leading WIDEST principal components."""
WAVES = 24  # sine and cosine pairs that let a small network follow fine curves in 2 or 3 columns
RATE = 6e-3
FORGETTING = 12  # a snapshot averages about the last twelfth of the training so far
ROUND = 10  # steps to a call of `partial_fit`, whose checks cost more than a step

Layers = tuple[tuple[Array, Array], ...]  # each layer's weights and biases


@dataclass(frozen=True, eq=False)
class LearnedDenoiser:
    """f(x, σ) = skip·x + out·network(x, σ), with EDM's preconditioning.

    Inside, the data is centred and has unit variance per column on average.
    """

    frame: LinearDenoiser  # whose scores are the network's coordinates
    scale: float
    sigmas: tuple[float, float]  # the range that it was trained on
    waves: Array  # (columns, K) frequencies
    layers: Layers = ()

    def __call__(self, x: ArrayLike, sigma: float) -> Array:
        level = min(as_sigma(sigma) / self.scale, 1e12)
        noisy = self.frame.scores(x) / self.scale
        signal = self.features(noisy, np.full((len(noisy), 1), level))
        for weights, biases in self.layers[:-1]:
            signal = np.maximum(signal @ weights + biases, 0)
        weights, biases = self.layers[-1]
        skip, out = self.mixing(level)
        return self.frame.rebuild(self.scale * (skip * noisy + out * (signal @ weights + biases)))

    def mixing(self, level: Array | float) -> tuple[Array | float, Array | float]:
        """The weights of the input and of the network's output."""
        if self.sigmas[0] == self.sigmas[1] and not self.waves.size:
            return 0.0, 1.0  # a narrow network could not cancel the noise of many skipped columns
        return 1 / (1 + level**2), level / np.sqrt(1 + level**2)

    def features(self, noisy: Array, level: Array) -> Array:
        """What the network sees of (M, columns) points at (M, 1) noise levels."""
        trained = np.log(np.divide(self.sigmas, self.scale))
        told = np.log(np.clip(level, *np.exp(trained))) - trained.mean()
        phases = (noisy @ self.waves).astype(np.float32)
        # Noise wipes out detail finer than itself, so a wave fades as σ passes its length.
        fading = 1 / (1 + (level**2 * np.square(self.waves).sum(axis=0) / 4) ** 2)
        parts = [noisy / np.sqrt(1 + level**2), told / 2]
        parts += [fading * np.sin(phases), fading * np.cos(phases)]
        return np.concatenate(parts, axis=1, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Training:
    """One network at each of `steps`. The last snapshot is the trained denoiser."""

    steps: tuple[int, ...]
    snapshots: tuple[LearnedDenoiser, ...]

    @property
    def final(self) -> LearnedDenoiser:
        return self.snapshots[-1]

    @property
    def nbytes(self) -> int:
        weights = sum(array.nbytes for layer in self.final.layers for array in layer)
        return weights * len(self.steps) + self.final.frame.nbytes

    def at(self, step: float) -> LearnedDenoiser:
        """The latest snapshot that is no later than `step`."""
        return self.snapshots[max(int(np.searchsorted(self.steps, step, side="right")) - 1, 0)]


def train(
    data: ArrayLike,
    sigma: float | None = None,
    seed: int = 0,
    pca: LinearDenoiser | None = None,
    steps: int = STEPS[-1],
) -> Training:
    """Trains at one σ or, with None, at every σ from 1/50 to 20 times the data's spread.

    Each step sees a fresh batch of noisy pairs. A snapshot holds a running average of the
    recent weights, which takes out the jitter of a constant learning rate.
    """
    rng = np.random.default_rng(seed)
    blank, clean = _prepare(as_data(data), sigma, pca, rng)
    network = MLPRegressor(
        hidden_layer_sizes=HIDDEN,
        alpha=0.0,
        batch_size=BATCH,
        learning_rate_init=RATE,
        shuffle=False,
        random_state=int(rng.integers(2**32)),
    )
    # scikit-learn makes weights only when it fits, so step 0 comes from a twin that cannot move.
    twin = MLPRegressor(**network.get_params() | {"learning_rate_init": 1e-30})
    twin.partial_fit(*_pairs(blank, clean, BATCH, rng))
    average: Layers = tuple(zip(twin.coefs_, twin.intercepts_, strict=True))
    snapshots = {0: replace(blank, layers=average)}
    wanted = {step for step in STEPS if step < steps} | {steps}
    for done, reached in pairwise(sorted({*wanted, *range(0, steps, ROUND)})):
        checkpoint(done / steps)
        network.partial_fit(*_pairs(blank, clean, BATCH * (reached - done), rng))
        share = min(FORGETTING * (reached - done) / reached, 1.0)
        average = tuple(
            (w + share * (new_w - w), b + share * (new_b - b))
            for (w, b), new_w, new_b in zip(
                average, network.coefs_, network.intercepts_, strict=True
            )
        )
        if reached in wanted:
            snapshots[reached] = replace(blank, layers=average)
    return Training(tuple(snapshots), tuple(snapshots.values()))


def _prepare(
    points: Array, sigma: float | None, pca: LinearDenoiser | None, rng: np.random.Generator
) -> tuple[LearnedDenoiser, Array]:
    """A denoiser without weights, and the data in its coordinates."""
    if sigma is not None and not 0 < as_sigma(sigma) < math.inf:
        raise InputError("bad_training_sigma", sigma=sigma)
    width = points.shape[1]
    if width > WIDEST:
        pca = pca or LinearDenoiser(points, MOST_AXES)
        frame = LinearDenoiser.from_axes(pca.mean, pca.variances[:WIDEST], pca.axes[:WIDEST])
    else:
        frame = LinearDenoiser.from_axes(
            points.mean(axis=0, dtype=float), points.var(axis=0), np.eye(width)
        )
    blocks = np.array_split(points, points.size // 2**20 + 1)
    clean = np.concatenate([frame.scores(block) for block in blocks])
    scale = float(np.sqrt(np.square(clean).mean())) or 1.0
    count = WAVES if width <= 3 else 0
    directions = rng.standard_normal((clean.shape[1], count))
    waves = directions / np.linalg.norm(directions, axis=0) * np.geomspace(1.5, 10, count)
    sigmas = (scale / 50, scale * 20) if sigma is None else (float(sigma), float(sigma))
    return LearnedDenoiser(frame, scale, sigmas, waves), clean / scale


def _pairs(
    f: LearnedDenoiser, clean: Array, count: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Inputs and targets for `count` fresh noisy points."""
    low, high = np.log(np.divide(f.sigmas, f.scale))
    level = np.exp(low + (high - low) * rng.beta(1.3, 2.0, (count, 1)))  # most work is at small σ
    x0 = clean[rng.integers(len(clean), size=count)]
    noisy = x0 + level * rng.standard_normal(x0.shape, np.float32)
    skip, out = f.mixing(level)
    targets = ((x0 - skip * noisy) / out).astype(np.float32)
    return f.features(noisy, level), targets[:, 0] if targets.shape[1] == 1 else targets
