"""How much a file may hold, and the checks that refuse more before it is unpacked."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..errors import InputError

MB = 2**20

TABLE_BYTES = 50 * MB
WORKBOOK_BYTES = 160 * MB  # unpacked
WORKBOOK_PART_BYTES = 16 * MB  # any part but a sheet, since those are held whole
ROWS = 500_000
COLUMNS = 4_096
CELLS = 4_000_000

PICTURE_BYTES = 100 * MB
PHOTO_PIXELS = 64_000_000  # JPEG and HEIC, which are never held whole as Pillow images
OTHER_PIXELS = 17_000_000
LOOSE_PICTURES = 200
ZIPPED_PICTURES = 2_000
ZIP_ENTRIES = 20_000
ZIP_BYTES = 1_000 * MB  # unpacked

_listener: ContextVar[Callable[[int], None] | None] = ContextVar("listener", default=None)


def announce(nbytes: int) -> None:
    """A decoder says how much memory it is about to take. A listener may make it wait, or raise."""
    if listener := _listener.get():
        listener(nbytes)


@contextmanager
def announcing_to(listener: Callable[[int], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def check_bytes(size: int, limit: int, cause: str = "file_too_large") -> None:
    if size > limit:
        raise InputError(cause, size=-(-size // MB), limit=limit // MB)


def check_file(content: bytes, limit: int) -> None:
    if not content:
        raise InputError("empty_file")
    check_bytes(len(content), limit)


def check_table(rows: int, columns: int = 1, spare: int = 0) -> None:
    """`spare` is how many of the rows may still turn out to be titles or headers."""
    if rows - spare > ROWS:
        raise InputError("too_many_rows", limit=ROWS)
    if columns > COLUMNS:
        raise InputError("too_many_columns", count=columns, limit=COLUMNS)
    if (rows - spare) * columns > CELLS:
        raise InputError("too_many_cells", rows=rows, columns=columns, limit=CELLS)


@contextmanager
def failing_as(cause: str) -> Iterator[None]:
    """Gives a library's failure on a damaged file one cause: decoders raise errors of any kind."""
    try:
        yield
    except InputError:
        raise
    except Exception:
        raise InputError(cause) from None


def without_traceback(error: InputError) -> InputError:
    """A copy that is safe to keep: a raised error holds the file's bytes through its traceback."""
    return InputError(error.cause, **error.details)


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def open_zip(content: bytes, unpacked: int, damaged: str = "broken_zip") -> zipfile.ZipFile:
    """The archive, once its directory shows that it unpacks to at most `unpacked` bytes.

    damaged: the cause to give if it cannot be opened.
    """
    if content.count(b"PK\x01\x02") > ZIP_ENTRIES:  # the directory itself costs memory
        raise InputError("too_many_entries", limit=ZIP_ENTRIES)
    with failing_as(damaged):
        archive = zipfile.ZipFile(io.BytesIO(content))
    entries = archive.infolist()
    if any(entry.flag_bits & 1 for entry in entries):
        raise InputError("locked_zip")
    # Python unpacks the other methods without a bound on the output.
    if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InputError(damaged)
    check_bytes(sum(entry.file_size for entry in entries), unpacked, "unpacks_too_large")
    return archive
