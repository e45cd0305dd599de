"""Runs heavy work for all readers on a few shared threads. It stops once nobody waits for it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from core.cache import key_of
from core.data.source import Source
from core.progress import watched_by

from . import memory, results
from .line import PLACES, Job, Line


@dataclass(frozen=True)
class Progress:
    place: int  # in the line, from 1, or 0 once the job runs
    share: float  # of the job that is finished


class _Abandoned(Exception):
    pass


_workers = ThreadPoolExecutor(PLACES, "job")
_lock = threading.Lock()
_line = Line()
_last_finish = 0.0
_work: dict[Job, Callable[[], Any]] = {}  # of the jobs that wait


def _advance() -> None:
    """Call it with the lock, whenever the line has changed."""
    for job in [job for job in _line.waiting if job.abandoned]:
        _line.waiting.remove(job)
        del _work[job]
        results.fail(job.key, _Abandoned())
    while ready := _line.start_next():
        _workers.submit(_run, ready, _work.pop(ready))


def _run(job: Job, work: Callable[[], Any]) -> None:
    global _last_finish
    start = time.thread_time()

    def watch(share: float | None) -> None:
        job.seconds = time.thread_time() - start
        if job.abandoned:
            raise _Abandoned
        if share is not None:
            job.share = min(share, 1.0)

    with watched_by(watch):
        results.fulfil(job.key, work)
    job.seconds = time.thread_time() - start
    with _lock:
        _last_finish = time.monotonic()
        _line.finish(job, completed=not job.exception())
        _advance()


def large_data(value: object) -> Source | None:
    if isinstance(value, tuple):
        return next(filter(None, map(large_data, value)), None)
    return value.canonical() if isinstance(value, Source) and value.is_large else None


def _wait_for(job: Job, on_wait: Callable[[Progress], None] | None) -> None:
    try:
        while not wait([job], results.POLL).done:
            with _lock:
                progress = Progress(_line.place_of(job), job.share)
            if on_wait:
                on_wait(progress)
    finally:
        with _lock:
            job.readers -= 1
            job.wanted_at = time.monotonic()


def compute[T](
    function: Callable[..., T],
    *args: object,
    slow: bool = False,
    on_wait: Callable[[Progress], None] | None = None,
) -> T:
    """`function(*args)`, cached. `on_wait` hears how it goes, and may stop the wait by raising.

    Mark as `slow` whatever may take more than about half a second.
    """
    key, large = "job " + key_of(function, *args), large_data(args)

    def within_budget() -> T:
        nbytes = memory.for_job(slow, bool(large))
        with memory.reserved(nbytes, memory.JOB_DATA, repr(large) if large else ""):
            return function(*args)

    while (result := results.peek(key)) is results.MISSING:
        offer = Job(key, slow, bool(large))
        with _lock:
            job = results.request(key, offer)
            if not isinstance(job, Job):  # it has just been finished
                return job.result()
            if job is offer:
                _line.waiting.append(job)
                _work[job] = within_budget
            job.readers += 1
            _advance()
        _wait_for(job, on_wait)
        if not isinstance(job.exception(), _Abandoned):
            return job.result()
    return result


def wait_for_lull(seconds: float) -> None:
    """Returns once no job has run for this long."""
    while _line.running or time.monotonic() - _last_finish < seconds:
        time.sleep(results.POLL)
