"""Rows of cells from delimited text, whatever its encoding and its separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from ..errors import InputError
from . import limits
from .encoding import encoding_of
from .rows import HEAD_CELLS, HEAD_ROWS, Row, Sheet, is_blank, take_head
from .spelling import Kind, has_number, kind_of

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp949", "cp1252"]
LONGEST_LINE = 32 * limits.COLUMNS
NO_SEPARATOR = "\x1f"  # for a single column: no file holds this character

_comment = re.compile(r"\s*(#+\s|%\s|//|```|#(?![A-Z/0]+[!?]|N/A)[^,;\t]*$)")


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    start, comment = 0, False  # of the row being read, which may span lines inside quotes

    def prepared() -> Iterator[str]:
        nonlocal start, comment
        for number, line in enumerate(lines, 1):
            if len(line) > LONGEST_LINE:
                raise InputError("line_too_long", line=number, limit=limits.COLUMNS)
            if not start:
                start, comment = number, bool(_comment.match(line))
                if comment:
                    line = line.lstrip("#%/ ").replace('"', "")
            yield " ".join(line.split()) if separator == " " else line

    try:
        for cells in csv.reader(
            prepared(), delimiter=separator, skipinitialspace=True, strict=True
        ):
            if not is_blank(cells):
                yield Row(start, cells, comment)
            start = 0
    except csv.Error:
        raise InputError("open_quote", line=start) from None


def _score(lines: list[str], separator: str, decimal: str | None) -> tuple[bool, bool, int]:
    """How well `separator` splits `lines` into a table of numbers. Greater is better.

    The score is whether it is surely the separator, whether it likely is, and how many digits end
    up in cells that are numbers.
    """
    rows: list[list[str]] = []
    with suppress(InputError):  # a wrong separator trips over quotes
        for row in _split(lines, separator):
            if not row.comment:
                rows.append(row.cells)
    body = rows[len(rows) // 2 :]
    if not body:
        return False, False, 0
    width = Counter(map(len, body)).most_common(1)[0][0]
    cells = [cell for row in body if len(row) == width for cell in row]
    digits = sum(sum(map(str.isdigit, cell)) for cell in cells if kind_of(cell) is Kind.NUMBER)
    if not digits or (width == 1 and separator != NO_SEPARATOR):
        return False, False, 0
    leaves_numbers_joined = any(
        kind_of(cell) is Kind.TEXT and {*map(kind_of, cell.split())} == {Kind.NUMBER}
        for row in body
        for cell in row
    )
    filled = {sum(map(bool, row)) for row in body}
    tabs_only_align = separator == "\t" and len({*map(len, body)}) > 1 and len(filled) == 1
    # Commas and spaces also stand inside numbers and labels. The other separators rarely do.
    sure = (
        separator in "\t;|" and max(filled) > 1 and not (leaves_numbers_joined or tabs_only_align)
    )
    headers = [len(row) for row in rows if not has_number(row)]
    against_commas = headers or leaves_numbers_joined or decimal == ","
    likely = separator == "," and (width in headers or not against_commas)
    return sure, likely, digits


def text_lines(content: bytes) -> Iterator[str]:
    line_count = max(content.count(b"\n"), content.count(b"\r"))
    limits.check_table(line_count, spare=HEAD_ROWS)
    encoding = encoding_of(content, ENCODINGS)
    if encoding is None:
        raise InputError("not_a_table")
    stream = io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace")
    return (
        line.replace("\0", "").lstrip("\ufeff")
        for line in iter(lambda: stream.readline(2 * LONGEST_LINE), "")
    )


def text_sheet(lines: Iterator[str], decimal: str | None) -> Sheet:
    first: list[str] = []
    size = count = 0
    for line in lines:
        first.append(line)
        if line.strip() and not _comment.match(line):
            size, count = size + len(line), count + 1
        if count >= HEAD_ROWS or (size > HEAD_CELLS and count >= 8):
            break
    if first and (stated := re.fullmatch(r'"?sep=([^\w"\n])"?\s*', first[0])):
        separator, first[0] = stated[1], "\n"
    else:
        order = [*"\t;|", *([NO_SEPARATOR, " ", ","] if decimal == "," else ", " + NO_SEPARATOR)]
        separator = max(order, key=lambda candidate: _score(first, candidate, decimal))
    rows = _split(chain(first, lines), separator)
    return Sheet(take_head(rows), rows, separator, any(line.startswith('"') for line in first[-2:]))
