"""What a stage is sent: a film once, and a small cue whenever something else changes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache as remembered
from typing import Any

from core import cache
from core.types import Stops

from . import pin
from .encode import EncodedFilm, encode
from .layers import Film
from .link import VIEWPOINT, LinkState
from .numbers import plain
from .probe import Lattice, Probe
from .settings import HIDE, PRESENT, Point, Slider
from .text import Words, entries
from .touring import Touring

__all__ = ["Build", "Probe", "Readouts", "Staged", "prepare_stage"]

Build = Callable[..., Film]
"""`build(stops, *args)`. Its arguments are small values whose repr names them (see core.cache)."""

TURN = Point(VIEWPOINT, (0.6, 0.35), limit=7.0)  # yaw and pitch of panels that turn

_OF_A_PIN = ("film", "typed_frame", "probe_films", "value", "probe", "slider", "settings", "plain")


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
class InScene:
    """What a stage has from being a scene's. An exercise's stage has none of it."""

    name: str
    touring: Touring | None
    pin_name: str  # in the link
    pinned: Staged | None


@dataclass(frozen=True)
class Staged:
    """Everything that one stage needs: its cue, and the films `film`, `with_cue` and `later()`."""

    slider: Slider | None
    stops: Stops
    recipe: FilmRecipe
    film: EncodedFilm
    typed_frame: EncodedFilm | None  # for a value between the stops
    probe: Probe | None
    probe_film: EncodedFilm | None
    with_cue: list[EncodedFilm]  # small films that change with the slider or the probe
    later: Callable[[], list[EncodedFilm]]  # films for which the first picture need not wait
    cue: dict[str, Any]
    readouts: Readouts
    scene: InScene | None

    def readouts_at(self, stop: float) -> Readouts:
        """What `readouts` would be with the slider at one of its stops."""
        frames = [(self.film, self.stops.index(stop))]
        if self.probe_film:  # it has the typed value too
            frames.append((self.probe_film, sorted({*self.stops, self.readouts.value}).index(stop)))
        return _readouts(stop, frames)

    def take(self, state: LinkState, changes: Mapping[str, Any]) -> None:
        """Writes into `state` what the stage reports that the reader has set."""
        probe = self.probe.setting if self.probe else None
        settings: dict[str, Any] = {"value": self.slider, "probe": probe, "turn": TURN}
        for key, setting in settings.items():
            if setting and changes.get(key) is not None:
                state.set(setting, changes[key])
        if self.scene is None:
            return
        if "pin" in changes:
            text = pin.spelled(state, self.scene.name) if changes["pin"] else None
            state.put(self.scene.pin_name, text)
        if touring := self.scene.touring:
            if "arrange" in changes:
                touring.arrange(changes["arrange"])
            if changes.get("skipped"):
                touring.skip()
            if "tour" in changes:
                state.set(touring.setting, changes["tour"])
                state.put("try", None)


def _encoded(build: FilmRecipe, stops: Stops, args: tuple[object, ...]) -> EncodedFilm:
    """`args` are the recipe's own, given again so that a job can see what data it works on."""
    return encode(build.film(stops), stops)


@remembered
def _interface(language: str) -> dict[str, str]:
    words = Words(language)
    return {key.removeprefix("stage."): words.say(key) for key in entries("stage")}


def _headings(films: list[EncodedFilm], words: Words, sentences: str) -> dict[str, str]:
    """The CSV's heading for each read-out. One that the words give in percent says so."""
    percentages = set(re.findall(r"\{(\w+)\}\W?%", sentences))
    headings = {}
    for film in films:
        for name in film.saved:
            heading = words.say(f"readout.{name}") if words.find(f"readout.{name}") else name
            in_percent = name in percentages | film.percentages and "%" not in heading
            headings[name] = heading + " (%)" * in_percent
    return headings


def _readouts(value: float, frames: list[tuple[EncodedFilm, int]]) -> Readouts:
    numbers = {key: float(row[at]) for film, at in frames for key, row in film.numbers.items()}
    texts = {key: row[at] for film, at in frames for key, row in film.texts.items()}
    return Readouts(value, numbers, texts | {"value": plain(value)})


def _slider_cue(slider: Slider, words: Words) -> dict[str, Any]:
    label = words.say(slider.label)
    kind = {"snap": slider.snap, "whole": slider.whole}
    return {"name": slider.name, "symbol": slider.symbol or label, "label": label, **kind}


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
    scene: InScene | None = None,
) -> Staged:
    """`compute(function, *args)` does the heavy work."""
    touring, pinned = (scene.touring, scene.pinned) if scene else (None, None)
    probe_setting, fills = probe.setting if probe else None, values or {}
    if touring:
        touring.place(slider, probe_setting)
    stops, value = (slider.stops, state.get(slider)) if slider else ((0.0,), 0.0)
    every = stops if value in stops else tuple(sorted((*stops, value)))
    recipe = FilmRecipe(build, args)
    film = compute(_encoded, recipe, stops, args)
    typed_frame = None if value in stops else compute(_encoded, recipe, (value,), args)
    point = state.get(probe.setting) if probe else None
    probe_film = probe.cached_film(every, point) if probe and point else None
    films = [each for each in (film, typed_frame, probe_film) if each]

    def html(key: str) -> str:
        return words.html(key, **fills)

    def lattice(at: Stops) -> list[EncodedFilm]:
        if not (probe and probe.lattice):
            return []
        return [compute(Lattice.film, probe.lattice, at, film.name, probe.args)]

    tour = touring.cue(words, html, slider, probe_setting) if touring else None
    places = {step["probe"] for step in tour["steps"] if step["fits"]} if tour else set()
    tour_films = [probe.cached_film(stops, place) for place in sorted(places)] if probe else []

    def later() -> list[EncodedFilm]:
        of_pin = [pinned.film, pinned.typed_frame, pinned.probe_film] if pinned else []
        more = [*lattice(stops), *tour_films, *of_pin]
        return [each for each in more if each and each.name != film.name]

    keys = sorted(frozenset().union(*(each.keys for each in films)))
    sentences = {key: words.say(key, **fills) for key in keys}
    own = {setting.name for setting in (slider, probe_setting) if setting}
    cue = {
        "stage": name,
        "film": film.name,
        "typed_frame": typed_frame and typed_frame.name,
        "probe_films": [each.name for each in (probe_film, *tour_films) if each],
        "lattice": bool(probe and probe.lattice),
        "value": value,
        "probe": point,
        "turn": state.get(TURN),
        "slider": slider and _slider_cue(slider, words),
        "hide": state.get(HIDE),
        "present": state.get(PRESENT),
        "loops": autoplay,
        "autoplay": autoplay and own.isdisjoint(state.values),  # a link to one frame opens paused
        "tour": tour,
        "pin": pinned and {key: pinned.cue[key] for key in _OF_A_PIN},
        "settings": pin.described(state, scene.name, words, own) if scene else {},
        "headings": _headings(films, words, " ".join(sentences.values())),
        "plain": sentences,
        "html": {key: html(key) for key in keys},
        "ui": _interface(words.language),
    }
    frames = [(typed_frame, 0) if typed_frame else (film, stops.index(value))]
    frames += [(probe_film, every.index(value))] if probe_film else []
    with_cue = films[1:] + (lattice((value,)) if typed_frame else [])
    made = film, typed_frame, probe, probe_film, with_cue, later
    return Staged(slider, stops, recipe, *made, cue, _readouts(value, frames), scene)
