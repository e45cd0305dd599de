"""The stage: sends a film once, and a small cue whenever something else changes."""

import json
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import cache
from core.types import Stops
from pages.kit import assets
from pages.kit.encode import Reel, encode, pack
from pages.kit.layers import Film
from pages.kit.numbers import plain
from pages.kit.palette import INKS, ink_rules
from pages.kit.settings import HIDE, PRESENT, Point, Slider
from pages.kit.text import Words, entries
from pages.runtime import jobs

from . import state

Build = Callable[..., Film]
"""`build(stops, *args)`. Its arguments are small values whose repr names them (see core.cache)."""

TURN = Point("turn", (0.6, 0.35), limit=7.0)  # yaw and pitch of panels that turn

_SCRIPTS = (
    "film",
    "early",
    "inbox",
    "layout",
    "axes",
    "marks",
    "painter",
    "export",
    "pointer",
    "stage",
)
_SEAL = b"\xf7" + secrets.token_bytes(11)  # no text holds it, and no upload can guess it
_LULL = 0.025  # seconds in which a new film is sent and painted, before the page goes on
_UI = "common.stage."
_INTERFACE = [key for key in entries("common") if key.startswith(_UI)]

_stage = st.components.v2.component(
    "stage",
    html=assets.read("stage/stage.html"),
    css=ink_rules() + assets.read("stage/stage.css", "shared.css"),
    js=f"const INKS = {json.dumps(INKS)}, SEAL = {list(_SEAL)};\n"
    + assets.read(*(f"stage/{n}.js" for n in _SCRIPTS)),
)
_cue = st.components.v2.component("cue", js=assets.read("stage/cue.js"))


@dataclass(frozen=True)
class Probe:
    """A point that the reader drags in the first panel.

    `build(stops, point, *args)` gives a small film whose layers and read-outs join the main one.
    It runs on every move, so it must take a millisecond or two for one stop.
    """

    setting: Point
    build: Build
    args: tuple[object, ...] = ()


@dataclass(frozen=True)
class Shot:
    """The slider's value, and the read-outs there: as numbers, and as the stage writes them."""

    value: float
    numbers: dict[str, float]
    texts: dict[str, str]


@dataclass(frozen=True)
class _Named:
    """A function as an argument of a cached call."""

    function: Build

    def __repr__(self) -> str:
        return cache.key_of(self.function)


def _reel(build: _Named, stops: Stops, args: tuple[object, ...]) -> Reel:
    return encode(build.function(stops, *args), stops)


def _sealed(content: bytes) -> bytes:
    """With an ending by which `assets/stage/early.js` finds it in the socket's messages."""
    return b"".join([content, len(content).to_bytes(4, "little"), _SEAL])


def _report(key: str, name: str) -> dict[str, Any]:
    return st.session_state.get(key, {}).get(name) or {}


def stage(
    key: str,
    words: Words,
    slider: Slider | None,
    build: Build,
    *args: object,
    probe: Probe | None = None,
    slow: bool = False,
    values: Mapping[str, object] | None = None,
    on_stroke: Callable[[list[list[float]]], None] | None = None,
    autoplay: bool = False,
    waiting: DeltaGenerator | None = None,
) -> Shot:
    """Shows `build(slider.stops, *args)`. `values` fill placeholders that are not read-outs."""
    stops, value = (slider.stops, slider.get()) if slider else ((0.0,), 0.0)
    every = stops if value in stops else tuple(sorted((*stops, value)))

    def commit() -> None:
        report = _report(key, "commit")
        state.current().touched = key
        if slider and "value" in report:
            slider.set(report["value"])
        if probe and "probe" in report:
            probe.setting.set(report["probe"])
        if "turn" in report:
            TURN.set(report["turn"])
        if on_stroke and "stroke" in report:
            on_stroke(report["stroke"])

    def overlay(at: Stops, point: tuple[float, ...]) -> Reel:
        assert probe
        return _reel(_Named(probe.build), at, (point, *probe.args))

    with st.container(key=f"stagebox-{key}", gap=None):
        with waiting or st.container(gap=None):
            film = jobs.compute(_reel, _Named(build), stops, args, slow=slow)
            extra = None
            if value not in stops:
                extra = jobs.compute(_reel, _Named(build), (value,), args, slow=slow)
        _stage(key=key, data=_sealed(film.content), on_commit_change=commit)
        point = probe.setting.get() if probe else None
        resting = None
        if probe and point:
            name = cache.key_of(probe.build, every, point, probe.args)
            resting = cache.remember(name, lambda: overlay(every, point))
        reels = [reel for reel in (film, extra, resting) if reel]
        keys, fills = sorted(frozenset().union(*(reel.keys for reel in reels))), values or {}
        header = {
            "film": film.name,
            "value": value,
            "probe": point,
            "turn": TURN.get(),
            "commit": _report(key, "commit").get("id"),
            "slider": slider
            and {"name": slider.name, "snap": slider.snap}
            | {"symbol": slider.symbol or words.say(slider.name), "label": words.say(slider.name)},
            "hide": HIDE.get(),
            "present": PRESENT.get(),
            "autoplay": autoplay,
            "stage": key,
            "plain": {each: words.say(each, **fills) for each in keys},
            "html": {each: words.html(each, **fills) for each in keys},
            "ui": {each.removeprefix(_UI): words.say(each) for each in _INTERFACE},
        }

        def send_cue() -> None:
            """Alone, this is all that runs while the probe is being dragged."""
            if _report(key, "commit").get("id") != header["commit"]:
                st.rerun()  # a release that is sent together with a move reruns only this fragment
            drag, moving = _report(f"{key}-cue", "drag"), resting
            if probe and drag and drag["after"] == header["commit"] and drag["film"] == film.name:
                place, _ = probe.setting.parse(probe.setting.spell(drag["probe"]))
                moving = overlay((min(max(drag["value"], stops[0]), stops[-1]),), place)
            parts = [reel.content if reel else b"" for reel in (extra, moving)]
            cue = header | {"drag": drag.get("id"), "sizes": [len(part) for part in parts]}
            _cue(key=f"{key}-cue", data=_sealed(pack(cue, parts)[1]), on_drag_change=lambda: None)

        (st.fragment(send_cue) if probe else send_cue)()
    shown_before = state.current().films.get(key, film.name)
    state.current().films[key] = film.name
    if shown_before != film.name:
        time.sleep(_LULL)

    places = [(extra, 0) if extra else (film, stops.index(value)), (resting, every.index(value))]
    shown = [(reel, index) for reel, index in places if reel]
    return Shot(
        value,
        {name: float(each[at]) for reel, at in shown for name, each in reel.numbers.items()},
        {name: each[at] for reel, at in shown for name, each in reel.texts.items()}
        | {"value": plain(value)},
    )
