"""A `View` that writes down what a scene shows, with no server and no browser."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from core import InputError
from core.data.source import OwnData

from . import catalog
from .base_view import BaseView, WordedChart
from .lesson import Exercise, Scene
from .link import LinkState
from .picker import DataPicker
from .settings import Choice, Setting
from .stage import Staged


class Recording(BaseView):
    """`own` holds a reader's data by kind. "flat_table" is the table for a page on a plane."""

    def __init__(self, state: LinkState, scene: str, own: Mapping[str, OwnData]) -> None:
        super().__init__(state, scene)
        self._own = own
        self.controls: list[Setting[Any]] = []
        self.folded_controls: list[Setting[Any]] = []
        self.stages: list[Staged] = []
        self.finding = ""  # the key of the sentence above the charts
        self.values: dict[str, object] = {}  # of that sentence, or of an exercise's explanations
        self.sentence = ""
        self.charts: list[WordedChart] = []
        self.tables: list[str] = []
        self.formulas: list[tuple[str, list[str]]] = []
        self.texts: list[str] = []
        self.remarks: list[str] = []
        self.links: list[tuple[str, str, dict[str, str]]] = []

    def control[T](self, setting: Setting[T]) -> T:
        self.controls.append(setting)
        return self.get(setting)

    def more(self, *settings: Setting[Any]) -> None:
        self.folded_controls += settings

    def pick_data(self, picker: DataPicker) -> None:
        self.more(*picker.details(self.control(picker.setting)))

    def pick_picture(self, setting: Choice) -> None:
        self.control(setting)

    def own_data(self, kind: str, flat: bool = False) -> OwnData | None:
        return (self._own.get(f"flat_{kind}") if flat else None) or self._own.get(kind)

    def compute[T](self, function: Callable[..., T], *args: object, slow: bool = False) -> T:
        return function(*args)

    def answer(self, key: str = "answer", /, **values: object) -> None:
        self.finding, self.values = key, values
        super().answer(key, **values)

    def show_stage(self, staged: Staged) -> None:
        self.stages.append(staged)

    def show_answer(self, markup: str) -> None:
        self.sentence = markup

    def show_chart(self, chart: WordedChart) -> None:
        self.charts.append(chart)

    def show_table(self, markup: str) -> None:
        self.tables.append(markup)

    def show_formula(self, tex: str, symbols: list[str]) -> None:
        self.formulas.append((tex, symbols))

    def show_text(self, markup: str) -> None:
        self.texts.append(markup)

    def show_remark(self, text: str) -> None:
        self.remarks.append(text)

    def show_link(self, page: str, label: str, settings: dict[str, str]) -> None:
        self.links.append((page, label, settings))


class _Replay(Recording):
    """A recording whose heavy work goes through another view."""

    def __init__(self, state: LinkState, live: BaseView) -> None:
        super().__init__(state, live.scene, {})
        self._live = live

    def compute[T](self, function: Callable[..., T], *args: object, slow: bool = False) -> T:
        return self._live.compute(function, *args, slow=slow)


def replay(scene: Scene, state: LinkState, live: BaseView) -> Staged | None:
    """The scene's stage under other settings, if they give one."""
    view = _Replay(state, live)
    try:
        replace(scene, tour=()).play(view, state)
    except InputError:
        return None
    return view.stages[0] if view.stages else None


def record_part(
    state: LinkState, part: Scene | Exercise, own: Mapping[str, OwnData] | None = None
) -> Recording:
    """What a scene shows, or an exercise once it has been run."""
    view = Recording(state, part.name, own or {})
    if isinstance(part, Scene):
        part.play(view, state)
    else:
        view.values = dict(part.run(view))
    return view


def record(link: str, own: Mapping[str, OwnData] | None = None) -> Recording:
    """The part of a page that a link names with `scene` or `tab`, or else its main scene."""
    page, _, query = link.lstrip("/").partition("?")
    state = LinkState.opening(page or catalog.HOME, dict(parse_qsl(query)))
    lesson = catalog.lesson(state.page)
    lesson.follow_merges(state.values)
    name = state.values.get("scene") or state.values.get("tab") or lesson.main.name
    return record_part(state, lesson.parts()[name], own)
