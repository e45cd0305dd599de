"""The settings that page 6's scenes share."""

from core.data.source import Source
from core.experiments.dimension.subjects import MYSTERIES, Mystery, Subject
from pages.kit.picker import DataPicker
from pages.kit.settings import Choice, Slider, log_stops
from pages.kit.view import View

DATA = DataPicker("mystery_a", extra=tuple(f"mystery_{name}" for name in MYSTERIES))
GUESSES = {
    name: Choice(f"guess_{name}", "", ("1", "2", "3", "4", "50"), words="guess")
    for name in MYSTERIES
}


def chosen_subject(view: View) -> Subject:
    chosen = DATA.get(view)
    return Mystery(chosen.removeprefix("mystery_")) if isinstance(chosen, str) else chosen


def is_secret(view: View, subject: Subject) -> bool:
    """A mystery keeps its shape to itself until the reader has guessed."""
    return isinstance(subject, Mystery) and not view.get(GUESSES[subject.name])


def is_pictures(subject: Subject) -> bool:
    return isinstance(subject, Source) and subject.kind == "pictures"


def is_slow(subject: Subject) -> bool:
    return is_pictures(subject) or (isinstance(subject, Source) and subject.own is not None)


class Sigma:
    """A slider over σ. Pictures lie far apart, so they take more noise than points do."""

    def __init__(self, name: str, count: int = 44) -> None:
        on_points = log_stops(0.005, 2, 0.02, 0.05, 0.1, 0.2, 1, count=count)
        self.on_points = Slider(name, 0.05, on_points, "σ")
        self.on_pictures = Slider(name, 1.0, log_stops(0.1, 10, 1, count=min(count, 40)), "σ")

    def of(self, subject: Subject) -> Slider:
        return self.on_pictures if is_pictures(subject) else self.on_points


MAIN_SIGMA = Sigma("sigma")
