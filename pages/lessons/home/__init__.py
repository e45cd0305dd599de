"""The home page. Its words go out before anything heavy is imported."""

import streamlit as st

from pages.host import presenter
from pages.kit.settings import PRESENT
from pages.kit.text import Words


def show() -> None:
    words = Words("home")
    title = f"{words.html('app_name')} <small>{words.html('tagline')}</small>"
    st.html(f'<h1 class="question"><span>{title}</span></h1>')
    stage = st.container(gap=None)

    from pages.host.scenes import show_scene
    from pages.host.view import View

    from . import cards, figures, glossary, idea

    if PRESENT.get():
        presenter.bar(words)
    else:
        cards.show(words)
    with stage:
        show_scene(View("home", idea.IDEA.name, "main"), idea.IDEA)
    if not PRESENT.get():
        figures.show(words)
        glossary.show(words)
