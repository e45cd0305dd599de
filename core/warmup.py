"""Compiles the kernels ahead of their first use."""

import numpy as np

from .progress import checkpoint
lazy from .denoisers.patch.denoiser import PatchDenoiser
lazy from .denoisers.weighted import Denoiser
lazy from .denoisers.window import WindowDenoiser


def warm_up() -> None:
    """Runs the denoisers' kernels for every type that they can meet, the most used first.

    It is safe on a background thread. A watcher of its checkpoints can hold it between kernels.
    """
    checkpoint()
    rng = np.random.default_rng(0)
    for width in (2, 3, 8, 1):  # the tree in the plane and in space, the scan, the line
        for stored in (np.float64, np.float32):
            checkpoint()
            data = rng.standard_normal((5000 if width > 3 else 200, width)).astype(stored)
            f = Denoiser(data)
            f.weights(data[0], 1.0)
            for asked in (np.float64, np.float32):
                checkpoint()
                f(data[:2].astype(asked), 10.0)
    checkpoint()
    PatchDenoiser()(np.zeros((1, 8, 8, 3)), 1.0)
    checkpoint()
    pictures = np.zeros((1, 2, 2), np.float32)
    WindowDenoiser(pictures, 1)(pictures, 1.0)
