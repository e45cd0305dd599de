"""Lets a caller watch long work, and stop it, while the mathematics knows nothing of either."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float | None], None]
Progress = Callable[[float], object]
"""Is told the finished share of one call, which rises to 1."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Calls `watcher` at each checkpoint inside the block. It stops the work by raising."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def checkpoint(done: float | None = None) -> None:
    """A place where work may stop. `done` is the finished share, where that is known."""
    if watcher := _watcher.get():
        watcher(done)


def tracked[T](items: Sequence[T], progress: Progress | None = None) -> Iterator[T]:
    """The items of a long loop, with a checkpoint before each, and `progress` after it."""
    for index, item in enumerate(items):
        checkpoint(index / len(items))
        yield item
        if progress:
            progress((index + 1) / len(items))
