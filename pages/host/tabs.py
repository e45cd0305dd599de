"""Tabs of which only the open one computes. The link names it."""

from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit.settings import Choice
from pages.kit.text import Words

from . import state


def open_tab(page: str, labels: Mapping[str, str], words: Words) -> tuple[str, DeltaGenerator]:
    """Shows a tab for each name in `labels`. Returns the open one's name, and its container."""
    names = tuple(labels)
    setting, key = Choice("tab", names[0], names), f"{page}-tabs-{words.language}"
    opened, named = state.read(setting), {label: name for name, label in labels.items()}
    if st.session_state.get(key) != labels[opened]:
        st.session_state[key] = labels[opened]

    def switch() -> None:
        state.write(setting, name := named[st.session_state[key]])
        state.current().touched = f"{page}-{name}"

    boxes = st.tabs(list(named), key=key, on_change=switch)
    return opened, boxes[names.index(opened)]
