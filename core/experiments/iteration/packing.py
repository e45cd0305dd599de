"""Neighbouring frames of a run are nearly alike, so a few shared terms can stand for them all."""

import numpy as np

from ...types import Array

UNSEEN = 0.002  # a quarter of a grey level


def shared_terms(frames: Array, most: int) -> tuple[Array, Array]:
    """Weights (F, K) and terms (K, ...) whose product is the (F, ...) frames: a truncated SVD."""
    rows = frames.reshape(len(frames), -1).astype(float)
    powers, weights = np.linalg.eigh(rows @ rows.T)
    count = int((powers > UNSEEN**2 * rows.shape[1]).sum())
    weights = weights[:, -max(min(count, most), 1) :]
    return weights, (weights.T @ rows).astype(np.float32).reshape(-1, *frames.shape[1:])
