"""Presenter mode: one scene or exercise at a time, and a bar that a clicker can work."""

import streamlit as st

from pages.kit import catalog
from pages.kit.lesson import Exercise, Lesson, Scene
from pages.kit.settings import HIDE, PRESENT, Choice
from pages.kit.text import Words

from . import share, state, widgets


def _start(name: str | None) -> None:
    state.write(PRESENT, True)
    state.current().put("scene", name)


def _leave() -> None:
    for name in ("present", "hide", "scene"):
        state.current().put(name, None)


def present_button(name: str | None = None) -> None:
    """Presents the named part of the page, or its main scene."""
    if not state.read(PRESENT):
        st.button(
            state.words().say("presenter.this" if name else "presenter.start"),
            key=f"present-{name or 'page'}",
            icon=":material/co_present:",
            type="tertiary",
            on_click=_start,
            args=(name,),
        )


def _setting(lesson: Lesson) -> Choice:
    return Choice("scene", lesson.main.name, tuple(lesson.parts()))


def chosen(lesson: Lesson) -> Scene | Exercise:
    return lesson.parts()[state.read(_setting(lesson))]


def _walk(lesson: Lesson | None, step: int) -> None:
    """One step within the part on show. Past its end comes the next part, or the next page."""
    if lesson is None:
        return _turn_page(step)
    part, names = chosen(lesson), list(lesson.parts())
    if isinstance(part, Scene):
        steps = [None, *part.tries]
        if 0 <= (index := steps.index(part.step(state.current())) + step) < len(steps):
            return part.take(state.current(), steps[index])
    elif state.read(ran := part.settings()[1]) != (step > 0):
        return state.write(ran, step > 0)
    if part is lesson.main or (index := names.index(part.name) + step) == len(names):
        return _turn_page(step)
    return state.write(_setting(lesson), names[index])


def _turn_page(step: int) -> None:
    st.session_state["going_to"] = catalog.neighbour(state.current().page, step)


def bar(words: Words, lesson: Lesson | None = None) -> None:
    if page := st.session_state.pop("going_to", None):
        st.switch_page(catalog.script(page), query_params=state.current().carried)
    with st.container(key="presenter", horizontal=True, vertical_alignment="center", gap="xsmall"):
        for name, step in (("back", -1), ("forward", 1)):
            st.button(
                words.say(f"presenter.{name}"),
                key=f"presenter-{name}",
                icon=f":material/arrow_{name}:",
                type="tertiary",
                on_click=_walk,
                args=(lesson, step),
            )
        if lesson:
            titles = {name: words.find(f"{name}.title") for name in lesson.parts()}
            st.selectbox(
                words.say("presenter.part"),
                list(titles),
                format_func=lambda n: words.say(f"{n}.title" if titles[n] else "presenter.main"),
                label_visibility="collapsed",
                filter_mode=None,
                width=300,
                **widgets.bound(_setting(lesson), "presenter", words.language),
            )
        hide = widgets.bound(HIDE, "presenter", words.language)
        st.toggle(
            words.say("hide"),
            key=hide["key"],
            on_change=lambda: state.write(HIDE, not state.read(HIDE)),
        )
        st.space("stretch")
        share.button(words)
        leave = words.say("presenter.leave")
        st.button(leave, key="leave", icon=":material/close:", type="tertiary", on_click=_leave)
