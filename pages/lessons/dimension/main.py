"""Page 6's main scene."""

from core.data.source import Source
from core.experiments.dimension.automatic import verdict
from core.experiments.dimension.subjects import Mystery, is_real
from pages.kit.lesson import Scene
from pages.kit.view import View

from . import estimate, gauge
from .settings import DATA, GUESSES, MAIN_SIGMA, chosen_subject, is_secret, is_slow
from .snippet import snippet
from .tour import TOUR

_ERROR = r"\mathbb{E}\,\lVert [[f|f]]([[x|x]]) - [[data|x_0]] \rVert^2 / [[sigma|\sigma]]^2"
_TRACE = r"\mathbb{E}\,\operatorname{tr} [[tangent|J]]([[x|x]])"
_SYMBOLS = {
    "x": r"[[x|x]] = [[data|x_0]] + [[sigma|\sigma]] [[eps|\varepsilon]]",
    "f": r"[[f|f]]([[x|x]]) = \mathbb{E}[\,[[data|x_0]] \mid [[x|x]]\,]",
    "jacobian": r"[[tangent|J]] = \partial [[f|f]] / \partial [[x|x]]",
    "trace": r"\operatorname{tr}",
}


def _ask(view: View, mystery: Mystery) -> None:
    """The reader's guess, and what there is to say about it."""
    guess = view.control(GUESSES[mystery.name])
    if guess and not view.hidden:
        outcome = "right" if int(guess) == mystery.dimension else "wrong"
        view.remark(
            "guess.columns" if guess == "50" else f"guess.{outcome}",
            dimension=mystery.dimension,
            shape=view.say(f"reveal.{mystery.name}"),
        )


def show(view: View) -> None:
    view.pick_data(DATA)
    subject = chosen_subject(view)
    if isinstance(subject, Mystery):
        _ask(view, subject)
    elif isinstance(subject, Source) and subject.name == "faces" and not view.hidden:
        view.remark("inside")
    slider = MAIN_SIGMA.of(subject)
    options = slider.stops, subject, view.seed(), is_secret(view, subject)
    shown = view.stage(slider, gauge.film, *options, slow=is_slow(subject))
    view.formula(_ERROR, r"= [[f|@error]] \pm @margin", values=shown.texts)
    view.formula(_TRACE, "= [[tangent|@trace]]", values=shown.texts, symbols=_SYMBOLS)
    view.text("why")
    if is_real(subject):
        estimate.advise(view, view.compute(verdict, subject, view.seed(), slow=True))
    view.snippet(snippet(subject, shown.value), on=subject if isinstance(subject, Source) else None)


MAIN = Scene(
    "gauge",
    show,
    tries={
        "another": {"data": "mystery_c"},
        "large": {"data": "circle", "sigma": 1},
        "faces": {"data": "faces"},
        "digits": {"data": "digits"},
    },
    book="problem_3",
    tour=TOUR,
)
