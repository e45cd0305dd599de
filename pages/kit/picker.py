"""The one data picker. Its choice follows the reader from page to page."""

from dataclasses import dataclass

from core.data.pictures import PORTRAITS, Portrait
from core.data.source import BUILT_IN, LIMITS, NAMES, OWN, Source

from .settings import SEED, STROKES, Choice, Setting, Whole
from .view import View

COUNT = Whole("count", 0, (0, 10, 30, 100, 300, 1000, 2000, 5000, 10_000, 20_000))
SPACING = Choice("spacing", "even", ("even", "random"))
COLUMNS = Whole("columns", 3, (3, 5, 10, 20, 50, 100, 200))
KNOBS = Whole("knobs", 3, tuple(range(1, LIMITS["knobs"][1] + 1)))
SIZE = Whole("size", 32, (32, 48, 64, 96, 128))

_DETAILS: dict[str, tuple[Setting, ...]] = {
    "sphere": (COUNT, SPACING, COLUMNS),
    "faces": (KNOBS, SIZE),
    "digits": (),
    "table": (COUNT,),
    "pictures": (),
}


@dataclass(frozen=True)
class _DataChoice(Choice):
    def valid_elsewhere(self, text: str) -> bool:
        return text in NAMES


class DataPicker:
    """Declare one for a page, at module level.

    `names` are the data sets of `core` that the page takes. `extra` are the page's own, whose
    words are at `data.<name>` in the page's text. The reader's own data is added here: a page
    without the sphere gets a table as a plane, and a page without faces gets no pictures.
    """

    def __init__(
        self, default: str, names: tuple[str, ...] = BUILT_IN, extra: tuple[str, ...] = ()
    ) -> None:
        own = [name for name in OWN if name != "pictures" or "faces" in names]
        self.setting = _DataChoice("data", default, (*own, *extra, *names))
        self._flat = "sphere" not in names
        self.extra = extra

    def details(self, name: str) -> tuple[Setting, ...]:
        """The options of one data set."""
        return () if name in self.extra else _DETAILS.get(name, (COUNT, SPACING))

    def get(self, view: View) -> Source | str:
        """The chosen data set, or the name of one of the page's own."""
        name = view.usable(self.setting)
        if name in self.extra:
            return name
        chosen = {setting.name: view.get(setting) for setting in self.details(name)}
        even = chosen.pop("spacing", "even") == "even"
        count = chosen.pop("count", None) or None
        if name == "drawing":
            chosen["strokes"] = view.get(STROKES)
        elif own := view.own_data(name, self._flat):
            chosen["own"] = own
        return Source(name, count, even, seed=0 if even else view.get(SEED), **chosen)

    def source(self, view: View) -> Source:
        """`get`, for a page with no data of its own."""
        chosen = self.get(view)
        assert isinstance(chosen, Source)
        return chosen


PICTURE = Choice("picture", "face", PORTRAITS)


def chosen_portrait(view: View, setting: Choice = PICTURE) -> Portrait:
    name = view.usable(setting)
    return Portrait(name, view.own_data(name))


def pick_portrait(view: View, setting: Choice = PICTURE) -> Portrait:
    """The control for pages on one picture, and its choice. `setting` may change the default."""
    view.pick_picture(setting)
    return chosen_portrait(view, setting)
