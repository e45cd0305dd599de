"""The button that saves a web page, for one scene or a whole lesson."""

import threading

import streamlit as st

from pages.kit.playlist import Playlist
from pages.runtime import jobs
lazy from pages.export.one_file import web_page

from . import state
from .markup import notice
from .own.workspace import my_workspace

_one_at_a_time = threading.Lock()  # a long lesson's file is tens of megabytes while it is made


def offer(playlist: Playlist, live: str) -> None:
    """The button. The file is made only when it is pressed, with its films as ordinary jobs."""
    words, workspace, first = state.words("export"), my_workspace(), playlist.entries[0]

    def make() -> bytes:
        loaded = dict(workspace.loaded)
        own = {kind: each.own for kind, each in loaded.items()}
        own |= {f"flat_{kind}": each.flat for kind, each in loaded.items() if each.flat}
        with _one_at_a_time:
            return web_page(playlist, words.language, own, live, jobs.compute)

    is_single = len(playlist.entries) == 1
    if any(entry.shows_own_data for entry in playlist.entries):
        notice(words.say("save.own"))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.download_button(
            words.say("save"),
            make,
            f"{first.page if is_single else 'lesson'}.html",
            "text/html",
            key="save-web-page",
            on_click="ignore",
            icon=":material/web:",
            type="tertiary",
        )
        held = first.heading(words.language)
        notice(words.say("save.scene" if is_single else "save.lesson", scene=held), "quiet")
