"""Scenes and exercises, in a teacher's order, as one HTML file."""

import html
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from core.data.source import OwnData
from pages.kit import catalog, sections
from pages.kit.playlist import Entry, Playlist
from pages.kit.text import Words

from . import document, markup
from .part import Exported, export_part
from .view import Edition

MOST_BYTES = 2_000_000
"""For a file of one scene."""
_ROOM_FOR_WORDS = 120_000  # the style sheets, and a scene's own words
_STRIDES = (1, 2, 4, 8)


def _title(words: Words, entry: Entry) -> str:
    if entry.page == catalog.HOME:
        return sections.home_title(words)
    key = f"{entry.page}.{entry.query.get('scene')}.title"
    return sections.title(words, entry.page, words.html(key) if words.find(key) else "")


def deck(words: Words, playlist: Playlist, parts: list[Exported], way_out: str = "") -> str:
    """The inside of a page that shows one entry at a time. assets/export/deck.js walks them."""
    slides = options = ""
    for number, (entry, part) in enumerate(zip(playlist.entries, parts, strict=True), 1):
        note = entry.note and f'<p class="note">{html.escape(entry.note)}</p>'
        query = html.escape(json.dumps(part.query))
        slides += (
            f'<template data-query="{query}">{_title(words, entry)}{note}{part.html}</template>'
        )
        place = f"{number} / {len(parts)} · {entry.heading(words.language)}"
        options += f"<option>{html.escape(place)}</option>"
    label = html.escape(playlist.title or words.say("presenter.part"))
    places = f'<select data-do="choose" aria-label="{label}">{options}</select>'
    present = markup.button("present", words.say("presenter.start"))
    leave = markup.button("leave", words.say("export.read"))
    return f"{slides}<main></main>{document.bar(words, places, present + leave + way_out)}"


def _within(edition: Edition, entry: Entry, room: int) -> Exported:
    """The entry, with fewer stops on its slider if that is what makes it fit."""
    own = edition.own if entry.shows_own_data else {}  # only where the reader has been told
    for stride in _STRIDES:
        part = export_part(replace(edition, own=own, stride=stride), entry, room=room)
        if edition.shelf.size(part.parcels) <= room + _ROOM_FOR_WORDS // 2:
            break
    return part


def web_page(
    playlist: Playlist,
    language: str,
    own: Mapping[str, OwnData] | None = None,
    live: str = "",
    compute: Callable[..., Any] | None = None,
) -> bytes:
    """The file. It holds the pictures that are made from `own`, and asks no host for anything.

    `own` is the reader's data, as a `Recording` takes it. `live` is the live app's address, for
    links to it. `compute` does the heavy work, as `View.compute` does.
    """
    edition, words = Edition(language, live=live, own=own or {}), Words(language)
    if compute:
        edition = replace(edition, compute=compute)
    shelf = edition.shelf
    type_names, script = document.type_parcels(shelf), document.script().encode()
    room = MOST_BYTES - _ROOM_FOR_WORDS - len(script) - shelf.size(type_names.values())
    parts, kept = [], set(type_names.values())
    for entry in playlist.entries:
        parts.append(_within(edition, entry, room))
        kept |= parts[-1].parcels
        shelf.scripts = {name: shelf.scripts[name] for name in kept}  # not what had no room
    title = playlist.title or playlist.entries[0].heading(language)
    pieces = [
        (document.opening(language, title, type_names) + deck(words, playlist, parts)).encode()
    ]
    for each in (script, *(shelf.scripts[name] for name in sorted(kept))):
        pieces += [b"<script>", each, b"</script>"]
    return b"".join([*pieces, document.start("showDeck").encode()])
