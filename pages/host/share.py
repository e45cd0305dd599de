"""A link to exactly what is on the screen, as text and as a QR code."""

import os
from urllib.parse import urlencode, urlsplit

import streamlit as st

from pages.kit import catalog
from pages.kit.text import Words

from . import state
from .markup import notice

PUBLIC_ADDRESS = "SPREAD_AND_PULL_URL"
"""The environment variable, or top-level Streamlit secret, that names the app's public address."""

_UPLOADS = {("data", "table"), ("data", "pictures"), ("picture", "picture")}
_QR_BYTES = 2900


def link() -> str:
    now = state.current()
    here = (st.context.url or "").replace("/~/+", "").rstrip("/")  # Community Cloud's frame
    base = os.environ.get(PUBLIC_ADDRESS, "").rstrip("/")
    if not base:
        parent, _, last = here.rpartition("/")
        base = parent if last in catalog.PAGES and urlsplit(here).path else here
    path = "" if now.page == catalog.HOME else now.page
    values = now.values | {"lang": state.words().language}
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
    if urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"):
        notice(words.say("share.local", setting=PUBLIC_ADDRESS), "quiet")


def button(words: Words) -> None:
    """`finish` shows the link, once the page has read its settings."""
    st.button(words.say("share"), key="share", icon=":material/share:", type="tertiary")


def finish(words: Words) -> None:
    if st.session_state.get("share"):
        st.dialog(words.say("share"))(_contents)(words)
