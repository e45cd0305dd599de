"""Reads a table of points: delimited text, ARFF, an xlsx workbook, or an array."""

from typing import Any

lazy import pyarrow

from ..errors import InputError
from . import limits
from .arff import arff_sheet, is_arff
from .arrays import read_mat, read_npy, read_npz
from .delimited import text_lines, text_sheet
from .formats import WORKBOOK, refuse_other_archives, refuse_other_formats
from .layout import Layout, find_layout
from .rows import Sheet
from .table import Table
lazy from .assemble import build
lazy from .workbook import workbook_sheet

PEAK_BYTES = 180 * limits.MB  # the most memory that reading a table takes


def _assembled(sheet: Sheet, layout: Layout, decimal: str | None, skip_unreadable: bool) -> Table:
    try:
        return build(sheet, layout, decimal, skip_unreadable)
    finally:
        pyarrow.default_memory_pool().release_unused()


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
    sheet: the name of a workbook's sheet, or of an array in an npz or mat file.
    """
    if decimal not in (None, ".", ","):
        raise InputError("bad_decimal", value=decimal)
    limits.check_file(content, limits.TABLE_BYTES)
    refuse_other_formats(content)
    limits.announce(min(16 * len(content), PEAK_BYTES))
    if content.startswith(b"\x93NUMPY"):
        return read_npy(content)
    if content.startswith(b"MATLAB 5.0 MAT"):
        limits.announce(PEAK_BYTES)  # a second Python, and a file that may be compressed
        return read_mat(content, sheet)
    if filename.lower().endswith(".npy"):
        raise InputError("broken_array")
    if is_arff(content):
        return _assembled(*arff_sheet(content), ".", skip_unreadable)
    if limits.is_zip(content):
        archive = limits.open_zip(content, limits.WORKBOOK_BYTES, damaged="broken_workbook")
        limits.announce(min(8 * sum(part.file_size for part in archive.infolist()), PEAK_BYTES))
        paths = archive.namelist()
        refuse_other_archives(paths)
        if WORKBOOK not in paths:
            return read_npz(archive, sheet)

        rows = workbook_sheet(content, archive, sheet)
    else:
        rows = text_sheet(text_lines(content), decimal)
    return _assembled(rows, find_layout(rows, header), decimal, skip_unreadable)


def read_points(content: bytes, filename: str = "", **options: Any) -> Table:
    """Like `read_table`, but refuses a table whose `values` would have no row."""
    table = read_table(content, filename, **options)
    table.select(range(len(table.names)))
    return table
