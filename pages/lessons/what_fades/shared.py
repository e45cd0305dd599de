"""What page 3's scenes share."""

from core.experiments.what_fades.estimates import Estimates
from pages.kit.layers import Mix
from pages.kit.settings import Slider, Switch, log_stops

SIGMA = Slider("sigma", 1.0, log_stops(0.02, 30, 0.1, 0.3, 1, 3, 10), "σ")
FLAT = Switch("flat")
BORROWED = Switch("borrowed")


def blend(estimates: Estimates) -> Mix:
    return Mix(estimates.terms, estimates.weights)
