"""Which schedules show, with which parameters, and in which inks."""

from typing import Any

from core.schedules import SCHEDULES, Schedule
from pages.kit.settings import Choices, Setting, Slider, Switch, log_stops
from pages.kit.view import View

TIME = Slider("t", 0.1, tuple(sorted((0.005, 0.01, *(step / 40 for step in range(41))))), "t")
CHOSEN = Choices("show", ("book", "ddpm", "cosine"), tuple(SCHEDULES), most=5)

INKS = {
    "book": "D",
    "geometric": "learned",
    "ddpm": "normal",
    "cosine": "f",
    "sd": "tangent",
    "edm": "dt",
    "flow": "linear",
}


def _parameter(name: str, field: str, low: float, high: float, *including: float) -> Slider:
    default = getattr(SCHEDULES[name], field)
    return Slider(f"{name}_{field}", default, log_stops(low, high, default, *including))


# A start's range lies wholly below its end's, so every combination is a valid schedule.
_RANGES: dict[str, dict[str, tuple[float, ...]]] = {
    "book": {"diffusion": (0.5, 200)},
    "geometric": {"sigma_min": (0.001, 0.5), "sigma_max": (1, 400)},
    "ddpm": {"beta_start": (1e-5, 0.001), "beta_end": (0.002, 0.05)},
    "cosine": {"offset": (0.001, 0.2)},
    "sd": {"beta_start": (1e-5, 0.001), "beta_end": (0.002, 0.05)},
    "edm": {"sigma_min": (0.001, 0.5), "sigma_max": (1, 400), "rho": (1, 20, 3)},
    "flow": {"shift": (0.25, 16, 3, 4)},
}
_PARAMETERS = {
    name: {field: _parameter(name, field, *span) for field, span in fields.items()}
    for name, fields in _RANGES.items()
}
BOOK_RATE = _PARAMETERS["book"]["diffusion"]
ZERO_TERMINAL = Switch("zero_terminal")


def _settings(name: str) -> dict[str, Setting[Any]]:
    stepped = hasattr(SCHEDULES[name], "zero_terminal")
    return {**_PARAMETERS[name], **({"zero_terminal": ZERO_TERMINAL} if stepped else {})}


def tuned(view: View, names: tuple[str, ...]) -> tuple[Schedule, ...]:
    """The schedules, with the reader's parameters."""
    kinds: list[Any] = [type(SCHEDULES[name]) for name in names]
    return tuple(
        kind(**{field: view.get(setting) for field, setting in _settings(name).items()})
        for name, kind in zip(names, kinds, strict=True)
    )


def show_parameters(view: View, names: tuple[str, ...]) -> None:
    every = dict.fromkeys(setting for name in names for setting in _settings(name).values())
    view.more(*sorted(every, key=lambda setting: setting is ZERO_TERMINAL))


def pick_schedules(view: View) -> tuple[str, ...]:
    names = view.control(CHOSEN)
    show_parameters(view, names)
    return names
