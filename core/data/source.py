"""The recipe for a data set: small enough for a cache key, and light enough for any import."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..cache import Private
from ..checks import as_data
from ..errors import InputError
from ..types import Array

Kind = Literal["plane", "space", "pictures"]
Strokes = tuple[tuple[tuple[float, float], ...], ...]

PLANE = ("circle", "spiral", "swiss_roll", "line", "moons", "mixture")
BUILT_IN = (*PLANE, "sphere", "faces", "digits")
OWN = ("drawing", "table", "pictures")
NAMES = (*BUILT_IN, *OWN)
KNOBS = ("smile", "gaze", "tilt")
LIMITS = {"count": (1, 200_000), "columns": (3, 1000), "knobs": (1, 3), "size": (32, 128)}
_COUNTS = {"swiss_roll": 3000, "sphere": 10_000, "table": 5000}
_FACE_GRIDS = {1: 128, 2: 24**2, 3: 12**3}


@dataclass(frozen=True)
class FileOrigin:
    """Which files a reader's data came from and how they were read, to read them again."""

    names: tuple[str, ...] = ("data",)
    options: tuple[tuple[str, object], ...] = ()  # keywords of `read_points`
    columns: tuple[int, ...] = ()  # of a table: those that are coordinates
    grouping: int | None = None  # an index into the table's `groupings`
    levels: tuple[str, ...] = ()  # of that grouping: the rows that were taken
    per_column: bool = False
    flattened: bool = False


class OwnData(Private):
    """A reader's normalised points, (N, d), or pictures in [-1, 1], (N, H, W, C) or flat.

    A row in the file's own units is `centre + scale * point`; both are numbers or (d,) arrays.
    """

    def __init__(
        self,
        points: Array,
        centre: Array | float = 0.0,
        scale: Array | float = 1.0,
        columns: Sequence[str] = (),
        picture_shape: tuple[int, ...] | None = None,
    ) -> None:
        super().__init__()
        if np.ndim(points) == 4:
            picture_shape = points.shape[1:]
            points = points.reshape(len(points), int(np.prod(picture_shape)))
        self.points = as_data(points)
        self.centre = centre
        self.scale = scale
        self.columns = tuple(columns)
        self.picture_shape = picture_shape
        self.origin = FileOrigin()

    @property
    def nbytes(self) -> int:
        return self.points.nbytes

    def restore(self, x: Array) -> Array:
        """(..., d) points in the file's units, without the column that pads a one-column table."""
        return self.centre + self.scale * np.asarray(x, float)[..., : self.points.shape[1]]


@dataclass(frozen=True)
class Source:
    """Which data set. `count=None` is the shape's own default.

    `columns` is for the sphere, `knobs` and `size` are for faces, `strokes` is for a drawing, and
    `own` is for a table or a set of pictures.
    """

    name: str = "circle"
    count: int | None = None
    even: bool = True
    columns: int = 3
    knobs: int = 3
    size: int = 32
    seed: int = 0
    own: OwnData | None = None
    strokes: Strokes = ()

    def __post_init__(self) -> None:
        if self.name not in NAMES:
            raise InputError("unknown_data", name=self.name, known=", ".join(NAMES))
        for setting, (low, high) in LIMITS.items():
            value = getattr(self, setting)
            if value is not None and not low <= value <= high:
                raise InputError("data_setting", name=setting, value=value, low=low, high=high)

    @property
    def kind(self) -> Kind:
        if self.name in ("faces", "digits", "pictures"):
            return "pictures"
        if self.name == "table" and self.own is not None:
            return "plane" if self.own.points.shape[1] <= 2 else "space"
        return "space" if self.name == "sphere" else "plane"

    @property
    def wanted(self) -> int:
        """How many points it asks for. Memory, or the rows on offer, may allow fewer."""
        usual = _FACE_GRIDS[self.knobs] if self.name == "faces" else _COUNTS.get(self.name, 2000)
        return self.count or usual

    @property
    def is_large(self) -> bool:
        """Whether work on it may take tens of megabytes."""
        if self.name == "faces":
            return self.size > LIMITS["size"][0]
        if self.own is not None:
            points = self.own.points[: self.wanted]
            return points.nbytes > 2**22 or points.shape[1] > 50
        return self.columns > 50

    def canonical(self) -> Source:
        """The same data with every setting that it ignores at its default: one cache key each."""
        rows = self.name in ("digits", "table", "pictures")
        turned = self.name == "sphere" and self.columns > 3
        used = {
            "count": True,
            "even": not rows,
            "columns": self.name == "sphere",
            "knobs": self.name == "faces",
            "size": self.name == "faces",
            "seed": rows or turned or not self.even,
            "own": self.name in ("table", "pictures"),
            "strokes": self.name == "drawing",
        }
        return Source(self.name, **{key: getattr(self, key) for key in used if used[key]})
