"""The reader's settings, kept as the URL keeps them: ASCII names and strings.

The URL is read on arrival at a page. From then on this state leads, and the URL follows it.
"""

from dataclasses import dataclass, field
from urllib.parse import urlencode

import streamlit as st

CARRIED = {"lang", "seed", "present", "hide", "data", "picture", "strokes"}
CARRIED |= {"count", "spacing", "columns", "knobs", "size"}
"""The names that follow the reader to other pages."""


@dataclass
class State:
    page: str = ""
    values: dict[str, str] = field(default_factory=dict)  # what differs from this page's defaults
    carried: dict[str, str] = field(default_factory=dict)  # what the next page receives
    unchecked: set[str] = field(default_factory=set)  # came in the link, and is not yet read
    notices: list[tuple[str, str, str]] = field(default_factory=list)  # name, found, used
    read_by: dict[str, set[str]] = field(default_factory=dict)  # scene -> the names it reads
    reading: set[str] = field(default_factory=set)  # the names of the scene now running
    films: dict[str, str] = field(default_factory=dict)  # stage -> the name of its film
    touched: str = ""  # the place of the control that the reader used last
    arriving: bool = True  # until the page has run once

    def put(self, name: str, text: str | None, here_only: bool = False) -> None:
        """None is the default. A choice made `here_only` does not follow the reader on."""
        self.unchecked.discard(name)
        self.notices.clear()
        travels = name in CARRIED and not here_only
        for values in (self.values, self.carried) if travels else (self.values,):
            if text is None:
                values.pop(name, None)
            else:
                values[name] = text

    def reset(self) -> None:
        for name in (self.values.keys() | self.carried.keys()) - {"lang", "present", "scene"}:
            self.put(name, None)

    def query(self) -> str:
        return urlencode(sorted(self.values.items()), safe=",")


def current() -> State:
    if "state" not in st.session_state:
        st.session_state["state"] = State()
    return st.session_state["state"]


def arrive(page: str) -> State:
    """Reads the URL if the reader has just come to `page`. The language outlives a Back."""
    state = current()
    if state.page != page:
        values = {name: text for name, text in state.values.items() if name == "lang"}
        values |= st.query_params.to_dict()
        carried = {name: text for name, text in values.items() if name in CARRIED}
        state = st.session_state["state"] = State(page, values, carried, unchecked=set(values))
    return state
