"""The one picture that an experiment on a single picture starts from."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
lazy from PIL import Image

from ..cache import cached
from ..errors import InputError
from ..types import Array
from .source import OwnData
lazy from .faces import draw_faces

PORTRAITS = ("face", "photo", "picture")
PHOTO = Path(__file__).resolve().parents[2] / "assets" / "portrait.png"
"""Eileen Collins, by NASA (public domain): scikit-image's `astronaut`, cropped to the face."""
POSE = (0.55, 0.15, 0.4)


@dataclass(frozen=True)
class Portrait:
    """The drawn face, the photograph, or the first picture of `own`."""

    name: str = "face"
    own: OwnData | None = None

    def __post_init__(self) -> None:
        if self.name not in PORTRAITS:
            raise InputError("unknown_data", name=self.name, known=", ".join(PORTRAITS))


def resized(picture: Array, size: int) -> Array:
    """An (H, W, 1 or 3) picture in [-1, 1] as (size, size, 3)."""
    channels = np.broadcast_to(picture, (*picture.shape[:2], 3)).astype(np.float32)
    planes = [Image.fromarray(np.ascontiguousarray(channels[..., c])) for c in range(3)]
    small = [np.asarray(plane.resize((size, size), Image.Resampling.LANCZOS)) for plane in planes]
    return np.stack(small, axis=-1).clip(-1, 1)


@cached
def load_portrait(portrait: Portrait, size: int) -> Array:
    """(size, size, 3) float32 in [-1, 1]."""
    if portrait.name == "face":
        return draw_faces(np.array([POSE]), size)[0]
    if portrait.name == "photo":
        with Image.open(PHOTO) as photo:
            return resized(np.asarray(photo) / 127.5 - 1, size)
    if portrait.own is None or portrait.own.picture_shape is None:
        raise InputError("no_own_data")
    return resized(portrait.own.points[0].reshape(portrait.own.picture_shape), size)
