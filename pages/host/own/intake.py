"""What the editors share: an uploader that empties itself, progress, errors and privacy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from core import InputError
from core.progress import watched_by
from core.readers.limits import MB
from pages.kit.text import Words
from pages.runtime import memory

from .. import compat
from ..markup import notice
from . import uploads
from .workspace import Workspace

PASTED, SHOT = "pasted.csv", "camera.jpg"  # the names of what arrives without one
Files = Sequence[tuple[str, bytes]]


@contextmanager
def reading(workspace: Workspace, words: Words) -> Iterator[None]:
    """Shows progress, and turns bad input into the editor's message."""
    workspace.error, bar, shown = None, st.empty(), 0

    def watch(done: float | None) -> None:
        nonlocal shown
        if done is not None and int(20 * done) > shown:
            shown = int(20 * done)
            bar.progress(done, words.say("reading"))

    try:
        bar.progress(0.0, words.say("reading"))
        with watched_by(watch), memory.decoding():
            yield
    except InputError as error:
        workspace.fail(error)
    bar.empty()


def key(workspace: Workspace, name: str) -> str:
    return f"own-{name}-{workspace.upload_number}"


def receive(
    workspace: Workspace, words: Words, names: Sequence[str], read: Callable[[Files], None]
) -> None:
    """Hands what came into the named widgets to `read`, then lets go of it. Call it before them."""
    uploads.watch()
    with st.container(key="own-progress"):
        for name in names:
            if not (given := st.session_state.get(key(workspace, name))):
                continue
            files = given if isinstance(given, list) else [given]
            with reading(workspace, words):
                if isinstance(given, str):
                    read([(PASTED, given.encode("utf-8-sig", "replace"))])
                elif any(getattr(f, "type", compat.REFUSED) == compat.REFUSED for f in files):
                    raise InputError("no_room")
                elif name == "camera":
                    read([(SHOT, given.getvalue())])
                else:
                    read([(file.name, file.getvalue()) for file in files])
                uploads.release(workspace.session)  # before the next decoder looks for room
            for file in files:
                if hasattr(file, "truncate"):
                    file.truncate(0)
            uploads.release(workspace.session)
            workspace.upload_number += 1


def most_megabytes(limit: int) -> int:
    return min(limit // MB, st.get_option("server.maxUploadSize"))


def uploader(workspace: Workspace, words: Words, limit: int, several: bool = False) -> None:
    """It takes any file name, since the content decides and a refusal should name the cause."""
    st.file_uploader(
        words.say("file"),
        key=key(workspace, "file"),
        accept_multiple_files=several,
        max_upload_size=most_megabytes(limit),
    )


def small_print(words: Words, **limits: object) -> None:
    notice(words.say("limits", **limits), "quiet")
    notice(words.say("privacy"), "quiet")


def report(error: InputError | None, words: Words) -> None:
    """Keeps its place when there is no error, so that the widgets after it keep theirs."""
    with st.container(key="own-error"):
        if error:
            notice(f"{error.message(words.language)} {words.say('unchanged')}", "error")
