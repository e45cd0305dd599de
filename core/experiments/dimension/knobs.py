"""Faces with one, two and three knobs, read inside the knobs' range or right up to its edges."""

import numpy as np

from ...cache import cached
from ...data.faces import INSIDE, draw_faces
from ...data.source import Source
from ...types import Stops
from .narrow import narrow
from .readings import Readings, read

FACES = 160


@cached
def face_reading(knobs: int, edges: bool, seed: int, stops: Stops) -> Readings:
    source, rng = Source("faces", knobs=knobs), np.random.default_rng(seed)
    reach, few = 1.0 if edges else INSIDE, narrow(source)
    faces = draw_faces(reach * rng.uniform(-1, 1, (FACES, knobs)), source.size)
    clean = few.enter(faces.reshape(FACES, -1))
    noise = rng.standard_normal(clean.shape, np.float32)
    return read(few.f, clean, noise, stops)
