"""What every `View` does alike: settings, words, and what is left out when.

A subclass says how things reach the reader, in the methods that begin with `show_`.
"""

import html
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.data.pictures import Portrait
from core.data.source import OwnData, Source

from . import charts, pin, snippets
from .formula import coloured, typeset
from .link import OWN_KINDS, LinkState
from .numbers import plain
from .settings import HIDE, PRESENT, SEED, STROKES, Choice, Setting, Slider
from .stage import Build, InScene, Probe, Readouts, Staged, prepare_stage
from .text import Words
from .touring import Touring
lazy from .lesson import Scene
lazy from .recording import replay


@dataclass(frozen=True)
class WordedChart:
    """A chart with its words looked up."""

    marks: tuple[charts.Mark, ...]
    texts: tuple[str, ...]  # for each mark
    x: charts.Axis
    y: charts.Axis
    heading: str  # HTML: the title and the legend
    description: str  # for those who cannot see it


class BaseView(Words, ABC):
    def __init__(self, state: LinkState, scene: str) -> None:
        super().__init__(state.language, f"{state.page}.{scene}", state.page)
        self.state, self.page, self.scene = state, state.page, scene
        self.name = f"{state.page}-{scene}"
        self.presenting, self.hidden = state.get(PRESENT), state.get(HIDE)
        self.code = ""
        self.has_picture = self.uses_seed = False
        self._playing: tuple[Scene, Touring | None] | None = None

    def begin(self, scene: Scene, touring: Touring | None) -> None:
        self._playing = scene, touring

    # For a subclass to give

    @abstractmethod
    def compute[T](self, function: Callable[..., T], *args: object, slow: bool = False) -> T: ...

    @abstractmethod
    def own_data(self, kind: str, flat: bool = False) -> OwnData | None: ...

    @abstractmethod
    def show_stage(self, staged: Staged) -> None: ...

    @abstractmethod
    def show_answer(self, markup: str) -> None: ...

    @abstractmethod
    def show_chart(self, chart: WordedChart) -> None: ...

    @abstractmethod
    def show_table(self, markup: str) -> None: ...

    @abstractmethod
    def show_formula(self, tex: str, symbols: list[str]) -> None:
        """Each of `symbols` is a line of prose: HTML with $LaTeX$."""

    @abstractmethod
    def show_text(self, markup: str) -> None: ...

    @abstractmethod
    def show_remark(self, text: str) -> None: ...

    @abstractmethod
    def show_link(self, page: str, label: str, settings: dict[str, str]) -> None: ...

    # Settings

    def get[T](self, setting: Setting[T]) -> T:
        return self.state.get(setting)

    def seed(self) -> int:
        self.uses_seed = True
        return self.get(SEED)

    def is_missing(self, name: str) -> bool:
        """Whether `name` is a kind of own data of which the reader has none."""
        if name == "drawing":
            return not self.get(STROKES)
        return name in OWN_KINDS and self.own_data(name) is None

    def usable(self, setting: Choice) -> str:
        last_usable = self.state.last_usable
        if not self.is_missing(name := self.get(setting)):
            last_usable[setting.name] = name
        last = last_usable.get(setting.name, setting.default)
        return last if last in setting.options and not self.is_missing(last) else setting.default

    # Pictures

    def stage(
        self,
        slider: Slider | None,
        build: Build,
        *args: object,
        probe: Probe | None = None,
        slow: bool = False,
        values: Mapping[str, object] | None = None,
        autoplay: bool = False,
    ) -> Readouts:
        def compute(function: Callable[..., Any], *given: object) -> Any:
            return self.compute(function, *given, slow=slow)

        self.has_picture = True
        asked = slider, build, args, probe, values, autoplay
        staged = prepare_stage(self.name, self, self.state, compute, *asked, self._in_scene())
        self.show_stage(staged)
        return staged.readouts

    def _in_scene(self) -> InScene | None:
        if self._playing is None:
            return None
        scene, touring = self._playing
        name = scene.link_name("pin", self.page)
        text = self.state.values.get(name)
        then = pin.pinned_state(self.state, text) if text else None
        return InScene(scene.name, touring, name, replay(scene, then, self) if then else None)

    def answer(self, key: str = "answer", /, **values: object) -> None:
        self.show_answer(self.say("answer_hidden") if self.hidden else self.html(key, **values))

    def chart(
        self, *marks: charts.Mark, x: charts.Axis, y: charts.Axis, title: str = "", **values: object
    ) -> None:
        def said(key: str, /, **more: object) -> str:
            return self.say(key, **values | more) if key else ""

        self.has_picture = True
        marks = tuple(mark for mark in marks if not (mark.answer and self.hidden))
        marks = marks or (charts.Dots([], []),)  # all were answers: the axes stand alone
        texts = tuple(
            said(mark.text, **mark.values or {})
            if isinstance(mark, charts.Note)
            else said(mark.label)
            for mark in marks
        )
        x, y = (replace(a, label=said(a.label), names=tuple(map(said, a.names))) for a in (x, y))
        legend = {mark.label: charts.swatch(mark) for mark in marks if mark.label}
        entries = "".join(
            f"<span>{sign}{self.html(key, **values)}</span>" for key, sign in legend.items()
        )
        heading = f'<p class="chart-title">{self.html(title, **values)}</p>' if title else ""
        heading = f'<div>{heading}</div><p class="legend">{entries}</p>'
        description = "; ".join(filter(None, [said(title), y.label, x.label, *map(said, legend)]))
        self.show_chart(WordedChart(marks, texts, x, y, heading, description))

    def table(
        self, head: Sequence[str], rows: Sequence[Sequence[object]], **values: object
    ) -> None:
        if self.presenting and self.has_picture:
            return
        top = "".join(
            f'<th scope="col">{self.html(key, **values)}</th>' if key else "<td></td>"
            for key in head
        )
        lines = "".join(
            f'<tr><th scope="row">{self.html(str(key), **values)}</th>'
            + "".join(f"<td>{'?' if self.hidden else html.escape(plain(c))}</td>" for c in cells)
            for key, *cells in rows
        )
        self.show_table(f'<div class="figures" tabindex="0"><table><tr>{top}{lines}</table></div>')

    # Words

    def formula(
        self,
        *parts: str,
        values: Mapping[str, object] | None = None,
        symbols: Mapping[str, str] | None = None,
    ) -> None:
        given = values or {}
        if self.hidden:
            given = {name: given[name] if name == "value" else "?" for name in given}
        explained = {} if self.presenting else symbols or {}
        lines = [f"${coloured(tex)}$ {self.html(f'symbol.{k}')}" for k, tex in explained.items()]
        self.show_formula(typeset(parts, given), lines)

    def text(self, key: str, /, **values: object) -> None:
        if not (self.presenting or self.hidden):
            self.show_text(self.html(key, **values))

    def remark(self, key: str, /, **values: object) -> None:
        self.show_remark(self.say(key, **values))

    def link(self, page: str, key: str, /, **settings: str) -> None:
        if not self.presenting:
            self.show_link(page, self.say(key), settings)

    def snippet(self, code: str, on: Source | Portrait | None = None, size: int = 128) -> None:
        self.code = snippets.program(textwrap.dedent(code).strip(), on, size)
