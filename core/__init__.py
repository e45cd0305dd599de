"""The mathematics of Spread & Pull.

Each public name loads on first use, so that importing `core` does not wait for Numba or pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from . import schedules
    from .data.examples import example_data, example_picture
    from .denoisers.linear import LinearDenoiser
    from .denoisers.models import from_diffusers, from_torch
    from .denoisers.patch.denoiser import PatchDenoiser
    from .denoisers.weighted import Denoiser
    from .denoisers.window import WindowDenoiser
    from .dimension import estimate_dimension
    from .instruments.copies import nearest
    from .instruments.jacobian import jacobian_spectrum
    from .instruments.readings import measure
    from .readers.albums import read_pictures
    from .readers.pictures import read_picture
    from .readers.points import read_points
    from .sampling import sample

__all__ = [
    "Denoiser",
    "InputError",
    "LinearDenoiser",
    "PatchDenoiser",
    "WindowDenoiser",
    "estimate_dimension",
    "example_data",
    "example_picture",
    "from_diffusers",
    "from_torch",
    "jacobian_spectrum",
    "measure",
    "nearest",
    "read_picture",
    "read_pictures",
    "read_points",
    "sample",
    "schedules",
]

_HOMES = {
    "Denoiser": ".denoisers.weighted",
    "LinearDenoiser": ".denoisers.linear",
    "PatchDenoiser": ".denoisers.patch.denoiser",
    "WindowDenoiser": ".denoisers.window",
    "example_data": ".data.examples",
    "example_picture": ".data.examples",
    "jacobian_spectrum": ".instruments.jacobian",
    "measure": ".instruments.readings",
    "nearest": ".instruments.copies",
    "from_diffusers": ".denoisers.models",
    "from_torch": ".denoisers.models",
    "estimate_dimension": ".dimension",
    "read_picture": ".readers.pictures",
    "read_pictures": ".readers.albums",
    "read_points": ".readers.points",
    "sample": ".sampling",
}


def __getattr__(name: str) -> Any:
    if name == "schedules":
        return import_module(".schedules", __name__)
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(_HOMES[name], __name__), name)
