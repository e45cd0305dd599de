"""The built-in data as plain arrays, for programs that use the library."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_count, as_rows, as_seed
from ..errors import InputError
from ..types import Array
from .datasets import load
from .faces import draw_faces
from .pictures import Portrait, load_portrait
from .source import BUILT_IN, Source

FRESH_POINTS = 500
PICTURES = ("face", "photo")
LARGEST_PICTURE = 1024


def example_data(
    name: str,
    count: int | None = None,
    *,
    fresh: bool = False,
    seed: int = 0,
    even: bool = True,
    columns: int = 3,
    knobs: int = 3,
    size: int = 32,
    strokes: Sequence[Sequence[Sequence[float]]] = (),
) -> Array:
    """One of the app's data sets: (N, d) points, or (N, H, W, C) pictures in [-1, 1].

    `fresh=True` gives other points of the same shape, on which to test a denoiser. Keep `seed`
    the same for both, since it also turns the sphere and splits the digits.
    `columns` is for the sphere, `knobs` and `size` are for faces, and `strokes` for "drawing".
    """
    if name not in (known := (*BUILT_IN, "drawing")):
        raise InputError("unknown_data", name=name, known=", ".join(known))
    for keyword, is_given, owner in (
        ("columns", columns != 3, "sphere"),
        ("knobs", knobs != 3, "faces"),
        ("size", size != 32, "faces"),
        ("strokes", len(strokes) > 0, "drawing"),
    ):
        if is_given and name != owner:
            raise InputError("foreign_keyword", keyword=keyword, owner=owner, name=name)
    source = Source(
        name,
        None if count is None else as_count(count, "count"),
        even,
        as_count(columns, "columns"),
        as_count(knobs, "knobs"),
        as_count(size, "size"),
        as_seed(seed),
        strokes=tuple(tuple(map(tuple, as_rows(line, "strokes", 2).tolist())) for line in strokes),
    )
    data = load(source)
    if fresh:
        wanted = count or FRESH_POINTS
        if data.held_out is not None:
            wanted = min(wanted, len(data.held_out))
        # A stream of its own, so that noise drawn with the same seed does not resemble the points.
        points = data.draw(wanted, np.random.default_rng([seed, 0xF2E5])).points
    else:
        points = data.points.copy()
    return data.as_pictures(points) if data.picture_shape else points


def example_picture(name: str = "face", size: int = 32, pose: ArrayLike | None = None) -> Array:
    """(size, size, 3) float32 in [-1, 1]: the drawn "face", or the "photo" of an astronaut.

    `pose` draws another face: its smile, gaze and tilt, each from -1 to 1.
    """
    if name not in PICTURES:
        raise InputError("unknown_data", name=name, known=", ".join(PICTURES))
    if as_count(size, "size") > LARGEST_PICTURE:
        raise InputError("data_setting", name="size", value=size, low=1, high=LARGEST_PICTURE)
    if pose is not None and name == "face":
        return draw_faces(as_rows(np.atleast_2d(pose), "pose", 3), size)[0]
    return load_portrait(Portrait(name), size).copy()
