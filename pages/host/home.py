"""The home page. Its title goes out before anything heavy is imported."""

import streamlit as st

from pages.kit import assets, catalog, playlist, sections
from pages.kit.settings import FIGURE, PRESENT
from pages.kit.text import Words
lazy from pages.lessons.home.glossary import glossary
lazy from pages.lessons.home.thumbnails import thumbnails

from . import browser, presenter, state, tabs, widgets
from .markup import heading, notice, prose
from .playlists import playing
lazy from .live_view import LiveView
lazy from .page import show_lesson
lazy from .scenes import show_scene

_ARROW = ":material/arrow_forward:"

_finished = st.components.v2.component("finished", js=assets.read("finished.js"))


def _finished_pages() -> list[str]:
    """The questions whose tour the reader's browser has seen to its end."""
    tours = st.session_state.get("finished", {}).get("tours") or []
    with st.container(key="unseen-finished"):
        _finished(key="finished", data={"known": tours}, on_tours_change=lambda: None)
    begun = [page for page in catalog.QUESTIONS if any(t.startswith(f"{page}-") for t in tours)]
    return [page for page in begun if f"{page}-{catalog.lesson(page).main.name}" in tours]


def _way_on(words: Words, finished: list[str]) -> None:
    if not finished:
        return widgets.page_link(catalog.QUESTIONS[0], words.say("begin"), _ARROW)
    notice(words.say("progress", done=len(finished), all=len(catalog.QUESTIONS)), "quiet")
    if page := catalog.first_unfinished(finished):
        question = words.say(f"questions.{page}.short")
        widgets.page_link(page, words.say("go_on", question=question), _ARROW)


def _cards(words: Words, finished: list[str]) -> None:
    pictures = thumbnails(browser.is_dark())
    for part, pages in catalog.PARTS.items():
        heading(words.html(f"part.{part}"), words.html(f"about.{part}"))
        with st.container(key=f"questions-{part}", horizontal=True):
            for page in pages:
                with st.container(gap="xxsmall"):
                    badge = sections.progress_badge(words, page, finished)
                    st.html(f'<img src="{pictures[page]}" alt="">{badge}')
                    icon = f":material/counter_{catalog.PAGES.index(page)}:"
                    widgets.page_link(page, words.say(f"questions.{page}"), icon)


def _lessons(words: Words) -> None:
    heading(words.html("playlist.ours"), words.html("playlist.ours.about"))
    with st.container(key="our-lessons", horizontal=True):
        for name in playlist.SHIPPED:
            plan = playlist.shipped(name, words.language)
            first = playing.Position(name, plan, 0)
            playing.way_to(first, plan.title, f"start-{name}", icon=":material/play_arrow:")


def show() -> None:
    if state.read(FIGURE):
        return show_lesson(catalog.lesson(catalog.HOME))
    words, presenting = state.words(catalog.HOME), state.read(PRESENT)
    st.html(sections.home_title(words))
    top = st.container(gap=None)

    lesson = catalog.lesson(catalog.HOME)
    with top:
        view = LiveView(lesson.main.name, "main")
    if presenting:
        presenter.bar(words)
    else:
        finished = _finished_pages()
        with view.side:
            prose(words.html("lede"))
            _way_on(words, finished)
        _cards(words, finished)
    show_scene(view, lesson.main)
    if presenting:
        return
    _lessons(words)
    heading(words.html("figures.title"))
    prose(words.html("figures.intro"))
    name, tab = tabs.open_tab(lesson, words)
    with tab:
        show_scene(LiveView(name, "tab", side=False), lesson.scenes()[name])
    st.space("xsmall")
    heading(words.html("glossary_title"))
    st.html(glossary(words))
