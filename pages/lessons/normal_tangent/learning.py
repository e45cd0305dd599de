"""A small network's arrows approach the best ones as it trains."""

import numpy as np

from core.data.datasets import load
from core.data.source import PLANE, Source
from core.denoisers.learned import STEPS
from core.experiments.normal_tangent.learning import learning
from core.types import Stops
from pages.kit.layers import Arrows, Film, Panel, Paths, PerStop, Points, Readout, square, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Slider
from pages.kit.view import View

STEP = Slider("step", 2000.0, tuple(map(float, STEPS[1:])), snap=True)
SHAPE = Choice("learned", "spiral", PLANE)
NOISE = Slider("learned_sigma", 0.12, (0.08, 0.12, 0.2, 0.3, 0.5), "σ", snap=True)
ARROW = 0.5  # the share of their length at which arrows are drawn


def film(stops: Stops, source: Source, sigma: float, seed: int) -> Film:
    run = learning(source, sigma, stops, seed)
    tails = run.tails
    arrows = [
        Points(run.data[::3], ink="data", size=1.1, alpha=0.6, label="legend.data"),
        Arrows(
            tails,
            tails + ARROW * run.best,
            ink="f",
            width=6.5,
            alpha=0.35,
            tip=False,
            label="legend.best",
        ),
        Arrows(
            tails,
            PerStop(tails + ARROW * run.learned),
            ink="learned",
            width=1.5,
            label="legend.network",
            answer=True,
        ),
    ]
    curve = xy(stops, run.loss)
    losses = [
        Paths([(stops[0], run.best_loss), (stops[-1], run.best_loss)], ink="f", dash=True, width=2),
        Paths(curve, ink="faint"),
        Paths(curve, ink="learned", width=2.6, upto=PerStop(np.arange(len(stops)) + 1)),
        Points(PerStop(curve[:, None]), ink="learned", size=5),
    ]
    return Film(
        [
            Panel(arrows, **square(0.95 * load(source).extent), caption="panel.arrows"),
            Panel(
                losses,
                (0.85 * stops[0], 1.3 * stops[-1]),
                (0, 1.1 * run.loss.max()),
                title="panel.loss",
                caption="caption.loss",
                answer=True,
                x_label="step",
                log_x=True,
                equal=False,
            ),
        ],
        {
            "loss": Readout(run.loss, ".2f"),
            "best": Readout(run.best_loss, ".2f"),
            "gap": Readout(run.miss, ".0%"),
        },
        [f"answer.{finding}" for finding in run.findings],
        layout=("aaabb",),
    )


def show(view: View) -> None:
    source, sigma = Source(view.control(SHAPE)), view.control(NOISE)
    view.stage(STEP, film, source, sigma, view.seed(), slow=True)
    network = r"[[learned|f_\theta]]([[x|x]])"
    view.formula(
        rf"\min_\theta\ \mathbb{{E}}\lVert {network} - [[data|x_0]] \rVert^2",
        rf"\ \Rightarrow\ \frac{{{network} - [[x|x]]}}{{[[sigma|\sigma]]^2}}",
        r"\approx \nabla \log p_{[[sigma|\sigma]]}([[x|x]])",
    )
    view.text("score_matching")


LEARNING = Scene(
    "learning",
    show,
    tries={"start": {"step": 1}, "coarse": {"learned_sigma": 0.5}},
    book="training",
)
