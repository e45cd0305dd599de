"""The lesson that the reader is putting together. Their browser keeps it between visits."""

import secrets

import streamlit as st

from pages.kit import assets
from pages.kit.playlist import Playlist
from pages.kit.playlist_format import from_link, to_link

_storage = st.components.v2.component("my_lesson", js=assets.read("my_lesson.js"))


def get() -> Playlist:
    return st.session_state.get("my_lesson", Playlist())


def change(playlist: Playlist) -> None:
    st.session_state["my_lesson"] = playlist
    st.session_state["my_lesson_stored"] = {"code": to_link(playlist), "edit": secrets.token_hex(4)}


def keep_in_browser(key: str) -> None:
    """Stores the latest change, and fetches what an earlier visit or another tab stored."""

    def fetch() -> None:
        code = str(st.session_state[key]["code"])
        st.session_state["my_lesson"] = from_link(code, "en").playlist
        st.session_state["my_lesson_stored"] = {"code": code}

    stored = st.session_state.get("my_lesson_stored", {"code": ""})
    _storage(key=key, data=stored, on_code_change=fetch)
