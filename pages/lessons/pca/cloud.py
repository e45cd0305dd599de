"""The main stage on the Gaussian cloud."""

from dataclasses import replace

import numpy as np

from core.experiments.pca.cloud import AXES, likeness, noisy_cloud, pull
from core.experiments.pca.spectrum import Shrinkage, shrinkage
from core.types import Array, Stops
from pages.kit.layers import (
    Arrows,
    Data,
    Film,
    Layer,
    Mix,
    Panel,
    Paths,
    PerPlace,
    PerStop,
    Points,
    Readout,
    Text,
    noised,
    rectangles,
)
from pages.kit.probe import Lattice

from .marks import BEST, PROJECTION, Method, error_panel
from .settings import ON_POINTS, PCA
from .tour import on_the_cloud


def _relative_errors(found: Shrinkage, stops: Stops) -> dict[Method, Array]:
    level = np.square(stops)
    return {PROJECTION: found.pca_error / level, BEST: found.linear_error / level}


def _gain_bars(found: Shrinkage) -> Panel:
    layers: list[Layer] = []
    for axis, y in enumerate((1.75, 0.1)):
        layers.append(Text((0, y + 1.15), f"bar.axis{axis + 1}", align="left", bold=True))
        rows = ((found.gains, "f", "gain", y + 0.45), (found.kept, PCA, "kept", y))
        for gains, ink, name, bottom in rows:
            bar = rectangles(0, bottom, gains[:, axis, None] * 1.0, bottom + 0.34)
            layers += [
                Paths(rectangles(0, bottom, 1, bottom + 0.34), ink=ink, alpha=0.13, fill=True),
                Paths(PerStop(bar), ink=ink, fill=True, answer=True),
                Text((1.03, bottom + 0.17), f"bar.{name}{axis + 1}", ink=ink, align="left"),
            ]
    return Panel(
        layers, (0, 1.75), (0, 3.2), title="panel.gains", equal=False, axes=False, name="gains"
    )


def film(stops: Stops, variances: tuple[float, float], seed: int) -> Film:
    cloud, found = noisy_cloud(variances, seed, stops), shrinkage(variances, stops)
    noisy = noised(cloud.clean, cloud.noise, stops)
    crowd = [
        Arrows(
            -9 * AXES, 9 * AXES, ink="faint", width=1, tip=False, dash=True, label="legend.axes"
        ),
        *PROJECTION.landing(noisy, PerStop(cloud.projected), 2.8),
        *BEST.landing(noisy, PerStop(cloud.denoised), 2.4),
        Points(noisy, ink="x", size=2.6, alpha=0.85, label="legend.noisy"),
    ]
    layers = [
        Points(cloud.data, ink="data", size=1.3, alpha=0.45, label="legend.data"),
        *(replace(layer, name="crowd") for layer in crowd),
        *on_the_cloud(stops, variances),
    ]
    grid = tuple(np.union1d(ON_POINTS.stops, np.sqrt(variances).clip(0.02, 5)).tolist())
    curves = _relative_errors(shrinkage(variances, grid), grid)
    now = _relative_errors(found, stops)
    readouts = {method.name: Readout(errors, ".2f") for method, errors in now.items()}
    readouts["level"] = Readout(np.square(stops), ".3g", answer=False)
    for axis in range(2):
        readouts[f"var{axis + 1}"] = Readout(variances[axis], ".3g", answer=False)
        readouts[f"gain{axis + 1}"] = Readout(found.gains[:, axis])
        readouts[f"share{axis + 1}"] = Readout(found.gains[:, axis], ".1%", tour_only=True)
        readouts[f"whole{axis + 1}"] = Readout(found.kept[:, axis], ".0%", tour_only=True)
        readouts[f"kept{axis + 1}"] = Readout(found.kept[:, axis], ".0f")
    return Film(
        [
            Panel(layers, (-3.8, 3.8), (-2.9, 2.9), title="panel.shape", axes=False, name="shape"),
            _gain_bars(found),
            error_panel(grid, curves, stops, now, caption="caption.errors"),
        ],
        readouts,
        [f"answer.{finding}" for finding in likeness(found)],
        layout=("aaaaabbb",) * 3 + ("aaaaaccc",) * 4,
    )


def _probe_layers(x: Data, denoised: Data, projected: Data, trail: Data) -> list[Layer]:
    """For one point and for a lattice alike."""
    return [
        Paths(
            trail, ink="f", alpha=0.7, dash=True, label="legend.trail", name="trail", answer=True
        ),
        *PROJECTION.arrow(x, projected, "projected"),
        *BEST.arrow(x, denoised, "denoised"),
        Text(x, "=x", ink="x", size=15, bold=True, nudge=(27, 4)),
    ]


def probe_film(stops: Stops, place: tuple[float, ...], variances: tuple[float, float]) -> Film:
    x = np.array([place])
    denoised, projected = pull(x, variances, stops)
    trail = pull(x, variances, ON_POINTS.stops)[0][:, 0]
    layers = _probe_layers(x, PerStop(denoised), PerStop(projected), trail)
    gap = np.linalg.norm(denoised - projected, axis=-1)[:, 0]
    return Film([Panel(layers)], {"gap": Readout(gap)}, answer="")


def _lattice_film(stops: Stops, places: Array, variances: tuple[float, float]) -> Film:
    """Both maps are linear, so each is a sum of a place's two parts along the cloud's axes."""
    found, scores = shrinkage(variances, stops), places @ AXES.T
    parts = [PerPlace(np.outer(scores[:, axis], AXES[axis])) for axis in range(2)]
    trails = pull(AXES, variances, ON_POINTS.stops)[0]
    trail = Mix([trails[:, 0], trails[:, 1]], PerPlace(scores))
    layers = _probe_layers(PerPlace(places), Mix(parts, found.gains), Mix(parts, found.kept), trail)
    return Film([Panel(layers)], answer="")


LATTICE = Lattice(_lattice_film, (-4.4, 4.4), (-3.6, 3.6), columns=89)
