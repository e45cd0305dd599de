"""Reads a column of cells as numbers or as labels, a whole column at a time, with Arrow."""

from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from ..types import Array
from .spelling import CLASS_NAME, MISSING, NUMBER, RESPELLINGS, STRAY_BRACKET, tidy
from .table import Label

_PLAIN = r"^-?(?:[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)$"
_NO_CLUSTER = r"(?i)^(?:noise|outlier|잡음|노이즈|이상치)$"
_TWO_READINGS = r"^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$"


def _matches(cells: pa.Array, pattern: str) -> Array:
    return pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False)


def _respelled(cells: pa.Array) -> pa.Array:
    cells = pc.utf8_trim_whitespace(pc.utf8_normalize(cells, "NFKC"))
    for pattern, plain in RESPELLINGS:
        cells = pc.replace_substring_regex(cells, pattern, plain)
    return cells


@dataclass(frozen=True)
class AmbiguousNumber:
    """A value like 1,234, which has a reading under either decimal mark."""

    line: int
    value: str
    beside_whole_numbers: bool  # as 850 stands beside 1.234 where the point groups thousands

    def error(self) -> InputError:
        digits = self.value.replace(",", "").replace(".", "")
        small = self.value.replace(",", ".")
        return InputError(
            "ambiguous_number", line=self.line, value=self.value, small=small, large=digits
        )


class Column:
    """`fits[mark]` says which cells are numbers under that decimal mark."""

    def __init__(self, name: str, cells: pa.Array, lines: Array) -> None:
        self.name, self.raw, self.lines = name, cells, lines
        self.plain = bool(_matches(cells, _PLAIN).all())
        self.cells = cells if self.plain else _respelled(cells)
        if self.plain:
            self.missing = np.zeros(len(cells), bool)
            self.fits = {".": ~self.missing, ",": _matches(cells, rf"^[^.]*$|{_TWO_READINGS}")}
        else:
            self.missing = _matches(self.cells, MISSING)
            self.fits = {mark: _matches(self.cells, pattern) for mark, pattern in NUMBER.items()}
        self.empty = bool(self.missing.all())

    def holds_numbers(self) -> bool:
        """Whether most cells are numbers, and the words among them are not names of classes."""
        numbers = self.fits["."] | self.fits[","]
        words = ~(numbers | self.missing)
        if numbers.sum() < words.sum():
            if (brackets := _matches(self.cells, STRAY_BRACKET)).mean() > 0.5:
                raise self._error("stray_bracket", int(brackets.argmax()))
            return False
        if words.any() and _matches(self.cells, r"^-?[0-9]+$")[numbers].all():
            codes = (
                CLASS_NAME.fullmatch(self.name) or _matches(self.cells, _NO_CLUSTER)[words].all()
            )
            return not codes
        return True

    def _error(self, cause: str, row: int) -> InputError:
        value = tidy(self.raw[row].as_py())
        return InputError(cause, line=int(self.lines[row]), column=self.name, value=value)

    def mark(self) -> str | None:
        """The decimal mark that more cells need, or None if every cell reads under both."""
        lead = int(self.fits["."].sum()) - int(self.fits[","].sum())
        if lead == 0 and (self.fits["."] == self.fits[","]).all():
            return None
        return "." if lead >= 0 else ","

    def ambiguous_number(self) -> AmbiguousNumber | None:
        ambiguous = _matches(self.cells, _TWO_READINGS)
        if not ambiguous.any():
            return None
        with_comma = _matches(self.cells, ",") & ambiguous
        row = int((with_comma if with_comma.any() else ambiguous).argmax())
        whole = bool((self.fits["."] & ~ambiguous).any())
        return AmbiguousNumber(int(self.lines[row]), self.cells[row].as_py(), whole)

    def numbers(self, mark: str, skip_unreadable: bool) -> Array:
        """(rows,) with NaN for a missing or infinite value."""
        unreadable = ~(self.fits[mark] | self.missing)
        if unreadable.any() and not skip_unreadable:
            row = int(unreadable.argmax())
            other_mark = self.fits["."][row] or self.fits[","][row]
            raise self._error("mixed_marks" if other_mark else "not_a_number", row)
        cells = self.cells
        if not (self.plain and mark == "."):
            cells = pc.if_else(pa.array(self.fits[mark]), cells, "nan")
            cells = pc.replace_substring_regex(cells, rf"^\+|[^0-9a-zE+{mark}-]", "")
            cells = pc.replace_substring(cells, ",", ".")
        values = pc.cast(cells, pa.float64()).to_numpy()
        return np.where(np.isfinite(values), values, np.nan)

    def label(self) -> Label:
        encoded = pc.dictionary_encode(pc.utf8_trim_whitespace(self.raw))
        # Composed after encoding, since macOS stores a Korean syllable as separate letters.
        words = [normalize("NFC", word) for word in encoded.dictionary.to_pylist()]
        places = {word: place for place, word in enumerate(dict.fromkeys(words))}
        codes = np.array([places[word] for word in words], np.int32)[encoded.indices.to_numpy()]
        return Label(self.name, np.array(list(places), dtype="T"), codes)
