"""The mathematics of Spread & Pull.

Each public name loads on first use, so that importing `core` does not wait for Numba or pandas.
"""

from .errors import InputError
lazy from . import schedules
lazy from .data.examples import example_data, example_picture
lazy from .denoisers.linear import LinearDenoiser
lazy from .denoisers.models import from_diffusers, from_torch
lazy from .denoisers.patch.denoiser import PatchDenoiser
lazy from .denoisers.weighted import Denoiser
lazy from .denoisers.window import WindowDenoiser
lazy from .dimension import estimate_dimension
lazy from .instruments.copies import nearest
lazy from .instruments.jacobian import jacobian_spectrum
lazy from .instruments.readings import measure
lazy from .readers.albums import read_pictures
lazy from .readers.pictures import read_picture
lazy from .readers.points import read_points
lazy from .sampling import sample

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
