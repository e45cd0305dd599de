"""The dialog in which a reader brings their data, and the choice of data that opens it."""

from dataclasses import dataclass

import streamlit as st

from pages.kit import assets
from pages.kit.settings import Choice
from pages.kit.text import Words, notice

from ..view import View
from . import drawing, pictures, table
from .desk import Desk, mine
from .drawing import STROKES

_EDITORS = {
    "drawing": drawing.edit,
    "table": table.edit,
    "picture": pictures.edit_one,
    "pictures": pictures.edit_set,
}
_STYLE = f"<style>{assets.read('own.css')}</style>"


def is_missing(name: str) -> bool:
    """Whether `name` is a kind of own data of which the reader has none."""
    if name == "drawing":
        return not STROKES.get()
    return name in _EDITORS and name not in mine().held


def _open(kind: str) -> None:
    desk = mine()
    desk.editing, desk.host, desk.error = kind, None, None


@dataclass(frozen=True)
class OwnChoice(Choice):
    """A choice of data. Choosing a kind that the reader has yet to bring opens its editor."""

    def set(self, value: str) -> None:
        super().set(value)
        if is_missing(value):
            _open(value)

    def usable(self) -> str:
        """The choice or, while its data is missing, the one before it."""
        before = mine().before
        if not is_missing(name := self.get()):
            before[self.name] = name
        last = before.get(self.name, self.default)
        return last if last in self.options and not is_missing(last) else self.default


def _close(setting: OwnChoice) -> None:
    mine().close_editor()
    setting.set(setting.usable())


def _body(desk: Desk, kind: str, setting: OwnChoice) -> None:
    words = Words(f"own.{kind}", "own")
    st.html(_STYLE)
    with st.container(key=f"own-editor-{kind}", gap="xsmall"):
        _EDITORS[kind](desk, words)
    with st.container(key="own-closing", horizontal=True, horizontal_alignment="right"):
        if kind in desk.held and st.button(words.say("remove"), "own-remove", type="tertiary"):
            desk.drop(kind)
        elif not st.button(words.say("done"), "own-done", type="primary"):
            return
    _close(setting)
    st.rerun()


def offer(view: View, setting: OwnChoice) -> None:
    """For a choice of own data: the button that opens its editor, and the editor if it is open."""
    desk, kind = mine(), setting.get()
    if kind not in _EDITORS:
        return
    words = Words(f"own.{kind}", "own")
    missing = is_missing(kind)
    st.button(
        words.say("bring" if missing else "change"),
        f"{view.name}-own-edit",
        icon=":material/edit:" if kind == "drawing" else ":material/upload:",
        type="primary" if missing else "tertiary",
        on_click=_open,
        args=(kind,),
    )
    if desk.editing == kind and desk.host in (None, view.name):
        desk.host = view.name
        dialog = st.dialog(
            words.say("title"),
            width="large" if kind == "table" else "medium",
            on_dismiss=lambda: _close(setting),
        )
        dialog(_body)(desk, kind, setting)
    elif missing and not desk.editing:
        with view.side:
            notice(words.say("missing"))
