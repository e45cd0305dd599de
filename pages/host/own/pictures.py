"""The editors for one picture and for a set of them."""

import base64
import io

import numpy as np
import streamlit as st
from PIL import Image

from core.data.source import OwnData
from core.readers import limits
from core.readers.albums import read_album
from core.readers.pictures import read_picture
from core.readers.spelling import tidy
from core.readers.units import picture_set
from pages.kit.text import Words

from ..markup import notice
from . import intake
from .desk import Desk, Held
from .uploads import PICTURE_SIDE

SET_SIDE = 32
SHOWN = 24
LIMITS = {
    "photo": limits.PHOTO_PIXELS // 10**6,
    "other": limits.OTHER_PIXELS // 10**6,
    "loose": limits.LOOSE_PICTURES,
    "zipped": limits.ZIPPED_PICTURES,
}


def _gallery(own: OwnData, alt: str) -> None:
    """As data URIs, since `st.image` would give each picture an address on the server."""
    tags = []
    for point in own.points[:SHOWN]:
        pixels = np.rint((point.reshape(own.picture_shape or ()) + 1) * 127.5).astype(np.uint8)
        Image.fromarray(pixels).save(png := io.BytesIO(), "PNG")
        source = base64.b64encode(png.getvalue()).decode()
        tags.append(f'<img src="data:image/png;base64,{source}" alt="{alt}">')
    st.html(f'<div class="gallery">{"".join(tags)}</div>')


def edit_one(desk: Desk, words: Words) -> None:
    def read(files: intake.Files) -> None:
        name, content = files[0]
        desk.hold("picture", Held(tidy(name), OwnData(read_picture(content, PICTURE_SIDE)[None])))

    intake.receive(desk, words, ("file", "camera"), read)
    # The camera is asked for only once the reader wants it, and goes off after the shot.
    if st.toggle(words.say("camera"), key=intake.key(desk, "wants-camera")):
        st.camera_input(words.say("camera.shot"), key=intake.key(desk, "camera"), width=360)
    else:
        intake.uploader(desk, words, limits.PICTURE_BYTES)
    intake.report(desk.error, words)
    if held := desk.held.get("picture"):
        _gallery(held.own, words.say("preview"))
        notice(words.say("read", name=held.name, side=PICTURE_SIDE))
    intake.small_print(words, **LIMITS)


def edit_set(desk: Desk, words: Words) -> None:
    def read(files: intake.Files) -> None:
        album = read_album(files, SET_SIDE)
        name = tidy(files[0][0]) + " …" * (len(files) > 1)
        desk.hold("pictures", Held(name, picture_set(album.pixels), album.skipped))

    intake.receive(desk, words, ("file",), read)
    intake.uploader(desk, words, limits.PICTURE_BYTES, several=True)
    intake.report(desk.error, words)
    if held := desk.held.get("pictures"):
        _gallery(held.own, words.say("preview"))
        notice(words.say("read", count=len(held.own.points), side=SET_SIDE))
        if held.skipped:
            name, error = held.skipped[0]
            why = error.message(words.language)
            notice(words.say("skipped", count=len(held.skipped), name=name, why=why), "error")
    intake.small_print(words, **LIMITS)
