"""Writes assets/hangul.npz again: python -m core.data.record_hangul NotoSansCJK-Regular.ttc

The font is Noto Sans CJK (Adobe, SIL Open Font License 1.1), as in Debian's fonts-noto-cjk.
"""

import sys

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..types import Array
from .catalogues import HANGUL_FILE, HANGUL_TRAITS, INK_LEVELS

SIZE = 24
FINER = 4  # each pixel is the mean of 4 × 4


def rendered(font_file: str) -> Array:
    """(11172, SIZE, SIZE): each syllable's ink, from 0 to INK_LEVELS, in Unicode's order."""
    side = SIZE * FINER
    font = ImageFont.truetype(font_file, side, layout_engine=ImageFont.Layout.BASIC)
    left, top, right, bottom = font.getbbox("뷁")  # one that fills its square
    corner = (side // 2 - (left + right) // 2, side // 2 - (top + bottom) // 2)
    inks = []
    for index in range(np.prod(HANGUL_TRAITS)):
        canvas = Image.new("L", (side, side))
        ImageDraw.Draw(canvas).text(corner, chr(ord("가") + index), 255, font)
        inks.append(np.asarray(canvas.reduce(FINER)))
    return np.rint(np.array(inks) / 255 * INK_LEVELS).astype(np.uint8)


if __name__ == "__main__":
    np.savez_compressed(HANGUL_FILE, ink=rendered(sys.argv[1]))
