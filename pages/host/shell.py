"""Routing, and the frame around every page."""

from collections.abc import Callable
from contextvars import ContextVar

import streamlit as st

from pages.kit import assets, catalog
from pages.kit.settings import FIGURE, KNOWN, PRESENT
from pages.kit.text import Words
from pages.runtime import sessions, startup

from . import browser, compat, dialogs, sidebar, state
from .markup import notice
from .playlists import editor, mine, playing
lazy from .page import show_lesson

_running = ContextVar("shell_running", default=False)


def _mend_link(words: Words) -> list[str]:
    """Drops the link's unknown names, and says what else was changed."""
    now = state.current()
    for name in sorted(now.unchecked - KNOWN):
        now.notices.append((name, now.values.pop(name), ""))
        now.unchecked.discard(name)
    return [
        words.say(
            f"link.{'mended' if used else 'ignored'}",
            name=name[:30],
            found=found[:30],
            used=used[:30],
        )
        for name, found, used in now.notices[:3]
    ]


def run() -> None:
    startup.prepare()
    sessions.note_activity(compat.session_id())
    sessions.keep_sweeping(compat.is_connected)
    pages = {
        name: st.Page(
            assets.ROOT / catalog.script(name), url_path=name, default=name == catalog.HOME
        )
        for name in catalog.PAGES
    }
    page = st.navigation(list(pages.values()), position="hidden")
    name = page.url_path or catalog.HOME
    now = state.arrive(name)
    words = state.words()
    titles = [] if name == catalog.HOME else [words.say(f"questions.{name}.short")]
    st.set_page_config(
        " · ".join([*titles, words.say("app_name")]),
        str(assets.ASSETS / "icon.svg"),
        layout="wide",
        initial_sidebar_state=236,
    )
    browser.style()
    # After the first run the sidebar is already there, so the picture goes out before it.
    menu = not (state.read(PRESENT) or state.read(FIGURE))
    place = playing.position()
    now.single_step = bool(place and place.entry.is_single_step)
    linked_with = dict(now.carried)
    if menu and now.arriving:
        sidebar.show(words)
    token = _running.set(True)
    try:
        frame = st.container(gap=None)
        window = frame.container(key="unseen", gap=None)
        with frame.container(key=f"page-{name}", gap="xsmall"):
            page.run()
    finally:
        _running.reset(token)
    if menu and not now.arriving:
        sidebar.show(words)
    elif menu and now.carried != linked_with:  # the page kept or mended a setting in those links
        now.arriving = False
        st.rerun()
    mended = _mend_link(words)
    editor.open_linked_lesson()
    dialogs.finish()
    with window:
        browser.follow(words.language, dialogs.is_open())
        mine.keep_in_browser("my-lesson-store")
        if mended:
            with st.container(key="mended"):
                for line in mended:
                    notice(line)
    startup.warm_up_in_background()


def show(body: Callable[[], None]) -> None:
    """What a page's script calls. On a cold deep link Streamlit runs it without `app.py`."""
    return body() if _running.get() else run()


def show_question(name: str) -> None:
    """The page that `pages.lessons.<name>.LESSON` describes."""

    def body() -> None:
        show_lesson(catalog.lesson(name))

    show(body)
