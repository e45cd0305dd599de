"""Where each schedule's steps fall, against the noise levels at which the picture drowns."""

from core.data.pictures import Portrait
from core.experiments.schedules.steps import spending
from core.schedules import SCHEDULES, Schedule
from core.types import Stops
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Axis, Dots, Rule
from pages.kit.layers import Film, PerStop, Readout
from pages.kit.lesson import Scene
from pages.kit.picker import chosen_portrait
from pages.kit.settings import Slider
from pages.kit.view import View

from .settings import INKS, show_parameters, tuned

COUNT = Slider("steps", 18, (4, 5, 6, 8, 10, 12, 15, 18, 21, 25, 30, 35, 42, 50), whole=True)
NAMES = tuple(SCHEDULES)
SIGMAS = (1e-3, 1e5)  # in view


def film(stops: Stops, schedules: tuple[Schedule, ...], portrait: Portrait) -> Film:
    result = spending(schedules, portrait, stops)
    drown, levels = result.drown_sigma, result.levels.clip(max=10 * SIGMAS[1])
    chart = chart_panel(
        Rule(x=drown.min(), to=drown.max(), ink="sigma", label="legend.range"),
        *(
            Dots(PerStop(levels[:, i]), len(NAMES) - 1 - i, ink=INKS[name], answer=True)
            for i, name in enumerate(NAMES)
        ),
        x=Axis("sigma", log=True, domain=SIGMAS),
        y=Axis("", names=tuple(f"show.{name}" for name in NAMES[::-1])),
    )
    least, most = result.inside.min(axis=1), result.inside.max(axis=1)
    readouts = {"least": Readout(least, ".0f"), "most": Readout(most, ".0f")}
    return Film([chart], readouts, [f"answer.{finding}" for finding in result.findings])


def show(view: View) -> None:
    show_parameters(view, NAMES)
    settings = tuned(view, NAMES), chosen_portrait(view)
    view.stage(COUNT, film, *settings)
    rows = zip(NAMES, view.compute(spending, *settings, (COUNT.default,)).shares, strict=True)
    view.table(
        ["", "head.before", "head.during", "head.after"],
        [[f"show.{name}", *(f"{share:.1%}" for share in shares)] for name, shares in rows],
    )
    view.text("note")
    view.link("what_fades", "link", tab="bands")


STEPS = Scene(
    "steps",
    show,
    tries={"rho": {"picture": "face", "edm_rho": 1}, "shift": {"flow_shift": 3}},
)
