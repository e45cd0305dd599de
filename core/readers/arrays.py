"""Reads the arrays of NumPy (npy, npz) and MATLAB (mat)."""

import io
import math
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import numpy as np

from ..errors import InputError
from ..types import Array
from . import limits
from .spelling import distinct_names, tidy
from .table import Table

MAT_SECONDS = 60


def _check_header(stream: IO[bytes]) -> tuple[int, int]:
    """The rows and columns of an npy file, if it can be a table."""
    npy = np.lib.format
    old = npy.read_magic(stream) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
    fields = [dtype[name] for name in dtype.names] if dtype.names else [dtype]
    if any(field.kind not in "biuf" for field in fields):
        raise InputError("array_not_numbers")
    if len(shape) not in ((1,) if dtype.names else (1, 2)) or min(shape) < 1:
        raise InputError("array_shape", shape=shape)
    return shape[0], math.prod(shape[1:]) * len(fields)


def _table(array: Array, names: list[str] | None = None) -> Table:
    if array.dtype.names:
        names = list(array.dtype.names)
        array = np.column_stack([array[name] for name in names])
    numbers = np.ascontiguousarray(array.reshape(len(array), -1), np.float64)
    numbers[~np.isfinite(numbers)] = np.nan
    given = [tidy(name) for name in names] if names else [""] * numbers.shape[1]
    lines = np.arange(1, len(numbers) + 1, dtype=np.int32)
    return Table(numbers, tuple(distinct_names(given)), lines)


def read_npy(content: bytes) -> Table:
    with limits.failing_as("broken_array"):
        limits.check_table(*_check_header(io.BytesIO(content)))
        return _table(np.load(io.BytesIO(content), allow_pickle=False))


def read_npz(archive: ZipFile, name: str | None) -> Table:
    """The array called `name`, or else the largest. Vectors of one length are read as columns."""

    def load(name: str) -> Array:
        return np.lib.format.read_array(archive.open(f"{name}.npy"), allow_pickle=False)

    with limits.failing_as("broken_array"):
        shapes: dict[str, tuple[int, int]] = {}
        refusals = []
        for path in archive.namelist():
            try:
                shapes[path.removesuffix(".npy")] = _check_header(archive.open(path))
            except InputError as error:
                refusals.append(error)
        if not shapes:
            raise refusals[0]
        name = name or max(shapes, key=lambda each: math.prod(shapes[each]))
        if name not in shapes:
            raise InputError("no_numbers")
        rows, columns = shapes[name]
        together = [each for each in shapes if shapes[each] == (rows, 1)] if columns == 1 else []
        limits.check_table(rows, max(columns, len(together)))
        if len(together) > 1:
            table = _table(np.column_stack([load(each) for each in together]), together)
        else:
            table = _table(load(name))
    return replace(table, sheets=(name, *(e for e in shapes if e not in (name, *together))))


def read_mat(content: bytes, name: str | None) -> Table:
    """In a process of its own, since one wrong byte in the file can crash SciPy's reader."""
    script = Path(__file__).with_name("mat_to_npz.py")
    command = [sys.executable, "-P", str(script), str(limits.CELLS)]
    with limits.failing_as("broken_array"):
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAT_SECONDS)
    if done.stderr.endswith(b"too large"):
        raise InputError("too_many_numbers", limit=limits.CELLS)
    if done.returncode:
        raise InputError("broken_array")
    archive = limits.open_zip(done.stdout, limits.WORKBOOK_BYTES)
    if not archive.namelist():
        raise InputError("array_not_numbers")
    return read_npz(archive, name)
