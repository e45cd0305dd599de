"""Who is reading, and clearing up after those who left. Streamlit does so only when others come."""

import gc
import threading
import time
from collections.abc import Callable

from . import process, results

GRACE = 60  # seconds that what a reader needs outlives their connection
_ROUND = 5

IsConnected = Callable[[str], bool]

on_sweep: list[Callable[[float], None]] = []
"""Each is called with the time every few seconds, to drop what has been left behind."""

_last_connected: dict[str, float] = {}
_last_active: dict[str, float] = {}
_sweeping = threading.Lock()


def note_activity(session: str) -> None:
    _last_connected[session] = _last_active[session] = time.monotonic()


def has_left(session: str) -> bool:
    return session not in _last_connected


def idle_seconds(session: str, now: float) -> float:
    """How long the reader has not touched a control."""
    return now - _last_active.get(session, -float("inf"))


def sweep(is_connected: IsConnected, now: float) -> None:
    """Once the last reader has gone, every cached result goes too."""
    sessions = _last_connected.copy()
    for session, seen in sessions.items():
        if is_connected(session):
            _last_connected[session] = now
        elif now - seen > GRACE:
            del _last_connected[session]
            _last_active.pop(session, None)
    for clear_up in on_sweep:
        clear_up(now)
    if sessions and not _last_connected:
        results.forget()
        gc.collect()
        process.return_free_memory()


def keep_sweeping(is_connected: IsConnected) -> None:
    """Starts the thread that sweeps, unless it runs already."""

    def rounds() -> None:
        while True:
            time.sleep(_ROUND)
            sweep(is_connected, time.monotonic())

    if _sweeping.acquire(blocking=False):
        threading.Thread(target=rounds, name="sweep", daemon=True).start()
