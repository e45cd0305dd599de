"""The way to every page, and what applies to all of them."""

import streamlit as st

from pages.kit import catalog
from pages.kit.text import LANGUAGES, Words

from . import presenter, share, state, widgets
from .playlists import editor


def show(words: Words) -> None:
    with st.sidebar.container(key="menu", gap=None):
        with st.container(key="brand"):
            widgets.page_link(catalog.HOME, words.say("app_name"))
        setting = state.current().language_setting
        tie = widgets.bound(setting, "sidebar", "any")
        st.segmented_control(
            "언어 / Language",
            setting.options,
            format_func=LANGUAGES.__getitem__,
            required=True,
            label_visibility="collapsed",
            width="stretch",
            key=tie["key"],
            on_change=lambda: state.write(setting, st.session_state[tie["key"]]),
        )
        for part, pages in catalog.PARTS.items():
            st.html(f'<p class="eyebrow">{words.say(f"part.{part}")}</p>')
            for page in pages:
                icon = f":material/counter_{catalog.PAGES.index(page)}:"
                widgets.page_link(page, words.say(f"questions.{page}.short"), icon)
        with st.container(key="tools", gap=None):
            presenter.present_button()
            share.button(words)
            if (page := state.current().page) != catalog.HOME:
                editor.add_button(catalog.lesson(page).main.name)
            editor.editor_button()
            st.button(
                words.say("reset"),
                key="reset",
                icon=":material/restart_alt:",
                type="tertiary",
                on_click=lambda: state.current().reset(),
            )
