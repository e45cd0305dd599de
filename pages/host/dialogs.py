"""The page's one dialog. It stays until it is closed or its page is left, whatever reruns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import streamlit as st

from pages.kit.link import LinkState

from . import state


@dataclass(frozen=True)
class Dialog:
    title: str  # a key
    body: Callable[[], None]
    width: Literal["small", "medium", "large"] = "small"
    on_close: Callable[[], None] = lambda: None


def _current() -> Dialog | None:
    opened: tuple[LinkState, Dialog] | None = st.session_state.get("dialog")
    return opened[1] if opened and opened[0] is state.current() else None


def is_open() -> bool:
    return _current() is not None


def show(dialog: Dialog) -> None:
    """It appears in `finish`, once the page has read its settings."""
    st.session_state["dialog"] = state.current(), dialog


def close() -> None:
    if dialog := _current():
        dialog.on_close()
    st.session_state.pop("dialog", None)


def finish() -> None:
    if dialog := _current():
        title = state.words().say(dialog.title)
        st.dialog(title, width=dialog.width, on_dismiss=close)(dialog.body)()
