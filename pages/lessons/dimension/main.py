"""Page 6's main scene."""

from core.data.source import Source
from core.experiments.dimension.subjects import Mystery, Subject
from pages.kit.lesson import Scene
from pages.kit.view import View

from . import gauge
from .settings import DATA, GUESSES, Sigma, chosen_subject, is_pictures, is_secret, is_slow

SIGMA = Sigma("sigma")
_ERROR = r"\mathbb{E}\,\lVert [[f|f]]([[x|x]]) - [[data|x_0]] \rVert^2 / [[sigma|\sigma]]^2"
_TRACE = r"\mathbb{E}\,\operatorname{tr} [[tangent|J]]([[x|x]])"
_SYMBOLS = {
    "x": r"[[x|x]] = [[data|x_0]] + [[sigma|\sigma]] [[eps|\varepsilon]]",
    "f": "[[f|f]]",
    "jacobian": r"[[tangent|J]] = \partial [[f|f]] / \partial [[x|x]]",
    "trace": r"\operatorname{tr}",
}


def _ask(view: View, mystery: Mystery) -> None:
    """The reader's guess, and what there is to say about it."""
    guess = view.control(GUESSES[mystery.name])
    if guess and not view.hidden:
        verdict = "right" if int(guess) == mystery.dimension else "wrong"
        view.remark(
            "guess.columns" if guess == "50" else f"guess.{verdict}",
            dimension=mystery.dimension,
            shape=view.say(f"reveal.{mystery.name}"),
        )


def _snippet(subject: Subject, sigma: float) -> str:
    if isinstance(subject, Source) and subject.own is not None:
        subject = Source("faces" if is_pictures(subject) else "sphere")  # stands in for own data
    home = "experiments.dimension.subjects" if isinstance(subject, Mystery) else "data.source"
    return f"""
        import numpy as np
        from core import estimate_dimension
        from core.{home} import {type(subject).__name__}
        from core.experiments.dimension.subjects import specimen

        found, sigma = specimen({subject!r}), {sigma}
        rng = np.random.default_rng(0)
        clean = found.data.draw(1000, rng).points  # points that the denoiser has not seen
        x = clean + sigma * rng.standard_normal(clean.shape)
        for guess in (x, found.f(x, sigma)):  # before the denoiser, and after it
            print(((guess - clean) ** 2).sum(axis=1).mean() / sigma**2)
        print(estimate_dimension(clean).value)
    """


def show(view: View) -> None:
    view.pick_data(DATA)
    subject = chosen_subject(view)
    if isinstance(subject, Mystery):
        _ask(view, subject)
    elif isinstance(subject, Source) and subject.name == "faces":
        view.remark("inside")
    slider = SIGMA.of(subject)
    options = slider.stops, subject, view.seed(), is_secret(view, subject)
    shown = view.stage(slider, gauge.film, *options, slow=is_slow(subject))
    view.formula(_ERROR, r"= [[f|@error]] \pm @margin", values=shown.texts)
    view.formula(_TRACE, "= [[tangent|@trace]]", values=shown.texts, symbols=_SYMBOLS)
    view.text("why")
    view.snippet(_snippet(subject, shown.value))


MAIN = Scene(
    "gauge",
    show,
    tries={
        "another": {"data": "mystery_b"},
        "large": {"data": "circle", "sigma": 1},
        "faces": {"data": "faces"},
        "digits": {"data": "digits"},
    },
)
