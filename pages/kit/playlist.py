"""A teacher's lesson: scenes in her own order, each with its settings and a note."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Self
from urllib.parse import parse_qsl, urlencode

from . import assets, catalog
from .link import OWN_KINDS, LinkState, is_answer
from .text import Words

MOST_ENTRIES = 40
LONGEST_NOTE = 200
LONGEST_TITLE = 80
SHIPPED = tuple(catalog.PARTS)
"""Our own lessons, one for each chapter. They are in `assets/playlists/`."""

_OF_THE_SHOW = {"lang", "present", "figure", "lesson", "entry", "tab", "at"}
"""Names that say how a lesson is being shown. An entry holds none of them."""


@dataclass(frozen=True)
class Entry:
    page: str
    query: Mapping[str, str]  # as in a link. `scene` names the part, unless it is the main scene.
    note: str = ""

    @classmethod
    def from_link(cls, link: str, note: str = "") -> Self:
        page, _, query = link.partition("?")
        kept = {name: text for name, text in parse_qsl(query) if name not in _OF_THE_SHOW}
        return cls(page or catalog.HOME, kept, note)

    @classmethod
    def of_part(cls, state: LinkState, part: str, note: str = "") -> Self:
        """A scene or an exercise as it stands, without the settings of the rest of the page."""
        is_main = part == catalog.lesson(state.page).main.name
        names = {*state.read_by.get(part, ()), "hide", "seed"}
        names |= {"tour", "pin"} if is_main else {f"tour_{part}", f"pin_{part}"}
        names |= {name for name in state.values if is_answer(name) and name.endswith(f"_{part}")}
        if state.values.get("try", "").startswith(f"{part}."):
            names.add("try")
        query = {n: text for n, text in state.values.items() if n in names - _OF_THE_SHOW}
        return cls(state.page, query | ({} if is_main else {"scene": part}), note)

    def link(self) -> str:
        return f"{self.page}?{urlencode(sorted(self.query.items()), safe=',')}"

    @property
    def tour_step(self) -> str:
        """The step of its scene's tour that it opens at, if any."""
        return self.query.get(f"tour_{self.query.get('scene')}") or self.query.get("tour", "")

    @property
    def is_single_step(self) -> bool:
        """At a tour's first step, an entry is the whole tour. At any other, it is that step."""
        return self.tour_step not in ("", "1")

    @property
    def shows_own_data(self) -> bool:
        """Whether its picture is of something that the reader brought or drew."""
        chosen = any(self.query.get(name) in OWN_KINDS for name in ("data", "picture"))
        return chosen or "strokes" in self.link()  # a pin may hold a drawing too

    def heading(self, language: str) -> str:
        """Its page and part, in words."""
        words = Words(language, self.page)
        page = "app_name" if self.page == catalog.HOME else f"questions.{self.page}.short"
        parts = [words.say(page)]
        if words.find(title := f"{self.query.get('scene')}.title"):
            parts.append(words.say(title))
        if self.tour_step.isdecimal():
            key = "whole_tour" if self.tour_step == "1" else "tour_step"
            parts.append(words.say(f"playlist.{key}", step=self.tour_step))
        if self.query.get("hide") == "1":
            parts.append(words.say("playlist.hidden"))
        return " · ".join(parts)


@dataclass(frozen=True)
class Playlist:
    title: str = ""
    entries: tuple[Entry, ...] = ()

    def spliced(self, start: int, stop: int, *entries: Entry) -> Self:
        """With `entries` in place of those from `start` up to `stop`."""
        return replace(self, entries=(*self.entries[:start], *entries, *self.entries[stop:]))


@cache
def shipped(name: str, language: str) -> Playlist:
    plan = tomllib.loads(assets.read(f"playlists/{name}.toml"))
    entries = (Entry.from_link(each["link"], each[language]) for each in plan["entry"])
    return Playlist(plan["title"][language], tuple(entries))
