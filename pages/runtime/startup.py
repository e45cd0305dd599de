"""What the server does once: tunes the process, and compiles the kernels in the background."""

import ctypes
import os
import platform
import sys
import threading
from functools import cache

from threadpoolctl import threadpool_limits

_ready = threading.Event()

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


@cache
def tune_process() -> None:
    # The thread that sends to browsers gives up the GIL after every message. At Python's default
    # it then waits 5 ms for a busy script to hand it back.
    sys.setswitchinterval(0.0005)
    # Jobs and kernels already use every core, so BLAS must start no threads of its own.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    threadpool_limits(1)  # for one that is loaded already
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own keeps what is freed
    # Make glibc give large arrays back to the system, and not keep a heap for every thread.
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 2)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 2**20)


def return_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def _warm_up() -> None:
    try:
        from core.warmup import warm_up

        warm_up()
        return_free_memory()
    finally:
        _ready.set()


@cache
def warm_up_in_background() -> None:
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()


def waiting_for() -> str:
    """The key of the words that say why a reader waits."""
    return "computing" if _ready.is_set() else "waking"
