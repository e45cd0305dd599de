"""The book's figures, checked."""

import streamlit as st

from core.experiments.adding_noise.book import NORM
from core.experiments.home.figures import Figure, check
from pages.host import tabs
from pages.host.view import View
from pages.kit.numbers import number
from pages.kit.text import Words, heading, prose

EXPERIMENTS: dict[str, tuple[str, dict[str, str]]] = {
    "two_noises": ("adding_noise", {"tab": "two"}),
    "steps": ("adding_noise", {"tab": "stride"}),
    "shell": ("adding_noise", {"tab": "shell"}),
    "one_point": ("normal_tangent", {"data": "circle"}),
    "two_errors": ("normal_tangent", {"data": "circle", "tab": "errors"}),
    "road": ("normal_tangent", {"present": "1", "scene": "gps"}),
    "readings": ("dimension", {}),
}
_MARKS = {"": "", "draw": " †", "picture": " ‡"}


def _row(view: View, figure: Figure) -> list[str]:
    name = view.say(f"figure.{figure.name}", at=figure.at, norm=NORM)
    value, error = figure.simulated
    spec = ".2f" if error >= 0.1 else ".4f" if error >= 3e-4 else ".5f"
    simulated = f"{number(value, spec)} ± {number(error, spec)}"
    stated = number(figure.book, "g") + _MARKS[figure.caveat]
    return [f"={name}", stated, number(figure.exact, spec), simulated]


def show(words: Words) -> None:
    heading(words.html("figures.title"))
    prose(words.html("figures.intro"))
    group, tab = tabs.open_tab("home", {g: words.say(f"group.{g}") for g in EXPERIMENTS}, words)
    with tab:
        view = View("home", "figures", "tab", side=False)
        figures = view.compute(check, group, view.seed(), slow=True)
        view.table(["", "book", "exact", "simulated"], [_row(view, each) for each in figures])
        for caveat in sorted({figure.caveat for figure in figures} - {""}):
            view.text(f"caveat.{caveat}")
        view.offer_new_noise()
        page, settings = EXPERIMENTS[group]
        view.link(page, "experiment", **settings)
    st.space("xsmall")
