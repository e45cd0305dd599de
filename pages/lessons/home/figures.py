"""The book's figures, checked."""

from functools import partial

from core.experiments.adding_noise.book import NORM
from core.experiments.home.figures import Figure, check
from pages.kit.lesson import Scene
from pages.kit.numbers import number
from pages.kit.view import View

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
    name = view.say(f"figures.figure.{figure.name}", at=figure.at, norm=NORM)
    value, error = figure.simulated
    spec = ".2f" if error >= 0.1 else ".4f" if error >= 3e-4 else ".5f"
    simulated = f"{number(value, spec)} ± {number(error, spec)}"
    stated = number(figure.book, "g") + _MARKS[figure.caveat]
    return [f"={name}", stated, number(figure.exact, spec), simulated]


def _show(group: str, view: View) -> None:
    figures = view.compute(check, group, view.seed(), slow=True)
    head = ["", "book", "figures.exact", "figures.simulated"]
    view.table(head, [_row(view, each) for each in figures])
    for caveat in sorted({figure.caveat for figure in figures} - {""}):
        view.text(f"figures.caveat.{caveat}")
    page, settings = EXPERIMENTS[group]
    view.link(page, "figures.experiment", **settings)


FIGURES = tuple(Scene(group, partial(_show, group)) for group in EXPERIMENTS)
