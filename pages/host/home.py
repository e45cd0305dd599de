"""The home page. Its title goes out before anything heavy is imported."""

import streamlit as st

from pages.kit import catalog
from pages.kit.settings import PRESENT
from pages.kit.text import Words

from . import browser, presenter, state, tabs, widgets
from .markup import heading, prose


def _cards(words: Words) -> None:
    from pages.lessons.home.thumbnails import thumbnails

    pictures = thumbnails(browser.is_dark())
    for part, pages in catalog.PARTS.items():
        heading(words.html(f"part.{part}"), words.html(f"about.{part}"))
        with st.container(key=f"questions-{part}", horizontal=True):
            for page in pages:
                with st.container(gap="xxsmall"):
                    st.html(f'<img src="{pictures[page]}" alt="">')
                    icon = f":material/counter_{catalog.PAGES.index(page)}:"
                    widgets.page_link(page, words.say(f"questions.{page}"), icon)


def show() -> None:
    words, presenting = state.words(catalog.HOME), state.read(PRESENT)
    title = f"{words.html('app_name')} <small>{words.html('tagline')}</small>"
    st.html(f'<h1 class="question"><span>{title}</span></h1>')
    top = st.container(gap=None)

    from pages.lessons.home.glossary import glossary

    from .live_view import LiveView
    from .scenes import show_scene

    lesson = catalog.lesson(catalog.HOME)
    if presenting:
        presenter.bar(words)
    else:
        _cards(words)
    with top:
        show_scene(LiveView(lesson.main.name, "main"), lesson.main)
    if presenting:
        return
    heading(words.html("figures.title"))
    prose(words.html("figures.intro"))
    labels = {scene.name: words.say(f"group.{scene.name}") for scene in lesson.tabs}
    name, tab = tabs.open_tab(catalog.HOME, labels, words)
    with tab:
        show_scene(LiveView(name, "tab", side=False), lesson.scenes()[name])
    st.space("xsmall")
    heading(words.html("glossary_title"))
    st.html(glossary(words))
