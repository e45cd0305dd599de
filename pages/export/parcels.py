"""Whatever a page loads when it needs it: films, a scene's words, fonts.

A parcel is a script that leaves its compressed bytes in `window.parcels`. A page on disk may load
a script, though it may not fetch a file. assets/export/parcels.js opens them.
"""

import base64
import gzip
import hashlib
import json
from collections.abc import Iterable

from pages.kit.encode import EncodedFilm

FOLDER = "parcels"


def name_of(content: bytes) -> str:
    return hashlib.sha1(content, usedforsecurity=False).hexdigest()[:16]


class Shelf:
    """Parcels by name. A name follows from the content, so equal parcels are kept once."""

    def __init__(self) -> None:
        self.scripts: dict[str, bytes] = {}

    def _put(self, name: str, content: bytes) -> str:
        if name not in self.scripts:
            packed = base64.b64encode(gzip.compress(content, 6, mtime=0))
            self.scripts[name] = b'(window.parcels ??= {})["%s"] = "%s";' % (name.encode(), packed)
        return name

    def put_film(self, film: EncodedFilm) -> str:
        return self._put(film.name, film.content)

    def put_text(self, text: str) -> str:
        return self._put(name_of(content := text.encode()), content)

    def put_json(self, value: object) -> str:
        return self.put_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")))

    def size(self, names: Iterable[str]) -> int:
        return sum(len(self.scripts[name]) for name in set(names))
