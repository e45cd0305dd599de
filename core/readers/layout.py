"""Finds the table among a sheet's first rows: where its data starts and what its columns are."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

from ..errors import InputError
from .rows import Row, Sheet
from .spelling import Kind, has_number, kind_of, tidy

HEADER_ROWS = 3
DETAIL_ROWS = 30

_digit_outside_a_unit = re.compile(r"(?<![\w^(\[/-])\d")  # in "about 1", but not in "m/s2"
_MONTH = r"(?:\.?(?:0[1-9]|1[0-2])|\.[01])?"  # a spreadsheet stores 2021.10 as 2021.1
_year_or_month = re.compile(r"((?:19|20)\d\d)" + _MONTH)
_near_a_year = re.compile(r"(?:1[5-9]|2[0-4])\d\d" + _MONTH)


@dataclass(frozen=True)
class Layout:
    start: int  # the line of the first row of data
    names: list[str]  # one to a column, empty where the file gives none
    numeric: list[int]  # the columns that look like numbers in the first rows
    header: Row | None = None
    short_header: bool = False  # R leaves out the name of its first column, the row names
    declared: bool = False  # the file itself says which columns are numeric


def _numeric_columns(body: list[Row], width: int) -> list[int]:
    counts = Counter((c, kind_of(cell)) for row in body for c, cell in enumerate(row.cells))
    return [c for c in range(width) if counts[c, Kind.NUMBER] >= max(counts[c, Kind.TEXT], 1)]


def _cells_in(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[c].strip() if c < len(row.cells) else "" for c in columns]


def _kinds_in(row: Row, columns: list[int]) -> set[Kind]:
    return set(map(kind_of, _cells_in(row, columns)))


def _names_in(row: Row) -> list[str]:
    """A dash, which in a row of units means that there is none, is no name."""
    return [name if name.strip("-–—") else "" for name in map(tidy, row.cells)]


def _skip_details(rows: list[Row], numeric: list[int]) -> list[Row]:
    """Without a block of "name, value" details that a blank line parts from the header."""
    for index, row in enumerate(rows[:-1][:DETAIL_ROWS]):
        after_blank = index and row.line > rows[index - 1].line + 1
        if after_blank and _kinds_in(row, numeric) == {Kind.TEXT}:
            return rows[index:]
        if kind_of(row.cells[0]) is Kind.NUMBER or has_number(row.cells[2:]):
            break
    return rows


def _is_flawed_data(row: Row, numeric: list[int], width: int, under_header: bool) -> bool:
    """Whether a row just above the data is data with a gap or a typo, and no header."""
    cells, kinds = _cells_in(row, numeric), _kinds_in(row, numeric)
    if not any(_names_in(row)):
        return False
    if Kind.TEXT not in kinds:
        return under_header or (any(cells) and len(row.cells) >= width)
    if Kind.NUMBER not in kinds:
        with_digits = all(map(_digit_outside_a_unit.search, cells))
        return under_header and len(row.cells) == width and with_digits
    if under_header:
        return len(row.cells) >= width
    # A header may hold whole numbers among its words.
    fractions = any(kind_of(cell) is Kind.NUMBER and not cell.isdigit() for cell in cells)
    return len(row.cells) == width and fractions


def _first_of_numbers(rows: list[Row], numeric: list[int], width: int) -> int:
    """The first full row of numbers, or a flawed one just above it, which is then reported."""
    kinds = [_kinds_in(row, numeric) for row in rows]
    full = [index for index, each in enumerate(kinds) if each == {Kind.NUMBER}]
    partial = [index for index, each in enumerate(kinds) if Kind.NUMBER in each]
    first = (full or partial or [len(rows)])[0]
    while first and _is_flawed_data(
        rows[first - 1], numeric, width, under_header={Kind.TEXT} in kinds[: first - 1]
    ):
        first -= 1
    return first


def _counts_columns(rows: list[Row]) -> bool:
    """Whether the first row is 0, 1, 2…: the names that pandas gives the columns of an array."""
    cells = [cell.strip() for cell in rows[0].cells]
    indexed = not cells[0]
    if cells[indexed:] != [str(c) for c in range(len(cells) - indexed)]:
        return False
    below = [cell for row in rows[1:] for cell in row.cells if cell]
    if indexed:
        return bool(below) and all(row.cells[0].strip().isdigit() for row in rows[1:])
    return len(below) >= 8 and not any(cell.lstrip("-").isdigit() for cell in below)


def _is_run_of_years(cells: list[str]) -> bool:
    """Whether cells are years or months, such as 2021 or 2021.01, at most ten years apart."""
    dates = [_year_or_month.fullmatch(cell) for cell in cells if kind_of(cell) is Kind.NUMBER]
    years = sorted(int(date[1]) for date in dates if date)
    return len(years) == len(dates) > 0 and all(b - a <= 10 for a, b in pairwise(years))


def _numbers_are_names(rows: list[Row], first: int, numeric: list[int]) -> bool:
    """Whether the first row of numbers is a header: pandas' 0, 1, 2…, or years."""
    if first == 0 and _counts_columns(rows):
        return True
    above = _cells_in(rows[first - 1], numeric) if first else [""]
    if all(above) and len(set(above)) == len(numeric):
        return False  # every column has its own name already
    cells = _cells_in(rows[first], numeric)
    if not _is_run_of_years(cells):
        return False
    below = [cell for row in rows[first + 1 :] for cell in _cells_in(row, numeric)]
    like_the_data = 2 * sum(bool(_near_a_year.fullmatch(cell)) for cell in below) >= len(below)
    words_follow = set(map(kind_of, below[: len(numeric)])) == {Kind.TEXT}
    if like_the_data or (len(set(cells)) == 1 and not words_follow):
        raise InputError("ambiguous_header", line=rows[first].line, value=tidy(", ".join(cells)))
    return True


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """Names from two header rows. A group's name covers the blank cells to its right."""
    names, group = [], ""
    for column, name in enumerate(lower):
        own = upper[column] if column < len(upper) else ""
        group = own or group
        names.append(own if name in ("", own) else f"{group} {name}".strip())
    return names


