"""How each of the three methods looks, in every panel of the page. All their marks are answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from core.types import Array, Stops
from pages.kit.layers import Arrows, Data, Layer, Panel, Paths, PerStop, Points, Text, xy

from .settings import PCA


@dataclass(frozen=True)
class Method:
    name: str
    ink: str
    shape: Literal["diamond", "square", "ring"]
    scale: float = 1.0

    def points(self, at: Data, size: float, label: str = "") -> Points:
        return Points(
            at, ink=self.ink, shape=self.shape, size=size * self.scale, label=label, answer=True
        )

    def landing(self, noisy: Data, landed: Data, size: float = 2.2) -> list[Layer]:
        """Each point's way from x to the method's answer."""
        way = Arrows(noisy, landed, ink=self.ink, alpha=0.5, width=1, tip=False, answer=True)
        return [way, self.points(landed, size)]

    def arrow(self, x: Data, landed: Data, name: str = "") -> list[Layer]:
        """One point's way, named at its end. The two methods' names stand to either side."""
        is_pca = self.name == "pca"
        layers = [
            Arrows(x, landed, ink=self.ink, width=2.4),
            self.points(landed, 4.5),
            Text(
                landed,
                "=PCA" if is_pca else "=f(x)",
                ink=self.ink,
                bold=True,
                nudge=(18, 19) if is_pca else (-10, 20),
            ),
        ]
        return [replace(layer, name=name, answer=True) for layer in layers]


BEST = Method("best", "f", "diamond")
WEIGHTED = Method("weighted", "f", "diamond")
LINEAR = Method("linear", "linear", "square", 0.85)
PROJECTION = Method("pca", PCA, "ring", 1.6)


def marker(x: ArrayLike, y: ArrayLike) -> PerStop:
    """One point at each stop."""
    return PerStop(xy(x, y)[:, None])


def error_panel(
    grid: Stops,
    curves: Mapping[Method, Array],
    stops: Stops,
    now: Mapping[Method, Array],
    x_label: str = "sigma",
    caption: str = "",
) -> Panel:
    """Each method's error ÷ σ² over the whole slider, with a marker at the current stop."""
    highest = max(1.0, *(float(curve.max()) for curve in curves.values()))
    steep = highest > 6
    low, high = (0.3, 1.6 * highest) if steep else (0, 1.15 * highest)
    layers: list[Layer] = [
        Arrows(marker(stops, low), marker(stops, high), ink="faint", tip=False),
    ]
    for method, curve in curves.items():
        line = xy(grid, np.maximum(curve, low / 10))
        layers.append(Paths(line, ink=method.ink, width=2, dash=method is PROJECTION))
    for method, values in now.items():
        layers.append(method.points(marker(stops, values), 3.6, f"legend.{method.name}"))
    return Panel(
        layers,
        (grid[0], grid[-1] * (1.15 if grid[0] > 0 else 1.06)),
        (low, high),
        title="panel.error",
        caption=caption,
        name="errors",
        answer=True,
        x_label=x_label,
        equal=False,
        log_x=grid[0] > 0,
        log_y=steep,
    )
