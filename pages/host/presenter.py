"""Presenter mode: one scene or exercise at a time, and a bar that a clicker can work."""

import html
from functools import partial

import streamlit as st

from pages.kit import catalog
from pages.kit.lesson import Exercise, Lesson, Scene
from pages.kit.settings import FIGURE, HIDE, PRESENT, Choice
from pages.kit.text import Words

from . import dialogs, share, state, widgets
from .playlists import editor, playing

Place = tuple[str, str | None]
"""A part of a lesson, and a step in it: a "try this", an exercise's run, or none."""

_RUN = "run"
_ARROWS = (("back", -1), ("forward", 1))
_STAYS = {"lang", "present", "hide", "pin"}  # whichever way the presenter walks


def _start(name: str | None) -> None:
    state.write(PRESENT, True)
    state.current().put("scene", name)


def _leave() -> None:
    for name in ("present", "hide", "scene", "lesson", "entry"):
        state.current().put(name, None)


def present_button(name: str | None = None) -> None:
    """Presents the named part of the page, or its main scene."""
    if not (state.read(PRESENT) or state.read(FIGURE)):
        st.button(
            state.words().say("presenter.this" if name else "presenter.start"),
            key=f"present-{name or 'page'}",
            icon=":material/co_present:",
            type="tertiary",
            on_click=_start,
            args=(name,),
        )
        if name:
            editor.add_button(name)


def _setting(lesson: Lesson) -> Choice:
    return Choice("scene", lesson.main.name, tuple(lesson.parts()))


def chosen(lesson: Lesson) -> Scene | Exercise:
    """The part that fills the window. A figure may name it with `tab` too."""
    now = state.current()
    if state.read(FIGURE) and "scene" not in now.values and state.read(lesson.tab_setting()):
        return lesson.parts()[now.values["tab"]]
    return lesson.parts()[state.read(_setting(lesson))]


def _places(lesson: Lesson) -> list[Place]:
    """Where the clicker can go from the part on show, short of turning the page.

    The main scene leads on to the next page. The other parts lead to one another.
    """
    parts = [lesson.main] if chosen(lesson) is lesson.main else lesson.parts().values()
    return [
        (part.name, step)
        for part in parts
        for step in (None, *(part.tries if isinstance(part, Scene) else [_RUN]))
    ]


def _step_in(part: Scene | Exercise) -> str | None:
    if isinstance(part, Scene):
        return part.step(state.current())
    return _RUN if state.read(part.settings()[1]) else None


def _next_place(lesson: Lesson | None, direction: int) -> Place | None:
    if lesson is None:
        return None
    part, places = chosen(lesson), _places(lesson)
    index = places.index((part.name, _step_in(part))) + direction
    return places[index] if 0 <= index < len(places) else None


def _restore(values: dict[str, str]) -> None:
    now = state.current()
    for name in (now.values.keys() | values.keys()) - _STAYS:
        if name in ("data", "picture") or not now.is_readers_own(name):
            now.put(name, values.get(name), here_only=True)


def _walk(lesson: Lesson, direction: int) -> None:
    """One step on, or one step back to the settings with which that place was left."""
    dialogs.close()
    now, left = state.current(), chosen(lesson)
    if (place := _next_place(lesson, direction)) is None:
        return
    trail = st.session_state.setdefault("trail", {}).setdefault(lesson.name, {})
    if direction > 0:
        trail[left.name, _step_in(left)] = dict(now.values)
    part, step = lesson.parts()[place[0]], place[1]
    if isinstance(part, Exercise) and part is left:
        state.write(part.settings()[1], step == _RUN)
    elif direction < 0 and place in trail:
        _restore(trail.pop(place))
    elif isinstance(part, Scene) and part is left:
        part.take(now, step)
    state.write(_setting(lesson), part.name)


def _arrow(words: Words, lesson: Lesson | None, name: str, direction: int) -> None:
    """A button, or where the page ends a link: `st.switch_page` would litter the history."""
    label, icon = words.say(f"presenter.{name}"), f":material/arrow_{name}:"
    with st.container(key=f"presenter-{name}", width="content"):
        if _next_place(lesson, direction):
            st.button(
                label,
                key=f"walk-{name}",
                icon=icon,
                type="tertiary",
                on_click=_walk,
                args=(lesson, direction),
            )
            return
        page = catalog.neighbour(state.current().page, direction)
        before = state.as_left(page)
        presented = before if direction < 0 and "present" in before else {}
        settings = {name: text for name, text in presented.items() if name not in _STAYS}
        widgets.page_link(page, label, icon, settings)


def _lesson_arrow(
    words: Words, place: playing.Position, part: Scene | Exercise | None, name: str, direction: int
) -> None:
    """To the neighbouring entry of a playlist. Forward, it first runs an exercise."""
    label, icon = words.say(f"presenter.{name}"), f":material/arrow_{name}:"
    button = partial(st.button, label, f"walk-{name}", icon=icon, type="tertiary")
    with st.container(key=f"presenter-{name}", width="content"):
        if direction > 0 and isinstance(part, Exercise) and not _step_in(part):
            button(on_click=state.write, args=(part.settings()[1], True))
        elif neighbour := place.moved(direction):
            playing.way_to(neighbour, label, f"walk-{name}", icon=icon)
        else:
            button(disabled=True)


def _lesson_controls(words: Words, place: playing.Position, lesson: Lesson | None) -> None:
    for name, direction in _ARROWS:
        _lesson_arrow(words, place, chosen(lesson) if lesson else None, name, direction)
    st.button(
        words.say("playlist.position", at=place.index + 1, count=len(place.playlist.entries)),
        key="lesson-position",
        on_click=editor.show_overview,
        args=(place.code,),
    )
    with st.container(key="lesson-note", width="stretch"):
        st.html(f'<p class="lesson-note">{html.escape(place.entry.note)}</p>')


def _page_controls(words: Words, lesson: Lesson | None) -> None:
    for name, direction in _ARROWS:
        _arrow(words, lesson, name, direction)
    if lesson:
        titles = {name: words.find(f"{name}.title") for name in lesson.parts()}
        st.selectbox(
            words.say("presenter.part"),
            list(titles),
            format_func=lambda n: words.say(f"{n}.title" if titles[n] else "presenter.main"),
            label_visibility="collapsed",
            filter_mode=None,
            width=300,
            **widgets.bound(_setting(lesson), "presenter", words.language),
        )


def bar(words: Words, lesson: Lesson | None = None) -> None:
    with st.container(key="presenter", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if place := playing.position():
            _lesson_controls(words, place, lesson)
        else:
            _page_controls(words, lesson)
        widgets.control(HIDE, state.words(), "presenter")
        if lesson and not place:
            st.space("stretch")
            editor.add_button(chosen(lesson).name)
        share.button(words)
        leave = words.say("presenter.leave")
        st.button(leave, key="leave", icon=":material/close:", type="tertiary", on_click=_leave)
