"""What each reader has brought: in memory only, within the server's budget, and gone with them."""

import threading
import time
import weakref
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from core import InputError
from core.data.source import OwnData, Strokes
from core.readers.limits import without_traceback
from core.readers.table import Table
from core.types import Array
from pages.runtime import memory, results, sessions

from .. import compat
from . import uploads

IDLE = 300  # seconds without touching a control, after which large data may give way to others'


@dataclass(frozen=True)
class TableChoice:
    """What the reader takes from a table."""

    columns: tuple[int, ...] = ()  # none means all
    grouping: int | None = None
    levels: tuple[str, ...] = ()  # none means all
    per_column: bool = False


@dataclass(frozen=True)
class Loaded:
    """Data that is ready for the pages."""

    name: str
    own: OwnData
    skipped: tuple[tuple[str, InputError], ...] = ()
    table: Table | None = None
    choice: TableChoice = TableChoice()
    rows: Array | None = None  # of the table
    dropped: Array | None = None  # line numbers
    flat: OwnData | None = None  # for a page that takes only a plane

    @property
    def versions(self) -> list[OwnData]:
        return [own for own in (self.own, self.flat) if own]


@dataclass
class Draft:
    """A table in its editor."""

    name: str
    content: bytes = b""  # the file, to read again with other options. Emptied if room is short.
    upload_number: int = 0  # in the keys of its options' widgets, which outlive a refused upload
    options: dict[str, Any] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    table: Table | None = None
    error: InputError | None = None


@dataclass(eq=False)
class Workspace:
    """One reader's data, and the state of their editor."""

    session: str
    loaded: dict[str, Loaded] = field(default_factory=dict)  # by "table", "pictures" or "picture"
    expired: set[str] = field(default_factory=set)  # the kinds that gave way to others' data
    draft: Draft | None = None
    editing: str | None = None  # the kind of data whose editor is open
    editor_scene: str | None = None  # the scene that shows the editor
    before: dict[str, str] = field(default_factory=dict)  # setting -> its last usable value
    undo: list[Strokes] = field(default_factory=list)
    error: InputError | None = None
    upload_number: int = 0  # in widget keys: a new one empties the uploader

    @property
    def nbytes(self) -> int:
        loaded, draft = self.loaded.values(), self.draft
        tables = {each.table for each in loaded} | {draft and draft.table}
        arrays = [(each.versions, each.rows, each.dropped) for each in loaded]
        return results.size_of([*tables, arrays, draft and draft.content])

    def fail(self, error: InputError) -> None:
        self.error = without_traceback(error)

    def keep(self, kind: str, data: Loaded) -> None:
        for own in data.versions:  # a job may still add a result after the data has been dropped
            weakref.finalize(own, results.forget, repr(own))
        self._change(self.loaded | {kind: data}, self.draft)
        self.expired.discard(kind)

    def start(self, draft: Draft) -> None:
        self._change(self.loaded, draft)

    def drop(self, kind: str) -> None:
        self._change({name: data for name, data in self.loaded.items() if name != kind}, None)

    def close_editor(self) -> None:
        self.editing = self.editor_scene = self.draft = self.error = None
        self.upload_number += 1
        uploads.release(self.session)
        _count()

    def _change(self, loaded: dict[str, Loaded], draft: Draft | None) -> None:
        """If the new state has no room, the old one stays."""
        with _lock:
            old_loaded, old_draft, old_bytes = self.loaded, self.draft, self.nbytes
            self.loaded, self.draft = loaded, draft
            _count()
            everyones = [each.nbytes for each in _workspaces]
            if self.nbytes > old_bytes and not memory.make_room_for_data(self.nbytes, everyones):
                self.loaded, self.draft = old_loaded, old_draft
                _count()
                raise InputError("no_room")
        for kind, old in old_loaded.items():
            if loaded.get(kind) is not old:
                _erase(old)


_lock = threading.RLock()
_workspaces: weakref.WeakSet[Workspace] = weakref.WeakSet()


def my_workspace() -> Workspace:
    """The workspace of the reader whose script is running."""
    sessions.note_activity(compat.session_id())  # a dialog reruns without the rest of the page
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace(compat.session_id())
        with _lock:
            _workspaces.add(st.session_state["workspace"])
    return st.session_state["workspace"]


def _count() -> None:
    with _lock:
        memory.set_held("data", sum(each.nbytes for each in _workspaces))


def _erase(data: Loaded) -> None:
    """Empties the data itself: Streamlit keeps old callbacks, and through them their arguments."""
    for own in data.versions:
        results.forget(repr(own))
        own.points = own.points[:0].copy()


def _empty(workspace: Workspace) -> None:
    workspace.draft = None
    for kind in workspace.loaded:
        workspace.drop(kind)


def _give_way(nbytes: int) -> None:
    """Frees up to `nbytes`: first the large files of drafts, then idle readers' large data."""
    now = time.monotonic()
    with _lock:
        order = sorted(_workspaces, key=lambda each: -sessions.idle_seconds(each.session, now))
        goal = sum(each.nbytes for each in order) - nbytes

        def enough() -> bool:
            return sum(each.nbytes for each in order) <= goal

        for each in order:
            if each.draft and len(each.draft.content) > memory.SMALL_DATA and not enough():
                each.draft.content = b""
        for each in order:
            idle = sessions.idle_seconds(each.session, now) > IDLE
            if idle and each.nbytes > memory.SMALL_DATA and not enough():
                each.expired.update(each.loaded)
                _empty(each)
        _count()


def _clear_up(now: float) -> None:
    with _lock:
        for each in list(_workspaces):
            if sessions.has_left(each.session):
                _empty(each)
            elif each.draft and sessions.idle_seconds(each.session, now) > IDLE:
                each.draft.content = b""
        _count()


memory.on_shortage.append(_give_way)
sessions.on_sweep.append(_clear_up)
