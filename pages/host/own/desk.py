"""What each reader has brought: in memory only, bounded for all readers, and gone with them."""

import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core import InputError
from core.cache import forget, set_aside, size_of
from core.data.source import OwnData, Strokes
from core.readers.limits import MB, without_traceback
from core.readers.table import Table
from core.types import Array
from pages.runtime import janitor

from . import uploads

BUDGET = 128 * MB


@dataclass(frozen=True)
class Cut:
    """What the reader takes from a table."""

    columns: tuple[int, ...] = ()  # none means all
    grouping: int | None = None
    levels: tuple[str, ...] = ()  # none means all
    per_column: bool = False


@dataclass(frozen=True)
class Held:
    """Data that the pages use."""

    name: str
    own: OwnData
    skipped: tuple[tuple[str, InputError], ...] = ()
    table: Table | None = None
    cut: Cut = Cut()
    rows: Array | None = None  # of the table
    dropped: Array | None = None  # line numbers
    flat: OwnData | None = None  # for a page that takes only a plane


@dataclass
class Draft:
    """A table that is being set up. Its bytes stay until the editor closes, to be read again."""

    name: str
    content: bytes = b""
    options: dict[str, Any] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    table: Table | None = None
    error: InputError | None = None


@dataclass(eq=False)
class Desk:
    session: str
    held: dict[str, Held] = field(default_factory=dict)  # by "table", "pictures" or "picture"
    draft: Draft | None = None
    editing: str | None = None  # the kind of data whose editor is open
    host: str | None = None  # the scene that shows the editor
    before: dict[str, str] = field(default_factory=dict)  # setting -> its last usable value
    undo: list[Strokes] = field(default_factory=list)
    error: InputError | None = None
    turn: int = 0  # in widget keys: a new one empties the uploader
    seen: float = field(default_factory=time.monotonic)

    @property
    def nbytes(self) -> int:
        tables = {held.table for held in self.held.values()} | {self.draft and self.draft.table}
        arrays = [(held.own, held.flat, held.rows) for held in self.held.values()]
        return size_of([*tables, arrays, self.draft and self.draft.content])

    def fail(self, error: InputError) -> None:
        self.error = without_traceback(error)

    def _change(self, apply: Callable[[], None]) -> None:
        with _lock:
            held, draft = dict(self.held), self.draft
            apply()
            if _total() > BUDGET:
                self.held, self.draft = held, draft
                raise InputError("no_room")
        _count()
        for kind, old in held.items():
            if self.held.get(kind) is not old:
                _discard(old)

    def hold(self, kind: str, held: Held) -> None:
        self._change(lambda: setattr(self, "held", self.held | {kind: held}))

    def start(self, draft: Draft) -> None:
        self._change(lambda: setattr(self, "draft", draft))

    def close_editor(self) -> None:
        self.editing = self.host = self.draft = self.error = None
        self.turn += 1
        uploads.release(self.session)
        _count()

    def drop(self, kind: str) -> None:
        with _lock:
            kept = {name: held for name, held in self.held.items() if name != kind}
            old, self.held, self.draft = self.held.get(kind), kept, None
        if old:
            _discard(old)
        _count()


_lock = threading.Lock()
_desks: weakref.WeakSet[Desk] = weakref.WeakSet()


def _total() -> int:
    return sum(desk.nbytes for desk in _desks)


def _count() -> None:
    """What the desks hold leaves that much less for raw uploads, and for the cache."""
    with _lock:
        set_aside(_total())


def _discard(held: Held) -> None:
    """Empties the data itself: Streamlit keeps old callbacks, and through them their arguments."""
    for own in filter(None, (held.own, held.flat)):
        forget(repr(own))
        own.points = own.points[:0].copy()


def sweep(is_here: Callable[[str], bool], now: float) -> None:
    """Clears the desks of those who left."""
    with _lock:
        desks = list(_desks)
    for desk in desks:
        if is_here(desk.session):
            desk.seen = now
        elif now - desk.seen > janitor.GRACE:
            desk.draft = None
            for kind in list(desk.held):
                desk.drop(kind)
            uploads.release(desk.session)
    _count()


janitor.chores.append(sweep)


def mine() -> Desk:
    if "desk" not in st.session_state:
        context = get_script_run_ctx()
        desk = st.session_state["desk"] = Desk(context.session_id if context else "")
        with _lock:
            _desks.add(desk)
    return st.session_state["desk"]
