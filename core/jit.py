"""How kernels are compiled: serial, free of the GIL, and cached on disk where that is possible."""

import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core.compiler_lock import global_compiler_lock

from .types import Array

# Sums may be reordered and fused. Infinities keep their meaning, so "nnan" and "ninf" stay off.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
_OPTIONS["no_cfunc_wrapper"] = True  # nothing calls a kernel from C

# Numba notices only changes to a kernel's own file. Kernels also depend on these two files, so
# their checksum goes into the name of each cache file.
_SHARED = zlib.crc32(
    b"".join(
        (Path(__file__).parent / name).read_bytes() for name in ("jit.py", "denoisers/fast/simd.py")
    )
)

if hasattr(os, "register_at_fork"):  # or a child forked during a compilation would wait for ever
    os.register_at_fork(
        before=global_compiler_lock.acquire,
        after_in_parent=global_compiler_lock.release,
        after_in_child=global_compiler_lock.release,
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


def is_compiled(function: Any) -> bool:
    """Whether a `kernel` has been compiled before, in this process or into the cache on disk."""
    folder = function.stats.cache_path
    on_disk = folder and any(Path(folder).glob(f"*.{function.__qualname__}-*.nbi"))
    return bool(function.signatures or on_disk)


def step(function: Callable[..., Any]) -> Callable[..., Any]:
    """A helper that is inlined into kernels of the same file. It must allocate no array."""
    return numba.njit(
        function,
        _nrt=False,
        forceinline=True,
        no_cpython_wrapper=True,
        **_OPTIONS,
    )


def frozen(array: Array) -> Array:
    """A contiguous read-only view. Numba compiles a kernel anew for each kind of array it meets."""
    view = (array if array.flags.c_contiguous and array.flags.aligned else array.copy()).view()
    view.flags.writeable = False
    return view
