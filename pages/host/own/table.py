"""The editor for a table: upload or paste it, see how it was read, and choose from it."""

import html
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from core import InputError
from core.data.source import FileOrigin
from core.readers import limits
from core.readers.limits import without_traceback
from core.readers.points import read_table
from core.readers.spelling import tidy
from core.readers.table import Table
from core.readers.units import flattened, normalise
from pages.kit.text import Words
from pages.runtime import memory

from ..markup import notice
from . import intake, notes
from .workspace import Draft, Loaded, TableChoice, Workspace

ROWS_SHOWN, COLUMNS_SHOWN, LABELS_SHOWN = 5, 12, 3
MOST_LEVELS = 300
MARKS = {"auto": None, "point": ".", "comma": ","}
HEADERS = {"auto": None, "names": True, "point": False}
SETTLED_BY_AN_OPTION = (
    "ambiguous_number", "ambiguous_comma", "ambiguous_header", "mixed_marks", "not_a_number",
)  # fmt: skip


def _read(workspace: Workspace, draft: Draft) -> None:
    """A file that an option may still rescue becomes the draft. Any other bad file is dropped."""
    if workspace.draft and not (draft.content or workspace.draft.content):
        raise InputError("file_released")
    try:
        table = read_table(draft.content, draft.name, **draft.options)
    except InputError as error:
        if error.cause not in SETTLED_BY_AN_OPTION and not draft.options:
            raise
        workspace.start(replace(draft, table=None, error=without_traceback(error)))
    else:
        workspace.start(
            replace(draft, table=table, error=None, sheets=draft.sheets or table.sheets)
        )


def _option_key(draft: Draft, name: str) -> str:
    return f"own-{name}-{draft.upload_number}"


def _options(draft: Draft, words: Words) -> None:
    def widget(name: str) -> dict[str, Any]:
        return {"label": words.say(name), "key": _option_key(draft, name)}

    def radio(name: str, options: Iterable[str]) -> None:
        labels = {option: words.say(f"{name}.{option}") for option in options}
        st.radio(
            options=list(labels), format_func=labels.__getitem__, horizontal=True, **widget(name)
        )

    if len(draft.sheets) > 1:
        st.selectbox(options=draft.sheets, format_func=tidy, **widget("sheet"))
    if draft.table and draft.table.from_array:
        return
    with st.expander(words.say("options"), expanded=draft.error is not None):
        radio("decimal", MARKS)
        radio("header", HEADERS)
        st.checkbox(**widget("skip_unreadable"))


def _chosen_options(draft: Draft) -> dict[str, Any]:
    """The keywords of `read_table` that the reader has changed."""

    def chosen(name: str) -> Any:
        return st.session_state.get(_option_key(draft, name))

    given = {
        "decimal": MARKS.get(chosen("decimal")),
        "header": HEADERS.get(chosen("header")),
        "skip_unreadable": chosen("skip_unreadable") or None,
        "sheet": chosen("sheet") if chosen("sheet") in draft.sheets[1:] else None,
    }
    return {name: value for name, value in given.items() if value is not None}


def _preview(loaded: Loaded, words: Words) -> None:
    table, rows = loaded.table, loaded.rows
    assert table and rows is not None
    labels, names = table.labels[:LABELS_SHOWN], loaded.own.columns[:COLUMNS_SHOWN]
    columns = [table.names.index(name) for name in names]
    more = ["…"] * (len(loaded.own.columns) > COLUMNS_SHOWN)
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


