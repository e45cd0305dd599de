"""The one data picker. Its choice follows the reader from page to page."""

from dataclasses import dataclass

from core.data.pictures import PORTRAITS, Portrait
from core.data.source import BUILT_IN, LIMITS, NAMES, OWN, Source
from pages.host import state, widgets
from pages.host.own import editor, notes
from pages.host.own.desk import mine
from pages.host.own.drawing import STROKES
from pages.host.view import View

from .settings import SEED, Choice, Setting, Whole
from .text import Words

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
class _DataChoice(editor.OwnChoice):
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
        self._extra = extra

    def get(self) -> Source | str:
        """The chosen data set, or the name of one of the page's own."""
        name = self.setting.usable()
        if name in self._extra:
            if (carried := state.current().carried).get("data") == name:
                del carried["data"]  # no other page has it
            return name
        details = _DETAILS.get(name, (COUNT, SPACING))
        chosen = {setting.name: setting.get() for setting in details}
        even = chosen.pop("spacing", "even") == "even"
        count = chosen.pop("count", None) or None
        if name == "drawing":
            chosen["strokes"] = STROKES.get()
        elif held := mine().held.get(name):
            chosen["own"] = held.flat if self._flat and held.flat else held.own
        return Source(name, count, even, seed=0 if even else SEED.get(), **chosen)

    def source(self) -> Source:
        """`get`, for a page with no data of its own."""
        chosen = self.get()
        assert isinstance(chosen, Source)
        return chosen

    def show(self, view: View) -> None:
        """The picker, beside the picture."""
        words = Words(view.page, "data")
        row = view.side.container(
            horizontal=True, wrap=False, vertical_alignment="bottom", gap="xxsmall"
        )
        with row:
            name = widgets.control(self.setting, words, view.name, listed=True)
        details = () if name in self._extra else _DETAILS.get(name, (COUNT, SPACING))
        with row:
            widgets.folded(details, words, view.name, "details")
        held = mine().held.get(name)
        if name in OWN:
            with view.side.container(key=f"own-row-{view.name}", horizontal=True, gap="small"):
                editor.offer(view, self.setting)
                if held and held.table:
                    notes.download(held, view.name)
        if held:
            notes.explain(view, held, self.source())


PICTURE = editor.OwnChoice("picture", "face", PORTRAITS)


def pick_portrait(view: View) -> Portrait:
    """The picker for pages on one picture."""
    with view.side:
        widgets.control(PICTURE, Words("data"), view.name)
        editor.offer(view, PICTURE)
    return chosen_portrait()


def chosen_portrait() -> Portrait:
    name = PICTURE.usable()
    held = mine().held.get(name)
    return Portrait(name, held.own if held else None)
