"""What a stage is sent: a film once, and a small cue whenever something else changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from core import cache
from core.types import Stops

from .encode import EncodedFilm, encode
from .layers import Film
from .link import LinkState
from .numbers import plain
from .settings import HIDE, PRESENT, Point, Slider
from .text import Words, entries

Build = Callable[..., Film]
"""`build(stops, *args)`. Its arguments are small values whose repr names them (see core.cache)."""

TURN = Point("turn", (0.6, 0.35), limit=7.0)  # yaw and pitch of panels that turn

_UI = "common.stage."
_INTERFACE = [key for key in entries("common") if key.startswith(_UI)]


@dataclass(frozen=True)
class Probe:
    """A point that the reader drags in the first panel.

    `build(stops, point, *args)` gives a small film whose layers and read-outs join the main one.
    It runs on every move, so it must take a millisecond or two for one stop.
    """

    setting: Point
    build: Build
    args: tuple[object, ...] = ()

    def film(self, stops: Stops, point: tuple[float, ...]) -> EncodedFilm:
        return encode(self.build(stops, point, *self.args), stops)


@dataclass(frozen=True)
class Readouts:
    """The slider's value, and the read-outs there: as numbers, and as the stage writes them."""

    value: float
    numbers: dict[str, float]
    texts: dict[str, str]


@dataclass(frozen=True)
class FilmRecipe:
    """How a film is made. Its repr names the film, as the cache needs."""

    build: Build
    args: tuple[object, ...]

    def __repr__(self) -> str:
        return cache.key_of(self.build, *self.args)

    def film(self, stops: Stops) -> Film:
        return self.build(stops, *self.args)


@dataclass(frozen=True)
class Staged:
    """Everything that one stage needs."""

    slider: Slider | None
    stops: Stops
    recipe: FilmRecipe
    film: EncodedFilm
    typed_frame: EncodedFilm | None  # for a value between the stops
    probe: Probe | None
    probe_film: EncodedFilm | None
    cue: dict[str, Any]
    readouts: Readouts


def _encoded(build: FilmRecipe, stops: Stops, args: tuple[object, ...]) -> EncodedFilm:
    """`args` are the recipe's own, given again so that a job can see what data it works on."""
    return encode(build.film(stops), stops)


def prepare_stage(
    name: str,
    words: Words,
    state: LinkState,
    compute: Callable[..., Any],
    slider: Slider | None,
    build: Build,
    args: tuple[object, ...],
    probe: Probe | None = None,
    values: Mapping[str, object] | None = None,
    autoplay: bool = False,
) -> Staged:
    """`compute(function, *args)` does the heavy work."""
    stops, value = (slider.stops, state.get(slider)) if slider else ((0.0,), 0.0)
    every = stops if value in stops else tuple(sorted((*stops, value)))
    recipe = FilmRecipe(build, args)
    film = compute(_encoded, recipe, stops, args)
    typed_frame = None if value in stops else compute(_encoded, recipe, (value,), args)
    point = probe_film = None
    if probe:
        point = state.get(probe.setting)
        key = cache.key_of(probe.build, every, point, probe.args)
        probe_film = cache.remember(key, lambda: probe.film(every, state.get(probe.setting)))
    films = [each for each in (film, typed_frame, probe_film) if each]
    keys, fills = sorted(frozenset().union(*(each.keys for each in films))), values or {}
    cue = {
        "film": film.name,
        "value": value,
        "probe": point,
        "turn": state.get(TURN),
        "slider": slider
        and {"name": slider.name, "snap": slider.snap}
        | {"symbol": slider.symbol or words.say(slider.label), "label": words.say(slider.label)},
        "hide": state.get(HIDE),
        "present": state.get(PRESENT),
        "autoplay": autoplay,
        "stage": name,
        "plain": {each: words.say(each, **fills) for each in keys},
        "html": {each: words.html(each, **fills) for each in keys},
        "ui": {each.removeprefix(_UI): words.say(each) for each in _INTERFACE},
    }
    main = (typed_frame, 0) if typed_frame else (film, stops.index(value))
    shown = [main, *([(probe_film, every.index(value))] if probe_film else [])]
    readouts = Readouts(
        value,
        {key: float(row[at]) for each, at in shown for key, row in each.numbers.items()},
        {key: row[at] for each, at in shown for key, row in each.texts.items()}
        | {"value": plain(value)},
    )
    return Staged(slider, stops, recipe, film, typed_frame, probe, probe_film, cue, readouts)