def _without_subtitles(above: list[Row], width: int) -> list[Row]:
    """Without the last rows of one filled cell, if a row that is wide enough stands over them."""
    for index, row in reversed(list(enumerate(above))):
        if sum(map(bool, _names_in(row))) > 1:
            return above[: index + 1] if len(row.cells) >= width else above
    return above


def _named_layout(
    sheet: Sheet, above: list[Row], start: int, numeric: list[int], width: int
) -> Layout:
    """The layout whose names come from the rows `above` the data."""
    *higher, last = above
    names = _names_in(last)
    if len(names) == width - 1 and sheet.separator and not last.comment:
        return Layout(start, ["", *names], numeric, last, short_header=True)
    may_be_a_sentence = last.comment or sheet.separator == " "
    if (may_be_a_sentence and len(names) != width) or (width > 1 and not any(names[1:])):
        return Layout(start, [""] * width, numeric)  # a title
    if len(names) < width and sheet.separator:
        raise InputError("ragged_row", line=start, found=width, wanted=len(names))
    headers = [names + [""] * (width - len(names))]
    for row in reversed(higher[1 - HEADER_ROWS :]):
        upper = _names_in(row)
        fits = any(upper[1:]) and (len(upper) == width or sheet.separator is None)
        if not fits or row.line != last.line - len(headers):
            break
        headers.append(upper)
    return Layout(start, reduce(lambda low, up: _joined(up, low), headers), numeric, last)


def find_layout(sheet: Sheet, header: bool | None) -> Layout:
    """`header` says whether a first row of numbers names the columns. None lets the file tell."""
    rows = [row for row in sheet.head if not row.comment]
    with_numbers = [row for row in rows if has_number(row.cells)]
    if not with_numbers:
        raise InputError("no_numbers")
    body = with_numbers[len(with_numbers) // 2 if len(with_numbers) > 6 else 0 :]
    lengths = Counter(len(row.cells) for row in reversed(body))
    width = max(lengths) if sheet.separator is None else lengths.most_common(1)[0][0]
    numeric = _numeric_columns(body, width)
    rows = _skip_details(rows, numeric)
    first = _first_of_numbers(rows, numeric, width)
    if header is None:
        header = first < len(rows) and _numbers_are_names(rows, first, numeric)
    if header:
        first += 1 + _first_of_numbers(rows[first + 1 :], numeric, width)
    if first >= len(rows):
        raise InputError("no_numbers")

    start = rows[first].line
    above = rows[:first] or [row for row in sheet.head if row.line < start][-1:]
    if not above:
        return Layout(start, [""] * width, numeric)
    # Rows of data may end in a separator that the header lacks.
    filled = max(c + 1 for row in body for c, cell in enumerate(row.cells) if cell)
    above = _without_subtitles(above, min(width, filled))
    width = min(width, max(filled, len(above[-1].cells)))
    return _named_layout(sheet, above, start, numeric, width)
