"""The browser's window: keeps its URL and language current, and learns its theme and height."""

import re
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from pages.kit import assets, catalog
from pages.kit.palette import ink_rules
from pages.kit.settings import FIGURE, PRESENT

from . import state

_SHEETS = ("shared.css", "page.css", "sections.css", "stage/around.css")
_SCRIPTS = [f"window/{name}.js" for name in ("address", "presenting", "finding", "window")]
_window = st.components.v2.component("window", js=assets.read(*_SCRIPTS))

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")

SLOTS = ("main", "tab", "first", "second", "third")
"""Where a scene can stand: at the top, in the open tab, or as one of the exercises."""


@cache
def _style(mode_sheets: tuple[str, ...], dark: bool) -> str:
    """In the style sheets, `.each-side` stands for the container keyed `side-<slot>` in any slot.

    Streamlit changes every element's classes on every run. A rule with `[class*=...]` or `:has`
    would make the browser restyle the whole page each time.
    """
    sheets = assets.read("dark.css" if dark else "light.css", *_SHEETS, *mode_sheets)
    each = ":is(" + ", ".join(rf".st-key-\1-{slot}" for slot in SLOTS) + ")"
    return ink_rules(dark) + re.sub(r"\.each-(\w+)", each, sheets)


def style() -> None:
    modes = tuple(f"{mode.name}.css" for mode in (FIGURE, PRESENT) if state.read(mode))
    st.html(f"<style>{_style(modes[:1], is_dark())}</style>")


def _known() -> dict[str, Any]:
    """What the window has reported, or until then a guess."""
    address = urlsplit(st.context.url or "http://localhost")
    secure = address.scheme == "https" or address.hostname in THIS_COMPUTER
    guess = {"dark": st.context.theme.type == "dark", "height": 720, "secure": secure}
    return guess | st.session_state.get("screen", {})


def is_secure() -> bool:
    """Whether the browser grants the camera and the clipboard. Over plain http it does not."""
    return _known()["secure"]


def is_dark() -> bool:
    return _known()["dark"]


def _height() -> int:
    return min(max(int(_known()["height"]), 400), 2200)


def scale() -> float:
    """How much heavier lines and type are than on an ordinary page."""
    return max(1.25, _height() / 600) if state.read(PRESENT) else 1.0


def _learn() -> None:
    st.session_state["screen"] = dict(st.session_state["window"]["seen"])


def note_slot(part: str, slot: str) -> None:
    """Says where a scene or an exercise stands, for a link that leads to it."""
    if st.session_state.get(state.DESTINATION) == part:
        st.session_state["destination_slot"] = slot


def follow(language: str, dialog_is_open: bool) -> None:
    """Call it last, when every setting has been read."""
    now = state.current()
    st.session_state.pop(state.DESTINATION, None)
    data = {
        "page": now.page,
        "pages": catalog.PAGES,
        "query": now.query(),
        "language": language,
        "present": state.read(PRESENT),
        "dialog": dialog_is_open,
        "scrollTo": st.session_state.pop("destination_slot", None),
    }
    _window(key="window", data=data | _known(), on_seen_change=_learn)
    now.arriving = False
