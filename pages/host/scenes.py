"""Shows one scene with its "try this" buttons, or one exercise."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from core import InputError
from pages.kit.lesson import Exercise, Scene
from pages.kit.settings import PRESENT, Choice, Switch
from pages.kit.text import Words, notice, prose

from . import presenter, state, widgets
from .view import View


@contextmanager
def _input_errors(view: View) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        with view.picture:
            notice(error.message(view.language), "error")


def _tries(view: View, scene: Scene) -> None:
    taken = scene.step()
    st.html(f'<p class="eyebrow">{view.say("try_this")}</p>')
    with st.container(key=f"tries-{view.slot}", horizontal=True, gap="xxsmall"):
        for step in scene.tries:
            st.button(
                view.say(f"try.{step}"),
                key=f"{view.name}-try-{step}",
                type="primary" if step == taken else "secondary",
                on_click=scene.take,
                args=(step,),
            )
    if taken and not view.hidden:
        st.html(f'<p class="notice look" role="status">{view.html(f"try.{taken}.look")}</p>')


def show_scene(view: View, scene: Scene) -> None:
    now = state.current()
    now.reading = now.read_by.setdefault(scene.name, set())
    with _input_errors(view):
        scene.show(view)
    now.reading = set()
    with view.side:
        if scene.tries:
            _tries(view, scene)
        view.offer_new_noise()


def _verdict(view: View, exercise: Exercise, guess: str, values: dict[str, object]) -> None:
    right = guess == exercise.right
    if guess:
        verdict = view.html("exercise.right" if right else "exercise.wrong")
        own = "" if right else view.html(f"option.{guess}.why", **values)
        prose(f'<span class="verdict {"right" if right else "wrong"}">{verdict}</span> {own}')
    prose(view.html("why", **values))


def show_exercise(page: str, exercise: Exercise, slot: str = "first") -> None:
    words = Words(f"{page}.{exercise.name}", page)
    guess, ran = exercise.settings()
    key = f"{page}-{exercise.name}"
    with st.container(key=f"exercise-{slot}", horizontal=True, gap="medium"):
        with st.container(key=f"ask-{slot}", gap="xsmall"):
            book = words.say("exercise.problem", number=exercise.problem) * bool(exercise.problem)
            st.html(f'<h3 class="exercise">{words.html("title")} <small>{book}</small></h3>')
            prose(words.html("question"))
            tie = widgets.bound(guess, key, words.language)
            st.session_state[tie["key"]] = guess.get() or None
            st.radio(
                words.say("exercise.predict"),
                exercise.options,
                index=None,
                format_func=lambda option: words.say(f"option.{option}"),
                **tie,
            )
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(
                    words.say("exercise.again" if ran.get() else "exercise.run"),
                    key=f"{key}-run",
                    type="secondary" if ran.get() else "primary",
                    disabled=not (guess.get() or ran.get() or PRESENT.get()),
                    on_click=partial(_toggle, guess, ran),
                )
                presenter.present_button(exercise.name)
            why = st.container(gap="xsmall")
        if ran.get():
            view = View(page, exercise.name, slot, side=False)
            with _input_errors(view):
                values = dict(exercise.run(view))
                with why:
                    view.offer_new_noise()
                if not view.hidden:
                    with view.below if view.presenting else why:
                        _verdict(view, exercise, guess.get(), values)


def _toggle(guess: Choice, ran: Switch) -> None:
    if ran.get():
        guess.set("")
    ran.set(not ran.get())
