"""Heavy work as a reader meets it: their place in the line, and then a progress bar."""

from collections.abc import Callable

import streamlit as st

from pages.runtime import jobs, startup

from . import state


def compute[T](function: Callable[..., T], *args: object, slow: bool = False) -> T:
    """`jobs.compute`, with a progress bar."""
    note = st.empty()  # also when nothing waits, so that later elements keep their places
    waited = False

    def show(progress: jobs.Progress) -> None:
        nonlocal waited
        waited = True
        why = "in_line" if progress.place else "computing" if startup.is_warm() else "waking"
        # Streamlit interrupts this call when the reader moves on.
        note.progress(progress.share, state.words().say(why, place=progress.place))

    try:
        return jobs.compute(function, *args, slow=slow, on_wait=show)
    finally:
        if waited:
            note.empty()