def _ask(table: Table, choice: TableChoice, words: Words) -> TableChoice:
    def widget(name: str) -> dict[str, Any]:
        return {"label": words.say(name.partition("-")[0]), "key": f"own-{name}-{id(table)}"}

    columns = st.multiselect(
        options=range(len(table.names)),
        default=choice.columns,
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
        first = sure if choice.grouping is None else choice.grouping
        grouping = left.selectbox(
            options=groupings,
            index=None if first is None else groupings.index(first),
            format_func=lambda n: table.groupings[n].name,
            placeholder=words.say("grouping.none"),
            **widget("grouping"),
        )
        levels = right.multiselect(
            options=[] if grouping is None else table.groupings[grouping].levels.tolist(),
            default=choice.levels if grouping == choice.grouping else None,
            format_func=lambda level: level or words.say("levels.blank"),
            placeholder=words.say("levels.all"),
            disabled=grouping is None,
            **widget(f"levels-{grouping}"),
        )
    per_column = st.toggle(value=choice.per_column, **widget("per_column"))
    return TableChoice(tuple(columns), grouping, tuple(levels), per_column)


def _take(file: FileOrigin, table: Table, choice: TableChoice) -> Loaded:
    label = None if choice.grouping is None else table.groupings[choice.grouping]
    rest = [c for c, column in enumerate(table.names) if not label or column != label.name]
    where = None
    if label and choice.levels:
        where = np.array([level in choice.levels for level in label.levels])[label.codes]
    columns = choice.columns or tuple(rest)
    selection = table.select(columns, where)
    own = normalise(selection, choice.per_column)
    flat = flattened(own) if len(own.columns) > 2 else None
    own.origin = replace(
        file,
        columns=columns,
        grouping=choice.grouping,
        levels=choice.levels,
        per_column=choice.per_column,
    )
    if flat:
        flat.origin = replace(own.origin, flattened=True)
    name = tidy(file.names[0])
    return Loaded(name, own, (), table, choice, selection.rows, selection.dropped, flat)


def _file_of(shown: Draft | Loaded) -> FileOrigin:
    if isinstance(shown, Loaded):
        return shown.own.origin
    return FileOrigin((shown.name,), tuple(shown.options.items()))


def _keep(workspace: Workspace, file: FileOrigin, table: Table, choice: TableChoice) -> None:
    with memory.reserved(3 * table.numbers.nbytes):  # for `_take`'s copies
        workspace.keep("table", _take(file, table, choice))


def offer_rescaling(workspace: Workspace, words: Words, key: str) -> None:
    """Beside a result: says when one column's units decide it, with the button that mends that."""
    loaded = workspace.loaded["table"]
    if not (loaded.table and (warning := notes.dominance(loaded))):
        return
    notice(warning)
    if st.button(words.say("rescale"), key):
        try:
            _keep(
                workspace, loaded.own.origin, loaded.table, replace(loaded.choice, per_column=True)
            )
        except InputError as error:
            notice(error.message(words.language), "error")
        else:
            st.rerun()


def edit(workspace: Workspace, words: Words) -> None:
    def read(files: intake.Files) -> None:
        name, content = files[0]
        _read(workspace, Draft(name, content, workspace.upload_number))

    intake.receive(workspace, words, ("file", "text"), read)
    with st.container(key="own-rereading"):
        options = _chosen_options(workspace.draft) if workspace.draft else {}
        if workspace.draft and options != workspace.draft.options:
            with intake.reading(workspace, words):
                _read(workspace, replace(workspace.draft, options=options))
    draft, loaded = workspace.draft, workspace.loaded.get("table")
    ways, result = st.columns((2, 3), gap="medium")
    with ways.container(gap="xsmall"):
        intake.uploader(workspace, words, limits.TABLE_BYTES)
        st.text_area(
            words.say("text"),
            key=intake.key(workspace, "text"),
            placeholder="x,y\n0.5,1.2",
            height=80,
        )
        st.button(words.say("text.read"), "own-paste")  # leaving the box is what sends its text
        with st.container():
            if draft:
                _options(draft, words)
        intake.small_print(words, rows=limits.ROWS, columns=limits.COLUMNS, cells=limits.CELLS)
    with result:
        top = st.container(gap="xsmall")
        error = workspace.error or (draft.error if draft else None)
        shown = draft or loaded
        table = shown.table if shown else None
        with st.container(gap="xsmall"):
            if shown and table:
                current = loaded if loaded and loaded.table is table else None
                choice = _ask(table, current.choice if current else TableChoice(), words)
                try:
                    if not current or choice != current.choice:
                        _keep(workspace, _file_of(shown), table, choice)
                except InputError as refusal:
                    error = without_traceback(refusal)
        with top:
            intake.report(error, words)
            if (loaded := workspace.loaded.get("table")) and loaded.table is table:
                _preview(loaded, words)
                notice(
                    " ".join([notes.size(loaded), *notes.reading(loaded), notes.scaling(loaded)])
                )
            elif not error:
                notice(words.say("waiting"))
