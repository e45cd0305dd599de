"""Brownian particles beside particles of the probability flow."""

from core.data.source import Source
from core.experiments.spreading.cloud import TIMES
from core.experiments.spreading.particles import TRAILS, move_particles
from core.types import Stops
from pages.kit.layers import Film, Layer, Panel, Paths, PerStop, Points, Readout, square
from pages.kit.lesson import Scene
from pages.kit.settings import Slider, Switch
from pages.kit.symbols import SIGMA, D, T
from pages.kit.view import View

from .shared import DATA, density_layer, score_layer

TIME = Slider("flow_t", 0.0025, TIMES, "t")
SCORE = Switch("flow_score")


def film(stops: Stops, source: Source, seed: int, score: bool) -> Film:
    moved = move_particles(source, seed, stops)
    density = density_layer(moved.maps, moved.half)
    kinds = {
        "walked": (moved.walked, moved.walked_trails, moved.walked_vertices),
        "flowed": (moved.flowed, moved.flowed_trails, moved.flowed_vertices),
    }
    panels = []
    for name, (places, trails, vertices) in kinds.items():
        layers: list[Layer] = [
            density,
            Points(PerStop(places), ink="x", size=1.1, alpha=0.85, label="legend.particles"),
            *([score_layer(source, stops)] if score and name == "flowed" else []),
            Paths(trails, ink="paper", width=3, alpha=0.7, upto=PerStop(vertices)),
            Paths(trails, width=1, upto=PerStop(vertices), label="legend.trail"),
            Points(trails[:, 0], shape="ring", size=3, label="legend.start"),
            Points(PerStop(places[:, :TRAILS]), size=3.4),
        ]
        panels.append(
            Panel(
                layers,
                **square(0.92 * moved.half),
                title=f"panel.{name}",
                caption=f"caption.{name}",
                answer=name == "flowed",
            )
        )
    return Film(
        panels,
        {
            "walked": Readout(moved.walked_radius, ".2f"),
            "flowed": Readout(moved.flowed_radius, ".2f"),
            "radius": Readout(moved.radius, ".2f"),
            "error": Readout(moved.error, ".2f"),
            "apart": Readout(moved.apart, "#.2g"),
        },
        [f"answer.{finding}" for finding in moved.findings],
    )


def show(view: View) -> None:
    view.pick_data(DATA)
    shown = view.stage(TIME, film, DATA.source(view), view.seed(), view.control(SCORE))
    view.formula(
        rf"\frac{{d[[x|x]]}}{{d{T}}}",
        rf"= -{D}\,\nabla \log p_t([[x|x]])",
        rf"= -{D}\,\frac{{[[f|f]]([[x|x]]) - [[x|x]]}}{{{SIGMA}^2}}",
    )
    view.text("text", **shown.texts)
    view.link("normal_tangent", "link", score="1")


PARTICLES = Scene(
    "particles",
    show,
    tries={
        "end": {"flow_t": 1},
        "against": {"data": "mixture", "flow_score": True, "flow_t": 0.025},
    },
)
