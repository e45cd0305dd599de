"""Shows one scene with its "try this" buttons, or one exercise."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from core import InputError
from pages.kit.lesson import Exercise, Scene
from pages.kit.settings import FIGURE, HIDE, PRESENT, Choice, Switch

from . import browser, presenter, state, widgets
from .live_view import LiveView
from .markup import notice, prose


@contextmanager
def _input_errors(view: LiveView) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        with view.picture:
            notice(error.message(view.language), "error")


def _tries(view: LiveView, scene: Scene) -> None:
    taken = scene.step_on_show(view.state)
    st.html(f'<p class="eyebrow">{view.say("try_this")}</p>')
    with st.container(key=f"tries-{view.slot}", horizontal=True, gap="xxsmall"):
        for step in scene.tries:
            st.button(
                view.say(f"try.{step}"),
                key=f"{view.name}-try-{step}",
                type="primary" if step == taken else "secondary",
                on_click=scene.take,
                args=(view.state, step),
            )
    if taken and not view.hidden:
        st.html(f'<p class="notice look" role="status">{view.html(f"try.{taken}.look")}</p>')


def _way_back_to_own_data(view: LiveView) -> None:
    """After a "try this" that shows an example in place of the reader's own data."""
    for name, kind in view.state.own_data_left().items():
        if name in view.state.read_by[view.scene] and not view.is_missing(kind):
            notice(view.say("own_data_kept"), "quiet")
            st.button(
                view.say("back_to_own_data"),
                key=f"{view.name}-back-to-{name}",
                icon=":material/undo:",
                type="tertiary",
                on_click=view.state.put,
                args=(name, kind),
            )


def _hide_switch(view: LiveView) -> None:
    """For a reader whose link hid the answers. A presentation and a figure have their own."""
    if view.presenting or state.read(FIGURE):
        return
    if view.hidden:
        st.session_state["met_hidden_answers"] = True
    if st.session_state.get("met_hidden_answers"):
        widgets.control(HIDE, state.words(), view.name)


def show_scene(view: LiveView, scene: Scene) -> None:
    with view.side:
        _hide_switch(view)
    with _input_errors(view):
        scene.play(view, view.state)
    with view.side:
        if scene.tries:
            _tries(view, scene)
            _way_back_to_own_data(view)
        view.offer_new_noise()


def _verdict(view: LiveView, exercise: Exercise, guess: str, values: dict[str, object]) -> None:
    right = guess == exercise.right
    if guess:
        verdict = view.html("exercise.right" if right else "exercise.wrong")
        own = "" if right else view.html(f"option.{guess}.why", **values)
        prose(f'<span class="verdict {"right" if right else "wrong"}">{verdict}</span> {own}')
    prose(view.html("why", **values))


def show_exercise(page: str, exercise: Exercise, slot: str = "first") -> None:
    words = state.words(f"{page}.{exercise.name}", page)
    guess, ran = exercise.settings()
    key = f"{page}-{exercise.name}"
    browser.note_slot(exercise.name, slot)
    with st.container(key=f"exercise-{slot}", horizontal=True, gap="medium"):
        with st.container(key=f"ask-{slot}", gap="xsmall"):
            book = words.say("exercise.problem", number=exercise.problem) * bool(exercise.problem)
            st.html(f'<h3 class="exercise">{words.html("title")} <small>{book}</small></h3>')
            prose(words.html("question"))
            tie = widgets.bound(guess, key, words.language)
            st.radio(
                words.say("exercise.predict"),
                exercise.options,
                index=None,
                format_func=lambda option: words.say(f"option.{option}"),
                **tie,
            )
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(
                    words.say("exercise.again" if state.read(ran) else "exercise.run"),
                    key=f"{key}-run",
                    type="secondary" if state.read(ran) else "primary",
                    disabled=not (state.read(guess) or state.read(ran) or state.read(PRESENT)),
                    on_click=partial(_toggle, guess, ran),
                )
                presenter.present_button(exercise.name)
            why = st.container(gap="xsmall")
        if state.read(ran):
            view = LiveView(exercise.name, slot, side=False)
            with _input_errors(view):
                values = dict(exercise.run(view))
                with why:
                    _hide_switch(view)
                    view.offer_new_noise()
                if not view.hidden:
                    with view.below if view.presenting else why:
                        _verdict(view, exercise, state.read(guess), values)


def _toggle(guess: Choice, ran: Switch) -> None:
    if state.read(ran):
        state.write(guess, "")
    state.write(ran, not state.read(ran))
