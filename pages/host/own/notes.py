"""What the reader is told about their data, and the denoised table that they can take away."""

from collections.abc import Iterable
from itertools import compress, islice
from typing import TYPE_CHECKING

import numpy as np
import streamlit as st

from core.data.datasets import load
from core.data.source import Source
from core.readers import limits
from core.readers.denoised import denoised_csv, neighbour_count
from core.readers.units import constant_columns

from .. import state
from ..markup import notice
from .desk import Held

if TYPE_CHECKING:
    from ..live_view import LiveView

MIXED_UNITS = 30  # columns whose spreads differ by this factor


def _say(key: str, /, **values: object) -> str:
    return state.words("own.notes").say(key, **values)


def _some(items: Iterable[object], most: int = 5) -> str:
    first = [str(item) for item in islice(items, most + 1)]
    return ", ".join(first[:most]) + ", …" * (len(first) > most)


def size(held: Held) -> str:
    rows, columns = held.own.points.shape
    key = "size.table" if held.table else "size.pictures"
    return _say(key, name=held.name, rows=rows, columns=columns)


def _dropped(held: Held) -> list[str]:
    if held.dropped is None or not len(held.dropped):
        return []
    return [_say("dropped", count=len(held.dropped), lines=_some(held.dropped))]


def reading(held: Held) -> list[str]:
    """Everything that was set aside or assumed in reading a table."""
    table, own = held.table, held.own
    assert table
    constant = constant_columns(own.points)
    lists = {
        "index": [index.name for index in table.indexes],
        "labels": [label.name for label in table.labels],
        "footer": table.footer,
        "constant": list(compress(own.columns, constant)),
    }
    told = _dropped(held) + [_say(key, some=_some(some)) for key, some in lists.items() if some]
    if table.assumed:
        told.append(_say("assumed", value=table.assumed))
    steps = np.diff(table.numbers[:, 0])
    counts = len(steps) > 3 and (steps == 1).all()
    if counts and len(own.columns) > 1 and table.names[0] in own.columns:
        told.append(_say("counts", name=table.names[0]))
    spreads = np.ptp(own.points, axis=0)[~constant]
    if len(spreads) <= 20 and spreads.max() > MIXED_UNITS * spreads.min():
        told.append(_say("mixed_units"))
    return told


def scaling(held: Held) -> str:
    if held.cut.per_column:
        return _say("scaled.each")
    return _say("scaled", scale=f"{held.own.scale:.4g}")


def _shares(source: Source) -> tuple[int, int, int]:
    """How many rows the denoiser knows, how many test it, and how many there are."""
    data = load(source)
    tests = 0 if data.held_out is None or data.held_out is data.points else len(data.held_out)
    return len(data.points), tests, data.total


def explain(view: "LiveView", held: Held, source: Source) -> None:
    """A line beside the picture, and the whole account below it."""
    known, tests, total = view.compute(_shares, source)
    subsample = [_say("subsample", used=known + tests)] * (known + tests < total)
    with view.side:
        notice(" ".join([size(held), *subsample]), "quiet")
    if view.presenting:
        return
    width = held.own.points.shape[1]
    told = [*_dropped(held), scaling(held)] if held.table else []
    if held.table and source.own is held.flat:
        told.append(_say("flattened"))
    elif held.table and width not in (2, 3):
        told.append(_say("one_column") if width == 1 else _say("components", columns=width))
    told.append(_say("split", known=known, tests=tests) if tests else _say("too_few"))
    told.append(_say("estimates" if held.table else "stranger"))
    with view.below:
        notice(" ".join(told), "quiet")


def download(held: Held, place: str) -> None:
    table, rows, own = held.table, held.rows, held.own
    assert table and rows is not None
    box = st.popover(_say("download"), icon=":material/download:", type="tertiary")
    with box.container(width=300):
        sigma = st.number_input(
            _say("download.sigma"), 0.001, 10.0, 0.1, 0.01, "%g", key=f"{place}-own-sigma"
        )
        told = [_say("download.about", rows=len(rows))]
        if not held.cut.per_column:
            told.append(_say("download.units", sigma=f"{sigma * own.scale:.4g}"))
        if neighbour_count(len(rows)) < len(rows):
            told.append(_say("download.subsample", count=neighbour_count(len(rows))))
        notice(" ".join(told), "quiet")

        def content() -> bytes:
            with limits.DECODING:  # its peak must not add to that of reading a file
                return denoised_csv(own, sigma, table, rows)

        st.download_button(
            _say("download.save"),
            content,
            f"denoised-sigma-{sigma:g}.csv",
            "text/csv",
            key=f"{place}-own-download",
            on_click="ignore",
            type="primary",
        )
