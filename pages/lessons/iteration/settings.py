"""The settings that page 8's scenes share."""

from collections.abc import Iterable

from core.experiments.iteration import book, runs
from core.schedules import SCHEDULES
from pages.kit.picker import DataPicker
from pages.kit.settings import Choice, Slider

DATA = DataPicker("spiral")
SCHEDULE = Choice("schedule", runs.Plan.schedule, tuple(SCHEDULES))
START = Slider("start", runs.START, (1, 2, book.HEAVIEST_SIGMA, 5, 10, 20, 40, 80), snap=True)


def counter(name: str, stops: Iterable[float], default: float | None = None) -> Slider:
    """A slider over whole numbers. Without a default it opens at its end."""
    whole = tuple(sorted({float(round(stop)) for stop in stops}))
    wanted = whole[-1] if default is None else default
    return Slider(name, min(whole, key=lambda stop: abs(stop - wanted)), whole, whole=True)
