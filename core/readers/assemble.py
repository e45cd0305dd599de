"""From a sheet's rows to a table: which rows are data, and which columns are coordinates."""

import re
from collections import Counter
from itertools import chain

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..progress import checkpoint
from ..types import Array
from . import limits
from .columns import Column, Doubt
from .layout import Layout
from .sheets import Row, Sheet
from .spelling import Kind, has_number, kind_of
from .table import Table

BATCH = 50_000  # cells held as Python strings at a time
FOOTER_ROWS = 8

_total = re.compile(
    r"(?i)\s*((grand |sub)?totals?|sum|summe|gesamt|mean|average|합 ?계|총 ?계|총합|소계|계|평균)"
    r"\s*:?\s*"
)
_unnamed = re.compile(r"(Unnamed: 0(\.\d+)?|\.\.\.1)?")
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
    count = 0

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
            if (len(waiting) - FOOTER_ROWS) * width >= BATCH:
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


def _distinct(names: list[str]) -> list[str]:
    """A name for every column: its position where it has none, and a count where it repeats."""
    seen: Counter[str] = Counter()
    distinct = []
    for position, given in enumerate(names, 1):
        name = base = given or f"#{position}"
        while seen[name]:
            seen[base] += 1
            name = f"{base} ({seen[base]})"
        seen[name] += 1
        distinct.append(name)
    return distinct


def _counts_rows(values: Array) -> bool:
    return values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _has_row_names(
    columns: list[Column], sheet: Sheet, layout: Layout, decimal: str | None
) -> bool:
    """Whether a header one name short is R's, and not a title or a sign of split numbers."""
    first, second = columns[:2]
    if not first.numeric:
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


def _settle(doubt: Doubt, marks: set[str], separator: str | None) -> str:
    """The decimal mark of a column that cannot tell its own, given the `marks` of the others."""
    if len(marks) == 1:
        return next(iter(marks))
    # Where a point groups thousands, spreadsheets separate by semicolons, and copy with tabs.
    by_program = separator in (",", " ", None)
    fixed_decimals = separator != ";" and not doubt.beside_whole_numbers
    if "." in doubt.value and not marks and (by_program or fixed_decimals):
        return "."
    raise doubt.error()


def build(sheet: Sheet, layout: Layout, decimal: str | None, skip_unreadable: bool) -> Table:
    cells, lines, footer = _gather(sheet, layout)
    given = layout.names
    columns = [Column(*pair, lines) for pair in zip(_distinct(given), cells, strict=True)]
    if layout.short_header and not _has_row_names(columns, sheet, layout, decimal):
        given = [""] * len(given)
        for column, name in zip(columns, _distinct(given), strict=True):
            column.name = name

    filled = [(name, c) for name, c in zip(given, columns, strict=True) if not c.empty]
    numeric = [(name, column) for name, column in filled if column.numeric]
    marks = {mark for _, column in numeric if (mark := column.mark())}
    numbers = np.empty((len(lines), len(numeric)))
    names: list[str] = []
    indexes: list[str] = []
    assumed = None
    for name, column in numeric:
        mark = decimal or column.mark()
        if mark is None and (doubt := column.doubt()):
            mark = _settle(doubt, marks, sheet.separator)
            if not marks and sheet.separator not in (",", None):
                assumed = doubt.value
        values = column.numbers(mark or ".", skip_unreadable)
        leading = not names and any(given) and column is not numeric[-1][1]
        unnamed = _unnamed.fullmatch(name) and (name or column is columns[0])
        rising = (values == np.round(values)).all() and (np.diff(values) > 0).all()
        if leading and (unnamed or (rising and _index_name.fullmatch(name))):
            indexes.append(column.name)
        else:
            numbers[:, len(names)] = values
            names.append(column.name)
    if not names:
        raise InputError("no_numbers")
    return Table(
        np.ascontiguousarray(numbers[:, : len(names)]),
        tuple(names),
        lines,
        tuple(column.label() for _, column in filled if not column.numeric),
        tuple(indexes),
        footer,
        assumed,
        sheet.sheets,
    )
