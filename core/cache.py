"""`@cached`, which lets experiments share their results.

On its own it keeps the latest few. An application may hand `use_store` something better.

A result's key is the `repr` of the arguments, so these are small values: numbers, strings,
tuples and frozen dataclasses of them. A `Private` argument stands for a large array.
"""

import secrets
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

Store = Callable[[str, Callable[[], Any]], Any]
"""`store(key, compute)` gives the result that it has under `key`, or else `compute()`."""


@lru_cache(maxsize=32)
def _slot(key: str) -> list[Any]:
    return []


def _keep_the_latest(key: str, compute: Callable[[], Any]) -> Any:
    slot = _slot(key)
    if not slot:
        slot.append(compute())
    return slot[0]


_store: Store = _keep_the_latest


def use_store(store: Store) -> None:
    global _store
    _store = store
    _slot.cache_clear()


def remember[T](key: str, compute: Callable[[], T]) -> T:
    """The result under `key`, computed if the store does not have it."""
    return _store(key, compute)


def key_of(function: Callable[..., object], *args: object, **kwargs: object) -> str:
    key = f"{function.__module__}.{function.__qualname__}{args!r}{kwargs!r}"
    if "array(" in key or " at 0x" in key:
        raise TypeError(key)  # such a repr does not identify its value
    return key


def cached[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Keeps the function's results. Callers share them, and must not write to them."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        return remember(key_of(function, *args, **kwargs), lambda: function(*args, **kwargs))

    return wrapper


class Private:
    """Base of someone's own data. Its repr is a random name, so nobody else can ask for it.

    A cached result may hold the arrays of a Private object, but never the object itself.
    """

    def __init__(self) -> None:
        self._name = f"<private {secrets.token_hex(16)}>"

    def __repr__(self) -> str:
        return self._name
