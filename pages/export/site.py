"""The static edition: a folder of pages in both languages, which share their films."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pages.kit import assets, catalog, playlist
from pages.kit.text import LANGUAGES, Words

from . import document, layout, markup, one_file
from .parcels import FOLDER, name_of
from .part import Exported, export_part
from .view import Edition


class Site:
    """`live` is the live app's address, for the links to what needs Python."""

    def __init__(self, folder: Path, live: str = "") -> None:
        self.folder, self._written = folder, set[str]()
        first = Edition("en", live=live, is_site=True)
        self._editions = [replace(first, language=language) for language in LANGUAGES]
        self._shelf = first.shelf
        for name in (FOLDER, *LANGUAGES):
            (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / "index.html").write_text(assets.read("export/index.html"), encoding="utf-8")
        self._type_names = document.type_parcels(self._shelf)
        script = document.script().encode()
        self._script = name_of(script)
        self._shelf.scripts[self._script] = script
        self._write_parcels([self._script, *self._type_names.values()])

    def _write_parcels(self, names: Iterable[str]) -> None:
        for name in set(names) - self._written:
            (self.folder / FOLDER / f"{name}.js").write_bytes(self._shelf.scripts[name])
            self._written.add(name)

    def _write(
        self, language: str, file: str, title: str, body: str, parts: list[Exported]
    ) -> None:
        """The browser fetches the first part's film while it still reads the page."""
        first = (self._script, *parts[0].opening)
        head = "".join(f'<script defer src="../{FOLDER}/{name}.js"></script>' for name in first)
        page = document.opening(language, title, self._type_names, head) + body
        (self.folder / language / file).write_text(page, encoding="utf-8")
        self._write_parcels(name for part in parts for name in part.parcels)

    def write_page(self, page: str) -> None:
        lesson, is_home = catalog.lesson(page), page == catalog.HOME
        parts: dict[str, dict[str, Exported]] = {language: {} for language in LANGUAGES}
        for name in lesson.parts():
            for edition in self._editions:  # the second finds the films of the first
                opens_home = is_home and name == lesson.main.name
                side = layout.welcome(Words(edition.language, page)) if opens_home else ""
                part = export_part(
                    edition, playlist.Entry(page, {"scene": name}), choices=True, side=side
                )
                parts[edition.language][name] = part
        for language, exported in parts.items():
            words = Words(language, page)
            if is_home:
                self._write_parcels([pictures := self._shelf.put_json(layout.card_pictures())])
                inside = layout.home(words, lesson, exported, pictures)
            else:
                inside = layout.question(words, lesson, exported)
            body = f'{layout.menu(words, page)}<main class="{page}">{inside}</main>'
            body += layout.bar(words, lesson) + document.start("showSite")
            titles = [] if is_home else [words.say(f"questions.{page}.short")]
            title = " · ".join([*titles, words.say("app_name")])
            self._write(language, markup.file_of(page), title, body, list(exported.values()))
        self._shelf.scripts.clear()

    def write_playlist(self, name: str) -> None:
        for edition in self._editions:
            words, plan = Words(edition.language), playlist.shipped(name, edition.language)
            parts = [export_part(edition, entry) for entry in plan.entries]
            home = markup.link(markup.file_of(catalog.HOME), words.say("presenter.leave"), "leave")
            body = one_file.deck(words, plan, parts, home) + document.start("showDeck")
            self._write(edition.language, layout.file_of_playlist(name), plan.title, body, parts)
        self._shelf.scripts.clear()

    def write_all(self) -> Iterator[str]:
        """Gives the name of each page as it begins. An earlier edition's parcels are removed."""
        for page in catalog.PAGES:
            yield page
            self.write_page(page)
        for name in playlist.SHIPPED:
            yield layout.file_of_playlist(name).removesuffix(".html")
            self.write_playlist(name)
        for path in (self.folder / FOLDER).glob("*.js"):
            if re.fullmatch("[0-9a-f]{16}", path.stem) and path.stem not in self._written:
                path.unlink()
