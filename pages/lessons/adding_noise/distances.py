"""Where a noisy picture lies: at a right angle to the clean one, and far from every face."""

from typing import Literal

import numpy as np

from core.book import PIXELS
from core.experiments.adding_noise import book
from core.experiments.adding_noise.distances import (
    RANDOM_PICTURES,
    face_norm,
    leave_the_faces,
    measure_triangles,
)
from core.types import Array, Stops
from pages.kit.layers import (
    Arrows,
    Film,
    Layer,
    Panel,
    Paths,
    PerStop,
    Points,
    Readout,
    Text,
    noised,
    picture_panel,
    rectangles,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.settings import Number, Slider
from pages.kit.symbols import SIGMA, XT
from pages.kit.view import View

_LEVELS = tuple(step / 20 for step in range(1, 41))
LEVEL = Slider("sigma", 1.0, _LEVELS, "σ")
AWAY = Slider("away", 0.5, _LEVELS, "σ")
_ALIGNS: dict[int, Literal["left", "center", "right"]] = {1: "left", 0: "center", -1: "right"}


def _side(tail: Array, head: Array, text: str, ink: str, nudge: tuple[int, int]) -> list[Layer]:
    """An arrow from tail to head, each (S, 2), with words beside its middle."""
    middle = PerStop((tail + head) / 2)
    align = _ALIGNS[np.sign(nudge[0])]
    return [
        Arrows(PerStop(tail[:, None]), PerStop(head[:, None]), ink=ink, width=2.4),
        Text(middle, text, ink=ink, size=14, bold=True, align=align, nudge=nudge),
    ]


def _triangle(layers: list[Layer], width: Array, height: Array, name: str) -> Panel:
    size = np.maximum(width, height)
    right = np.maximum(0.7 * size, (name == "length") * (width / 2 + 0.5 * size))  # for a label
    x = PerStop(width[:, None] / 2 + xy(-0.7 * size, right))
    y = PerStop(height[:, None] / 2 + np.outer(size, (-0.64, 0.58)))
    return Panel(
        layers, x, y, title=f"panel.{name}", caption=f"caption.{name}", axes=False, answer=True
    )


def triangles(stops: Stops, norm: float | None, seed: int) -> Film:
    found = measure_triangles(norm, seed, stops)
    origin = np.zeros_like(found.noisy)
    clean, (one, other) = origin + np.array([found.norm, 0]), found.copies.swapaxes(0, 1)
    lengths = [
        *_side(origin, clean, "side.clean", "data", (0, 17)),
        *_side(clean, found.noisy, "side.noise", "eps", (12, 0)),
        *_side(origin, found.noisy, "side.noisy", "x", (-10, -14)),
    ]
    twins = [
        *_side(origin, one, "side.noise", "eps", (0, 17)),
        *_side(origin, other, "side.other", "eps", (8, 34)),
        Arrows(PerStop(one[:, None]), PerStop(other[:, None]), width=2, tip=False, dash=True),
        Points(PerStop(found.copies), ink="x", size=5, label="legend.copies"),
        Points([(0, 0)], ink="data", size=4, shape="square", label="legend.clean"),
        Text(PerStop((one + other) / 2), "={measured_pair}", size=14, bold=True, nudge=(24, -14)),
    ]
    return Film(
        [
            _triangle(lengths, clean[:, 0], found.radius, "length"),
            _triangle(twins, found.radius, found.radius, "pair"),
        ],
        {
            "norm": Readout(found.norm, ".2f", answer=False),
            "angle": Readout(found.angle, ".1f"),
            "pair_angle": Readout(found.pair_angle, ".1f"),
            "naive": Readout(found.end_to_end, ".1f"),
            **{
                name: Readout(getattr(found, name), ".2f")
                for side in ("radius", "length", "pair")
                for name in (side, f"measured_{side}")
            },
        },
    )


def show_angle(view: View) -> None:
    own = round(view.compute(face_norm), 2)
    norm = view.control(Number("norm", own, 1, 100, typed=True))
    view.remark("remark", own=own, stated=book.NORM)
    shown = view.stage(LEVEL, triangles, None if norm == own else norm, view.seed())
    if not view.hidden:
        view.formula(
            rf"\lVert {XT} \rVert",
            rf"\approx \sqrt{{\lVert [[data|x_0]] \rVert^2 + {SIGMA}^2 d}}",
            r"= \sqrt{@norm^2 + [[sigma|@value]]^2 \cdot @d}",
            "= [[x|@length]]",
            values=shown.texts | {"d": PIXELS},
        )
    stated = {
        "radius": book.SHELL_RADII,
        "pair": book.PAIR_DISTANCES,
        "length": book.NOISY_NORMS if norm == book.NORM else {},
    }
    rows = [
        [
            f"row.{k}",
            shown.texts[k],
            shown.texts[f"measured_{k}"],
            stated[k].get(shown.value, np.nan),
        ]
        for k in stated
    ]
    view.table(["", "theory", "simulation", "book"], rows)


def departure(stops: Stops, seed: int) -> Film:
    left = leave_the_faces(seed, stops)
    lengths: dict[str, tuple[str, Array | float]] = {
        "faces": ("data", left.furthest),
        "noisy": ("x", left.nearest),
        "random": ("muted", left.luckiest_distance),
    }
    bars: list[Layer] = []
    for row, (name, (ink, length)) in enumerate(lengths.items()):
        ends = np.broadcast_to(length, len(stops))[:, None]
        bars += [
            Paths(
                PerStop(rectangles(0, -row - 0.9, ends, -row - 0.52)),
                ink=ink,
                fill=True,
                answer=name != "faces",
            ),
            Text((0, -row - 0.27), f"bar.{name}", ink=ink, align="left", bold=True),
        ]
    reach = PerStop(xy(0, np.maximum(1.05 * left.nearest, 1.25 * left.luckiest_distance)))
    return Film(
        [
            picture_panel(left.clean, "panel.clean"),
            picture_panel(noised(left.clean, left.noise, stops), "panel.noisy"),
            picture_panel(left.luckiest, "panel.random"),
            Panel(bars, reach, (-3, 0), equal=False, axes="x", x_label="distance"),
        ],
        {
            "nearest": Readout(left.nearest, ".1f"),
            "furthest": Readout(left.furthest, ".1f", answer=False),
            "luckiest": Readout(left.luckiest_distance, ".1f"),
            "faces": Readout(left.faces, ",.0f", answer=False),
        },
        [f"answer.{finding}" for finding in left.findings],
        layout=("abc", "ddd"),
    )


def show_far(view: View) -> None:
    view.stage(AWAY, departure, view.seed(), values={"tries": RANDOM_PICTURES})
    view.text("text")
    view.link("normal_tangent", "link")


ANGLE = Scene(
    "angle",
    show_angle,
    tries={"stated": {"norm": book.NORM}, "light": {"sigma": 0.1}},
    book="problem_3",
)
FAR = Scene("far", show_far, tries={"slight": {"away": 0.1}, "heavy": {"away": 1}}, book="training")
