"""Replaces many weighted points by a few of them that have the same low moments.

By Caratheodory's theorem, K moments need at most K of the points, with positive masses.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from ...jit import kernel, step
from ...types import Array
from .simd import LANES, load, store

SLOTS = 64  # points that a block can hold
HIGHEST_DEGREE = 9
_ROW = 2 * SLOTS  # two blocks are merged at a time
_DEPENDENT = 1e-7  # a monomial that the earlier ones give to this accuracy adds no condition


@cache
def monomials(width: int) -> Array:
    """Rows of (degree, earlier row, axis): each monomial is an earlier one times a coordinate."""
    rows: dict[tuple[int, ...], int] = {(): 0}
    table = [(0, 0, 0)]
    for degree in range(1, HIGHEST_DEGREE + 1):
        if len(table) > 1.5 * SLOTS:
            break
        for axes in combinations_with_replacement(range(width), degree):
            rows[axes] = len(table)
            table.append((degree, rows[axes[:-1]], axes[-1]))
    return np.array(table, np.int64)


@step
def _subtract(table: Array, row: int, source: int, factor: float, columns: int) -> None:
    for at in range(0, columns, LANES):
        change = load(table, source * _ROW + at) * factor
        store(table, row * _ROW + at, load(table, row * _ROW + at) - change)


@step
def _pivot(table: Array, rank: int, row: int, column: int, columns: int) -> None:
    """One step of Gauss-Jordan elimination on the first `columns` columns."""
    inverse = 1 / table[row, column]
    for at in range(0, columns, LANES):
        store(table, row * _ROW + at, load(table, row * _ROW + at) * inverse)
    table[row, column] = 1.0  # exactly, since later small pivots would magnify any remainder
    for other in range(rank):
        if other != row:
            _subtract(table, other, row, table[other, column], columns)


@step
def _conditions(
    unit: Array, count: int, terms: Array, values: Array, table: Array, basis: Array
) -> tuple[int, int]:
    """Puts the moment conditions in reduced row form. Gives their rank and their degree."""
    rank: Any = np.int64(0)  # a literal 0 would compile each step once more, for that value
    for term in range(len(terms)):
        degree, earlier, axis = terms[term, 0], terms[term, 1], terms[term, 2]
        for j in range(_ROW):
            values[term, j] = values[earlier, j] * unit[axis, j] if term else 1.0 * (j < count)
            table[rank, j] = values[term, j]
        for row in range(rank):
            _subtract(table, rank, row, table[rank, basis[row]], count)
        column: Any = np.int64(0)
        largest = 0.0
        for j in range(count):
            if abs(table[rank, j]) > largest:
                column, largest = j, abs(table[rank, j])
        if largest > _DEPENDENT:
            if rank == SLOTS:
                return rank, degree - 1
            basis[rank] = column
            rank += 1
            _pivot(table, rank, rank - 1, column, count)
    return rank, terms[-1, 0]


@step
def _drain(table: Array, rank: int, basis: Array, mass: Array, count: int) -> None:
    """Moves all mass onto `rank` points, by simplex steps that keep every condition."""
    for j in range(count - 1, -1, -1):
        if mass[1, j]:
            continue
        moved = mass[0, j]
        leaving: Any = np.int64(-1)
        for row in range(rank):
            if mass[0, basis[row]] + moved * (table[row, j] + 1e-12) < 0:
                moved, leaving = -mass[0, basis[row]] / table[row, j], row
        mass[0, j] -= moved
        for row in range(rank):
            mass[0, basis[row]] = max(0.0, mass[0, basis[row]] + moved * table[row, j])
        if leaving >= 0:
            basis[leaving] = j
            _pivot(table, rank, leaving, j, j)


@kernel
def summarise(
    blocks: Array,
    sizes: Array,
    degrees: Array,
    centres: Array,
    radii: Array,
    terms: Array,
    first: int,
    last: int,
) -> None:
    """Fills each block from `first` to before `last` with a summary of its two children.

    blocks: (nodes, width + 1, SLOTS) coordinates, then masses. Node n has children 2n and 2n + 1.
    """
    width = blocks.shape[1] - 1
    unit = np.empty((width, _ROW))  # the points, moved into the unit ball
    mass = np.empty((2, _ROW))  # their masses, and a mark on those that start in the basis
    values = np.empty((len(terms), _ROW))
    table = np.empty((SLOTS + 1, _ROW))
    basis = np.empty(SLOTS, np.int64)
    for node in range(first, last):
        left = sizes[2 * node]
        count = left + sizes[2 * node + 1]
        scale = 1 / max(radii[node], 1e-300)
        for j in range(_ROW):
            child, slot = (2 * node, j) if j < left else (2 * node + 1, min(j, count - 1) - left)
            mass[0, j], mass[1, j] = blocks[child, width, slot], 0.0
            for k in range(width):
                unit[k, j] = (blocks[child, k, slot] - centres[node, k]) * scale
        rank, degree = _conditions(unit, count, terms, values, table, basis)
        for row in range(rank):
            mass[1, basis[row]] = 1.0
        _drain(table, rank, basis, mass, count)
        for row in range(SLOTS):  # spare slots repeat a point, with no mass
            j = basis[min(row, rank - 1)]
            child, slot = (2 * node, j) if j < left else (2 * node + 1, j - left)
            for k in range(width):
                blocks[node, k, row] = blocks[child, k, slot]
            blocks[node, width, row] = mass[0, j] if row < rank else 0.0
        sizes[node] = rank
        degrees[node] = min(degree, degrees[2 * node], degrees[2 * node + 1])
