"""Joins a stage to Streamlit: sends its film and cue, and takes what the reader has set."""

import json
import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.kit import assets
from pages.kit.encode import pack
from pages.kit.palette import INKS, ink_rules
from pages.kit.stage import TURN, Staged

from . import state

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

_stage = st.components.v2.component(
    "stage",
    html=assets.read("stage/stage.html"),
    css=ink_rules() + assets.read("stage/stage.css", "shared.css"),
    js=f"const INKS = {json.dumps(INKS)}, SEAL = {list(_SEAL)};\n"
    + assets.read(*(f"stage/{n}.js" for n in _SCRIPTS)),
)
_cue = st.components.v2.component("cue", js=assets.read("stage/cue.js"))


def _sealed(content: bytes) -> bytes:
    """With an ending by which `assets/stage/early.js` finds it in the socket's messages."""
    return b"".join([content, len(content).to_bytes(4, "little"), _SEAL])


def _report(key: str, name: str) -> dict[str, Any]:
    return st.session_state.get(key, {}).get(name) or {}


def show(staged: Staged, on_stroke: Callable[[list[list[float]]], None] | None = None) -> None:
    key, slider, probe, film = staged.cue["stage"], staged.slider, staged.probe, staged.film

    def commit() -> None:
        report = _report(key, "commit")
        state.current().touched = key
        if slider and "value" in report:
            state.write(slider, report["value"])
        if probe and "probe" in report:
            state.write(probe.setting, report["probe"])
        if "turn" in report:
            state.write(TURN, report["turn"])
        if on_stroke and "stroke" in report:
            on_stroke(report["stroke"])

    with st.container(key=f"stagebox-{key}", gap=None):
        _stage(key=key, data=_sealed(film.content), on_commit_change=commit)
        header = staged.cue | {"commit": _report(key, "commit").get("id")}

        def send_cue() -> None:
            """Alone, this is all that runs while the probe is being dragged."""
            if _report(key, "commit").get("id") != header["commit"]:
                st.rerun()  # a release that is sent together with a move reruns only this fragment
            drag, moving = _report(f"{key}-cue", "drag"), staged.probe_film
            if probe and drag and drag["after"] == header["commit"] and drag["film"] == film.name:
                place, _ = probe.setting.parse(probe.setting.spell(drag["probe"]))
                value = min(max(drag["value"], staged.stops[0]), staged.stops[-1])
                moving = probe.film((value,), place)
            parts = [each.content if each else b"" for each in (staged.typed_frame, moving)]
            cue = header | {"drag": drag.get("id"), "sizes": [len(part) for part in parts]}
            _cue(key=f"{key}-cue", data=_sealed(pack(cue, parts)[1]), on_drag_change=lambda: None)

        (st.fragment(send_cue) if probe else send_cue)()
