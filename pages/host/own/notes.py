"""What the reader is told about their data, and the denoised table that they can take away."""

from collections.abc import Iterable
from itertools import compress, islice

import numpy as np
import streamlit as st

from core.data.datasets import load
from core.data.source import Source
from core.readers.denoised import denoised_csv, neighbour_count
from core.readers.units import constant_columns, widest_column
from pages.runtime import memory

from .. import state
from ..markup import notice
from .workspace import Loaded
lazy from ..live_view import LiveView

MIXED_UNITS = 30  # columns whose spreads differ by this factor
DOMINANT_SHARE = 0.95  # of the variance, in one column
BYTES_PER_CELL = 30  # of a download, while it is written


def _say(key: str, /, **values: object) -> str:
    return state.words("own.notes").say(key, **values)


def _some(items: Iterable[object], most: int = 5) -> str:
    first = [str(item) for item in islice(items, most + 1)]
    return ", ".join(first[:most]) + ", …" * (len(first) > most)


def size(loaded: Loaded) -> str:
    rows, columns = loaded.own.points.shape
    key = "size.table" if loaded.table else "size.pictures"
    return _say(key, name=loaded.name, rows=rows, columns=columns)


def _dropped(loaded: Loaded) -> list[str]:
    if loaded.dropped is None or not len(loaded.dropped):
        return []
    return [_say("dropped", count=len(loaded.dropped), lines=_some(loaded.dropped))]


def _likely_labels(loaded: Loaded) -> list[str]:
    if not loaded.table or len(loaded.own.columns) == 1:
        return []
    names = [name for name in loaded.table.likely_labels if name in loaded.own.columns]
    return [_say("likely_labels", some=_some(names))] if names else []


def dominance(loaded: Loaded) -> str | None:
    """A warning if one column spreads so far that the others hardly count."""
    own = loaded.own
    column, share = widest_column(own.points)
    if share < DOMINANT_SHARE or np.count_nonzero(~constant_columns(own.points)) < 2:
        return None
    return _say("dominant", name=own.columns[column], percent=min(int(100 * share), 99))


def reading(loaded: Loaded) -> list[str]:
    """Everything that was set aside or assumed in reading a table."""
    table, own = loaded.table, loaded.own
    assert table
    constant = constant_columns(own.points)
    lists = {
        "index": [index.name for index in table.indexes],
        "labels": [label.name for label in table.labels],
        "footer": table.footer,
        "constant": list(compress(own.columns, constant)),
    }
    told = _dropped(loaded) + [_say(key, some=_some(some)) for key, some in lists.items() if some]
    told += _likely_labels(loaded)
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


def scaling(loaded: Loaded) -> str:
    if loaded.choice.per_column:
        return _say("scaled.each")
    return _say("scaled", scale=f"{loaded.own.scale:.4g}")


def _shares(source: Source) -> tuple[int, int, int]:
    """How many rows the denoiser knows, how many test it, and how many there are."""
    data = load(source)
    tests = 0 if data.held_out is None or data.held_out is data.points else len(data.held_out)
    return len(data.points), tests, data.total


def explain(view: LiveView, loaded: Loaded, source: Source) -> None:
    """A line beside the picture, and the whole account below it."""
    known, tests, total = view.compute(_shares, source)
    subsample = [_say("subsample", used=known + tests)] * (known + tests < total)
    with view.side:
        notice(" ".join([size(loaded), *subsample, *_likely_labels(loaded)]), "quiet")
    if view.presenting:
        return
    width = loaded.own.points.shape[1]
    told = [*_dropped(loaded), scaling(loaded)] if loaded.table else []
    if loaded.table and source.own is loaded.flat:
        told.append(_say("flattened"))
    elif loaded.table and width not in (2, 3):
        told.append(_say("one_column") if width == 1 else _say("components", columns=width))
    told.append(_say("split", known=known, tests=tests) if tests else _say("too_few"))
    told.append(_say("estimates" if loaded.table else "stranger"))
    with view.below:
        notice(" ".join(told), "quiet")


def download(loaded: Loaded, place: str) -> None:
    table, rows, own = loaded.table, loaded.rows, loaded.own
    assert table and rows is not None
    box = st.popover(_say("download"), icon=":material/download:", type="tertiary")
    with box.container(width=300):
        sigma = st.number_input(
            _say("download.sigma"), 0.001, 10.0, 0.1, 0.01, "%g", key=f"{place}-own-sigma"
        )
        told = [_say("download.about", rows=len(rows))]
        if not loaded.choice.per_column:
            told.append(_say("download.units", sigma=f"{sigma * own.scale:.4g}"))
        if neighbour_count(len(rows)) < len(rows):
            told.append(_say("download.subsample", count=neighbour_count(len(rows))))
        notice(" ".join(told), "quiet")

        line_name = _say("download.line")

        def content() -> bytes:
            with memory.reserved(
                memory.JOB + BYTES_PER_CELL * len(rows) * len(table.order or table.names)
            ):
                return denoised_csv(own, sigma, table, rows, line_name)

        st.download_button(
            _say("download.save"),
            content,
            f"denoised-sigma-{sigma:g}.csv",
            "text/csv",
            key=f"{place}-own-download",
            on_click="ignore",
            type="primary",
        )
