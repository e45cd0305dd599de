"""A link to exactly what is on the screen, as text and as a QR code."""

import os
from urllib.parse import urlencode, urlsplit

import streamlit as st

from pages.kit import catalog
from pages.kit.settings import PRESENT
from pages.kit.text import Words

from . import browser, state
from .markup import notice

PUBLIC_ADDRESS = "SPREAD_AND_PULL_URL"
"""The environment variable, or top-level Streamlit secret, that names the app's public address."""

_UPLOADS = {("data", "table"), ("data", "pictures"), ("picture", "picture")}
_QR_BYTES = 2900


def _part_in_use() -> str | None:
    """The tab or exercise whose control was used last. The link scrolls to it."""
    now = state.current()
    part = now.touched.removeprefix(f"{now.page}-")
    below_the_top = list(catalog.lesson(now.page).parts())[1:]
    return part if part in below_the_top and not state.read(PRESENT) else None


def link() -> str:
    now = state.current()
    here = (st.context.url or "").replace("/~/+", "").rstrip("/")  # Community Cloud's frame
    base = os.environ.get(PUBLIC_ADDRESS, "").rstrip("/")
    if not base:
        parent, _, last = here.rpartition("/")
        base = parent if last in catalog.PAGES and urlsplit(here).path else here
    path = "" if now.page == catalog.HOME else now.page
    values = now.values | {"lang": state.words().language}
    if part := _part_in_use():
        values[state.DESTINATION] = part
    return f"{base}/{path}?{urlencode(sorted(values.items()), safe=',')}"


def _contents(words: Words) -> None:
    import segno

    address = link()
    st.code(address, language=None, wrap_lines=len(address) < 300)
    if len(address) <= _QR_BYTES:
        code = segno.make_qr(address, error="l").png_data_uri(scale=8, border=4)
        st.html(f'<img class="qr" src="{code}" alt="{words.say("share.qr")}">')
    else:
        notice(words.say("share.too_long"))
    if _UPLOADS & set(state.current().values.items()):
        notice(words.say("share.upload"))
    if urlsplit(address).hostname in browser.THIS_COMPUTER:
        notice(words.say("share.local", setting=PUBLIC_ADDRESS), "quiet")


def is_open() -> bool:
    """The dialog stays until it is closed or its page is left, whatever else reruns the page."""
    return st.session_state.get("sharing") is state.current()


def _open() -> None:
    st.session_state["sharing"] = state.current()


def close() -> None:
    st.session_state.pop("sharing", None)


def button(words: Words) -> None:
    """`finish` shows the link, once the page has read its settings."""
    icon = ":material/share:"
    st.button(words.say("share"), key="share", icon=icon, type="tertiary", on_click=_open)


def finish(words: Words) -> None:
    if is_open():
        st.dialog(words.say("share"), on_dismiss=close)(_contents)(words)
