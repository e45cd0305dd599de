"""One scene or exercise with its variants, as assets/export/part.js shows it."""

import html
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from pages.kit import catalog
from pages.kit.lesson import Exercise, Scene
from pages.kit.link import LinkState, is_answer
from pages.kit.playlist import Entry
from pages.kit.touring import Touring

from . import controls, markup
from .variants import Variant, copy_of
from .view import Edition

_MOST_COMBINATIONS = 12  # beyond this many, a scene's controls are changed one at a time
_OPTIONS_IN_A_TAB = 4  # of a long list. The main scene has them all.


@dataclass(frozen=True)
class Exported:
    html: str
    opening: list[str]  # the parcels that its first picture needs
    parcels: set[str]  # all of them
    query: dict[str, str]  # the link that opens it as it was asked for
    code: str  # "Repeat it in Python"


class _Collection:
    """The variants of one part. The first is the one with which it opens."""

    def __init__(self, edition: Edition, part: Scene | Exercise, state: LinkState) -> None:
        self.edition, self.part = edition, part
        self.first = Variant.of(edition, part, state)
        self.variants = [self.first]
        self.steps: list[int] = []  # for each step of the tour, the variant that it needs
        self.tries: dict[str, int] = {}

    def add(self, state: LinkState, room: float = math.inf) -> int | None:
        """The number of the variant for these settings, unless its films have no room."""
        if self.edition.shelf.size(self.films()) >= room:
            return None
        new = Variant.of(self.edition, self.part, state)
        for number, variant in enumerate(self.variants):
            if variant.settings == new.settings:
                return number
        if self.edition.shelf.size(self.films() | new.films()) > room:
            return None
        self.variants.append(new)
        return len(self.variants) - 1

    def films(self) -> set[str]:
        return {name for variant in self.variants for name in variant.films()}

    def _changed(self, variant: Variant, changes: Mapping[str, str]) -> LinkState:
        state = copy_of(variant.state)
        for name, text in changes.items():
            state.put(name, text)
        return state

    def add_tour(self, scene: Scene) -> None:
        if not self.first.staged:
            return
        for number, step in enumerate(self.first.staged.cue["tour"]["steps"], 1):
            state = copy_of(self.first.state)
            Touring(scene.tour, scene.name, scene.link_name("tour", state.page), state).arrange(
                number
            )
            self.steps.append(0 if step["fits"] else self.add(state) or 0)

    def add_tries(self, scene: Scene, room: float) -> None:
        for step in scene.tries:
            scene.take(state := copy_of(self.first.state), step)
            if (number := self.add(state, room)) is not None:
                self.tries[step] = number

    def _main_choices(self) -> Iterator[dict[str, str]]:
        is_main = self.part is catalog.lesson(self.first.state.page).main
        offered = {
            setting.name: [setting.spell(option) for option in options]
            for setting in self.first.view.controls
            if (options := controls.options(setting)) and not is_answer(setting.name)
        }
        if math.prod(map(len, offered.values())) <= _MOST_COMBINATIONS:
            yield from (
                dict(zip(offered, each, strict=True)) for each in product(*offered.values())
            )
            return
        for name, texts in offered.items():
            yield from ({name: text} for text in texts[: None if is_main else _OPTIONS_IN_A_TAB])

    def add_choices(self) -> None:
        for changes in self._main_choices():
            self.add(self._changed(self.first, changes))

    def add_guesses(self, room: float) -> None:
        """Where a scene asks the reader a question, every answer can be given."""
        for variant in list(self.variants):
            for setting in variant.view.controls:
                for option in controls.options(setting) if is_answer(setting.name) else ():
                    self.add(self._changed(variant, {setting.name: setting.spell(option)}), room)

    def description(self) -> dict[str, Any]:
        part, view = self.part, self.first.view
        described: dict[str, Any] = {
            "name": part.name,
            "live": markup.live_page(self.edition.live, view.page),
            "names": sorted({name for variant in self.variants for name in variant.read}),
            "variants": [
                {"settings": each.settings, "fixed": each.fixed, "onStage": each.on_stage}
                | {"defaults": {name: s.spell(s.default) for name, s in each.read.items()}}
                | {"choices": controls.choices(each, self.variants), **each.faces}
                for each in self.variants
            ],
            "steps": self.steps,
            "tries": {
                step: {"variant": number, "hint": view.html(f"try.{step}.look")}
                for step, number in self.tries.items()
            },
        }
        if isinstance(part, Scene):
            described["tour"] = part.link_name("tour", view.page)
        return described


