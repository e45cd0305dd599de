"""Page 2's main scene: points and their density, as noise spreads them."""

from dataclasses import replace

from core.book import DIFFUSION
from core.data.source import Source
from core.experiments.spreading.cloud import Cloud, spread_cloud
from core.types import Stops
from pages.kit.layers import (
    Arrows,
    Film,
    Layer,
    Panel,
    Paths,
    PerStop,
    Pictures,
    Points,
    Readout,
    Text,
    noised,
    square,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.symbols import SIGMA, D, T
from pages.kit.view import View

from .shared import DATA, SCORE, TIME, density_curve, density_layer, score_layer
from .tour import TOUR, exchange_panel, guides, later_cut, standing_cut


def _cut(cloud: Cloud, source: Source) -> Panel:
    x, y = PerStop(cloud.cut_x[:, [0, -1]]), PerStop(xy(0, 1.08 * cloud.cut.max(axis=1)))
    layers = [*density_curve(cloud.cut_x, cloud.cut), *later_cut(source)]
    return Panel(
        layers,
        x,
        y,
        title="panel.cut",
        equal=False,
        x_label="axis.0",
        y_label="density",
        name="cut",
        answer=True,
    )


def _datum(cloud: Cloud) -> Panel:
    """The ringed dot as a picture of two pixels, before and after."""
    layers = [
        Pictures(cloud.start.reshape(1, 2, 1), [(0, 0, 2, 1)]),
        Text((0.5, 0), "={start0}", nudge=(0, 12)),
        Text((1.5, 0), "={start1}", nudge=(0, 12)),
        Pictures(PerStop(cloud.followed.reshape(-1, 1, 2, 1)), [(3, 0, 5, 1)]),
        Arrows([(2.2, 0.5)], [(2.8, 0.5)], ink="muted", width=1.6),
        Text((3.5, 0), "={now0}", ink="x", nudge=(0, 12)),
        Text((4.5, 0), "={now1}", ink="x", nudge=(0, 12)),
        Text((4, 0), "with_noise", ink="x", size=12, nudge=(0, 28)),
    ]
    return Panel(layers, (-0.4, 5.4), (-0.8, 1.05), title="panel.datum", axes=False, name="datum")


def film(stops: Stops, source: Source, seed: int, score: bool) -> Film:
    cloud = spread_cloud(source, seed, stops)
    points = noised(cloud.clean, cloud.noise, cloud.sigma)
    followed = PerStop(cloud.followed[:, None])
    dots = Points(points, ink="x", size=1, alpha=0.4 if score else 1, label="legend.points")
    layers: list[Layer] = [
        replace(density_layer(cloud.maps, cloud.half), name="shade", answer=True),
        replace(dots, name="points"),
        *([score_layer(source, stops)] if score else []),
        *standing_cut(source, cloud.level),
        Paths(PerStop(xy(cloud.cut_x[:, [0, -1]], cloud.level)), dash=True, name="line"),
        *guides(cloud),
        Points(followed, ink="paper", size=5),
        Points(followed, shape="ring", size=6),
        Points(followed, ink="x", size=2.6),
    ]
    plane = Panel(layers, **square(cloud.half), x_label="axis.0", y_label="axis.1", name="cloud")
    readouts = {
        "sigma": Readout(cloud.sigma, ".2g", answer=False),
        "variance": Readout(cloud.variance),
        "measured": Readout(cloud.measured_variance),
        "count": Readout(len(cloud.clean), ",.0f", answer=False),
    }
    for axis in range(2):
        readouts[f"start{axis}"] = Readout(cloud.start[axis], ".2f", answer=False)
        readouts[f"now{axis}"] = Readout(cloud.followed[:, axis], ".2f", answer=False)
    return Film(
        [plane, _cut(cloud, source), _datum(cloud), exchange_panel()],
        readouts,
        [f"answer.{finding}" for finding in cloud.findings],
        layout=(*["aaabb"] * 5, *["aaacc"] * 3),
    )


def show(view: View) -> None:
    view.pick_data(DATA)
    source, score = DATA.source(view), view.control(SCORE)
    now = view.stage(TIME, film, source, view.seed(), score)
    if not view.hidden:
        view.formula(
            "p_t",
            rf"= [[data|p_0]] * \mathcal N(0,\ 2{D}{T})",
            r"= [[data|p_0]] * \mathcal N(0,\ [[sigma|@sigma]]^2)",
            r"\quad\Longleftrightarrow\quad "
            rf"\frac{{\partial p_t}}{{\partial {T}}} = {D}\,\nabla^2 p_t",
            values=now.texts,
            symbols={
                "start": "[[data|p_0]]",
                "now": "p_t",
                "star": "*",
                "speed": D,
                "bend": r"\nabla^2",
            },
        )
    if score:
        view.formula(
            r"\nabla \log p_t([[x|x]])",
            rf"= \big([[f|f]]([[x|x]]) - [[x|x]]\big) / {SIGMA}^2",
            symbols={"denoiser": "[[f|f]]([[x|x]])"},
        )
    view.text("text.score" if score else "text", **now.texts)
    if score:
        view.link("normal_tangent", "link", score="1")
    view.snippet(
        f"""
        sigma = np.sqrt(2 * {DIFFUSION:g} * {now.value:g})
        noisy = data + sigma * np.random.default_rng({view.seed()}).standard_normal(data.shape)
        print("variance per axis, in theory:", data.var(axis=0).mean() + sigma**2)
        print("measured on the dots:", noisy.var(axis=0).mean())
        """,
        on=source,
    )


MAIN = Scene(
    "cloud",
    show,
    tries={
        "narrow": {"data": "swiss_roll", "t": 0.0002},
        "wide": {"data": "swiss_roll", "t": 0.0025},
        "end": {"t": 1},
        "arrows": {"score": True, "data": "moons", "t": 0.005},
    },
    book="history",
    tour=TOUR,
)
