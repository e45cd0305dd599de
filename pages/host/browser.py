"""The browser's window: keeps its URL and language current, and learns its theme and height."""

import re
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from pages.kit import assets
from pages.kit.palette import ink_rules
from pages.kit.settings import PRESENT

from . import state

_window = st.components.v2.component("window", js=assets.read("window.js"))

SLOTS = ("main", "tab", "first", "second", "third")
"""Where a scene can stand: at the top, in the open tab, or as one of the exercises."""


@cache
def _style(presenting: bool, dark: bool) -> str:
    """In the style sheets, `.each-side` stands for the container keyed `side-<slot>` in any slot.

    Streamlit changes every element's classes on every run. A rule with `[class*=...]` or `:has`
    would make the browser restyle the whole page each time.
    """
    sheets = assets.read(
        "shared.css", "page.css", "sections.css", "stage/around.css", *["present.css"] * presenting
    )
    each = ":is(" + ", ".join(rf".st-key-\1-{slot}" for slot in SLOTS) + ")"
    return ink_rules(dark) + re.sub(r"\.each-(\w+)", each, sheets)


def style() -> None:
    st.html(f"<style>{_style(state.read(PRESENT), is_dark())}</style>")


def _known() -> dict[str, Any]:
    guess = {"dark": st.context.theme.type == "dark", "height": 720}
    return guess | st.session_state.get("screen", {})


def is_secure() -> bool:
    """Whether the browser grants the camera and the clipboard. Over plain http it does not."""
    address = urlsplit(st.context.url or "http://localhost")
    return address.scheme == "https" or address.hostname in ("localhost", "127.0.0.1", "::1")


def is_dark() -> bool:
    return _known()["dark"]


def _height() -> int:
    return min(max(int(_known()["height"]), 400), 2200)


def scale() -> float:
    """How much heavier lines and type are than on an ordinary page."""
    return max(1.25, _height() / 600) if state.read(PRESENT) else 1.0


def _learn() -> None:
    st.session_state["screen"] = dict(st.session_state["window"]["seen"])


def follow(language: str) -> None:
    """Call it last, when every setting has been read."""
    now = state.current()
    data = {
        "page": now.page,
        "query": now.query(),
        "language": language,
        "present": state.read(PRESENT),
    }
    _window(key="window", data=data | _known() | {"arriving": now.arriving}, on_seen_change=_learn)
    # Streamlit must know the query too: it sends it on reconnecting, and tells a hosting frame.
    # That waits until the script above is there to keep it out of the history.
    if not now.arriving and st.query_params.to_dict() != now.values:
        st.query_params.from_dict(dict(sorted(now.values.items())))
    now.arriving = False
