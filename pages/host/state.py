"""Keeps a reader's `LinkState` in their session.

The URL is read on arrival at a page. From then on this state leads, and the URL follows it.
"""

import streamlit as st

from pages.kit.link import LinkState, is_answer
from pages.kit.settings import Setting
from pages.kit.text import Words

DESTINATION = "at"
"""In a link, the scene or exercise to scroll to. It acts once, and is no setting."""


def current() -> LinkState:
    if "state" not in st.session_state:
        st.session_state["state"] = LinkState()
    return st.session_state["state"]


def read[T](setting: Setting[T]) -> T:
    return current().get(setting)


def write[T](setting: Setting[T], value: T) -> None:
    current().set(setting, value)


def words(*scopes: str) -> Words:
    """The app's words in the reader's language."""
    return current().words(*scopes)


def as_left(page: str) -> dict[str, str]:
    """The settings with which the reader last left `page`."""
    return st.session_state.get("as_left", {}).get(page, {})


def _begin(page: str, query: dict[str, str]) -> LinkState:
    left = current()
    if "entry" not in left.values:
        answers = {name: text for name, text in left.values.items() if is_answer(name)}
        st.session_state.setdefault("answers", {})[left.page] = answers
    korean = (st.context.locale or "").lower().startswith("ko")
    opened = st.session_state["state"] = LinkState.opening(page, query, "ko" if korean else "en")
    opened.last_usable = left.last_usable
    return opened


def reopen(query: dict[str, str]) -> None:
    """Opens the page on show with these settings, as a link to it would."""
    _begin(current().page, query)


def arrive(page: str) -> LinkState:
    """Reads the URL if the reader has just come to `page`.

    The language outlives a Back. Answers given on this page earlier come back, but not in a
    lesson, whose class has yet to vote.
    """
    left = current()
    if left.page == page:
        return left
    st.session_state.setdefault("as_left", {})[left.page] = left.values
    query = st.query_params.to_dict()
    if "entry" not in query:
        query = st.session_state.get("answers", {}).get(page, {}) | query
    st.session_state[DESTINATION] = query.pop(DESTINATION, None)
    arrived = _begin(page, query)
    if left.page:
        arrived.put("lang", left.values.get("lang"))
        if page not in st.session_state["as_left"]:
            arrived.come_from(left)
    return arrived
