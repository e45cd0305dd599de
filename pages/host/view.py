"""What a scene can put on the page. Each thing goes to its own place, whatever the call order."""

import html
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import charts
from pages.kit.formula import coloured, typeset
from pages.kit.numbers import plain
from pages.kit.settings import HIDE, PRESENT, SEED, Setting, Slider
from pages.kit.text import Words, notice, prose
from pages.runtime import jobs

from . import browser, state, widgets
from .stage import Build, Probe, Shot, stage

T = TypeVar("T")


class View(Words):
    """The picture, the column beside it, and the room below both, in one of `browser.SLOTS`."""

    def __init__(self, page: str, name: str, slot: str, side: bool = True) -> None:
        super().__init__(f"{page}.{name}", page)
        self.page, self.name = page, f"{page}-{name}"
        self.slot = slot
        self.presenting, self.hidden = PRESENT.get(), HIDE.get()
        self.code = ""
        with st.container(key=f"scene-{self.slot}"):
            row = st.container(key=f"row-{self.slot}", horizontal=True)
            self.picture = row.container(key=f"picture-{self.slot}", gap="xsmall")
            self._waiting = self.picture.container(key=f"waiting-{slot}", gap=None)
            self.side = (
                row.container(key=f"side-{self.slot}", gap="xsmall") if side else self.picture
            )
            self.below = st.container(key=f"below-{self.slot}", gap="xsmall")
        self._card: DeltaGenerator | None = None
        self._formula: DeltaGenerator | None = None
        self._has_picture = self.has_charts = False
        self._seeded = False

    # Controls

    def control(self, setting: Setting[T]) -> T:
        """A widget beside the picture. To read a setting with no widget, call its `get`."""
        with self.side:
            return widgets.control(setting, self, self.name)

    def more(self, *settings: Setting[Any]) -> None:
        """Lesser controls, folded away."""
        with self.side:
            widgets.folded(settings, self, self.name, "more", width="stretch")

    def seed(self) -> int:
        """The seed of all noise. Asking for it brings the button that draws anew."""
        self._seeded = True
        return SEED.get()

    def offer_new_noise(self) -> None:
        """The button, if the scene has asked for the seed."""
        if self._seeded:
            st.button(
                self.say("new_noise"),
                key=f"{self.name}-seed",
                icon=":material/casino:",
                type="tertiary",
                on_click=self._draw_anew,
            )

    def _draw_anew(self) -> None:
        state.current().touched = self.name
        SEED.set((SEED.get() + 1) % len(SEED.options))

    # Pictures

    def compute(self, function: Callable[..., T], *args: object, slow: bool = False) -> T:
        """`function(*args)` on the shared workers, cached. See `jobs.compute`."""
        with self._waiting:
            return jobs.compute(function, *args, slow=slow)

    def stage(
        self,
        slider: Slider | None,
        build: Build,
        *args: object,
        probe: Probe | None = None,
        slow: bool = False,
        values: Mapping[str, object] | None = None,
        **options: Any,
    ) -> Shot:
        """The film `build(slider.stops, *args)`. `values` fill placeholders that never change."""
        self._has_picture = True
        with self.picture:
            return stage(
                self.name,
                self,
                slider,
                build,
                *args,
                probe=probe,
                slow=slow,
                values=values,
                waiting=self._waiting,
                **options,
            )

    def answer(self, key: str = "answer", /, **values: object) -> None:
        """The one sentence above a scene's charts or table. Call it before them."""
        words = self.say("common.stage.hidden") if self.hidden else self.html(key, **values)
        self._in_card().html(f'<p class="answer">{words}</p>')

    def chart(
        self, *marks: charts.Mark, x: charts.Axis, y: charts.Axis, title: str = "", **values: object
    ) -> None:
        """A second chart stands beside the first. `values` fill the labels' placeholders."""
        fills: Literal["stretch", "content"] = "stretch" if self.presenting else "content"
        if not self.has_charts:
            self._charts = self._in_card().container(
                key=f"charts-{self.slot}", horizontal=True, height=fills
            )
        self._has_picture = self.has_charts = True

        def said(key: str, /, **more: object) -> str:
            return self.say(key, **values | more) if key else ""

        texts = [
            said(mark.text, **mark.values or {})
            if isinstance(mark, charts.Note)
            else said(mark.label)
            for mark in marks
        ]
        x, y = (replace(a, label=said(a.label), names=tuple(map(said, a.names))) for a in (x, y))
        legend = {mark.label: charts.swatch(mark) for mark in marks if mark.label}
        entries = "".join(
            f"<span>{sign}{self.html(key, **values)}</span>" for key, sign in legend.items()
        )
        heading = f'<p class="chart-title">{self.html(title, **values)}</p>' if title else ""
        box = self._charts.container(gap=None, height=fills)
        box.html(f'<div>{heading}</div><p class="legend">{entries}</p>')
        shapes = tuple(map(charts.structure, marks))
        box.vega_lite_chart(
            charts.table(marks, texts, x, y),
            charts.spec(shapes, x, y, browser.scale(), browser.is_dark()),
            width="stretch",
            height="stretch" if self.presenting else 340,
            alt="; ".join(filter(None, [said(title), y.label, x.label, *map(said, legend)])),
        )

    def table(
        self, head: Sequence[str], rows: Sequence[Sequence[object]], **values: object
    ) -> None:
        """`head` and each row's first cell are keys. The other cells are numbers, or their text."""
        if self.presenting and self._has_picture:
            return
        top = "".join(
            f'<th scope="col">{self.html(key, **values)}</th>' if key else "<td></td>"
            for key in head
        )
        lines = [
            f'<tr><th scope="row">{self.html(str(key), **values)}</th>'
            + "".join(f"<td>{'?' if self.hidden else html.escape(plain(c))}</td>" for c in cells)
            for key, *cells in rows
        ]
        place = self._in_card() if self._card or not self._has_picture else self.below
        place.html(
            f'<div class="figures" tabindex="0"><table><tr>{top}{"".join(lines)}</table></div>'
        )

    # Words

    def formula(
        self,
        *parts: str,
        values: Mapping[str, object] | None = None,
        symbols: Mapping[str, str] | None = None,
    ) -> None:
        """One line of LaTeX that may break between `parts`: start a new part at each "=".

        [[ink|...]] colours a symbol, and @name takes a value. `symbols` maps a key, whose words
        are at `symbol.<key>`, to the LaTeX that they explain.
        """
        if self._formula is None:
            self._formula = self.below.container(key=f"formula-{self.slot}", gap=None)
        given = values or {}
        if self.hidden:
            given = {name: given[name] if name == "value" else "?" for name in given}
        self._formula.latex(typeset(parts, given))
        if symbols and not self.presenting:
            lines = [
                f"- ${coloured(tex)}$ {self.html(f'symbol.{k}')}" for k, tex in symbols.items()
            ]
            with self._formula:
                prose("\n".join(lines))

    def text(self, key: str, /, **values: object) -> None:
        """A short paragraph below the picture. A presentation leaves it out."""
        if not (self.presenting or self.hidden):
            with self.below:
                prose(self.html(key, **values))

    def remark(self, key: str, /, **values: object) -> None:
        """Small print beside the picture."""
        with self.side:
            notice(self.say(key, **values), "quiet")

    def link(self, page: str, key: str, **settings: str) -> None:
        """A link to another page, below the picture."""
        if not self.presenting:
            with self.below:
                widgets.page_link(page, self.say(key), ":material/arrow_outward:", settings)

    def snippet(self, code: str) -> None:
        """A short program that repeats the main scene with `core`, at the current settings."""
        self.code = textwrap.dedent(code).strip()

    def _in_card(self) -> DeltaGenerator:
        if self._card is None:
            self._card = self.picture.container(key=f"card-{self.slot}", gap="xsmall")
        return self._card
