"""What the server does once: sets itself up, and compiles the kernels in the background."""

import threading
from functools import cache

from core.cache import use_store
from core.progress import watched_by
lazy from core.warmup import warm_up

from . import jobs, memory, process, results

_QUIET = 1.0  # seconds without a job, after which compiling goes on
_ready = threading.Event()


@cache
def prepare() -> None:
    process.tune()
    use_store(results.remember)
    memory.fit_cache()


def _warm_up() -> None:
    """Numba compiles one kernel at a time, so this gives way to any that a reader waits for."""
    try:
        with watched_by(lambda share: jobs.wait_for_lull(_QUIET)):
            warm_up()
        process.return_free_memory()
    finally:
        _ready.set()


@cache
def warm_up_in_background() -> None:
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()


def is_warm() -> bool:
    return _ready.is_set()
