"""A variant is a scene or an exercise under one choice of settings. A file holds a few of each."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core import InputError
from pages.kit.lesson import Exercise, Scene
from pages.kit.link import VIEWPOINT, LinkState, outlives_a_step
from pages.kit.settings import HIDE, Setting
from pages.kit.stage import Staged

from . import markup
from .view import AtStop, Edition, FileView


def copy_of(state: LinkState) -> LinkState:
    """The same settings. What is done to the copy leaves the original as it is."""
    return replace(
        state,
        values=dict(state.values),
        carried=dict(state.carried),
        unchecked=set(state.unchecked),
        notices=[],
        read_by=dict(state.read_by),
        last_usable=dict(state.last_usable),
    )


def _play(view: FileView, part: Scene | Exercise) -> FileView:
    try:
        if isinstance(part, Scene):
            part.play(view, view.state)
        else:
            view.state.running, view.state.read_by[part.name] = part.name, {}
            view.values = dict(part.run(view))
    except InputError as error:
        view.error = error.message(view.language)
    return view


def _verdicts(view: FileView, exercise: Exercise) -> dict[str, str]:
    """What the reader is told after each prediction, and after none."""
    if view.hidden or view.error:
        return {}
    why = markup.prose(view.html("why", **view.values))
    verdicts = {"": why}
    for guess in exercise.options:
        kind = "right" if guess == exercise.right else "wrong"
        own = "" if kind == "right" else view.html(f"option.{guess}.why", **view.values)
        verdict = f'<span class="verdict {kind}">{view.html(f"exercise.{kind}")}</span> {own}'
        verdicts[guess] = markup.prose(verdict) + why
    return verdicts


def _cue(view: FileView, staged: Staged) -> dict[str, Any]:
    """A probe with no lattice cannot move in a file. Words at `<key>.fixed` do not ask for it."""
    cue = staged.cue
    if not staged.probe or cue["lattice"]:
        return cue
    fixed = {key: view.say(f"{key}.fixed") for key in cue["plain"] if view.find(f"{key}.fixed")}
    return cue | {"plain": cue["plain"] | fixed}


@dataclass(eq=False)
class Variant:
    part: Scene | Exercise
    view: FileView

    @classmethod
    def of(cls, edition: Edition, part: Scene | Exercise, state: LinkState) -> Variant:
        return cls(part, _play(FileView(edition, state, part.name), part))

    @property
    def state(self) -> LinkState:
        return self.view.state

    @property
    def staged(self) -> Staged | None:
        return self.view.stages[0] if self.view.stages else None

    @cached_property
    def read(self) -> dict[str, Setting[Any]]:
        """The settings that shape its picture, by name."""
        read = self.state.read_by[self.part.name]
        return {name: read[name] for name in read if name == "seed" or not outlives_a_step(name)}

    @cached_property
    def settings(self) -> dict[str, str]:
        """Those that are not at their defaults, as a link writes them."""
        return {name: text for name, text in self.state.values.items() if name in self.read}

    @cached_property
    def on_stage(self) -> dict[str, str]:
        """The names of the settings that the stage itself changes."""
        if not (staged := self.staged):
            return {}
        slider, probe = staged.slider, staged.probe and staged.probe.setting
        named = {key: each.name for key, each in (("value", slider), ("probe", probe)) if each}
        return named | {"turn": VIEWPOINT}

    @cached_property
    def fixed(self) -> dict[str, str]:
        """The `settings` that only another variant can change."""
        return {n: text for n, text in self.settings.items() if n not in self.on_stage.values()}

    def text_of(self, setting: Setting[Any]) -> str:
        return self.settings.get(setting.name, setting.spell(setting.default))

    def _face(self, view: FileView) -> dict[str, Any]:
        """The stage, and the words around it at each stop of its slider."""
        put = view.edition.shelf.put_film
        face: dict[str, Any] = {"arounds": [view.around()], "at": [], "films": [], "later": []}
        face["charts"] = list(view.chart_films)
        if isinstance(self.part, Exercise):
            face["verdicts"] = _verdicts(view, self.part)
        if not view.stages:
            return face
        (staged,) = view.stages
        face["films"] = [put(film) for film in (staged.film, *staged.with_cue)]
        face["later"] = [put(film) for film in staged.later()]
        face["cue"] = _cue(view, staged)
        if not (slider := staged.slider):
            return face
        part = replace(self.part, tour=()) if isinstance(self.part, Scene) else self.part
        for stop in staged.stops:
            (state := copy_of(view.state)).set(slider, stop)
            there = _play(AtStop(view, state, staged), part)
            if (around := there.around()) not in face["arounds"]:
                face["arounds"].append(around)
            face["at"].append(face["arounds"].index(around))
            face["charts"] += there.chart_films
        return face

    @cached_property
    def faces(self) -> dict[str, dict[str, Any]]:
        """How it looks with the answer shown, and with it hidden."""
        (state := copy_of(self.state)).set(HIDE, True)
        hidden = Variant.of(self.view.edition, self.part, state)
        return {"shown": self._face(self.view), "hidden": self._face(hidden.view)}

    def films(self) -> set[str]:
        kinds = ("films", "later", "charts")
        return {name for face in self.faces.values() for kind in kinds for name in face[kind]}
