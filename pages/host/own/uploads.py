"""Raw uploads. Streamlit bounds each file, and keeps them all; this bounds their sum.

Its upload manager has no hook for that, so `guard` wraps the manager's `add_file`.
"""

import io
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from core import InputError, cache
from core.readers.limits import MB

BUDGET = 150 * MB  # for raw uploads, and the data read from earlier ones
CROWDED = 20 * MB  # from here on, pictures are shrunk as they arrive
PICTURE_SIDE = 128  # the most that any page uses
REFUSED = "application/x-refused"

_PATIENCE = 1.0  # seconds that an arriving file, and so the server, may wait for room
_lock = threading.Lock()
_shrinker = ThreadPoolExecutor(1, "shrink")
_gate: "Gate | None" = None


class Gate:
    """Lets files into an upload manager while there is room, and empties the others."""

    def __init__(self, manager: Any) -> None:
        self.manager, self._add = manager, manager.add_file
        self.shrinking: list[Future[None]] = []
        manager.add_file = self.admit

    def used(self) -> int:
        stats = self.manager.get_stats().values()
        return sum(stat.byte_length for family in stats for stat in family)

    def admit(self, session_id: str, file: UploadedFileRec) -> None:
        from core.readers.albums import SUFFIXES

        self.shrinking = [job for job in self.shrinking if not job.done()]
        room = BUDGET - cache.aside - len(file.data)
        for job in self.shrinking:
            if self.used() <= room or wait([job], _PATIENCE).not_done:
                break
        if self.used() > room:
            file = file._replace(data=b"", type=REFUSED)
        self._add(session_id, file)
        is_picture = file.name.rpartition(".")[2].lower() in SUFFIXES
        if is_picture and len(file.data) > MB // 8 and self.used() > max(CROWDED, len(file.data)):
            self.shrinking.append(_shrinker.submit(self._shrink, session_id, file.file_id))

    def _shrink(self, session_id: str, file_id: str) -> None:
        """200 photos from a phone take 600 MB, and the page hears of none until all have come."""
        from PIL import Image

        from core.readers.pictures import read_pixels

        for file in self.manager.get_files(session_id, [file_id]):
            with suppress(InputError):  # the page meets the same error, and reports it
                small = io.BytesIO()
                Image.fromarray(read_pixels(file.data, PICTURE_SIDE)).save(small, "PNG")
                with _lock:
                    if self.manager.get_files(session_id, [file_id]):
                        self._add(session_id, file._replace(data=small.getvalue()))


def guard() -> None:
    """Call it before showing an uploader."""
    global _gate
    context = get_script_run_ctx()
    with _lock:
        if context and (_gate is None or _gate.manager is not context.uploaded_file_mgr):
            _gate = Gate(context.uploaded_file_mgr)


def release(session_id: str) -> None:
    with _lock:
        if _gate:
            _gate.manager.remove_session_files(session_id)
