"""How a guess misses the clean point."""

import numpy as np

from ..types import Array


def split_errors(guess: Array, clean: Array, tangents: Array) -> tuple[Array, Array]:
    """Each point's squared error across the data and along it: (normal, tangent), each (..., M).

    `guess` is (..., M, d), `clean` is (M, d), and `tangents` (M, k, d) are orthonormal at `clean`.
    """
    miss = guess - clean
    along = np.einsum("...md,mkd->...mk", miss, tangents)
    tangent = np.einsum("...k,...k->...", along, along)
    total = np.einsum("...d,...d->...", miss, miss)
    return np.maximum(total - tangent, 0), tangent
