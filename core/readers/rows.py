"""Rows of cells as text, which is what delimited text and workbooks both come down to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from . import limits

HEAD_ROWS = 200  # enough to see past titles and comments
HEAD_CELLS = 20_000

_blank_or_line = re.compile(r"\s*(:?[-=]{2,}:?)?\s*")  # as Markdown draws under a header


class Row(NamedTuple):
    line: int
    cells: list[str]
    comment: bool = False


@dataclass(frozen=True)
class Sheet:
    head: list[Row]  # the first rows that are not blank, from which the layout is worked out
    rest: Iterator[Row]
    separator: str | None = None  # None in a workbook
    quoted: bool = False  # whether the lines start with a quote, as R writes its row names
    sheets: tuple[str, ...] = ()  # of a workbook: this one's name, then the others'


def is_blank(cells: list[str]) -> bool:
    return all(map(_blank_or_line.fullmatch, cells))


def take_head(rows: Iterator[Row]) -> list[Row]:
    head: list[Row] = []
    cells = count = 0
    for row in rows:
        limits.check_table(1, len(row.cells))
        if row.comment and head and head[-1].comment:
            head.pop()  # only the last of a run of comments can name the columns
        head.append(row)
        if not row.comment:
            cells, count = cells + len(row.cells), count + 1
        if count >= HEAD_ROWS or (cells > HEAD_CELLS and count >= 8):
            break
    return head
