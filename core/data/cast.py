"""A cast of faces: every combination of a shirt, hair, a mouth, glasses and a hat.

Each trait is a transparent sheet, drawn on a square of 128 with y downwards.
"""

import numpy as np
from PIL import Image, ImageDraw

from ..types import Array

SIZE = 32
TRAITS = {
    "shirt": ("yellow", "green", "striped", "suit"),
    "hair": ("short", "bob", "buns", "curls"),
    "mouth": ("smile", "laugh", "surprise", "moustache"),
    "glasses": ("none", "round", "dark", "red"),
    "hat": ("none", "cap", "crown", "beanie"),
}
_SIDE = 128
_SKY, _SKIN, _INK, _LIPS = "#d5eaf2", "#ffdcbf", "#2b1a17", "#a3202f"

Pen = ImageDraw.ImageDraw


def _shirt(pen: Pen, kind: str) -> None:
    colour = {"yellow": "#f7b733", "green": "#2f9e6b", "striped": "white", "suit": "#26324d"}[kind]
    pen.ellipse((16, 104, 111, 160), colour)
    if kind == "striped":
        pen.rectangle((31, 112, 96, 115), "#d6332f")
        pen.rectangle((21, 120, 106, 123), "#d6332f")
    if kind == "suit":
        pen.polygon([(48, 105), (79, 105), (68, 127), (59, 127)], "white")
        pen.rectangle((60, 112, 67, 127), "#d6332f")


def _hair_and_head(pen: Pen, kind: str) -> None:
    colour = {"short": "#23202b", "bob": "#7a4326", "buns": "#e2a52e", "curls": "#c9502a"}[kind]
    pen.ellipse((23, 18, 104, 88), colour)
    if kind == "bob":
        pen.rounded_rectangle((17, 22, 110, 100), 32, colour, corners=(True, True, False, False))
    puffs = {"buns": [(17, 52, 14)], "curls": [(27, 42, 12), (20, 59, 12), (24, 77, 12)]}
    for x, y, radius in puffs.get(kind, []):
        pen.circle((x, y), radius, colour)
        pen.circle((127 - x, y), radius, colour)
    pen.rectangle((56, 100, 71, 111), "#edb896")
    pen.rounded_rectangle((30, 40, 97, 105), 29, _SKIN)
    for left in (44, 76):
        pen.ellipse((left, 58, left + 7, 69), _INK)


def _mouth(pen: Pen, kind: str) -> None:
    if kind == "smile":
        pen.arc((48, 72, 79, 95), 25, 155, _LIPS, 4)
    elif kind == "laugh":
        pen.pieslice((48, 68, 79, 99), 0, 180, _LIPS)
        pen.rectangle((52, 84, 75, 87), "white")
    elif kind == "surprise":
        pen.ellipse((56, 83, 71, 99), _LIPS)
    else:
        pen.chord((44, 80, 83, 100), 180, 360, _INK)
        pen.rectangle((58, 93, 69, 95), _LIPS)


def _glasses(pen: Pen, kind: str) -> None:
    if kind == "none":
        return
    colour = {"round": "#1f5fbf", "dark": _INK, "red": "#e0283c"}[kind]
    pen.rectangle((60, 60, 67, 63), colour)
    for left in (35, 67):
        if kind == "round":
            pen.ellipse((left, 51, left + 25, 76), None, colour, 4)
        else:
            lens = colour if kind == "dark" else None
            pen.rounded_rectangle((left, 52, left + 25, 75), 5, lens, colour, 4)


def _hat(pen: Pen, kind: str) -> None:
    if kind == "cap":
        pen.chord((29, 8, 98, 62), 180, 360, "#2a6fd6")
        pen.rounded_rectangle((29, 30, 114, 38), 4, "#17458f")
    elif kind == "crown":
        tips = [(36, 5), (50, 18), (64, 2), (77, 18), (91, 5)]
        pen.polygon([(40, 31), *tips, (87, 31)], "#ffd21f", "#9c6b00", 2)
    elif kind == "beanie":
        pen.chord((31, 10, 96, 58), 180, 360, "#8d44c9")
        pen.rounded_rectangle((28, 28, 99, 38), 4, "#f1e6fa")
        pen.circle((64, 8), 7, "#8d44c9")


def draw_cast() -> Array:
    """(faces, SIZE, SIZE, 3) bytes. The last trait changes fastest."""
    faces = [Image.new("RGBA", (SIZE, SIZE), _SKY)]
    painters = (_shirt, _hair_and_head, _mouth, _glasses, _hat)
    for paint, kinds in zip(painters, TRAITS.values(), strict=True):
        sheets = []
        for kind in kinds:
            sheet = Image.new("RGBA", (_SIDE, _SIDE))
            paint(ImageDraw.Draw(sheet), kind)
            sheets.append(sheet.reduce(_SIDE // SIZE))
        faces = [Image.alpha_composite(face, sheet) for face in faces for sheet in sheets]
    return np.array([np.asarray(face)[..., :3] for face in faces])
