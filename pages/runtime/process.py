"""The server as a process of the operating system: how it is tuned, and what memory it holds."""

import ctypes
import gc
import os
import platform
import re
import sys
from pathlib import Path

from core.threads import keep_blas_serial

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def tune() -> None:
    # The thread that sends to browsers gives up the GIL after every message. At Python's default
    # it then waits 5 ms for a busy script to hand it back.
    sys.setswitchinterval(0.0005)
    keep_blas_serial()  # jobs and kernels already use every core
    # By default, searching the libraries' objects for garbage takes a third of a busy start.
    gc.set_threshold(20_000)
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own keeps what is freed
    # Make glibc give large arrays back to the system, and not keep a heap for every thread.
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 2)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 2**20)


def return_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def anonymous_bytes(pid: int | str = "self") -> int:
    """Resident memory apart from libraries' files (RssAnon), or 0 where the system does not say."""
    status = Path(f"/proc/{pid}/status")
    found = status.exists() and re.search(rb"RssAnon:\s+(\d+) kB", status.read_bytes())
    return 1024 * int(found[1]) if found else 0
