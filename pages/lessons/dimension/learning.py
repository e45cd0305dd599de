"""A network's reading while it learns."""

from core.denoisers.learned import STEPS
from core.experiments.dimension.learning import learning
from core.experiments.dimension.subjects import Subject
from core.types import Stops
from pages.kit.layers import Film, Panel, Paths, Readout, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Slider
from pages.kit.view import View

from . import panels
from .noise_ball import after_panel
from .settings import DATA, chosen_subject, is_pictures, is_secret

STEP = Slider("step", 100.0, tuple(map(float, STEPS[1:])), snap=True)
_ON_POINTS = Slider("train_sigma", 0.1, (0.01, 0.02, 0.05, 0.1, 0.2), snap=True)
_ON_PICTURES = Slider("train_sigma", 1.0, (0.5, 0.7, 1.0, 1.5, 2.0), snap=True)


def film(stops: Stops, subject: Subject, sigma: float, seed: int, named: bool) -> Film:
    result = learning(subject, sigma, seed, stops)
    reading, best = result.reading.mean, max(result.best, 1e-3)
    span = (0.6 * min(best, reading.min() + 1e-3), 1.5 * max(best, reading.max()))
    layers = [
        panels.cursor(stops, span),
        Paths(xy(stops, best), ink="f", width=2, dash=True, label="legend.best"),
        Paths(xy(stops, reading), ink="learned", width=2.6, label="legend.network"),
        panels.marker(stops, reading, span, "learned"),
    ]
    steps = (stops[0], 1.1 * stops[-1])
    return Film(
        [
            after_panel(result.ball, result.landed, "panel.network", "learned", named),
            Panel(
                layers,
                steps,
                span,
                title="legend.error",
                x_label="step",
                equal=False,
                log_x=True,
                log_y=True,
                answer=True,
            ),
        ],
        {
            "reading": Readout(reading, ",.2f"),
            "best": Readout(result.best, ",.2f"),
            "columns": Readout(len(result.ball.clean), ",.0f", answer=False),
        },
        [f"answer.{finding}" for finding in result.findings],
        layout=("aabbb",),
    )


def show(view: View) -> None:
    view.pick_data(DATA)
    subject = chosen_subject(view)
    sigma = view.control(_ON_PICTURES if is_pictures(subject) else _ON_POINTS)
    view.stage(STEP, film, subject, sigma, view.seed(), not is_secret(view, subject), slow=True)
    view.formula(
        r"\mathbb{E}\lVert [[learned|f_\theta]] - [[data|x_0]] \rVert^2",
        r"= \mathbb{E}\lVert [[f|f]] - [[data|x_0]] \rVert^2",
        r"+ \mathbb{E}\lVert [[learned|f_\theta]] - [[f|f]] \rVert^2",
        symbols={"network": r"[[learned|f_\theta]]", "best": "[[f|f]]"},
    )


LEARNING = Scene("learning", show, book="problem_3")
