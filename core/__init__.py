"""The mathematics of Spread & Pull.

Each public name loads on first use, so that importing `core` does not wait for Numba or pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from .denoisers.weighted import Denoiser
    from .dimension import estimate_dimension
    from .readers.pictures import read_picture
    from .readers.points import read_points
    from .sampling import sample

__all__ = ["Denoiser", "InputError", "estimate_dimension", "read_picture", "read_points", "sample"]

_HOMES = {
    "Denoiser": ".denoisers.weighted",
    "estimate_dimension": ".dimension",
    "read_picture": ".readers.pictures",
    "read_points": ".readers.points",
    "sample": ".sampling",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(_HOMES[name], __name__), name)
