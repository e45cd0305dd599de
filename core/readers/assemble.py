"""From a sheet's rows to a table: which rows are data, and which columns are coordinates."""

import re
from itertools import chain

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..progress import checkpoint
from ..types import Array
from . import limits
from .columns import Column
from .layout import Layout
from .rows import Row, Sheet
from .spelling import Kind, distinct_names, has_number, kind_of
from .table import Label, Table

BATCH = 50_000  # cells held as Python strings at a time
FOOTER_ROWS = 8

_total = re.compile(
    r"(?i)\s*((grand |sub)?totals?|sum|summe|gesamt|mean|average|합 ?계|총 ?계|총합|소계|계|평균)"
    r"\s*:?\s*"
)
_pandas_index_name = re.compile(r"Unnamed: 0(\.\d+)?|\.\.\.1")  # once read and saved again
_index_name = re.compile(r"(?i)(index|idx|id|no\.?|#|row|rowid|row\.?names|level_0|번호|순번|연번)")


def _is_footer(row: Row, layout: Layout, head: list[Row]) -> bool:
    """Whether a last row is a total or a note. A word that starts several rows names a group."""
    filled = [cell for cell in row.cells if cell.strip()]
    if _total.fullmatch(filled[0]):
        return sum(other.cells[0] == filled[0] for other in head) < 2
    width = len(layout.names)
    alone = len(filled) == 1 and row.cells.index(filled[0]) in layout.numeric
    sentence = alone or len(row.cells) != width
    return width > 1 and sentence and set(map(kind_of, filled)) == {Kind.TEXT}


def _gather(sheet: Sheet, layout: Layout) -> tuple[list[pa.Array], Array, tuple[int, ...]]:
    """The cells of each column, the line of each row, and the lines of the footer."""
    width = len(layout.names)
    header = layout.header.cells if layout.header and not has_number(layout.header.cells) else None
    chunks: list[pa.Array] = []
    lines: list[Array] = []
    waiting: list[Row] = []
    count = waiting_cells = 0

    def store(rows: list[Row]) -> None:
        for line, cells, _ in rows:
            if len(cells) > width and "".join(cells[width:]).strip():
                raise InputError("ragged_row", line=line, found=len(cells), wanted=width)
            cells[width:] = []
            cells += [""] * (width - len(cells))
        chunks.append(pa.array([cell for row in rows for cell in row.cells], pa.string()))
        lines.append(np.array([row.line for row in rows], np.int32))

    for row in chain(sheet.head, sheet.rest):
        if row.line >= layout.start and not row.comment and row.cells != header:
            waiting.append(row)
            count += 1
            waiting_cells += max(width, len(row.cells))
            if waiting_cells >= BATCH and len(waiting) > FOOTER_ROWS:
                waiting_cells = 0
                limits.check_table(count, width, spare=FOOTER_ROWS)
                checkpoint()
                store(waiting[:-FOOTER_ROWS])
                del waiting[:-FOOTER_ROWS]
    footer: list[int] = []
    while len(waiting) > 1 and _is_footer(waiting[-1], layout, sheet.head):
        footer.insert(0, waiting.pop().line)
    store(waiting)
    count -= len(footer)
    limits.check_table(count, width)
    cells = pa.concat_arrays(chunks)
    chunks.clear()
    columns = [cells.take(np.arange(column, count * width, width)) for column in range(width)]
    return columns, np.concatenate(lines), tuple(footer)


def _counts_rows(values: Array) -> bool:
    return values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _has_row_names(
    columns: list[Column], sheet: Sheet, layout: Layout, decimal: str | None
) -> bool:
    """Whether a header one name short is R's, and not a title or a sign of split numbers."""
    first, second = columns[:2]
    if not first.holds_numbers():
        return True
    values = first.numbers(".", skip_unreadable=True)
    whole = (values == np.round(values)).all() and len(np.unique(values)) == len(values)
    if (whole and sheet.quoted) or (len(columns) > 2 and len(values) > 1 and _counts_rows(values)):
        return True
    if sheet.separator == "," and len(columns) == 2 and decimal is None:
        value = f"{first.raw[0].as_py()},{second.raw[0].as_py()}"
        if kind_of(value) is Kind.NUMBER:
            raise InputError("ambiguous_comma", line=layout.start, value=value)
    if sheet.separator == " " or len(columns) == 2:
        return False
    raise InputError("ragged_row", line=layout.start, found=len(columns), wanted=len(columns) - 1)


def _fallback_mark(columns: list[Column], separator: str | None) -> tuple[str, str | None]:
    """The decimal mark for columns that do not show theirs, and the value if it is a guess."""
    shown = {mark for column in columns if (mark := column.mark())}
    if len(shown) == 1:
        return shown.pop(), None
    doubts = [doubt for c in columns if c.mark() is None and (doubt := c.ambiguous_number())]
    # Whoever writes decimal commas separates cells by semicolons, and copies them with tabs.
    commas_group = separator == "," and any(doubt.beside_whole_numbers for doubt in doubts)
    for doubt in doubts:
        if "," in doubt.value:
            point_is_safe = commas_group
        elif separator in (",", " ", None):
            point_is_safe = True
        else:
            point_is_safe = separator != ";" and not doubt.beside_whole_numbers
        if shown or not point_is_safe:
            raise doubt.error()
    return ".", doubts[0].value if doubts and separator not in (",", None) else None


def _is_row_numbers(name: str, values: Array, leftmost: bool) -> bool:
    """Whole numbers from 0 up: pandas' unnamed index in any order, or a named one that rises."""
    if not ((values == np.round(values)) & (values >= 0)).all():
        return False
    if _index_name.fullmatch(name):
        return bool((np.diff(values) > 0).all())
    return bool(_pandas_index_name.fullmatch(name)) or (leftmost and not name)


def build(sheet: Sheet, layout: Layout, decimal: str | None, skip_unreadable: bool) -> Table:
    cells, lines, footer = _gather(sheet, layout)
    given = layout.names
    columns = [Column(*pair, lines) for pair in zip(distinct_names(given), cells, strict=True)]
    if layout.short_header and not _has_row_names(columns, sheet, layout, decimal):
        given = [""] * len(given)
        for column, name in zip(columns, distinct_names(given), strict=True):
            column.name = name

    filled = {position: column for position, column in enumerate(columns) if not column.empty}
    declared = set(layout.numeric)
    numeric = {
        position: column
        for position, column in filled.items()
        if (position in declared if layout.declared else column.holds_numbers())
    }
    if not numeric:
        raise InputError("no_numbers")
    fallback, assumed = (
        (decimal, None) if decimal else _fallback_mark([*numeric.values()], sheet.separator)
    )
    numbers = np.empty((len(lines), len(numeric)))
    names: list[str] = []
    indexes: list[Label] = []
    for position, column in numeric.items():
        values = column.numbers(decimal or column.mark() or fallback, skip_unreadable)
        may_be_index = not names and any(given) and position != max(numeric)
        if may_be_index and _is_row_numbers(given[position], values, leftmost=position == 0):
            indexes.append(column.label())
        else:
            numbers[:, len(names)] = values
            names.append(column.name)
    return Table(
        np.ascontiguousarray(numbers[:, : len(names)]),
        tuple(names),
        lines,
        labels=tuple(column.label() for place, column in filled.items() if place not in numeric),
        indexes=tuple(indexes),
        order=tuple(column.name for column in filled.values()),
        footer=footer,
        assumed=assumed,
        sheets=sheet.sheets,
    )
