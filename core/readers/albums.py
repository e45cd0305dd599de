"""Reads a set of pictures, from loose files or ZIP archives, one picture at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

import numpy as np

from ..errors import InputError
from ..progress import tracked
from ..types import Array
from . import limits
from .encoding import encoding_of
from .pictures import brightness, read_pixels, without_repeats
from .spelling import tidy

SUFFIXES = (
    "png", "jpg", "jpeg", "jfif", "webp", "gif", "bmp", "tif", "tiff", "heic", "heif", "avif",
    "pbm", "pgm", "ppm", "pnm",
)  # fmt: skip
UTF8_FLAG = 0x800


@dataclass(frozen=True, eq=False)
class Album:
    pixels: Array  # (pictures, size, size, 3) bytes, in the files' order, and by name in a ZIP
    skipped: tuple[tuple[str, InputError], ...]  # each file that was left out, and why


def _is_clutter(path: PurePosixPath) -> bool:
    """What macOS and Windows add to a folder."""
    hidden = any(part.startswith(".") and part != ".." for part in path.parts)
    return hidden or "__MACOSX" in path.parts or path.name.lower() in ("thumbs.db", "desktop.ini")


def _paths(entries: list[ZipInfo]) -> list[PurePosixPath]:
    """Windows and macOS do not state how they encode names, and Python then assumes CP437."""
    stored = {e: e.orig_filename.encode("cp437") for e in entries if not e.flag_bits & UTF8_FLAG}
    encoding = encoding_of(b"\n".join(stored.values()), ["utf_8", "cp949"]) or "cp437"
    names = [stored[e].decode(encoding, "replace") if e in stored else e.filename for e in entries]
    return [PurePosixPath(name.replace("\\", "/")) for name in names]


def _unpack(archive: ZipFile, entry: ZipInfo) -> bytes:
    limits.check_bytes(entry.file_size, limits.PICTURE_BYTES)
    limits.announce(entry.file_size)
    with limits.failing_as("broken_zip"), archive.open(entry) as stream:
        return stream.read(entry.file_size)  # never more than the directory promised


def read_album(
    files: Sequence[tuple[str, bytes]], size: int, most_files: int = limits.LOOSE_PICTURES
) -> Album:
    """The pictures among (name, content) pairs. An unreadable one is left out and reported."""
    found: list[tuple[str, Callable[[], bytes]]] = []
    skipped: list[tuple[str, InputError]] = []
    if len(files) > most_files:
        raise InputError("too_many_files", count=len(files), limit=most_files)
    for name, content in files:
        if not limits.is_zip(content):
            if not _is_clutter(PurePosixPath(name)):
                found.append((name, partial(bytes, content)))
            continue
        limits.check_file(content, limits.PICTURE_BYTES)
        archive = limits.open_zip(content, limits.ZIP_BYTES)
        entries = archive.infolist()
        for path, entry in sorted(zip(_paths(entries), entries, strict=True), key=itemgetter(0)):
            if entry.is_dir() or _is_clutter(path):
                continue
            if path.suffix[1:].lower() in SUFFIXES:
                found.append((str(path), partial(_unpack, archive, entry)))
            else:
                skipped.append((tidy(path.name), InputError("not_a_picture")))
    if len(found) > limits.ZIPPED_PICTURES:
        raise InputError("too_many_pictures", count=len(found), limit=limits.ZIPPED_PICTURES)

    pictures = []
    for name, fetch in tracked(found):
        try:
            pictures.append(read_pixels(fetch(), size))
        except InputError as error:
            if len(found) == 1:
                raise
            skipped.append((tidy(PurePosixPath(name).name), limits.without_traceback(error)))
    if not pictures:
        raise InputError("no_pictures")
    return Album(np.stack(pictures), tuple(skipped))


def read_pictures(files: Sequence[tuple[str, bytes]], size: int) -> Array:
    """(N, size, size, 3) in [−1, 1]: each distinct picture among (name, content) pairs."""
    return without_repeats(brightness(read_album(files, size, limits.ZIPPED_PICTURES).pixels))
