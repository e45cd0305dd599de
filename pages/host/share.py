"""A link to exactly what is on the screen, as text and as a QR code."""

import html
import os
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import streamlit as st
lazy import segno

from pages.kit import catalog
from pages.kit.link import PUBLIC_ADDRESS
from pages.kit.playlist import Entry, Playlist
from pages.kit.settings import PRESENT
from pages.kit.text import Words

from . import browser, dialogs, saving, state
from .markup import notice

_UPLOADS = {("data", "table"), ("data", "pictures"), ("picture", "picture")}
_QR_BYTES = 2900


def _part_in_use() -> str | None:
    """The tab or exercise whose control was used last. The link scrolls to it."""
    now = state.current()
    part = now.touched.removeprefix(f"{now.page}-")
    below_the_top = list(catalog.lesson(now.page).parts())[1:]
    return part if part in below_the_top and not state.read(PRESENT) else None


def address(page: str, values: Mapping[str, str]) -> str:
    """A link that others can open."""
    here = (st.context.url or "").replace("/~/+", "").rstrip("/")  # Community Cloud's frame
    base = os.environ.get(PUBLIC_ADDRESS, "").rstrip("/")
    if not base:
        parent, _, last = here.rpartition("/")
        base = parent if last in catalog.PAGES and urlsplit(here).path else here
    path = "" if page == catalog.HOME else page
    return f"{base}/{path}?{urlencode(sorted(values.items()), safe=',')}"


def has_upload(values: Mapping[str, str]) -> bool:
    return bool(_UPLOADS & set(values.items()))


def link() -> str:
    """To the picture on show. A lesson, with its teacher's notes, has a link of its own."""
    now = state.current()
    values = {name: text for name, text in now.values.items() if name not in ("lesson", "entry")}
    if part := _part_in_use():
        values[state.DESTINATION] = part
    return address(now.page, values | {"lang": now.language})


def public_app() -> str:
    """The app's address for a file that goes to others, unless it works only on this computer."""
    url = address(catalog.HOME, {}).removesuffix("?")
    return "" if urlsplit(url).hostname in (None, *browser.THIS_COMPUTER) else url


def _entry_in_use() -> Entry:
    now = state.current()
    part = _part_in_use() or now.values.get("scene") or catalog.lesson(now.page).main.name
    return Entry.of_part(now, part)


def _frame_code(words: Words) -> str:
    """HTML that puts the scene in use into a slide or a course page."""
    now, entry = state.current(), _entry_in_use()
    # Streamlit's own `embed` lets Community Cloud be framed.
    source = address(
        now.page, {**entry.query, "figure": "1", "embed": "true", "lang": now.language}
    )
    title = html.escape(entry.heading(words.language))
    size = 'width="960" height="540" style="max-width: 100%; border: 0"'
    return f'<iframe src="{html.escape(source)}" title="{title}" {size}></iframe>'


def _contents() -> None:
    words, url = state.words(), link()
    st.code(url, language=None, wrap_lines=len(url) < 300)
    if len(url) <= _QR_BYTES:
        code = segno.make_qr(url, error="l").png_data_uri(scale=8, border=4)
        st.html(f'<img class="qr" src="{code}" alt="{words.say("share.qr")}">')
    else:
        notice(words.say("share.too_long"))
    if has_upload(state.current().values):
        notice(words.say("share.upload"))
    if urlsplit(url).hostname in browser.THIS_COMPUTER:
        notice(words.say("share.local", setting=PUBLIC_ADDRESS), "quiet")
    saving.offer(Playlist(entries=(_entry_in_use(),)), public_app())
    if (fold := st.expander(words.say("share.embed"), on_change="rerun", key="embed")).open:
        fold.code(_frame_code(words), language="html", wrap_lines=True)


def button(words: Words) -> None:
    st.button(
        words.say("share"),
        key="share",
        icon=":material/share:",
        type="tertiary",
        on_click=dialogs.show,
        args=(dialogs.Dialog("share", _contents),),
    )
