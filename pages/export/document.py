"""What surrounds every exported page: its head, its style and its script."""

import html
import json
from functools import cache
from urllib.parse import quote

from pages.kit import assets
from pages.kit.palette import ink_rules
from pages.kit.stage_script import stage_script
from pages.kit.text import Words

from . import markup, typefaces
from .parcels import Shelf

_SHEETS = ("shared.css", "page.css", "sections.css", "stage/around.css")
_OWN_SHEETS = ("export/frame.css", "export/controls.css")
_SCRIPTS = ("parcels", "maths", "linked", "player", "part", "exercise", "alone", "site", "deck")


@cache
def _styles() -> str:
    light, dark = (ink_rules(is_dark) for is_dark in (False, True))
    return (
        f"<style>{assets.read('light.css')}{light}"
        f"@media (prefers-color-scheme: dark) {{{assets.read('dark.css')}{dark}}}"
        f"{assets.read(*_SHEETS, *_OWN_SHEETS)}</style>"
        '<style id="presenting" media="not all">'
        f"{assets.read('present.css', 'export/present.css')}</style>"
    )


@cache
def script() -> str:
    inside = f"const INSIDE_CSS = {json.dumps(assets.read('export/inside.css'))};\n"
    return stage_script() + inside + assets.read(*(f"export/{name}.js" for name in _SCRIPTS))


def type_parcels(shelf: Shelf) -> dict[str, str]:
    """The parcels that set words and formulas, by the names that the script knows them by."""
    return {
        "typeface": shelf.put_text(typefaces.typeface()),
        "katex": shelf.put_text(assets.read("export/katex/katex.min.js")),
        "katexStyle": shelf.put_text(typefaces.katex_style()),
    }


def bar(words: Words, middle: str, end: str) -> str:
    """The presenter's bar, which a clicker works."""
    hide = f'<input type="checkbox" role="switch" data-do="hide">{words.html("hide")}'
    return (
        f'<nav class="bar">{markup.button("back", words.say("presenter.back"))}'
        f"{markup.button('forward', words.say('presenter.forward'))}{middle}"
        f'<label class="switch">{hide}</label><span class="end">{end}</span></nav>'
    )


def opening(language: str, title: str, type_names: dict[str, str], head: str = "") -> str:
    """A page up to the inside of its body."""
    words, icon = Words(language, "export"), quote(assets.read("icon.svg"))
    names = html.escape(json.dumps(type_names))
    return (
        f'<!doctype html><html lang="{language}" data-type="{names}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{html.escape(title)}</title><!-- {typefaces.CREDITS} -->{head}"
        f'<link rel="icon" href="data:image/svg+xml,{icon}">{_styles()}</head><body class="stApp">'
        f"<noscript>{markup.notice(words.say('no_script'), 'error')}</noscript>"
        f'<p class="notice error" role="alert" id="trouble" hidden>{words.html("trouble")}</p>'
    )


def start(function: str) -> str:
    """The end of a page, which calls one of the script's functions."""
    return (
        f'<script>addEventListener("DOMContentLoaded", () => {function}());</script></body></html>'
    )
