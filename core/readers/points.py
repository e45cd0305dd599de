"""Reads a table of points: delimited text, an xlsx workbook or a NumPy array."""

import io
import math
from typing import Any

import numpy as np

from ..errors import InputError
from . import limits
from .layout import find_layout
from .sheets import text_sheet, workbook_sheet
from .spelling import tidy
from .table import Table

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also a workbook with a password
_NOT_TABLES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF", b"\x1f\x8b", b"PAR1", b"\x80\x04")


def _read_array(content: bytes) -> Table:
    stream, npy = io.BytesIO(content), np.lib.format
    with limits.failing_as("broken_array"):
        old = npy.read_magic(stream) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
        fields = [dtype[name] for name in dtype.names] if dtype.names else [dtype]
        if any(field.kind not in "biuf" for field in fields):
            raise InputError("array_not_numbers")
        if len(shape) not in ((1,) if dtype.names else (1, 2)) or min(shape) < 1:
            raise InputError("array_shape", shape=shape)
        limits.check_table(shape[0], math.prod(shape[1:]) * len(fields))
        array = np.load(io.BytesIO(content), allow_pickle=False)
    if dtype.names:
        array = np.column_stack([array[name] for name in dtype.names])
    numbers = np.ascontiguousarray(array.reshape(len(array), -1), np.float64)
    numbers[~np.isfinite(numbers)] = np.nan
    names = dtype.names or [f"#{column + 1}" for column in range(numbers.shape[1])]
    return Table(numbers, tuple(map(tidy, names)), np.arange(1, len(numbers) + 1, dtype=np.int32))


def read_table(
    content: bytes,
    filename: str = "",
    *,
    decimal: str | None = None,
    header: bool | None = None,
    skip_unreadable: bool = False,
    sheet: str | None = None,
) -> Table:
    """The table in a file, gaps and all. The content decides the format, not the name.

    decimal: "." or ",", for a file that does not show which one is its decimal mark.
    header: whether a first row of numbers names the columns.
    skip_unreadable: counts a word in a column of numbers as a missing value.
    sheet: the name of a workbook's sheet.
    """
    if decimal not in (None, ".", ","):
        raise InputError("bad_decimal", value=decimal)
    limits.check_file(content, limits.TABLE_BYTES)
    if content.startswith(_OLD_EXCEL):
        raise InputError("old_excel")
    if content.startswith(_NOT_TABLES):
        raise InputError("not_a_table")
    with limits.DECODING:
        limits.claim(min(16 * len(content), 180 * limits.MB))
        if content.startswith(b"\x93NUMPY"):
            return _read_array(content)
        if filename.lower().endswith(".npy"):
            raise InputError("broken_array")

        import pyarrow

        from .assemble import build

        zipped = limits.is_zip(content)
        rows = workbook_sheet(content, sheet) if zipped else text_sheet(content, decimal)
        try:
            return build(rows, find_layout(rows, header), decimal, skip_unreadable)
        finally:
            pyarrow.default_memory_pool().release_unused()


def read_points(content: bytes, filename: str = "", **options: Any) -> Table:
    """Like `read_table`, but refuses a table whose `values` would have no row."""
    table = read_table(content, filename, **options)
    table.select(range(len(table.names)))
    return table
