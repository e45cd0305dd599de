"""Every use of Streamlit's private parts. When an upgrade breaks the app, look here first."""

import asyncio
from collections.abc import Callable
from typing import Any

from starlette.datastructures import Headers, UploadFile
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

File = UploadedFileRec
"""A named tuple of `file_id`, `name`, `type` and `data`."""

REFUSED = "application/x-refused"  # the type of a file that was emptied for lack of room

_read_upload = UploadFile.read


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(session)


def upload_manager() -> Any:
    context = get_script_run_ctx()
    return context and context.uploaded_file_mgr


def load_uploads_in_turn(make_room: Callable[[int], bool]) -> None:
    """Streamlit receives each upload in a temporary file, and then loads any number at once.

    From now on it loads one at a time, after `make_room(bytes)`, which may wait or say no.
    """
    turn = asyncio.Lock()

    async def read(self: UploadFile, size: int = -1) -> bytes:
        async with turn:
            if await asyncio.to_thread(make_room, self.size or 0):
                return await _read_upload(self, size)
        self.headers = Headers({"content-type": REFUSED})
        return b""

    UploadFile.read = read  # type: ignore[method-assign]


class FileStore:
    """The raw uploads that Streamlit keeps. It has no hook for their arrival, so this makes one.

    An arriving file goes to `on_arrival(session, file)`, and is kept only if that calls `put`.
    """

    def __init__(self, manager: Any, on_arrival: Callable[[str, File], None]) -> None:
        self.manager = manager
        self.put: Callable[[str, File], None] = manager.add_file
        manager.add_file = lambda session_id, file: on_arrival(session_id, file)

    def get(self, session: str, file_id: str) -> File | None:
        return next(iter(self.manager.get_files(session, [file_id])), None)

    def remove_all(self, session: str) -> None:
        self.manager.remove_session_files(session)

    @property
    def nbytes(self) -> int:
        families = self.manager.get_stats().values()
        return sum(stat.byte_length for family in families for stat in family)
