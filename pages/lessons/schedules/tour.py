"""Page 4's tour: piling noise on, why to shrink the picture, its share, and log SNR."""

from core.data.pictures import Portrait
from core.experiments.schedules.brightness import EDGES, histograms
from core.experiments.schedules.compare import Comparison
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Axis, Dots, Line
from pages.kit.layers import Layer, Panel, Paths, PerStop, Text, rectangles, xy
from pages.kit.shapes import skyline
from pages.kit.tour import Predict, Slide, Step

from .settings import INKS

TOLD = 2  # the tour builds up the first two schedules, which are the book's and DDPM's

TOUR = (
    Step("pile", adds=("book", "plan_book", "slider"), value=0, task=Slide(to=1)),
    Step("spill", adds=("values", "values_book"), drops=("plan_book", "slider"), value=1),
    Step(
        "shrink",
        adds=("ddpm", "plan_ddpm", "values_ddpm", "slider"),
        value=0,
        task=Slide(to=1),
        focus=("ddpm", "plan_ddpm", "values"),
    ),
    Step(
        "share",
        adds=("shares",),
        drops=("values", "plan_ddpm"),
        value=0,
        task=Slide(to=0.25),
        focus=("book", "ddpm", "shares"),
    ),
    Step(
        "ratio",
        adds=("chart", "curve_book", "curve_ddpm"),
        drops=("shares",),
        value=0.05,
        task=Slide(to=0.25),
        focus=("book", "ddpm", "chart"),
    ),
    Step(
        "third",
        adds=("curve_cosine",),
        drops=("slider",),
        value=0.5,
        task=Predict(("book", "ddpm", "cosine"), right="cosine"),
        reveals=("cosine",),
        focus=("book", "ddpm", "cosine", "chart"),
    ),
    Step(
        "match",
        drops=("ddpm", "cosine"),
        value=0.025,
        settings={"match": "scale"},
        task=Predict(("same", "different"), right="same"),
        reveals=("ddpm", "cosine"),
        focus=("book", "ddpm", "cosine", "chart"),
    ),
    Step("whole"),
)


def _plan(i: int, names: tuple[str, ...], curves: Comparison, now: Comparison) -> Panel:
    """What a schedule is: two scales over time. The second plan stands beside its picture."""
    t, time, name = curves.time[:, i], PerStop(now.time[:, i]), names[i]
    return chart_panel(
        Line(t, curves.signal[:, i], ink="x", label="legend.signal"),
        Line(t, curves.noise[:, i], ink="sigma", dash=True, label="legend.added"),
        Dots(time, PerStop(now.signal[:, i]), ink="x", size=100),
        Dots(time, PerStop(now.noise[:, i]), ink="sigma", size=100),
        x=Axis("t"),
        y=Axis(""),
        title=f"panel.plan.{i}",
        small=i > 0,
        name=f"plan_{name}",
        tour_only=True,
        cell=names[-1:] if i else ("chart",),
    )


def _values(names: tuple[str, ...], now: Comparison, portrait: Portrait, seed: int) -> Panel:
    layers: list[Layer] = [
        Paths(rectangles(-1, 0, 1, 1.1), ink="muted", fill=True, alpha=0.16, label="legend.range")
    ]
    for i, name in enumerate(names):
        heights = histograms(portrait, seed, now.signal[:, i], now.noise[:, i])
        outline, ink, part = PerStop(skyline(EDGES, heights)), INKS[name], f"values_{name}"
        layers += [
            Paths(outline, ink=ink, fill=True, alpha=0.25, name=part),
            Paths(outline, ink=ink, width=2, label=f"show.{name}", name=part),
        ]
    return Panel(
        layers,
        EDGES[[0, -1]],
        (0, 1.1),
        title="panel.values",
        x_label="axis.value",
        equal=False,
        axes="x",
        name="values",
        tour_only=True,
        cell=("chart",),
    )


def _shares(names: tuple[str, ...], now: Comparison) -> Panel:
    layers: list[Layer] = []
    for i, name in enumerate(names):
        share, low, high = now.share[:, i], -i - 0.95, -i - 0.5
        picture, noise = rectangles(0, low, share, high), rectangles(share, low, 1, high)
        layers += [
            Paths(PerStop(picture), ink="x", fill=True, label="legend.picture"),
            Paths(PerStop(noise), ink="sigma", fill=True, alpha=0.3, label="legend.noise"),
            Text((0, high), f"show.{name}", ink=INKS[name], bold=True, align="left", nudge=(0, -9)),
            Text(xy(1, high), f"=ᾱ = {{share{i}}}", ink="x", align="right", nudge=(0, -9)),
        ]
    span = (-0.01, 1.01), (-len(names), 0)
    return Panel(
        layers, *span, equal=False, axes=False, name="shares", tour_only=True, cell=("chart",)
    )


def tour_panels(
    names: tuple[str, ...], curves: Comparison, now: Comparison, portrait: Portrait, seed: int
) -> list[Panel]:
    told = names[:TOLD]
    plans = [_plan(i, names, curves, now) for i in range(len(told))]
    return [*plans, _values(told, now, portrait, seed), _shares(told, now)]
