"""Paragraphs, headings and notices."""

import html

import streamlit as st


def prose(markup: str) -> None:
    """A paragraph of our own. A reader's text goes through `notice`, which has no Markdown."""
    st.markdown(markup, unsafe_allow_html=True)


def heading(markup: str, beside: str = "") -> None:
    st.html(f'<h2 class="section">{markup} <small>{beside}</small></h2>')


def notice(text: str, kind: str = "info") -> None:
    """Plain text in a box: "info", "error", or "quiet" for small print."""
    role = "alert" if kind == "error" else "note"
    st.html(f'<p class="notice {kind}" role="{role}">{html.escape(text)}</p>')
