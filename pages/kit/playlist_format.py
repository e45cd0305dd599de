"""A lesson as a file, and as the value of `lesson` in a link.

The file is JSON Lines: a header, then a line for each entry, so that damage costs only the lines
that it touches. The link holds the same text, compressed. docs/links.md describes both.
"""

import base64
import binascii
import json
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from . import catalog
from .playlist import LONGEST_NOTE, LONGEST_TITLE, MOST_ENTRIES, SHIPPED, Entry, Playlist, shipped

FORMAT = "spread-and-pull lesson"
VERSION = 1
MOST_BYTES = 2**19


@dataclass(frozen=True)
class Opened:
    """What could be read. `problem` is a key under `playlist.problem.`, or empty."""

    playlist: Playlist
    problem: str = ""


def to_file(playlist: Playlist) -> bytes:
    lines: list[dict[str, Any]] = [{"format": FORMAT, "version": VERSION, "title": playlist.title}]
    lines += [{"link": entry.link(), "note": entry.note} for entry in playlist.entries]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()


def to_link(playlist: Playlist) -> str:
    return base64.urlsafe_b64encode(zlib.compress(to_file(playlist), 9)).decode().rstrip("=")


def _record(line: str) -> dict[str, Any]:
    """The line's object, or an empty one if it has none."""
    with suppress(ValueError, RecursionError):
        if isinstance(record := json.loads(line), dict):
            return record
    return {}


def _text(value: object, longest: int) -> str:
    """JSON can spell half a character, which no page can show."""
    return value[:longest].encode(errors="replace").decode() if isinstance(value, str) else ""


def _entry(record: dict[str, Any]) -> Entry | None:
    link = _text(record.get("link"), MOST_BYTES)
    entry = Entry.from_link(link, _text(record.get("note"), LONGEST_NOTE))
    return entry if link and entry.page in catalog.PAGES else None


def from_file(content: bytes) -> Opened:
    if len(content) > MOST_BYTES:
        return Opened(Playlist(), "too_large")
    text = content.decode("utf-8-sig", "replace")
    records = [_record(line) for line in text.split("\n") if line.strip()]
    has_header = bool(records) and records[0].get("format") == FORMAT
    header = records.pop(0) if has_header else {}
    entries = [entry for entry in map(_entry, records) if entry]
    playlist = Playlist(_text(header.get("title"), LONGEST_TITLE), tuple(entries[:MOST_ENTRIES]))
    notes = [record["note"] for record in records if isinstance(record.get("note"), str)]
    problems = {
        "not_a_lesson": not has_header and not entries,
        "newer": isinstance(header.get("version"), int) and header["version"] > VERSION,
        "damaged": not has_header or len(entries) < len(records) or "\ufffd" in text,
        "too_long": len(entries) > MOST_ENTRIES or any(len(n) > LONGEST_NOTE for n in notes),
    }
    return Opened(playlist, next((name for name, found in problems.items() if found), ""))


def from_link(value: str, language: str) -> Opened:
    """`value` may also be the name of one of our own lessons."""
    if value in SHIPPED:
        return Opened(shipped(value, language))
    unpacker, content = zlib.decompressobj(), bytearray()
    with suppress(ValueError, binascii.Error, zlib.error):
        # Piece by piece, so that a fault costs only what follows it.
        for start in range(0, min(len(value), 2 * MOST_BYTES), 64):
            piece = value[start : start + 64]
            content += unpacker.decompress(base64.urlsafe_b64decode(piece + "=="))
            if len(content) > MOST_BYTES:
                break
    opened = from_file(bytes(content))
    is_whole = unpacker.eof or opened.problem == "too_large"
    return opened if is_whole else Opened(opened.playlist, "damaged")
