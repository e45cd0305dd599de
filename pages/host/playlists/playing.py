"""A lesson being given. The link holds all of it in `lesson`, and the position in `entry`."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.kit import catalog
from pages.kit.playlist import MOST_ENTRIES, Entry, Playlist
from pages.kit.playlist_format import from_link
from pages.kit.settings import KNOWN, Whole

from .. import state

KNOWN.add("lesson")
ENTRY = Whole("entry", 0, range(MOST_ENTRIES + 1))  # from 1. Without it, the lesson is listed.


@dataclass(frozen=True)
class Position:
    code: str  # the lesson, as a link holds it
    playlist: Playlist
    index: int

    @property
    def entry(self) -> Entry:
        return self.playlist.entries[self.index]

    def moved(self, by: int) -> Position | None:
        index = self.index + by
        is_inside = 0 <= index < len(self.playlist.entries)
        return Position(self.code, self.playlist, index) if is_inside else None

    def query(self) -> dict[str, str]:
        """The link's settings here. The reader's language and drawing stay, unless it has one."""
        values = state.current().values
        kept = {name: values[name] for name in ("lang", "strokes") if name in values}
        show = {"present": "1", "lesson": self.code, "entry": str(self.index + 1)}
        return kept | dict(self.entry.query) | show


def position() -> Position | None:
    now = state.current()
    if not (code := now.values.get("lesson")) or not state.read(ENTRY):
        return None
    return Position(code, from_link(code, now.language).playlist, 0).moved(state.read(ENTRY) - 1)


def way_to(place: Position, label: str, key: str, in_dialog: bool = False, **look: Any) -> None:
    """A link to an entry. Streamlit ignores a link to the page on show, so there it is a button."""
    if place.entry.page == state.current().page:
        opening: dict[str, Any] = {"on_click": state.reopen, "args": (place.query(),)}
        if st.button(label, key=key, type="tertiary", **opening, **look) and in_dialog:
            st.rerun()  # a button in a dialog reruns only the dialog
    else:
        query = sorted(place.query().items())
        st.page_link(catalog.script(place.entry.page), label=label, query_params=query, **look)
