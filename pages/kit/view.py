"""What a scene can ask for and show. A scene is a function of a `View`, and of nothing else.

The live app, the tests' recording and the static edition each have one. A thing goes to its own
place on the page, whatever the order of the calls.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from core.data.pictures import Portrait
from core.data.source import OwnData, Source

from .charts import Axis, Mark
from .settings import Choice, Setting, Slider
from .stage import Build, Probe, Readouts
lazy from .lesson import Scene
lazy from .picker import DataPicker
lazy from .touring import Touring


class View(Protocol):
    presenting: bool
    hidden: bool  # "Hide the answer" is on

    def begin(self, scene: Scene, touring: Touring | None) -> None:
        """For `Scene.play` alone: tells the view whose tour and pin its stage has."""

    # Settings

    def get[T](self, setting: Setting[T]) -> T:
        """The setting's value, with no control."""

    def control[T](self, setting: Setting[T]) -> T:
        """The setting's value, and a control for it beside the picture."""

    def more(self, *settings: Setting) -> None:
        """Lesser controls, folded away."""

    def seed(self) -> int:
        """The seed of all noise. Asking for it brings the button that draws anew."""

    def pick_data(self, picker: DataPicker) -> None:
        """The control for the data set. `picker.get(view)` gives the choice."""

    def pick_picture(self, setting: Choice) -> None:
        """The control for a page on one picture. `picker.chosen_portrait` gives the choice."""

    def usable(self, setting: Choice) -> str:
        """A choice of data or, while the reader has yet to bring that data, the one before it."""

    def own_data(self, kind: str, flat: bool = False) -> OwnData | None:
        """The reader's "table", "pictures" or "picture". `flat` lays a table in a plane."""

    # Pictures

    def compute[T](self, function: Callable[..., T], *args: object, slow: bool = False) -> T:
        """`function(*args)`, shared between readers. It is `slow` if it may take half a second."""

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
        """The film `build(slider.stops, *args)`. `values` fill placeholders that never change."""

    def answer(self, key: str = "answer", /, **values: object) -> None:
        """The one sentence above a scene's charts or table. Call it before them."""

    def chart(self, *marks: Mark, x: Axis, y: Axis, title: str = "", **values: object) -> None:
        """A chart that follows no slider. A second one stands beside the first."""

    def table(
        self, head: Sequence[str], rows: Sequence[Sequence[object]], **values: object
    ) -> None:
        """`head` and each row's first cell are keys. The other cells are numbers, or their text."""

    # Words

    def say(self, key: str, /, **values: object) -> str:
        """The words at `key` in the reader's language, as plain text."""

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

    def text(self, key: str, /, **values: object) -> None:
        """A short paragraph below the picture. A presentation leaves it out."""

    def remark(self, key: str, /, **values: object) -> None:
        """Small print beside the picture."""

    def link(self, page: str, key: str, /, **settings: str) -> None:
        """A link to another page, below the picture."""

    def snippet(self, code: str, on: Source | Portrait | None = None, size: int = 128) -> None:
        """A short program that repeats the main scene with `core`, at the current settings.

        It is run `on` a data set, as `data` and `fresh`, or on a `picture` of this `size`.
        """
