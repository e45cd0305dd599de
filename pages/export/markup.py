"""Small pieces of HTML. Formulas stay LaTeX, for KaTeX to set in the reader's browser."""

import html
import re
from collections.abc import Mapping
from urllib.parse import urlencode

from pages.kit import catalog


def tex(source: str, kind: str = "inline") -> str:
    return f'<span class="tex {kind}">{html.escape(source)}</span>'


def prose(markup: str, tag: str = "p") -> str:
    """A paragraph of our own words, which may hold $LaTeX$ and `code`."""

    def marked(found: re.Match[str]) -> str:
        return tex(html.unescape(found[1])) if found[1] else f"<code>{found[2]}</code>"

    body = re.sub(r"\$(.+?)\$|`([^`<>]+)`", marked, markup)
    return f'<{tag} class="prose">{body}</{tag}>'


def notice(text: str, kind: str = "quiet") -> str:
    return f'<p class="notice {kind}">{html.escape(text)}</p>'


def heading(markup: str, beside: str = "") -> str:
    return f'<h2 class="section">{markup} <small>{beside}</small></h2>'


def button(action: str, label: str, kind: str = "plain", more: str = "") -> str:
    """The page's script knows it by its `action`. `more` are further attributes."""
    return f'<button class="{kind}" data-do="{action}" {more}>{html.escape(label)}</button>'


def link(address: str, label: str, kind: str = "onward") -> str:
    return f'<a class="{kind}" href="{html.escape(address)}">{html.escape(label)}</a>'


def file_of(page: str) -> str:
    return "index.html" if page == catalog.HOME else f"{page}.html"


def live_page(live: str, page: str) -> str:
    """The page's address in the live app, or nothing if the app's is not known."""
    return live and f"{live.rstrip('/')}/{'' if page == catalog.HOME else page}"


def with_query(address: str, settings: Mapping[str, str]) -> str:
    return address + f"?{urlencode(sorted(settings.items()), safe=',')}" * bool(settings)
