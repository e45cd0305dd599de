"""Files between their arrival and their reading. Streamlit bounds each; this bounds their sum."""

import io
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

lazy from PIL import Image

from core import InputError
from pages.runtime import memory, sessions
lazy from core.readers.albums import SUFFIXES
lazy from core.readers.pictures import read_pixels

from .. import compat

CROWDED = 20 * memory.MB  # of waiting files. From here on, pictures are shrunk as they arrive.
PICTURE_SIDE = 128  # the most that any page uses
UNREAD = 120  # seconds after a reader's last file, when those that no editor has read are dropped

_SMALL_PICTURE = 2**17  # bytes, below which shrinking gains little
_lock = threading.Lock()
_shrinker = ThreadPoolExecutor(1, "shrink")
_inbox: Inbox | None = None


class Inbox:
    """Lets files into Streamlit's upload manager while there is room."""

    def __init__(self, manager: Any) -> None:
        self.files = compat.FileStore(manager, self._admit)
        self.shrinking: list[Future[None]] = []
        self.last_arrival: dict[str, float] = {}  # by session
        self._loading = 0  # bytes of the file that has been given room, and is not there yet

    def count(self) -> None:
        memory.set_held("files", self.files.nbytes + self._loading)

    def make_room(self, nbytes: int) -> bool:
        """Before a file is loaded into memory. It waits for pictures to shrink, and for work."""
        self._loading = 0
        self.count()
        for job in list(self.shrinking):
            if not memory.is_free(nbytes):
                wait([job])
        if not memory.make_room_for_file(nbytes):
            return False
        with memory.reserved(nbytes):
            self._loading = nbytes
            self.count()
        return True

    def _admit(self, session: str, file: compat.File) -> None:
        self.last_arrival[session] = time.monotonic()
        self.files.put(session, file)
        self._loading = 0
        self.shrinking = [job for job in self.shrinking if not job.done()]
        self.count()
        is_picture = file.name.rpartition(".")[2].lower() in SUFFIXES
        crowded = self.files.nbytes > max(CROWDED, len(file.data))
        if is_picture and crowded and len(file.data) > _SMALL_PICTURE:
            self.shrinking.append(_shrinker.submit(self._shrink, session, file.file_id))

    def _shrink(self, session: str, file_id: str) -> None:
        """200 photos from a phone take 600 MB, and the page hears of none until all have come."""
        if not (file := self.files.get(session, file_id)):
            return
        # The editor meets any error again, and reports it.
        with suppress(InputError), memory.decoding():
            small = io.BytesIO()
            Image.fromarray(read_pixels(file.data, PICTURE_SIDE)).save(small, "PNG")
            with _lock:
                if self.files.get(session, file_id):
                    self.files.put(session, file._replace(data=small.getvalue()))
            self.count()


def watch() -> None:
    """Call it before showing an uploader."""
    global _inbox
    manager = compat.upload_manager()
    with _lock:
        if manager and (_inbox is None or _inbox.files.manager is not manager):
            _inbox = Inbox(manager)
            compat.load_uploads_in_turn(_inbox.make_room)


def release(session: str) -> None:
    if _inbox:
        with _lock:
            _inbox.files.remove_all(session)
        _inbox.last_arrival.pop(session, None)
        _inbox.count()


def _drop_unread(now: float) -> None:
    if _inbox:
        for session, arrived in _inbox.last_arrival.copy().items():
            if sessions.has_left(session) or now - arrived > UNREAD:
                release(session)
        _inbox.count()  # Streamlit also removes files by itself


sessions.on_sweep.append(_drop_unread)
