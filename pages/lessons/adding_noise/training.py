"""What training does: a picture, a time and a noise, with no steps."""

from core.experiments.adding_noise.training import BATCH, STEPS, draw_examples
from core.types import Stops
from pages.kit.layers import Film, Panel, PerStop, Points, Readout, picture_panel, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Slider, Switch
from pages.kit.symbols import EPS, SIGMA_T, X0, XT
from pages.kit.view import View

DRAW = Slider("draw", 1, tuple(map(float, range(1, BATCH + 1))), "n", snap=True)
LOG_TIME = Switch("log_time")


def film(stops: Stops, log_uniform: bool, seed: int) -> Film:
    drawn = draw_examples(log_uniform, seed, stops)
    times = [
        Points(
            xy(draw_examples(log_uniform, seed, DRAW.stops).time, 0),
            ink="t",
            size=4,
            alpha=0.3,
            label="legend.batch",
        ),
        Points(
            PerStop(xy(drawn.time, 0)[:, None]),
            ink="t",
            size=6,
            shape="square",
            label="legend.this",
        ),
    ]
    return Film(
        [
            picture_panel(PerStop(drawn.clean), "panel.clean"),
            picture_panel(PerStop(drawn.noise), "panel.noise"),
            picture_panel(PerStop(drawn.noisy), "panel.noisy"),
            Panel(
                times, (-0.01, 1.01), (-1, 1), title="panel.time", equal=False, axes="x", small=True
            ),
        ],
        {
            "time": Readout(drawn.time, answer=False),
            "sigma": Readout(drawn.sigma, ".2f", answer=False),
            "steps": Readout(drawn.steps, ",.0f"),
        },
        layout=("abc", "abc", "abc", "ddd"),
    )


def show(view: View) -> None:
    shown = view.stage(DRAW, film, view.control(LOG_TIME), view.seed(), values={"whole": STEPS})
    view.formula(
        XT, rf"= {X0} + {SIGMA_T}\,{EPS}", rf"= {X0} + [[sigma|@sigma]]\,{EPS}", values=shown.texts
    )
    view.text("text")
    view.link("schedules", "link")


TRAINING = Scene("training", show, tries={"early": {"log_time": True}}, book="training")
