"""Heavy work as a reader meets it: a progress bar for as long as they have to wait."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from pages.runtime import jobs, startup

from . import state

T = TypeVar("T")


def compute(function: Callable[..., T], *args: object, slow: bool = False) -> T:
    """`jobs.compute`, with a progress bar."""
    note = st.empty()  # also when nothing waits, so that later elements keep their places
    waited = False

    def show(done: float) -> None:
        nonlocal waited
        waited = True
        # Streamlit interrupts this call when the reader moves on.
        note.progress(done, state.words().say(startup.waiting_for()))

    try:
        return jobs.compute(function, *args, slow=slow, on_wait=show)
    finally:
        if waited:
            note.empty()
