"""Drawing a shape on a stage. The drawing is a setting, so it travels in the link."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from core import InputError
from core.data.source import Strokes
from core.readers import strokes as codec
from core.types import Stops
from pages.kit.layers import Film, Layer, Panel, Paths, Points, Text, rectangles
from pages.kit.settings import Setting
from pages.kit.text import Words, notice

from .. import state
from ..stage import stage
from .desk import Desk

MOST_UNDONE = 200


@dataclass(frozen=True)
class _Drawing(Setting[Strokes]):
    def parse(self, text: str) -> tuple[Strokes, bool]:
        return codec.decode(text), True

    def spell(self, value: Strokes) -> str:
        return codec.encode(value)

    def get(self) -> Strokes:
        strokes = super().get()
        state.current().reading.discard(self.name)  # or a "try this" button would erase it
        return strokes


STROKES = _Drawing("strokes", ())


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


def edit(desk: Desk, words: Words) -> None:
    def change(strokes: Strokes) -> None:
        desk.undo = [*desk.undo[-MOST_UNDONE:], STROKES.get()]
        desk.error = None
        STROKES.set(strokes)

    def add(stroke: list[list[float]]) -> None:
        try:
            change(codec.with_stroke(STROKES.get(), stroke))
        except InputError as error:
            desk.fail(error)

    def undo() -> None:
        desk.error = None
        STROKES.set(desk.undo.pop() if desk.undo else STROKES.get()[:-1])

    strokes = STROKES.get()
    stage("drawing", words, None, _film, strokes, on_stroke=add)
    with st.container(key="own-tools", horizontal=True):
        nothing = not (strokes or desk.undo)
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
    if desk.error:
        notice(desk.error.message(words.language), "error")
