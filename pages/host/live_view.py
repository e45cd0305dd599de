"""The live app's `View`: a picture, the column beside it, and the room below both."""

from collections.abc import Callable
from typing import Any, Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data.source import OwnData
from pages.kit import vega
from pages.kit.base_view import BaseView, WordedChart
from pages.kit.picker import DataPicker
from pages.kit.settings import FIGURE, SEED, Choice, Setting
from pages.kit.stage import Staged

from . import browser, pickers, stage, state, waiting, widgets
from .markup import notice, prose
from .own.workspace import my_workspace


class LiveView(BaseView):
    """It stands in one of `browser.SLOTS`."""

    def __init__(self, scene: str, slot: str, side: bool = True) -> None:
        super().__init__(state.current(), scene)
        self.slot = slot
        self._fills = self.presenting or self.get(FIGURE)  # the window
        browser.note_slot(scene, slot)
        with st.container(key=f"scene-{slot}"):
            row = st.container(key=f"row-{slot}", horizontal=True)
            frame = row.container(key=f"picture-{slot}", gap=None)
            self._waiting = frame.container(key=f"waiting-{slot}", gap=None)
            self.picture = frame.container(gap="xsmall")
            self.side = row.container(key=f"side-{slot}", gap="xsmall") if side else self.picture
            self.below = st.container(key=f"below-{slot}", gap="xsmall")
        self._card: DeltaGenerator | None = None
        self._charts: DeltaGenerator | None = None
        self._formula: DeltaGenerator | None = None

    # Controls

    def control[T](self, setting: Setting[T]) -> T:
        with self.side:
            return widgets.control(setting, self, self.name)

    def more(self, *settings: Setting[Any]) -> None:
        with self.side:
            widgets.folded(settings, self, self.name, "more", width="stretch")

    def pick_data(self, picker: DataPicker) -> None:
        pickers.show_data_picker(self, picker)

    def pick_picture(self, setting: Choice) -> None:
        pickers.show_picture_picker(self, setting)

    def own_data(self, kind: str, flat: bool = False) -> OwnData | None:
        if (loaded := my_workspace().loaded.get(kind)) is None:
            return None
        return loaded.flat if flat and loaded.flat else loaded.own

    def offer_new_noise(self) -> None:
        """The button, if the scene has asked for the seed."""
        if self.uses_seed:
            st.button(
                self.say("new_noise"),
                key=f"{self.name}-seed",
                icon=":material/casino:",
                type="tertiary",
                on_click=self._draw_anew,
            )

    def _draw_anew(self) -> None:
        state.current().touched = self.name
        state.write(SEED, (state.read(SEED) + 1) % len(SEED.options))

    # Pictures

    def compute[T](self, function: Callable[..., T], *args: object, slow: bool = False) -> T:
        with self._waiting:
            return waiting.compute(function, *args, slow=slow)

    def show_stage(self, staged: Staged) -> None:
        with self.picture:
            stage.show(staged)

    def show_answer(self, markup: str) -> None:
        self._in_card().html(f'<p class="answer">{markup}</p>')

    def show_chart(self, chart: WordedChart) -> None:
        fills: Literal["stretch", "content"] = "stretch" if self._fills else "content"
        if self._charts is None:
            self._charts = self._in_card().container(
                key=f"charts-{self.slot}", horizontal=True, height=fills
            )
        box = self._charts.container(gap=None, height=fills)
        box.html(chart.heading)
        shapes = tuple(map(vega.structure, chart.marks))
        box.vega_lite_chart(
            vega.table(chart.marks, chart.texts, chart.x, chart.y),
            vega.spec(shapes, chart.x, chart.y, browser.scale(), browser.is_dark()),
            width="stretch",
            height="stretch" if self._fills else 340,
            alt=chart.description,
        )

    def show_table(self, markup: str) -> None:
        (self._in_card() if self._card or not self.has_picture else self.below).html(markup)

    def _in_card(self) -> DeltaGenerator:
        if self._card is None:
            self._card = self.picture.container(key=f"card-{self.slot}", gap="xsmall")
        return self._card

    # Words

    def show_formula(self, tex: str, symbols: list[str]) -> None:
        if self._formula is None:
            self._formula = self.below.container(key=f"formula-{self.slot}", gap=None)
        self._formula.latex(tex)
        if symbols:
            with self._formula:
                prose("\n".join(f"- {line}" for line in symbols))

    def show_text(self, markup: str) -> None:
        with self.below:
            prose(markup)

    def show_remark(self, text: str) -> None:
        with self.side:
            notice(text, "quiet")

    def show_link(self, page: str, label: str, settings: dict[str, str]) -> None:
        if "tab" in settings:
            settings = {state.DESTINATION: settings["tab"]} | settings
        with self.below:
            widgets.page_link(page, label, ":material/arrow_forward:", settings)
