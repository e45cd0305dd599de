"""Reads Weka's ARFF: declarations of the columns, and then ordinary delimited text.

SciPy's reader refuses string columns and Korean class names, and gives no line for a flaw.
"""

import re
from collections.abc import Iterator
from itertools import chain, repeat

from ..errors import InputError
from . import limits
from .delimited import text_lines, text_sheet
from .layout import Layout
from .rows import Sheet
from .spelling import tidy

_start = re.compile(rb"(?i)(\xef\xbb\xbf)?(%.*\n|\s)*+@relation\s")
_attribute = re.compile(r"""(?i)\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\S+)""")
_NUMERIC_TYPES = ("numeric", "real", "integer")


def is_arff(content: bytes) -> bool:
    return bool(_start.match(content))


def _data_lines(lines: Iterator[str]) -> Iterator[str]:
    """With comments blanked, and ARFF's single quotes as the double ones of CSV."""
    for line in lines:
        if line.lstrip().startswith("{"):
            raise InputError("other_format", format="sparse ARFF")
        if line.lstrip().startswith("%"):
            line = "\n"
        yield re.sub(r""""[^"]*"|'((?:[^'\\]|\\.)*)'""", _requoted, line)


def _requoted(cell: re.Match[str]) -> str:
    if cell[1] is None:
        return cell[0]
    return '"' + re.sub(r"\\(.)", r"\1", cell[1]).replace('"', '""') + '"'


def arff_sheet(content: bytes) -> tuple[Sheet, Layout]:
    lines = text_lines(content)
    names: list[str] = []
    numeric: list[int] = []
    header_lines = 0
    for line in lines:
        header_lines += 1
        if line.strip().lower().startswith("@data"):
            break
        if declared := _attribute.match(line):
            if declared[2].lower().startswith(_NUMERIC_TYPES):
                numeric.append(len(names))
            names.append(tidy(declared[1].strip("'\"")))
            limits.check_table(1, len(names))
    sheet = text_sheet(chain(repeat("\n", header_lines), _data_lines(lines)), ".")
    if not (numeric and sheet.head):
        raise InputError("no_numbers")
    return sheet, Layout(header_lines + 1, names, numeric, declared=True)
