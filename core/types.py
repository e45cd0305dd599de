"""Names for what the core passes around."""

from typing import Any, Protocol

from numpy.typing import NDArray

Array = NDArray[Any]
Stops = tuple[float, ...]
"""The values of a slider at which an experiment is computed, in rising order."""


class Denoise(Protocol):
    """Any denoiser. Noisy points give guesses of their shape."""

    def __call__(self, x: Array, sigma: float) -> Array: ...
