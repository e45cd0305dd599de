"""The dialog in which a reader brings their data, and the choice of data that opens it."""

import streamlit as st

from pages.kit import assets
from pages.kit.settings import STROKES, Choice

from .. import state
from ..markup import notice
from . import drawing, pictures, table
from .workspace import Workspace, my_workspace
lazy from ..live_view import LiveView

_EDITORS = {
    "drawing": drawing.edit,
    "table": table.edit,
    "picture": pictures.edit_one,
    "pictures": pictures.edit_set,
}
_STYLE = f"<style>{assets.read('own.css')}</style>"


def _open(kind: str) -> None:
    workspace = my_workspace()
    workspace.editing, workspace.editor_scene, workspace.error = kind, None, None


def open_if_missing(kind: str) -> None:
    """Choosing a kind of data that the reader has yet to bring opens its editor."""
    present = state.read(STROKES) if kind == "drawing" else kind in my_workspace().loaded
    if kind in _EDITORS and not present:
        _open(kind)


def _close(view: LiveView, setting: Choice) -> None:
    my_workspace().close_editor()
    state.write(setting, view.usable(setting))


def _body(view: LiveView, workspace: Workspace, kind: str, setting: Choice) -> None:
    words = state.words(f"own.{kind}", "own")
    st.html(_STYLE)
    with st.container(key=f"own-editor-{kind}", gap="xsmall"):
        _EDITORS[kind](workspace, words)
    with st.container(key="own-closing", horizontal=True, horizontal_alignment="right"):
        if kind in workspace.loaded and st.button(
            words.say("remove"), "own-remove", type="tertiary"
        ):
            workspace.drop(kind)
        elif not st.button(words.say("done"), "own-done", type="primary"):
            return
    _close(view, setting)
    st.rerun()


def offer(view: LiveView, setting: Choice) -> None:
    """For a choice of own data: the button that opens its editor, and the editor if it is open."""
    workspace, kind = my_workspace(), state.read(setting)
    if kind not in _EDITORS:
        return
    words = state.words(f"own.{kind}", "own")
    missing = view.is_missing(kind)
    st.button(
        words.say("bring" if missing else "change"),
        f"{view.name}-own-edit",
        icon=":material/edit:" if kind == "drawing" else ":material/upload:",
        type="primary" if missing else "tertiary",
        on_click=_open,
        args=(kind,),
    )
    if workspace.editing == kind and workspace.editor_scene in (None, view.name):
        workspace.editor_scene = view.name
        dialog = st.dialog(
            words.say("title"),
            width="large" if kind == "table" else "medium",
            on_dismiss=lambda: _close(view, setting),
        )
        dialog(_body)(view, workspace, kind, setting)
    elif missing and not workspace.editing:
        with view.side:
            notice(words.say("expired" if kind in workspace.expired else "missing"))
