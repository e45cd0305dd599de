"""Joins a stage to Streamlit: sends its films and cue, and takes what the reader has set.

They go in three components, because Streamlit sends a component's data only when it has changed.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.kit import assets
from pages.kit.encode import bundle
from pages.kit.stage import Staged
from pages.kit.stage_script import stage_script

from . import state

_stage = st.components.v2.component(
    "stage",
    css=":host { --stage-family: var(--st-font); }",
    js=stage_script() + assets.read("stage/streamlit.js"),
)
_parcel = st.components.v2.component("parcel", js=assets.read("stage/parcel.js"))


def _report(key: str, name: str) -> dict[str, Any]:
    return st.session_state.get(key, {}).get(name) or {}


def _send_cue(staged: Staged, key: str, commit: str | None) -> None:
    """Alone, this is all that runs while a probe with no lattice is being dragged."""
    if _report(key, "commit").get("id") != commit:
        st.rerun()  # a release that is sent together with a move reruns only this fragment
    drag, probe = _report(f"{key}-cue", "drag"), staged.probe
    cue, films = staged.cue | {"commit": commit, "drag": drag.get("id")}, staged.with_cue
    if probe and drag and drag.get("after") == commit and drag["film"] == staged.film.name:
        place, _ = probe.setting.parse(probe.setting.spell(drag["probe"]))
        moving = probe.film((min(max(drag["value"], staged.stops[0]), staged.stops[-1]),), place)
        films = [moving, *(film for film in films if film is not staged.probe_film)]
        cue["probe_films"] = [moving.name, *staged.cue["probe_films"]]
    _parcel(key=f"{key}-cue", data=bundle(films, slot="cue", cue=cue), on_drag_change=lambda: None)


def show(staged: Staged, on_stroke: Callable[[list[list[float]]], None] | None = None) -> None:
    key = staged.cue["stage"]

    def commit() -> None:
        changes = _report(key, "commit")
        state.current().touched = key
        staged.take(state.current(), changes)
        if on_stroke and "stroke" in changes:
            on_stroke(changes["stroke"])

    with st.container(key=f"stagebox-{key}", gap=None):
        _stage(key=key, data=bundle([staged.film], slot="film"), on_commit_change=commit)
        send_cue = (
            st.fragment(_send_cue) if staged.probe and not staged.cue["lattice"] else _send_cue
        )
        send_cue(staged, key, _report(key, "commit").get("id"))
        if films := staged.later():
            _parcel(key=f"{key}-later", data=bundle(films, slot="later"))
