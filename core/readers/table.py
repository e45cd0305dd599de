"""A table as read from a file, and a choice of its rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import InputError
from ..types import Array
from .spelling import CLASS_NAME

MOST_CLASSES = 20


@dataclass(frozen=True, eq=False)
class Label:
    """A column that names or groups the rows: row i holds `levels[codes[i]]`."""

    name: str
    levels: Array  # (distinct values,) strings
    codes: Array  # (rows,)


@dataclass(frozen=True, eq=False)
class Selection:
    """Complete rows of some columns, in the file's own units."""

    values: Array  # (rows, columns)
    names: tuple[str, ...]
    rows: Array  # (rows,) positions in the table
    dropped: Array  # line numbers of the rows left out for a missing value


@dataclass(frozen=True, eq=False)
class Table:
    numbers: Array  # (rows, numeric columns), NaN where a value is missing
    names: tuple[str, ...]  # of the numeric columns, all different
    lines: Array  # (rows,) where each row stands in the file, from 1
    labels: tuple[Label, ...] = ()
    indexes: tuple[Label, ...] = ()  # columns set aside as row numbers
    order: tuple[str, ...] = ()  # all the columns' names, as in the file; empty for an array
    footer: tuple[int, ...] = ()  # lines of totals and notes under the data
    assumed: str | None = None  # a value like 1.234, read as a decimal with nothing to confirm it
    sheets: tuple[str, ...] = ()  # the sheet or array that was read, then the file's others

    @property
    def from_array(self) -> bool:
        """Whether the file held numbers and no text, so that the options for text do not apply."""
        return not self.order

    @cached_property
    def _whole(self) -> Selection:
        return self.select(range(len(self.names)))

    @property
    def values(self) -> Array:
        """(complete rows, numeric columns), in the file's own units."""
        return self._whole.values

    @property
    def dropped(self) -> int:
        """How many rows `values` leaves out for a missing value."""
        return len(self._whole.dropped)

    @property
    def nbytes(self) -> int:
        text = sum(
            label.codes.nbytes + label.levels.nbytes + int(np.strings.str_len(label.levels).sum())
            for label in (*self.labels, *self.indexes)
        )
        return self.numbers.nbytes + self.lines.nbytes + text

    @cached_property
    def groupings(self) -> tuple[Label, ...]:
        """Columns to filter by: the text columns, then those of a few repeated whole numbers."""
        classes: list[Label] = []
        for name, column in zip(self.names, self.numbers.T, strict=True):
            if len(classes) < MOST_CLASSES and (column == np.round(column)).all():
                levels, codes = np.unique(column, return_inverse=True)
                if 1 < len(levels) <= min(MOST_CLASSES, len(column) // 3):
                    words = np.array([f"{level:.0f}" for level in levels], dtype="T")
                    classes.append(Label(name, words, codes.astype(np.int8)))
        return (*self.labels, *classes)

    @cached_property
    def likely_labels(self) -> tuple[str, ...]:
        """Numeric columns that may be codes: whole numbers under a name such as target or id."""
        return tuple(
            name
            for name, column in zip(self.names, self.numbers.T, strict=True)
            if CLASS_NAME.fullmatch(name) and not (column % 1 > 0).any()
        )

    def select(self, columns: Sequence[int], where: Array | None = None) -> Selection:
        """The rows marked in `where` (all, by default) that have a value in each of `columns`."""
        if not len(columns):
            raise InputError("no_columns")
        wanted = np.ones(len(self.numbers), bool) if where is None else where
        complete = ~np.isnan(self.numbers)[:, columns].any(axis=1)
        rows = np.flatnonzero(wanted & complete)
        if not len(rows):
            gaps = np.isnan(self.numbers[wanted]).sum(axis=0)[list(columns)]
            raise InputError("no_complete_rows", column=self.names[columns[int(gaps.argmax())]])
        everything = len(rows) == len(self.numbers) and list(columns) == [*range(len(self.names))]
        return Selection(
            self.numbers if everything else self.numbers[np.ix_(rows, np.asarray(columns))],
            tuple(self.names[column] for column in columns),
            rows,
            self.lines[wanted & ~complete],
        )
