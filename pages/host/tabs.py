"""Tabs of which only the open one computes. The link names it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit.lesson import Lesson
from pages.kit.text import Words

from . import state


def open_tab(lesson: Lesson, words: Words) -> tuple[str, DeltaGenerator]:
    """Shows the lesson's tabs, with its further scenes behind the last one.

    Returns the open scene's name, and the container for it.
    """
    setting, key = lesson.tab_setting(), f"{lesson.name}-tabs-{words.language}"
    opened = state.read(setting) or lesson.tabs[0].name
    further = [scene.name for scene in lesson.further]
    leads_to = {words.say(f"{scene.name}.title"): scene.name for scene in lesson.tabs}
    if further:
        label = words.say("section.more_tabs", count=len(further))
        leads_to[label] = opened if opened in further else further[0]
    place = list(leads_to.values()).index(opened)
    if st.session_state.get(key) != list(leads_to)[place]:
        st.session_state[key] = list(leads_to)[place]

    def switch(name: str) -> None:
        state.write(setting, name)
        state.current().touched = f"{lesson.name}-{name}"

    boxes = st.tabs(
        list(leads_to), key=key, on_change=lambda: switch(leads_to[st.session_state[key]])
    )
    if opened in further and len(further) > 1:
        st.session_state[f"{key}-further"] = opened
        boxes[place].pills(
            label,
            further,
            format_func=lambda name: words.say(f"{name}.title"),
            required=True,
            label_visibility="collapsed",
            key=f"{key}-further",
            on_change=lambda: switch(st.session_state[f"{key}-further"]),
        )
    return opened, boxes[place]
