"""A film as bytes: the length of a JSON header, the header, then the arrays it points into."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from core.types import Array, Stops

from .layers import Data, Film, Layer, Mix, Panel, PerStop
from .numbers import number, plain

_COORDINATES = {"at", "tail", "head"}
_SHADES = {"pixels": (-1.0, 1.0), "values": (0.0, 1.0), "glow": (0.0, 1.0), "hue": (0.0, 1.0)}
_EXACT = {"boxes", "box", "x", "y"}
_WORDS = {"label", "text", "title", "caption", "x_label", "y_label"}
_FEW = 512  # so few numbers are sent as they are
_STEPS_ACROSS = 3000  # a coordinate is finer than this share of its panel


@dataclass(frozen=True)
class EncodedFilm:
    """An encoded film, with what Python still needs to know of it."""

    content: bytes
    name: str
    keys: frozenset[str]
    numbers: dict[str, Array]  # read-out -> (stops,)
    texts: dict[str, list[str]]
    findings: list[str]  # the key of the sentence at each stop


def pack(header: dict[str, Any], blobs: Sequence[bytes] = ()) -> tuple[str, bytes]:
    """A name that follows from the content, and the content with that name in its header."""
    entries = json.dumps(header, ensure_ascii=False, separators=(",", ":")).encode()
    digest = hashlib.sha1(entries, usedforsecurity=False)
    for blob in blobs:
        digest.update(blob)
    name = digest.hexdigest()[:16]
    head = b'{"name":"%s",%s' % (name.encode(), entries[1:])
    head += b" " * (-len(head) % 4)  # typed arrays start on multiples of four bytes
    return name, b"".join([len(head).to_bytes(4, "little"), head, *blobs])


class _Writer:
    def __init__(self, stops: int) -> None:
        self.stops = stops
        self.blobs: list[bytes] = []
        self.keys: set[str] = set()
        self._size = 0
        self._seen: dict[tuple[int, ...], tuple[object, dict[str, Any]]] = {}

    def _store(self, rows: Array) -> dict[str, Any]:
        blob = rows.tobytes()
        self.blobs.append(blob + bytes(-len(blob) % 4))
        start, self._size = self._size, self._size + len(self.blobs[-1])
        return {"start": start, "type": rows.dtype.name}

    def _quantised(self, rows: Array, dtype: type, low: Array, high: Array) -> dict[str, Any]:
        """Each row as low + step × an integer. The largest 16-bit integer stands for NaN."""
        top = 255 if dtype is np.uint8 else 65534
        step = np.maximum(high - low, 1e-30) / top
        levels = (rows - low[:, None].astype(rows.dtype)) / step[:, None].astype(rows.dtype)
        levels = np.clip(levels + 0.5, 0, top, out=levels)
        levels[np.isnan(levels)] = 0 if dtype is np.uint8 else 65535
        return self._store(levels.astype(dtype)) | {"low": low.tolist(), "step": step.tolist()}

    def _rows(self, rows: Array, role: str, grain: Array, term: Mix | None) -> dict[str, Any]:
        if role in _SHADES and term is None:
            low, high = (np.full(len(rows), end) for end in _SHADES[role])
            return self._quantised(rows, np.uint8, low, high)
        if role not in _EXACT and rows.size > _FEW:
            low = np.nan_to_num(np.fmin.reduce(rows, axis=1).astype(float))
            high = np.nan_to_num(np.fmax.reduce(rows, axis=1).astype(float))
            if term is not None and role in _SHADES:
                return self._quantised(rows, np.uint16 if term.fine else np.uint8, low, high)
            if ((high - low) / 65534 <= (grain if len(rows) == len(grain) else grain.min())).all():
                return self._quantised(rows, np.uint16, low, high)
        return self._store(rows.astype(np.float32))

    def _array(self, values: Any, moves: bool, role: str, grain: Array, term: Mix | None) -> Any:
        identity = (id(values), moves, role in _SHADES, term is None)
        if identity not in self._seen:
            array = np.asarray(values)
            array = array if array.dtype == np.float32 else array.astype(float)
            array = array if moves else array[None]
            if moves and len(array) != self.stops:
                raise ValueError(f"{role} has {len(array)} frames for {self.stops} stops")
            rows = array.reshape(len(array), array[0].size)
            entry = self._rows(rows, role, grain, term) | {"shape": array.shape[1:], "moves": moves}
            self._seen[identity] = (values, entry)  # holding it keeps its id from being reused
        return self._seen[identity][1]

    def data(self, data: Data, role: str, grain: Array) -> Any:
        if isinstance(data, Mix):
            weights = np.asarray(data.weights, float).reshape(self.stops, len(data.terms))
            grains = (grain[:, None] / np.maximum(np.abs(weights), 1e-30)).min(axis=0)
            terms = [
                self._array(term, False, role, grains[index, None], data)
                for index, term in enumerate(data.terms)
            ]
            return {"terms": terms, "weights": weights.tolist()}
        moves = isinstance(data, PerStop)
        values = data.values if isinstance(data, PerStop) else data
        return self._array(values, moves, role, grain, None)

    def words(self, key: Any) -> Any:
        keys = [str(each) for each in np.atleast_1d(key)]
        self.keys.update(filter(None, keys))
        return keys[0] if len(set(keys)) == 1 else keys

    def part(self, part: Layer | Panel, grain: Array) -> dict[str, Any]:
        entry: dict[str, Any] = {"kind": type(part).__name__}
        for name, value in ((field.name, getattr(part, field.name)) for field in fields(part)):
            if name == "layers":
                entry[name] = [self.part(layer, grain) for layer in value]
            elif name in _WORDS:
                entry[name] = self.words(value)
            elif value is not None and name in _COORDINATES | _EXACT | _SHADES.keys():
                entry[name] = self.data(value, name, grain)
            else:
                entry[name] = np.asarray(getattr(value, "values", value)).tolist()
        return entry


def _grain(panel: Panel, stops: int) -> Array:
    """The largest error that a coordinate may have at each stop."""
    if panel.log_x or panel.log_y:
        return np.zeros(stops)
    ends = [np.asarray(getattr(axis, "values", axis), float) for axis in (panel.x, panel.y)]
    spans = [np.broadcast_to(np.abs(end[..., 1] - end[..., 0]), stops) for end in ends]
    return np.minimum(*spans) / _STEPS_ACROSS


def encode(film: Film, stops: Stops) -> EncodedFilm:
    writer = _Writer(len(stops))
    numbers = {
        name: np.broadcast_to(np.asarray(readout.values, float), len(stops))
        for name, readout in film.readouts.items()
    }
    texts = {
        name: [number(value, film.readouts[name].spec) for value in values.tolist()]
        for name, values in numbers.items()
    }
    header = {
        "stops": [float(stop) for stop in stops],
        "panels": [writer.part(panel, _grain(panel, len(stops))) for panel in film.panels],
        "layout": list(film.layout),
        "answer": writer.words(film.answer),
        "texts": texts | {"value": [plain(stop) for stop in stops]},
        "numbers": {name: [f"{v:.7g}" for v in each.tolist()] for name, each in numbers.items()},
        "secret": [name for name, readout in film.readouts.items() if readout.secret],
    }
    name, content = pack(header, writer.blobs)
    findings = [str(key) for key in np.broadcast_to(np.asarray(film.answer), len(stops))]
    return EncodedFilm(content, name, frozenset(writer.keys), numbers, texts, findings)
