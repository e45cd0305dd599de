"""Streamlit's widget for each kind of setting."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from pages.kit import catalog
from pages.kit.numbers import plain
from pages.kit.options import fit_in_a_row, option_name
from pages.kit.settings import Choice, Choices, Number, Setting, Slider, Switch, Whole
from pages.kit.text import Words

from . import state


def _changed(
    setting: Setting[Any], key: str, place: str, on_choice: Callable[[Any], None] | None
) -> None:
    state.current().touched = place
    state.write(setting, st.session_state[key])
    if on_choice:
        on_choice(st.session_state[key])


def bound(
    setting: Setting[Any], place: str, language: str, on_choice: Callable[[Any], None] | None = None
) -> dict[str, Any]:
    """Arguments that tie a widget to a setting."""
    key = f"{place}-{setting.name}-{language}"  # a new language needs a new widget
    value = state.read(setting)
    if isinstance(setting, Choices):
        value = list(value)
    elif value == "":  # a question that the reader has not answered
        value = None
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": _changed, "args": (setting, key, place, on_choice)}


def control[T](
    setting: Setting[T],
    words: Words,
    place: str,
    listed: bool = False,
    on_choice: Callable[[Any], None] | None = None,
) -> T:
    """Shows the widget, labelled by the key `<name>` with the tooltip `<name>.help`.

    A few short options make a row of buttons, unless they must be `listed`.
    """
    common = bound(setting, place, words.language, on_choice)
    common |= {"label": words.say(setting.label), "help": words.find(f"{setting.label}.help")}
    value = state.read(setting)

    _widget(setting, value, partial(option_name, setting, words), listed, common)
    return value


def folded(
    settings: Sequence[Setting[Any]], words: Words, place: str, key: str, **look: Any
) -> None:
    """Controls behind a button. They exist only while it is open: the browser does not update
    a hidden widget, and would send its old value back."""
    box = st.popover(
        words.say(key),
        key=f"fold-{place}-{key}",
        icon=":material/tune:",
        on_change="rerun",
        disabled=not settings,
        **look,
    )
    if box.open:
        with box:
            for setting in settings:
                control(setting, words, place)


def _widget(
    setting: Any, value: Any, name: Callable[[Any], str], listed: bool, common: dict[str, Any]
) -> None:
    match setting:
        case Switch():
            st.toggle(**common)
        case Choice(options=options):
            if fit_in_a_row(map(name, options)) and not listed:
                st.segmented_control(
                    options=options, format_func=name, required=True, width="stretch", **common
                )
            else:
                st.selectbox(options=options, format_func=name, filter_mode=None, **common)
        case Choices(options=options, most=most):
            st.multiselect(options=options, format_func=name, max_selections=most, **common)
        case Number(low=low, high=high, step=step, typed=typed):
            widget: Any = st.number_input if typed else st.slider
            st.session_state[common["key"]] = float(value)
            widget(min_value=float(low), max_value=float(high), step=step, format="%g", **common)
        case Whole(options=range() as span):
            st.slider(min_value=span[0], max_value=span[-1], step=span.step, **common)
        case Whole(options=options):
            st.select_slider(options=options, format_func=name, **common)
        case Slider(stops=stops):
            st.select_slider(options=sorted({*stops, value}), format_func=plain, **common)
        case _:
            raise TypeError(setting)


def page_link(
    page: str, label: str, icon: str | None = None, settings: Mapping[str, str] | None = None
) -> None:
    """A link that takes the reader's common settings along."""
    now = state.current()
    query = now.values if page == now.page else now.carried | dict(settings or {})
    st.page_link(catalog.script(page), label=label, icon=icon, query_params=sorted(query.items()))
