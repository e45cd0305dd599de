"""Data such as readers bring, for the sweeps. Each entry is a link's query and the own data."""

import numpy as np
from sklearn import datasets

from core.data.source import BUILT_IN, OwnData
from core.readers import strokes


def _table(rows):
    centred = rows - rows.mean(axis=0)
    points = centred / np.sqrt((centred**2).sum(axis=1).mean())
    plane = points @ np.linalg.svd(points, full_matrices=False)[2][:2].T
    return {"data": "table"}, {"table": OwnData(points), "flat_table": OwnData(plane)}


def _drawing(*lines):
    return {"data": "drawing", "strokes": strokes.encode(lines)}, {}


def _pictures(count):
    smooth = _RNG.uniform(-1, 1, (count, 4, 4, 3)).repeat(8, axis=1).repeat(8, axis=2)
    return {"data": "pictures"}, {"pictures": OwnData(smooth)}


_RNG = np.random.default_rng(0)
OWN_EXAMPLES = {
    "iris": _table(datasets.load_iris().data),
    "answers from 1 to 5": _table(_RNG.integers(1, 6, (300, 2)).astype(float)),
    "five rows": _table(_RNG.standard_normal((5, 3))),
    "six dots": _drawing(*(((x, y),) for x in (-1, 0, 1) for y in (-0.6, 0.6))),
    "a drawn hook": _drawing(((-1, 1), (-1, -0.5), (0, -1), (1, -0.2))),
    "five pictures": _pictures(5),
    "sixty pictures": _pictures(60),
}

EXAMPLES = {name: ({"data": name}, {}) for name in BUILT_IN} | OWN_EXAMPLES
EXAMPLES["ten points"] = {"data": "circle", "count": 10}, {}
EXAMPLES["a sparse, wide sphere"] = {"data": "sphere", "count": 300, "columns": 50}, {}
