"""Drawing a shape on a stage. The drawing is a setting, so it travels in the link."""

import numpy as np
import streamlit as st

from core import InputError
from core.data.source import Strokes
from core.readers import strokes as codec
from core.types import Stops
from pages.kit.layers import Film, Layer, Panel, Paths, Points, Text, rectangles
from pages.kit.settings import STROKES
from pages.kit.stage import prepare_stage
from pages.kit.text import Words

from .. import stage, state, waiting
from ..markup import notice
from .workspace import Workspace

MOST_UNDONE = 200


def _film(stops: Stops, strokes: Strokes) -> Film:
    layers: list[Layer] = [Text((0, 0.2), "here", ink="muted", size=16)]
    if strokes:
        gap = [(np.nan, np.nan)]
        line = np.array([corner for stroke in strokes for corner in (*stroke, *gap)])
        starts = np.array([stroke[0] for stroke in strokes])
        layers = [Paths(line, ink="data", width=3), Points(starts, ink="data", size=2.5)]
    edge = codec.REACH
    paper = Paths(rectangles(-edge, -edge, edge, edge), ink="grid", fill=True)
    return Film([Panel([paper, *layers], (-edge, edge), (-edge, edge), axes=False, draws=True)])


def edit(workspace: Workspace, words: Words) -> None:
    def change(strokes: Strokes) -> None:
        workspace.undo = [*workspace.undo[-MOST_UNDONE:], state.read(STROKES)]
        workspace.error = None
        state.write(STROKES, strokes)

    def add(stroke: list[list[float]]) -> None:
        try:
            change(codec.with_stroke(state.read(STROKES), stroke))
        except InputError as error:
            workspace.fail(error)

    def undo() -> None:
        workspace.error = None
        state.write(STROKES, workspace.undo.pop() if workspace.undo else state.read(STROKES)[:-1])

    strokes = state.read(STROKES)
    with st.container(gap=None):
        staged = prepare_stage(
            "drawing", words, state.current(), waiting.compute, None, _film, (strokes,)
        )
    stage.show(staged, on_stroke=add)
    with st.container(key="own-tools", horizontal=True):
        nothing = not (strokes or workspace.undo)
        st.button(
            words.say("undo"), "own-undo", icon=":material/undo:", on_click=undo, disabled=nothing
        )
        st.button(
            words.say("clear"),
            "own-clear",
            icon=":material/ink_eraser:",
            on_click=lambda: change(()),
            disabled=not strokes,
        )
    if workspace.error:
        notice(workspace.error.message(words.language), "error")
