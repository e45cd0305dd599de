"""A table's rows after denoising, as a file that can be joined back onto the original."""

from collections.abc import Iterator

import numpy as np

from ..data.source import OwnData
from ..progress import tracked
from ..types import Array
from .export import to_csv
from .spelling import distinct_names
from .table import Table
lazy from ..denoisers.weighted import Denoiser

PAIRS = 10**9  # of a row and a neighbour, in one download
BLOCK_CELLS = 50_000


def neighbour_count(rows: int) -> int:
    """How many of the rows `denoised_csv` averages over."""
    return min(rows, PAIRS // rows)


def _as_written(number: float) -> float | str:
    """Whole numbers without a point, so that codes match the file's, and gaps as empty cells."""
    if np.isnan(number):
        return ""
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def denoised_csv(
    own: OwnData, sigma: float, table: Table, rows: Array, line_name: str = "line"
) -> bytes:
    """The table's `rows`, with f(x, σ) in the columns of `own` and every other column unchanged.

    rows: (N,) the position in `table` of each point of `own`.
    line_name: heads a last column of line numbers, which is added if some rows are left out.
    """
    points = own.points
    picked = np.random.default_rng(0).permutation(len(points))[: neighbour_count(len(points))]
    f = Denoiser(points[np.sort(picked)])
    names = list(table.order or table.names)
    partial = len(rows) < len(table.lines)
    step = max(1, BLOCK_CELLS // len(names))

    def lines() -> Iterator[tuple[object, ...]]:
        for start in tracked(range(0, len(points), step)):
            block = rows[start : start + step]
            denoised = own.restore(f(points[start : start + step], sigma))
            columns = dict(zip(own.columns, denoised.T.tolist(), strict=True))
            for label in (*table.labels, *table.indexes):
                columns[label.name] = label.levels[label.codes[block]].tolist()
            for name, numbers in zip(table.names, table.numbers[block].T, strict=True):
                if name not in columns:
                    columns[name] = [_as_written(number) for number in numbers.tolist()]
            line_numbers = [table.lines[block].tolist()] * partial
            yield from zip(*(columns[name] for name in names), *line_numbers, strict=True)

    return to_csv(distinct_names(names + [line_name] * partial), lines())
