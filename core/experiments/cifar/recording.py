"""What `record.py` measured on the network. Reading it needs neither PyTorch nor diffusers."""

from pathlib import Path

import numpy as np

from ...cache import cached
from ...types import Array

MODEL = "google/ddpm-cifar10-32"
FILE = Path(__file__).resolve().parents[3] / "assets" / "cifar.npz"
PHOTOS = ("portrait", "cat", "coffee", "grey")
SIGMAS = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0)
SIDE = 32
PIXEL = (16, 16)
"""The row and column of the output pixel whose sensitivity is recorded."""
DRAWS = 12
"""The draws of noise behind each reading."""
LEVELS = (*np.geomspace(80, 0.02, 48).tolist(), 0.0)
"""The noise levels that the samples pass through."""
KEPT_STEPS = (0, 4, 8, 12, 15, 18, 21, 24, 28, 32, 38, 48)
"""The steps after which the samples are recorded."""


@cached
def recorded(name: str) -> Array:
    """One array of the recording, as float32. The parts in `record.py` name them."""
    with np.load(FILE) as arrays:
        return arrays[name].astype(np.float32)
