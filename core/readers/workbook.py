"""Rows of cells from an xlsx workbook.

openpyxl reads the list of sheets, the shared strings and the date formats. The cells are streamed
here, so that a limit stops the reading at once: openpyxl builds a whole row first, and calamine
the whole rectangle, which for two distant cells takes gigabytes.
"""

import io
import warnings
from collections.abc import Iterator
from typing import Any
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import from_excel

from ..errors import InputError
from . import limits
from .rows import HEAD_ROWS, Row, Sheet, is_blank, take_head
from .spelling import has_number

CHUNK_BYTES = 2**14
LAST_DAY = 2_958_465  # 31 December 9999


class _CellReader:
    """Collects rows from XML like <row r="1"><c r="A1" t="s" s="2"><v>0</v></c></row>.

    In a cell, r is its address, t its type, s its style and v its value.
    """

    def __init__(self, book: Any) -> None:
        self.strings, self.epoch = book.shared_strings, book.wb.epoch
        self.date_styles = set(map(str, book.wb._date_formats))
        self.finished: list[Row] = []
        self.cells: list[str] = []
        self.cell: dict[str, str] = {}
        self.text: list[str] = []
        self.line = self.column = self.shared_length = 0
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._open, self._close

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(" ")[2]
        if tag in ("v", "t"):
            self.parser.CharacterDataHandler = self.text.append
        elif tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self.column = column_index_from_string(letters) if letters else self.column + 1
            self.cell = attributes
        elif tag == "row":
            self.line = max(int(attributes.get("r", 0)), self.line + 1)
            self.column, self.cells = 0, []
        elif tag == "dimension":  # such as A1:D900000: a long sheet is refused before it is read
            limits.check_table(range_boundaries(attributes["ref"])[3] or 0, spare=HEAD_ROWS)

    def _close(self, tag: str) -> None:
        tag = tag.rpartition(" ")[2]
        if tag in ("v", "t"):
            self.parser.CharacterDataHandler = None
        elif tag == "c" and self.text:
            if self.column > limits.COLUMNS:
                raise InputError("line_too_long", line=self.line, limit=limits.COLUMNS)
            if self.column != len(self.cells) + 1:
                self.cells += [""] * (self.column - len(self.cells) - 1)
            self.cells[self.column - 1 : self.column] = [self._value("".join(self.text))]
            self.text.clear()
        elif tag == "row" and not is_blank(self.cells):
            limits.check_table(self.line, len(self.cells), spare=HEAD_ROWS)
            self.finished.append(Row(self.line, self.cells))

    def _value(self, text: str) -> str:
        kind = self.cell.get("t", "n")
        if kind == "s":
            text = self.strings[int(text)]
            self.shared_length += len(text)  # a long string in many cells is copied for each
            limits.check_bytes(self.shared_length, limits.TABLE_BYTES, "unpacks_too_large")
        elif kind == "b":
            text = str(text != "0")
        elif kind == "n" and self.cell.get("s") in self.date_styles:
            days = float(text)
            text = str(from_excel(days, self.epoch)) if 0 <= days <= LAST_DAY else text
        return text


def _rows(book: Any, path: str) -> Iterator[Row]:
    reader = _CellReader(book)
    with limits.failing_as("broken_workbook"):
        stream = book.archive.open(path)
    chunk = b"start"
    while chunk:
        with limits.failing_as("broken_workbook"):
            chunk = stream.read(CHUNK_BYTES)
            reader.parser.Parse(chunk, not chunk)
        yield from reader.finished
        reader.finished.clear()


def workbook_sheet(content: bytes, archive: ZipFile, name: str | None) -> Sheet:
    """The sheet called `name`, or else the first visible one that holds numbers."""
    for part in archive.infolist():
        if not part.filename.startswith(("xl/worksheets/sheet", "xl/media/", "xl/calcChain")):
            limits.check_bytes(part.file_size, limits.WORKBOOK_PART_BYTES, "unpacks_too_large")
    # openpyxl's warnings quote the file, which must not reach the server's log.
    warnings.filterwarnings("ignore", module="openpyxl")
    with limits.failing_as("broken_workbook"):
        book = ExcelReader(io.BytesIO(content), keep_links=False)
        book.read_manifest()
        book.read_strings()
        book.read_workbook()
        apply_stylesheet(book.archive, book.wb)
        paths = {
            sheet.name: link.target
            for sheet, link in book.parser.find_sheets()
            if sheet.state == "visible" and link.Type.endswith("worksheet")
        }
    for title, path in paths.items():
        if name in (None, title):
            rows = _rows(book, path)
            head = take_head(rows)
            if any(has_number(row.cells) for row in head):
                return Sheet(head, rows, sheets=(title, *(t for t in paths if t != title)))
    raise InputError("no_numbers")
