"""The `View` of exported files: it writes what a scene shows as HTML."""

import html
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from core import cache
from core.data.source import OwnData
from pages.kit.base_view import WordedChart
from pages.kit.link import LinkState
from pages.kit.recording import Recording
from pages.kit.settings import Slider
from pages.kit.stage import Build, Readouts, Staged

from . import charts, markup
from .parcels import Shelf


def _remembered[T](function: Callable[..., T], *args: object, slow: bool = False) -> T:
    return cache.remember("export " + cache.key_of(function, *args), lambda: function(*args))


@dataclass(frozen=True)
class Edition:
    """What is being written, and with what."""

    language: str
    shelf: Shelf = field(default_factory=Shelf)
    live: str = ""  # the live app's address, if it is known
    own: Mapping[str, OwnData] = field(default_factory=dict)  # as a `Recording` takes it
    compute: Callable[..., Any] = _remembered  # as `View.compute`
    is_site: bool = False  # other pages stand beside this one, and vl-convert is installed
    stride: int = 1  # 2 keeps every second stop of a slider, and so on


class FileView(Recording):
    def __init__(self, edition: Edition, state: LinkState, scene: str) -> None:
        super().__init__(state, scene, edition.own)
        self.edition = edition
        self.chart_films: list[str] = []
        self.error = ""
        self._chart_boxes: list[str] = []
        self._card_tables: list[str] = []
        self._below: list[str] = []
        self._formula_place = 0

    def compute[T](self, function: Callable[..., T], *args: object, slow: bool = False) -> T:
        return self.edition.compute(function, *args, slow=slow)

    def stage(self, slider: Slider | None, build: Build, *args: object, **more: Any) -> Readouts:
        if slider and self.edition.stride > 1:
            tour = self._playing[0].tour if self._playing else ()
            needed = {slider.default, slider.stops[-1], self.get(slider)}
            needed |= {step.value for step in tour if step.value is not None}
            kept = {*slider.stops[:: self.edition.stride], *needed}
            slider = replace(slider, stops=tuple(stop for stop in slider.stops if stop in kept))
        return super().stage(slider, build, *args, **more)

    def show_chart(self, chart: WordedChart) -> None:
        super().show_chart(chart)
        if self.edition.is_site:
            kind, picture = "", charts.as_svg(chart)
        else:
            staged = charts.as_stage(chart, self.state)
            self.chart_films.append(self.edition.shelf.put_film(staged.film))
            cue = html.escape(json.dumps(staged.cue, ensure_ascii=False))
            kind, picture = "on-stage", f'<div class="chart-stage" data-cue="{cue}"></div>'
        self._chart_boxes.append(f'<div class="{kind}">{chart.heading}{picture}</div>')

    def show_table(self, table: str) -> None:
        in_card = self.sentence or self.charts or not self.has_picture
        (self._card_tables if in_card else self._below).append(table)

    def show_formula(self, tex: str, symbols: list[str]) -> None:
        if not self.formulas:
            self._formula_place = len(self._below)
        super().show_formula(tex, symbols)

    def show_text(self, text: str) -> None:
        self._below.append(markup.prose(text))

    def show_link(self, page: str, label: str, settings: dict[str, str]) -> None:
        if self.edition.is_site:
            address = markup.file_of(page)
        else:
            address = markup.live_page(self.edition.live, page)
            settings = settings | {"lang": self.language}
        if address:
            self._below.append(markup.link(markup.with_query(address, settings), label))

    def _card(self) -> str:
        inside = f'<p class="answer">{self.sentence}</p>' * bool(self.sentence)
        if self._chart_boxes:
            inside += f'<div class="each-charts">{"".join(self._chart_boxes)}</div>'
        inside += "".join(self._card_tables)
        error = self.error and markup.notice(self.error, "error")
        return (inside and f'<div class="each-card">{inside}</div>') + error

    def _formula_box(self) -> str:
        lines = ""
        for tex, symbols in self.formulas:
            items = "".join(markup.prose(symbol, "li") for symbol in symbols)
            lines += markup.tex(tex, "display") + (items and f"<ul>{items}</ul>")
        return lines and f'<div class="each-formula">{lines}</div>'

    def around(self) -> dict[str, str]:
        """All that the scene has shown but its stage and its controls, by place."""
        place = self._formula_place
        below = [*self._below[:place], self._formula_box(), *self._below[place:]]
        remarks = "".join(map(markup.notice, self.remarks))
        return {"card": self._card(), "remarks": remarks, "below": "".join(below)}


class AtStop(FileView):
    """The scene at another stop of a film that has been made already."""

    def __init__(self, first: FileView, state: LinkState, staged: Staged) -> None:
        super().__init__(first.edition, state, first.scene)
        self._staged = staged

    def stage(self, slider: Slider | None, build: Build, *args: object, **more: Any) -> Readouts:
        assert slider
        self.has_picture = True
        return self._staged.readouts_at(self.get(slider))
