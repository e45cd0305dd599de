"""The pages of the static edition, from the menu down to the papers."""

import html
import inspect
from collections.abc import Mapping

lazy from pygments import highlight
lazy from pygments.formatters import HtmlFormatter
lazy from pygments.lexers import PythonLexer

from pages.kit import catalog, playlist, sections
from pages.kit.lesson import Lesson
from pages.kit.text import LANGUAGES, Words
from pages.lessons.home.glossary import glossary
from pages.lessons.home.thumbnails import thumbnails

from . import document, markup
from .markup import file_of, heading, prose
from .part import Exported

Parts = Mapping[str, Exported]


def file_of_playlist(name: str) -> str:
    return f"lesson_{name}.html"


def _question_link(page: str, label: str, more: str = "") -> str:
    return f'<a href="{file_of(page)}" {more}>{sections.number(page)}<span>{label}</span></a>'


def menu(words: Words, here: str) -> str:
    languages = "".join(
        f'<a href="../{code}/{file_of(here)}" lang="{code}" '
        f"{'aria-current=true' * (code == words.language)}>{name}</a>"
        for code, name in LANGUAGES.items()
    )
    links = ""
    for part, pages in catalog.PARTS.items():
        links += f'<p class="eyebrow">{words.html(f"part.{part}")}</p>'
        for page in pages:
            label = words.html(f"questions.{page}.short")
            links += _question_link(page, label, 'aria-current="page"' * (page == here))
    name = html.escape(words.say("export.menu"))
    present = markup.button("present", words.say("presenter.start"))
    return (
        f'<nav class="menu" aria-label="{name}">'
        f"{markup.link(file_of(catalog.HOME), words.say('app_name'), 'brand')}"
        f'<button data-do="menu" aria-expanded="false" aria-label="{name}"></button>'
        f'<div class="folding"><div class="segments languages">{languages}</div>{links}'
        f'<div class="tools">{present}</div></div></nav>'
    )


def bar(words: Words, lesson: Lesson) -> str:
    def title(name: str) -> str:
        return words.html(f"{name}.title" if words.find(f"{name}.title") else "presenter.main")

    options = "".join(f'<option value="{name}">{title(name)}</option>' for name in lesson.parts())
    before, after = (file_of(catalog.neighbour(lesson.name, step)) for step in (-1, 1))
    parts = (
        f'<select data-do="choose" aria-label="{words.say("presenter.part")}" '
        f'data-before="{before}" data-after="{after}">{options}</select>'
    )
    return document.bar(words, parts, markup.button("leave", words.say("presenter.leave")))


def _tabs(words: Words, lesson: Lesson, parts: Parts) -> str:
    def tab(name: str, label: str = "", kind: str = "tab") -> str:
        return markup.button("tab", label or words.say(f"{name}.title"), kind, f'value="{name}"')

    row = "".join(tab(scene.name) for scene in lesson.tabs)
    if further := [scene.name for scene in lesson.further]:
        row += tab(further[0], words.say("section.more_tabs", count=len(further)), "tab further")
    pills = "".join(tab(name, kind="pill") for name in further) if len(further) > 1 else ""
    panels = ""
    for scene in (*lesson.tabs, *lesson.further):
        intro = ""
        if lesson.name != catalog.HOME:
            intro = prose(
                f"{sections.place_in_book(words, scene)} {words.html(f'{scene.name}.intro')}"
            )
        kind = "panel further" if scene.name in further else "panel"
        panels += f'<div class="{kind}" hidden>{intro}{parts[scene.name].html}</div>'
    return (
        f'<div class="tabs"><div class="tab-row">{row}</div>'
        f'<div class="pills" hidden>{pills}</div>{panels}</div>'
    )


def _code(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter(cssclass="code"))


def _folded(words: Words, lesson: Lesson, snippet: str) -> str:
    papers = "".join(
        f"<li>{html.escape(paper.authors)}, {markup.link(paper.url, paper.title, '')}</li>"
        for paper in lesson.papers
    )
    folds = {
        "source": "".join(_code(inspect.getsource(function)) for function in lesson.source),
        "snippet": snippet and _code(snippet.replace("from core", "from spread_and_pull.core")),
        "papers": f"<ul>{papers}</ul>",
    }
    return "".join(
        f"<details><summary>{words.html(f'fold.{name}')}</summary>{inside}</details>"
        for name, inside in folds.items()
        if inside
    )


def _ending(words: Words, page: str) -> str:
    ending = ""
    if words.find("onward"):
        ending += heading(words.html("section.remember")) + sections.takeaways(words)
    if page == catalog.QUESTIONS[-1]:
        ending += sections.recap(words)
    neighbours = {"back": catalog.neighbour(page, -1), "onward": catalog.neighbour(page, 1)}
    links = (markup.link(file_of(p), words.say(f"questions.{p}"), k) for k, p in neighbours.items())
    return f'{ending}<div class="neighbours">{"".join(links)}</div>'


def question(words: Words, lesson: Lesson, parts: Parts) -> str:
    main = parts[lesson.main.name]
    return (
        sections.title(words, lesson.name, sections.place_in_book(words, lesson.main))
        + main.html
        + heading(words.html("section.experiments"))
        + _tabs(words, lesson, parts)
        + heading(words.html("section.exercises"))
        + "".join(parts[exercise.name].html for exercise in lesson.exercises)
        + _ending(words, lesson.name)
        + heading(words.html("section.further"))
        + _folded(words, lesson, main.code)
    )


def welcome(words: Words) -> str:
    """What stands beside the home page's film."""
    begin = markup.link(file_of(catalog.QUESTIONS[0]), words.say("begin"))
    return f'<div class="welcome">{prose(words.html("lede"))}{begin}</div>'


def card_pictures() -> dict[str, str]:
    """The HTML of each question's picture. It is a parcel, so that the first film comes sooner."""
    light, dark = thumbnails(False), thumbnails(True)
    return {
        page: f'<source media="(prefers-color-scheme: dark)" srcset="{dark[page]}">'
        f'<img src="{light[page]}" alt="">'
        for page in catalog.QUESTIONS
    }


def _cards(words: Words, pictures: str) -> str:
    cards = ""
    for part, pages in catalog.PARTS.items():
        cards += heading(words.html(f"part.{part}"), words.html(f"about.{part}"))
        cards += '<div class="cards">'
        for page in pages:
            cards += (
                f'<div><picture data-of="{page}" data-in="{pictures}"></picture>'
                f"{_question_link(page, words.html(f'questions.{page}'))}</div>"
            )
        cards += "</div>"
    return cards


def home(words: Words, lesson: Lesson, parts: Parts, pictures: str) -> str:
    """`pictures` names the parcel of `card_pictures`."""
    lessons = "".join(
        markup.link(file_of_playlist(name), playlist.shipped(name, words.language).title)
        for name in playlist.SHIPPED
    )
    return (
        sections.home_title(words)
        + parts[lesson.main.name].html
        + _cards(words, pictures)
        + heading(words.html("export.lessons"), words.html("export.lessons.how"))
        + lessons
        + heading(words.html("figures.title"))
        + prose(words.html("figures.intro"))
        + _tabs(words, lesson, parts)
        + heading(words.html("glossary_title"))
        + glossary(words)
    )
