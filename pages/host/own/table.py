"""The editor for a table: upload or paste it, see how it was read, and choose from it."""

import html
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from core import InputError
from core.readers import limits
from core.readers.limits import without_traceback
from core.readers.points import read_table
from core.readers.spelling import tidy
from core.readers.table import Table
from core.readers.units import flattened, normalise
from pages.kit.text import Words

from ..markup import notice
from . import intake, notes
from .desk import Cut, Desk, Draft, Held

ROWS_SHOWN, COLUMNS_SHOWN, LABELS_SHOWN = 5, 12, 3
MOST_LEVELS = 300
MARKS = {"auto": None, "point": ".", "comma": ","}
SETTLED_BY_AN_OPTION = ("ambiguous_number", "ambiguous_comma", "mixed_marks", "not_a_number")


def _read(desk: Desk, draft: Draft) -> None:
    """A file that an option may still rescue becomes the draft. Any other bad file is dropped."""
    try:
        table = read_table(draft.content, draft.name, **draft.options)
    except InputError as error:
        if error.cause not in SETTLED_BY_AN_OPTION and not draft.options:
            raise
        desk.start(replace(draft, table=None, error=without_traceback(error)))
    else:
        desk.start(replace(draft, table=table, error=None, sheets=draft.sheets or table.sheets))


def _options(desk: Desk, draft: Draft, words: Words) -> None:
    def widget(name: str) -> dict[str, Any]:
        return {"label": words.say(name), "key": intake.key(desk, name)}

    if len(draft.sheets) > 1:
        st.selectbox(options=draft.sheets, **widget("sheet"))
    with st.expander(words.say("options"), expanded=draft.error is not None):
        st.radio(
            options=list(MARKS),
            format_func=lambda name: words.say(f"decimal.{name}"),
            horizontal=True,
            **widget("decimal"),
        )
        st.checkbox(**widget("header"))
        st.checkbox(**widget("skip_unreadable"))


def _preview(held: Held, words: Words) -> None:
    table, rows = held.table, held.rows
    assert table and rows is not None
    labels, names = table.labels[:LABELS_SHOWN], held.own.columns[:COLUMNS_SHOWN]
    columns = [table.names.index(name) for name in names]
    more = ["…"] * (len(held.own.columns) > COLUMNS_SHOWN)
    head = [words.say("line"), *(label.name for label in labels), *names, *more]
    body = [
        [str(table.lines[row])]
        + [tidy(label.levels[label.codes[row]]) for label in labels]
        + [f"{number:.10g}" for number in table.numbers[row, columns]]
        + more
        for row in rows[:ROWS_SHOWN]
    ]
    top = "".join(f'<th scope="col">{html.escape(name)}</th>' for name in head)
    lines = "".join("<tr>" + "".join(f"<td>{html.escape(c)}</td>" for c in row) for row in body)
    st.html(f'<div class="figures preview" tabindex="0"><table><tr>{top}{lines}</table></div>')


def _ask(table: Table, cut: Cut, words: Words) -> Cut:
    def widget(name: str) -> dict[str, Any]:
        return {"label": words.say(name.partition("-")[0]), "key": f"own-{name}-{id(table)}"}

    columns = st.multiselect(
        options=range(len(table.names)),
        default=cut.columns,
        format_func=table.names.__getitem__,
        placeholder=words.say("columns.all", count=len(table.names)),
        **widget("columns"),
    )
    groupings = [n for n, each in enumerate(table.groupings) if 1 < len(each.levels) <= MOST_LEVELS]
    grouping, levels = None, []
    if groupings:
        left, right = st.columns(2)
        # A text column is a label for certain. A column of whole numbers may be a coordinate.
        sure = groupings[0] if groupings[0] < len(table.labels) else None
        first = sure if cut.grouping is None else cut.grouping
        grouping = left.selectbox(
            options=groupings,
            index=None if first is None else groupings.index(first),
            format_func=lambda n: table.groupings[n].name,
            placeholder=words.say("grouping.none"),
            **widget("grouping"),
        )
        levels = right.multiselect(
            options=[] if grouping is None else table.groupings[grouping].levels.tolist(),
            default=cut.levels if grouping == cut.grouping else None,
            format_func=lambda level: level or words.say("levels.blank"),
            placeholder=words.say("levels.all"),
            disabled=grouping is None,
            **widget(f"levels-{grouping}"),
        )
    per_column = st.toggle(value=cut.per_column, **widget("per_column"))
    return Cut(tuple(columns), grouping, tuple(levels), per_column)


def _take(name: str, table: Table, cut: Cut) -> Held:
    label = None if cut.grouping is None else table.groupings[cut.grouping]
    rest = [c for c, column in enumerate(table.names) if not label or column != label.name]
    where = None
    if label and cut.levels:
        where = np.array([level in cut.levels for level in label.levels])[label.codes]
    selection = table.select(cut.columns or rest, where)
    own = normalise(selection, cut.per_column)
    flat = flattened(own) if len(own.columns) > 2 else None
    return Held(name, own, (), table, cut, selection.rows, selection.dropped, flat)


def _chosen_options(desk: Desk, draft: Draft) -> dict[str, Any]:
    given = {
        name: st.session_state.get(intake.key(desk, name))
        for name in ("decimal", "header", "skip_unreadable", "sheet")
    }
    given["decimal"] = MARKS[given["decimal"] or "auto"]
    if draft.sheets[:1] == (given["sheet"],):
        given["sheet"] = None
    return {name: value for name, value in given.items() if value}


def edit(desk: Desk, words: Words) -> None:
    def read(files: intake.Files) -> None:
        name, content = files[0]
        _read(desk, Draft(name, content))

    intake.receive(desk, words, ("file", "text"), read)
    with st.container(key="own-rereading"):
        options = _chosen_options(desk, desk.draft) if desk.draft else {}
        if desk.draft and options != desk.draft.options:
            with intake.reading(desk, words):
                _read(desk, replace(desk.draft, options=options))
    draft, held = desk.draft, desk.held.get("table")
    ways, result = st.columns((2, 3), gap="medium")
    with ways.container(gap="xsmall"):
        intake.uploader(desk, words, limits.TABLE_BYTES)
        st.text_area(
            words.say("text"), key=intake.key(desk, "text"), placeholder="x,y\n0.5,1.2", height=80
        )
        st.button(words.say("text.read"), "own-paste")  # leaving the box is what sends its text
        with st.container():
            if draft and not draft.content.startswith(b"\x93NUMPY"):
                _options(desk, draft, words)
        intake.small_print(words, rows=limits.ROWS, columns=limits.COLUMNS, cells=limits.CELLS)
    with result:
        top = st.container(gap="xsmall")
        error = desk.error or (draft.error if draft else None)
        shown = draft or held
        table = shown.table if shown else None
        with st.container(gap="xsmall"):
            if shown and table:
                current = held if held and held.table is table else None
                cut = _ask(table, current.cut if current else Cut(), words)
                try:
                    if not current or cut != current.cut:
                        desk.hold("table", _take(tidy(shown.name), table, cut))
                except InputError as refusal:
                    error = without_traceback(refusal)
        with top:
            intake.report(error, words)
            if (held := desk.held.get("table")) and held.table is table:
                _preview(held, words)
                notice(" ".join([notes.size(held), *notes.reading(held), notes.scaling(held)]))
            elif not error:
                notice(words.say("waiting"))
