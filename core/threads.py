"""The one pool of threads that every kernel shares, and the rule that keeps BLAS out of its way."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from threadpoolctl import OpenBLASController, ThreadpoolController
lazy from joblib import cpu_count

from .progress import checkpoint


@cache
def cores() -> int:
    """The cores that this process may use, given its affinity and its container's quota."""
    return cpu_count()


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(1, cores() - 1), thread_name_prefix="kernel")


def slices(count: int, size: int) -> list[slice]:
    """`count` items in nearly equal runs of at most `size`."""
    runs = -(-count // max(1, size))
    return [slice(count * run // runs, count * (run + 1) // runs) for run in range(runs)]


def for_each[T](work: Callable[[T], object], tasks: Sequence[T]) -> None:
    """Does independent tasks on the calling thread, with help from the pool's idle threads.

    The caller never waits for a place in the pool, so calls may nest and none stalls another.
    It reaches a checkpoint before each task that it takes.
    """
    waiting = deque(tasks)

    def drain(before: Callable[[], None]) -> None:
        try:
            while True:
                before()
                try:
                    task = waiting.popleft()
                except IndexError:
                    return
                work(task)
        finally:
            waiting.clear()  # after an error, the other threads stop too

    helpers = []
    if len(tasks) > 1:
        with suppress(RuntimeError):  # the interpreter is closing, or can start no thread
            for _ in range(min(cores(), len(tasks)) - 1):
                helpers.append(_pool().submit(drain, lambda: None))
    try:
        drain(checkpoint)
    finally:
        errors = [helper.exception() for helper in helpers if not helper.cancel()]
    for error in filter(None, errors):
        raise error


@cache
def _blas() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


def _set_threads(counts: list[tuple[Any, int]]) -> None:
    for library, threads in counts:
        library.set_num_threads(threads)
    # threadpoolctl now obeys only this thread, but another may be the one to restore the counts.
    OpenBLASController.clear_controlling_thread()


def keep_blas_serial() -> None:
    """Holds BLAS and OpenMP to one thread for good. It suits a server of many threads."""
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):  # for libraries that load later
        os.environ.setdefault(name, "1")
    _set_threads([(library, 1) for library in ThreadpoolController().lib_controllers])


_lock = threading.Lock()
_users: list[int] = []  # the thread of each open `serial_blas` block
_before: list[tuple[Any, int]] = []


@contextmanager
def serial_blas() -> Iterator[None]:
    """Holds BLAS to one thread while any thread is inside such a block.

    The pool then has the cores to itself, and a product gives the same bits every time.
    """
    with _lock:
        if not _users:
            counts = [(library, library.get_num_threads()) for library in _blas()]
            _before[:] = [entry for entry in counts if entry[1] != 1]
            _set_threads([(library, 1) for library, _ in _before])
        _users.append(threading.get_ident())
    try:
        yield
    finally:
        with _lock:
            _users.remove(threading.get_ident())
            if not _users:
                _set_threads(_before)


def _forget_other_threads() -> None:
    """A forked child has only the thread that forked. What the others held is let go."""
    _pool.cache_clear()
    was_serial = bool(_users)
    _users[:] = [thread for thread in _users if thread == threading.get_ident()]
    if was_serial and not _users:
        _set_threads(_before)
    _lock.release()


if hasattr(os, "register_at_fork"):  # with the lock held, no other thread is halfway through
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_forget_other_threads
    )
