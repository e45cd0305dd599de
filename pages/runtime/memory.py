"""The server's one memory budget: LIMIT, less what Python and the libraries take.

Three things share it. In order of right:

1. What readers hold: files that have arrived, and the data read from them.
2. Work in progress. A job or a decoder reserves its bytes first, and waits until they are free.
3. Cached results, which get what is left.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Literal

from core import InputError
from core.progress import checkpoint
from core.readers.limits import announcing_to

from . import process, results

MB = 10**6
LIMIT = 600 * MB  # of anonymous memory. Libraries' files need the rest of a 690 MB host.

# What work needs. `python -m tests.benchmarks.scenes` checks the first three on every scene.
JOB = 30 * MB
SLOW_JOB = 50 * MB
LARGE_JOB = 80 * MB
JOB_DATA = 65 * MB  # the largest data set with its denoiser, which a job needs in the cache
_LATEST_RESULTS = 15 * MB  # what stays in the cache beside a large job's data: a few pages' films
_ANY_DECODER = 10 * MB  # beside what it announces
CACHE_MARGIN = 40 * MB  # the cache leaves it for the pages' own scripts, which reserve nothing

SMALL_DATA = 4 * MB  # of one reader
_FOR_SMALL_DATA = 20 * MB  # of all such readers: room that large data can never take from them
_OVERHEAD_RANGE = (260 * MB, 400 * MB)  # a young server will grow, and an old one must still work
_OVERTAKING = 2.0  # seconds for which smaller work may pass work that waits for room

on_shortage: list[Callable[[int], None]] = []
"""Each is asked to let go of so many bytes that readers hold, as far as they can be spared."""


@dataclass(eq=False)
class _Work:
    nbytes: int
    cached: int  # bytes of the cache that it needs too
    data: str  # names its large data set in the cache's keys, if it has one
    since: float = field(default_factory=time.monotonic)


_changed = threading.Condition()
_overhead = _OVERHEAD_RANGE[0]
_held = {"files": 0, "data": 0}
_waiting: list[_Work] = []
_working: list[_Work] = []


def for_job(slow: bool, large: bool) -> int:
    return LARGE_JOB if large else SLOW_JOB if slow else JOB


def budget() -> int:
    return LIMIT - _overhead


def _free() -> int:
    """Bytes that neither readers nor work have. The cache may be using them."""
    return budget() - sum(_held.values()) - sum(work.nbytes for work in _working)


def _measure_overhead() -> None:
    """It grows with the libraries in use and the readers present. Running work would blur it."""
    global _overhead
    if not _working:
        least, most = _OVERHEAD_RANGE
        unexplained = process.anonymous_bytes() - sum(_held.values()) - results.used()
        _overhead = min(max(unexplained, least), most)


def fit_cache() -> None:
    """The cache takes what is free, and a third of the budget at most."""
    with _changed:
        needed = max((work.cached for work in _working), default=0)
        results.limit_to(max(min(_free() - CACHE_MARGIN, budget() // 3), needed))


def _make_room(shortfall: Callable[[], int]) -> bool:
    for let_go in on_shortage:
        if shortfall() > 0:
            let_go(shortfall())
    return shortfall() <= 0


# What readers hold


def set_held(kind: Literal["files", "data"], nbytes: int) -> None:
    """Records the total of all readers."""
    with _changed:
        _held[kind] = nbytes
        fit_cache()
        _changed.notify_all()


def is_free(nbytes: int) -> bool:
    """Whether a file of this size may stay with nobody giving way."""
    return _lacking_for_file(nbytes) <= 0


def _lacking_for_file(nbytes: int) -> int:
    return sum(_held.values()) + nbytes + LARGE_JOB - budget()


def make_room_for_file(nbytes: int) -> bool:
    """Whether a file that has arrived may stay until it is read."""
    return _make_room(lambda: _lacking_for_file(nbytes))


def make_room_for_data(mine: int, everyones: list[int]) -> bool:
    """Whether a reader may hold `mine` bytes. All data must leave room for the largest job."""
    small = sum(nbytes for nbytes in everyones if nbytes <= SMALL_DATA)
    if mine <= SMALL_DATA and small <= _FOR_SMALL_DATA:
        return True
    spare = LARGE_JOB + JOB_DATA + max(_FOR_SMALL_DATA - small, 0)
    return _make_room(lambda: _held["data"] + spare - budget())


# Work in progress


def _clear_cache_for(work: _Work) -> None:
    """A job builds its data outside the cache, so the room for it must be empty beforehand."""
    room = _free() - CACHE_MARGIN - work.nbytes - work.cached
    if work.data:
        room = max(room, _LATEST_RESULTS) + results.refresh(work.data)
    results.limit_to(max(room, 0))


def _may_start(work: _Work) -> bool:
    first = _waiting[0]
    if work is not first and time.monotonic() - first.since > _OVERTAKING:
        return False
    # A slow job beside a large one holds a data set of its own. A quick job's data is small.
    heavy = [each for each in (*_working, work) if each.nbytes > JOB and each.cached]
    data_sets = {each.data: each.cached for each in heavy}
    return not _working or work.nbytes + max(work.cached, sum(data_sets.values())) <= _free()


def _start_if_room(work: _Work) -> bool:
    with _changed:
        if not _changed.wait_for(lambda: _may_start(work), results.POLL):
            return False
        if work.nbytes > SLOW_JOB:  # measure what stays once the cache has really given way
            _clear_cache_for(work)
            process.return_free_memory()
        _measure_overhead()
        _working.append(work)
        _waiting.remove(work)
        fit_cache()
        _changed.notify_all()
        return True


@contextmanager
def reserved(nbytes: int, cached: int = 0, data: str = "") -> Iterator[None]:
    """Waits until the bytes are free, or no other work is left to wait for."""
    work = _Work(nbytes, cached, data)
    with _changed:
        _waiting.append(work)
    try:
        while not _start_if_room(work):
            checkpoint()
        yield
    finally:
        with _changed:
            (_working if work in _working else _waiting).remove(work)
            fit_cache()
            _changed.notify_all()


@contextmanager
def decoding() -> Iterator[None]:
    """Reserves what each decoder inside the block announces, or refuses its file for lack of room.

    An announcement replaces the one before, so other work gets its turn between two pictures.
    """
    with ExitStack() as current:

        def reserve(nbytes: int) -> None:
            nbytes += _ANY_DECODER
            current.close()
            current.enter_context(reserved(nbytes))
            if not _make_room(lambda: sum(_held.values()) + nbytes - budget()):
                raise InputError("no_room")

        with announcing_to(reserve):
            yield
