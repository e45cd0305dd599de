"""The app's words, from `assets/text/*.toml`, where each key has an `en` and a `ko`.

A sentence may hold {placeholders}, **bold**, <sub>, <sup>, [[ink|coloured words]] and
[[?term|words that the glossary explains]]. Prose may also hold $LaTeX$.
"""

import html
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from .assets import ASSETS
from .numbers import plain

LANGUAGES = {"ko": "한국어", "en": "English"}
MARK = re.compile(r"\[\[(\??\w+)\|(.+?)\]\](?!\])")
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SIGN = re.compile(r"(\$.+?\$)| ([=×÷|]) ")  # outside LaTeX, no line breaks beside these
_ENDING = re.compile(r"[}%)](\*\*|\]\])*(?=[가-힣])")  # nor in "87%입니다"


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, str]]]:
    if sentence := {name: value for name, value in table.items() if isinstance(value, str)}:
        yield prefix, sentence
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}.{name}")


@cache
def entries(file: str) -> dict[str, dict[str, str]]:
    """Every entry of one file, under keys that begin with the file's name."""
    path = ASSETS / "text" / f"{file}.toml"
    source = path.read_text(encoding="utf-8") if path.exists() else ""
    return dict(_flatten(tomllib.loads(source), file))


def fill(sentence: str, values: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), sentence)


class Words:
    """Looks a key up in each scope in turn, then in `common`, then as it stands."""

    def __init__(self, language: str, *scopes: str) -> None:
        self.language = language
        self._prefixes = (*(f"{scope}." for scope in scopes), "common.", "")

    def find(self, key: str) -> str | None:
        if key.startswith("="):  # symbols and numbers, the same in both languages
            return key[1:]
        for prefix in self._prefixes:
            full = prefix + key
            if entry := entries(full.partition(".")[0]).get(full):
                return entry[self.language]
        return None

    def _sentence(self, key: str) -> str:
        if (sentence := self.find(key)) is None:
            raise KeyError(f"{key} in {self._prefixes}")
        return sentence

    def say(self, key: str, /, **values: object) -> str:
        """Plain text, for a widget's label, a chart or a canvas."""
        unmarked = re.sub(r"\*\*|</?su[bp]>", "", MARK.sub(r"\2", self._sentence(key)))
        return fill(unmarked, {name: plain(value) for name, value in values.items()})

    def html(self, key: str, /, **values: object) -> str:
        """HTML, in which the values stay text."""
        unbroken = _SIGN.sub(lambda m: m[1] or f"\xa0{m[2]}\xa0", self._sentence(key))
        unbroken = _ENDING.sub("\\g<0>\N{WORD JOINER}", unbroken)
        marked = MARK.sub(self._mark, unbroken)
        marked = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", marked)
        return fill(marked, {name: html.escape(plain(value)) for name, value in values.items()})

    def _mark(self, found: re.Match[str]) -> str:
        name, words = found.groups()
        if not name.startswith("?"):
            return f'<span class="ink-{name}">{words}</span>'
        meaning = html.escape(self.say(f"glossary.{name[1:]}.meaning"))
        return f'<dfn tabindex="0" title="{meaning}">{words}</dfn>'
