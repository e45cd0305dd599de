"""How kernels are compiled: serial, free of the GIL, and cached on disk where that is possible."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

from .types import Array

# Sums may be reordered and fused. Infinities keep their meaning, so "nnan" and "ninf" stay off.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}

# Numba notices only changes to a kernel's own file. These two are all else that a kernel may use.
_SHARED = zlib.crc32(
    b"".join(
        (Path(__file__).parent / name).read_bytes() for name in ("jit.py", "denoisers/fast/simd.py")
    )
)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiles `function` on its first call from Python."""
    # The qualified name names the cache file. An entry imports the module that wrote it, so
    # `core` and `spread_and_pull.core` must not share one.
    package = function.__module__.partition(".")[0]
    function.__qualname__ += f"_{package}_{_SHARED:08x}"
    try:
        return numba.njit(function, cache=True, **_OPTIONS)
    except RuntimeError:  # no folder is writable
        return numba.njit(function, **_OPTIONS)


def step(function: Callable[..., Any]) -> Callable[..., Any]:
    """A part of a kernel in the same file. It allocates nothing, so it counts no references."""
    return numba.njit(
        function,
        _nrt=False,
        forceinline=True,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
        **_OPTIONS,
    )


def frozen(array: Array) -> Array:
    """A contiguous read-only view, so that a caller's flags and strides compile nothing new."""
    view = (array if array.flags.c_contiguous and array.flags.aligned else array.copy()).view()
    view.flags.writeable = False
    return view
