"""A question's page, from its title to its links."""

import inspect

import streamlit as st

from pages.kit import assets, catalog, sections
from pages.kit.lesson import Lesson, Scene
from pages.kit.settings import FIGURE, HIDE, PRESENT
from pages.kit.text import Words

from . import browser, presenter, state, tabs, widgets
from .live_view import LiveView
from .markup import heading, prose
from .scenes import show_exercise, show_scene

_INSTALLED = not (assets.ROOT / "pyproject.toml").exists()


def _tabs(lesson: Lesson, words: Words) -> None:
    name, tab = tabs.open_tab(lesson, words)
    scene = lesson.scenes()[name]
    with tab:
        prose(f"{sections.place_in_book(words, scene)} {words.html(f'{name}.intro')}")
        show_scene(view := LiveView(name, "tab"), scene)
        with view.side:
            presenter.present_button(name)


def _folded(lesson: Lesson, words: Words, snippet: str) -> None:
    def fold(name: str, icon: str) -> st.delta_generator.DeltaGenerator | None:
        key = f"{lesson.name}-{name}"
        box = st.expander(words.say(f"fold.{name}"), key=key, icon=icon, on_change="rerun")
        return box if box.open else None

    if box := fold("source", ":material/code:"):
        for function in lesson.source:
            box.code(inspect.getsource(function))
    if snippet and (box := fold("snippet", ":material/terminal:")):
        package = "spread_and_pull.core" if _INSTALLED else "core"
        box.code(snippet.replace("from core", f"from {package}"))
    if box := fold("papers", ":material/menu_book:"):
        box.markdown("\n".join(f"- {p.authors}, [{p.title}]({p.url})" for p in lesson.papers))


def _ending(page: str, words: Words) -> None:
    heading(words.html("section.remember"))
    st.html(sections.takeaways(words))
    if page == catalog.QUESTIONS[-1]:
        st.html(sections.recap(words))
    with st.container(key="neighbours", horizontal=True, horizontal_alignment="distribute"):
        for step, icon in ((-1, ":material/arrow_back:"), (1, ":material/arrow_forward:")):
            other = catalog.neighbour(page, step)
            widgets.page_link(other, words.say(f"questions.{other}"), icon)


def show_lesson(lesson: Lesson) -> None:
    page, words = lesson.name, state.words(lesson.name)
    lesson.follow_merges(state.current().values)
    for exercise in lesson.exercises:
        exercise.settings()  # their names are valid in a link, shown or not
    if state.read(PRESENT) or state.read(FIGURE):
        part = presenter.chosen(lesson)
        if not state.read(FIGURE):
            beside = "" if part is lesson.main else words.html(f"{part.name}.title")
            st.html(sections.title(words, page, beside))
            presenter.bar(words, lesson)
        if isinstance(part, Scene):
            show_scene(LiveView(part.name, "main"), part)
        else:
            show_exercise(page, part)
        if state.read(FIGURE) and state.read(HIDE):  # once shown, the sentence needs its room
            with st.container(key="figure-hide"):
                widgets.control(HIDE, state.words(), "figure")
        return
    st.html(sections.title(words, page, sections.place_in_book(words, lesson.main)))
    main, touched = LiveView(lesson.main.name, "main"), state.current().touched
    # What the reader is working on is computed and sent first, wherever it stands.
    working_below = touched.startswith(f"{page}-") and touched != main.name
    if not working_below:
        show_scene(main, lesson.main)
    heading(words.html("section.experiments"))
    _tabs(lesson, words)
    heading(words.html("section.exercises"))
    for exercise, slot in zip(lesson.exercises, browser.SLOTS[2:], strict=False):
        show_exercise(page, exercise, slot)
    if working_below:
        show_scene(main, lesson.main)
    _ending(page, words)
    heading(words.html("section.further"))
    with st.container(gap="xsmall"):
        _folded(lesson, words, main.code)
