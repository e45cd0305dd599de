"""Clears up after readers who have left. Streamlit does so only when others come and go."""

import gc
import threading
import time
from collections.abc import Callable
from functools import cache

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.cache import forget

from . import startup

GRACE = 60  # seconds that what a reader needs outlives their connection
_ROUND = 5

chores: list[Callable[[Callable[[str], bool], float], None]] = []
"""Each is called every round, with a test of whether a session is here, and the time."""
_last_seen: dict[str, float] = {}


def sweep(is_here: Callable[[str], bool], now: float) -> None:
    """Once the last reader has gone, every cached result goes too."""
    for chore in chores:
        chore(is_here, now)
    sessions = _last_seen.copy()
    for session, seen in sessions.items():
        if is_here(session):
            _last_seen[session] = now
        elif now - seen > GRACE:
            del _last_seen[session]
    if sessions and not _last_seen:
        forget()
        gc.collect()
        startup.return_free_memory()


@cache
def _keep_sweeping() -> None:
    def rounds() -> None:
        while runtime.exists():
            sweep(runtime.get_instance().is_active_session, time.monotonic())
            time.sleep(_ROUND)

    threading.Thread(target=rounds, name="janitor", daemon=True).start()


def note_reader() -> None:
    if context := get_script_run_ctx():
        _last_seen[context.session_id] = time.monotonic()
        _keep_sweeping()
