"""The settings and read-outs that page 5's scenes share."""

from core.data.source import Source
from core.experiments.normal_tangent.curves import ErrorCurves
from pages.kit.layers import Readout
from pages.kit.picker import DataPicker
from pages.kit.settings import Slider, log_stops

DATA = DataPicker("circle")

_ON_POINTS = Slider("sigma", 0.3, log_stops(0.02, 2, 0.05, 0.1, 0.3, 0.5, 0.8, 1), "σ")
_ON_FACES = Slider("sigma", 2.0, log_stops(0.1, 10, 0.3, 1, 2, 3, count=41), "σ")
_ON_PICTURES = Slider("sigma", 0.6, log_stops(0.1, 10, 0.3, 0.6, 1, 3, count=41), "σ")


def sigma_for(source: Source) -> Slider:
    """Pictures lie far apart, so they take more noise."""
    if source.kind != "pictures":
        return _ON_POINTS
    return _ON_FACES if source.name == "faces" else _ON_PICTURES


def shares_left(curves: ErrorCurves) -> dict[str, Readout]:
    """The figures in the sentences that say what becomes of the noise."""
    names = ("normal_left", "tangent_left", "total_left")
    readouts = {name: Readout(getattr(curves, name), ",.0%") for name in names}
    return readouts | {"growth": Readout(curves.tangent_left, ",.1f", tour_only=True)}
