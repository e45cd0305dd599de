"""The cache of results that all readers share. Equal requests are computed once.

It is bounded in bytes, and drops first what has been unused for longest. `memory` sets the bound.
"""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import fields, is_dataclass
from typing import Any

from cachetools import LRUCache

from core.progress import checkpoint

MISSING: Any = object()
POLL = 0.25  # seconds after which whoever waits looks up, to show progress or to give up

_lock = threading.RLock()  # a finalizer may call `forget` on a thread that holds it
_kept: LRUCache = LRUCache(sys.maxsize, getsizeof=lambda entry: entry[1])  # (result, bytes)
_pending: dict[str, Future[Any]] = {}
_limit = sys.maxsize


def size_of(value: object) -> int:
    """Bytes that `value` holds. An object with arrays inside reports them as `nbytes`."""
    if hasattr(value, "nbytes"):
        return int(value.nbytes) + 128
    if is_dataclass(value):
        return size_of([getattr(value, field.name) for field in fields(value)])
    if isinstance(value, dict):
        return sys.getsizeof(value) + sum(map(size_of, value.values()))
    if isinstance(value, list | tuple):
        return sys.getsizeof(value) + sum(map(size_of, value))
    return sys.getsizeof(value)


def peek(key: str) -> Any:
    """The result under `key`, or MISSING."""
    with _lock:
        return _kept.get(key, (MISSING,))[0]


def request[T](key: str, offer: Future[T]) -> Future[T]:
    """The future of the result under `key`, shared by all who ask for it.

    If nobody has asked before, that is `offer`, and the caller must see that it is `fulfil`led.
    """
    with _lock:
        if (known := peek(key)) is MISSING:
            return _pending.setdefault(key, offer)
    ready: Future[T] = Future()
    ready.set_result(known)
    return ready


def fulfil(key: str, compute: Callable[[], object]) -> None:
    """Computes a requested result and keeps it. An error only goes to those who wait."""
    try:
        result = compute()
        size = size_of(result) + sys.getsizeof(key)
    except BaseException as error:
        fail(key, error)
        return
    with _lock:
        if size <= _limit:
            _kept[key] = (result, size)
            _shrink()
        _pending.pop(key).set_result(result)


def fail(key: str, error: BaseException) -> None:
    with _lock:
        _pending.pop(key).set_exception(error)


def remember[T](key: str, compute: Callable[[], T]) -> T:
    """The result under `key`, computed on this thread unless another is already at it."""
    while (known := peek(key)) is MISSING:
        offer: Future[T] = Future()
        future = request(key, offer)
        if future is offer:
            fulfil(key, compute)
            return offer.result()
        while not wait([future], POLL).done:
            checkpoint()
        if not future.exception():  # else the other thread may only have been told to stop
            return future.result()
    return known


def used() -> int:
    return int(_kept.currsize)


def limit_to(nbytes: int) -> None:
    global _limit
    with _lock:
        _limit = nbytes
        _shrink()


def _shrink() -> None:
    while _kept and _kept.currsize > _limit:
        _kept.popitem()


def keys_with(fragment: str) -> list[str]:
    with _lock:
        return [key for key in list(_kept) if fragment in key]


def refresh(fragment: str) -> int:
    """Counts every result whose key contains `fragment` as just used, and returns their bytes."""
    with _lock:
        return sum(_kept[key][1] for key in keys_with(fragment))


def forget(fragment: str = "") -> None:
    """Drops every result whose key contains `fragment`."""
    with _lock:
        for key in keys_with(fragment):
            _kept.pop(key, None)
