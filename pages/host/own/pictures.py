"""The editors for one picture and for a set of them."""

import base64
import io

import numpy as np
import streamlit as st
from PIL import Image

from core.data.source import FileOrigin, OwnData
from core.readers import limits
from core.readers.albums import read_album
from core.readers.pictures import read_picture
from core.readers.spelling import tidy
from core.readers.units import picture_set
from pages.kit.text import Words

from .. import browser
from ..markup import notice
from . import intake
from .uploads import PICTURE_SIDE
from .workspace import Loaded, Workspace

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


def edit_one(workspace: Workspace, words: Words) -> None:
    def read(files: intake.Files) -> None:
        name, content = files[0]
        own = OwnData(read_picture(content, PICTURE_SIDE)[None])
        own.origin = FileOrigin((name,))
        workspace.keep("picture", Loaded(tidy(name), own))

    intake.receive(workspace, words, ("file", "camera"), read)
    # The camera is asked for only once the reader wants it, and goes off after the shot.
    switch = intake.key(workspace, "wants-camera")
    if browser.is_secure() and st.toggle(words.say("camera"), key=switch):
        st.camera_input(words.say("camera.shot"), key=intake.key(workspace, "camera"), width=360)
    else:
        intake.uploader(workspace, words, limits.PICTURE_BYTES)
    intake.report(workspace.error, words)
    if loaded := workspace.loaded.get("picture"):
        _gallery(loaded.own, words.say("preview"))
        notice(words.say("read", name=loaded.name, side=PICTURE_SIDE))
    intake.small_print(words, **LIMITS)


def edit_set(workspace: Workspace, words: Words) -> None:
    def read(files: intake.Files) -> None:
        files = sorted(files, key=lambda file: file[0])
        album = read_album(files, SET_SIDE)
        replacing = st.session_state.get(intake.key(workspace, "batch")) == "replace"
        earlier = None if replacing else workspace.loaded.get("pictures")
        names = (*(earlier.own.origin.names if earlier else ()), *(name for name, _ in files))
        own = picture_set(album.pixels, earlier.own if earlier else None)
        own.origin = FileOrigin(names)
        name = tidy(names[0]) + " …" * (len(names) > 1)
        workspace.keep("pictures", Loaded(name, own, album.skipped))

    intake.receive(workspace, words, ("file",), read)
    with st.container():
        if "pictures" in workspace.loaded:
            st.radio(
                words.say("batch"),
                ("add", "replace"),
                format_func=lambda option: words.say(f"batch.{option}"),
                key=intake.key(workspace, "batch"),
                horizontal=True,
            )
    intake.uploader(workspace, words, limits.PICTURE_BYTES, several=True)
    intake.report(workspace.error, words)
    if loaded := workspace.loaded.get("pictures"):
        _gallery(loaded.own, words.say("preview"))
        notice(words.say("read", count=len(loaded.own.points), side=SET_SIDE))
        if loaded.skipped:
            name, error = loaded.skipped[0]
            why = error.message(words.language)
            notice(words.say("skipped", count=len(loaded.skipped), name=name, why=why), "error")
    intake.small_print(words, **LIMITS)
