"""Heavy work, for all readers together: two jobs at a time, each computed once.

Slow jobs never hold both places, and a job stops once nobody waits for it.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from core import cache
from core.data.source import Source
from core.progress import watched_by

from . import startup

T = TypeVar("T")

_POLL = 0.25  # seconds between a waiting reader's signs of life
_PATIENCE = 1.5  # without one for this long, a job is abandoned
_LARGE_WORK = 80 * 2**20  # bytes that a job on large data may need beside its results

_places = threading.Semaphore(2)
_lanes = {False: ThreadPoolExecutor(2, "job"), True: ThreadPoolExecutor(1, "slow-job")}
_lock = threading.Lock()
_jobs: dict[str, "_Job"] = {}


class _Abandoned(Exception):
    pass


class _Job:
    def __init__(self, key: str, work: Callable[[], Any], slow: bool, large: Source | None) -> None:
        self.done = 0.0
        self.wanted_at = time.monotonic()
        self.future = _lanes[bool(slow or large)].submit(self._run, key, work, large)

    def _watch(self, done: float | None) -> None:
        if time.monotonic() - self.wanted_at > _PATIENCE:
            raise _Abandoned
        if done is not None:
            self.done = done

    def _run(self, key: str, work: Callable[[], Any], large: Source | None) -> Any:
        try:
            with _places, watched_by(self._watch):
                self._watch(None)
                if large:
                    cache.make_room(_LARGE_WORK, large)
                    startup.return_free_memory()
                return cache.remember(key, work)
        finally:
            with _lock:
                del _jobs[key]


def _large_data(value: object) -> Source | None:
    if isinstance(value, tuple):
        return next(filter(None, map(_large_data, value)), None)
    return value.canonical() if isinstance(value, Source) and value.is_large else None


def compute(
    function: Callable[..., T],
    *args: object,
    slow: bool = False,
    on_wait: Callable[[float], None] = lambda done: None,
) -> T:
    """`function(*args)`, cached, with calls of `on_wait(share done)` while it is not ready.

    Mark as `slow` whatever may take more than about half a second. Work on large data is slow
    too, so that two peaks of memory never add up.
    """
    key = "job " + cache.key_of(function, *args)
    while (result := cache.peek(key)) is cache.MISSING:
        with _lock:
            if key not in _jobs:
                _jobs[key] = _Job(key, lambda: function(*args), slow, _large_data(args))
            job = _jobs[key]
            job.wanted_at = time.monotonic()
        while not wait([job.future], _POLL).done:
            job.wanted_at = time.monotonic()
            on_wait(min(job.done, 1.0))
        if not isinstance(job.future.exception(), _Abandoned):
            return job.future.result()
    return result
