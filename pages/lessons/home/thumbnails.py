"""A small picture for each of the eight questions."""

import base64
import io
from functools import cache

import numpy as np
from PIL import Image

from core.experiments.home.sketches import sketches
from core.types import Array
from pages.kit.palette import INKS


def _data_uri(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _faces(faces: Array) -> str:
    tags = []
    for index, face in enumerate(faces):
        file = io.BytesIO()
        Image.fromarray(np.uint8(127.5 * (face.clip(-1, 1) + 1))).save(file, "png")
        place = f'x="{index * 102 - 150}" y="-48" width="96" height="96"'
        tags.append(f'<image {place} href="{_data_uri("png", file.getvalue())}"/>')
    return "".join(tags)


@cache
def thumbnails(dark: bool) -> dict[str, str]:
    """For each page, an SVG picture as a data URI."""

    def lines(paths: Array, ink: str, width: float = 2.2, alpha: float = 1) -> str:
        """A path of one vertex is a dot."""
        pixels = np.rint(paths * (100, -100)).astype(int).reshape(len(paths), -1)
        moves = "".join(f"M{' '.join(map(str, path))}h0" for path in pixels)
        style = f'stroke="{INKS[ink][dark]}" stroke-width="{width}" opacity="{alpha}"'
        return f'<path d="{moves}" {style}/>'

    def pulled(paths: Array, ink: str) -> str:
        return (
            lines(paths, ink, 1.2, 0.45) + lines(paths[:, 0], "x", 6) + lines(paths[:, -1], ink, 6)
        )

    s = sketches()
    drawings = {
        "adding_noise": lines(s.walks, "x", 1.4, 0.8) + lines(s.band, "sigma", 3),
        "spreading": lines(s.roll, "data", 3) + lines(s.spread_roll, "x", 3.6, 0.8),
        "what_fades": _faces(s.faces),
        "schedules": "".join(
            lines(curve[None], ink, 3.2)
            for curve, ink in zip(s.signals, ("x", "tangent", "f", "weight"), strict=True)
        ),
        "normal_tangent": lines(s.ring, "data", 1.5) + pulled(s.pulls, "f"),
        "dimension": lines(s.readings[:1], "tangent", 3.2) + lines(s.readings[1:], "f", 3.2),
        "pca": pulled(s.shrinks, "linear"),
        "iteration": lines(s.trails, "x", 1.3, 0.6) + lines(s.trails[:, -1], "f", 7),
    }
    frame = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-160 -100 320 200" fill="none" '
        'stroke-linecap="round" stroke-linejoin="round">{}</svg>'
    )
    return {page: _data_uri("svg+xml", frame.format(d).encode()) for page, d in drawings.items()}