def _scene_html(collection: _Collection, side: str) -> str:
    """`side` is what stands first beside the picture."""
    part, words = collection.part, collection.first.view
    places = '<div data-place="stage"></div><div data-place="card"></div>'
    picture = f'<div class="each-picture">{places}</div>'
    if isinstance(part, Scene):
        reset = markup.button("reset", words.say("export.reset"), more="hidden")
        side += (
            '<form data-place="choices"></form><div data-place="remarks"></div>'
            f"{controls.tries(words, part, list(collection.tries))}"
            '<p class="notice look" role="status" data-place="hint"></p>'
            f"{reset}{_tools(collection)}"
        )
        picture += f'<div class="each-side">{side}</div>'
    return (
        f'<div class="each-scene"><div class="each-row">{picture}</div>'
        '<div class="each-below" data-place="below"></div></div>'
    )


def _tools(collection: _Collection) -> str:
    words, edition = collection.first.view, collection.edition
    tools = f'<p class="notice" data-place="lacking" hidden>{words.html("export.lacking")}</p>'
    tools += markup.button("reveal", words.say("export.reveal"), more="hidden")
    if edition.is_site:
        tools += markup.button("present", words.say("presenter.this"))
    if edition.live:
        tools += f'<a class="outward" data-place="live">{words.html("export.live")}</a>'
    return f'<div class="tools">{tools}</div>'


def _exercise_html(collection: _Collection, exercise: Exercise) -> str:
    words = collection.first.view
    book = words.say("exercise.problem", number=exercise.problem) * bool(exercise.problem)
    options = "".join(
        f'<label><input type="radio" name="guess" value="{option}">'
        f"{html.escape(words.say(f'option.{option}'))}</label>"
        for option in exercise.options
    )
    return (
        '<div class="each-exercise"><div class="each-ask">'
        f'<h3 class="exercise">{words.html("title")} <small>{book}</small></h3>'
        f'{markup.prose(words.html("question"))}<form data-place="guess"><fieldset class="options">'
        f"<legend>{words.html('exercise.predict')}</legend>{options}</fieldset></form>"
        f"{markup.button('run', words.say('exercise.run'), 'primary', 'disabled')}"
        f"{markup.button('again', words.say('exercise.again'), 'secondary', 'hidden')}"
        f'<div data-place="verdict" role="status"></div>{_tools(collection)}</div>'
        f"{_scene_html(collection, '')}</div>"
    )


def export_part(
    edition: Edition,
    entry: Entry,
    *,
    choices: bool = False,
    room: float = math.inf,
    side: str = "",
) -> Exported:
    """The part that the entry names with `scene`, or else the page's main scene.

    It comes with its whole tour, with each "try this" whose films still have `room`, in bytes,
    and with the main `choices` of its controls if they are asked for.
    """
    page, query, lesson = entry.page, entry.query, catalog.lesson(entry.page)
    shown = {name: text for name, text in query.items() if name not in ("hide", "present")}
    state = LinkState.opening(page, shown | {"lang": edition.language})
    state.single_step = entry.is_single_step
    lesson.follow_merges(state.values)
    part = lesson.parts().get(state.values.get("scene", ""), lesson.main)
    collection = _Collection(edition, part, state)
    if isinstance(part, Scene):
        if part.tour:
            collection.add_tour(part)
        collection.add_tries(part, room)
        if choices:
            collection.add_choices()
        collection.add_guesses(room)
        inside = _scene_html(collection, side)
    else:
        inside = _exercise_html(collection, part)
    name = edition.shelf.put_json(collection.description())
    has_stage = " has-stage" * bool(collection.first.staged)
    return Exported(
        f'<section class="part{has_stage}" data-name="{part.name}" data-parcel="{name}">'
        f"{inside}</section>",
        [name, *collection.first.faces["shown"]["films"]],
        {name, *collection.films()},
        state.values | ({"hide": "1"} if query.get("hide") == "1" else {}),
        collection.first.view.code,
    )
