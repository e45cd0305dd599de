"""A film as bytes: the length of a JSON header, the header, then the arrays it points into."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from core.types import Array, Stops

from .layers import Caption, Data, Film, Layer, Mix, Panel, PerPlace, PerStop, Readout, Spotlight
from .numbers import number, plain

_COORDINATES = {"at", "tail", "head"}
_SHADES = {"pixels": (-1.0, 1.0), "values": (0.0, 1.0), "glow": (0.0, 1.0), "hue": (0.0, 1.0)}
_EXACT = {"boxes", "box", "x", "y"}
_WORDS = {"label", "text", "title", "caption", "x_label", "y_label"}
_NAMES = {"x_names", "y_names"}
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
    saved: tuple[str, ...]  # the read-outs that go into the CSV
    percentages: frozenset[str]  # the read-outs that are fractions, written as percentages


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


def bundle(films: Sequence[EncodedFilm], **header: Any) -> bytes:
    """Several films as one piece, for `unbundle` in assets/stage/film.js."""
    sizes = [len(film.content) for film in films]
    return pack(header | {"sizes": sizes}, [film.content for film in films])[1]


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

    def _mix(self, mix: Mix, role: str, grain: Array) -> dict[str, Any]:
        if isinstance(mix.weights, PerPlace):
            weights = self.data(mix.weights, role, np.zeros(1))
            grains = grain.min() / np.maximum(np.abs(mix.weights.values).max(axis=0), 1e-30)
        else:
            table = np.asarray(mix.weights, float).reshape(self.stops, len(mix.terms))
            weights = table.tolist()
            grains = (grain[:, None] / np.maximum(np.abs(table), 1e-30)).min(axis=0)
        terms = [self.data(term, role, grains[k, None], mix) for k, term in enumerate(mix.terms)]
        return {"terms": terms, "weights": weights}

    def data(self, data: Data | Spotlight, role: str, grain: Array, term: Mix | None = None) -> Any:
        if isinstance(data, Mix):
            return self._mix(data, role, grain)
        if isinstance(data, Spotlight):
            parts: dict[str, Data] = {
                "nearest": PerPlace(data.nearest),
                "rings": PerStop(data.rings),
                "levels": data.levels,
                "lift": data.lift,
            }
            return {name: self.data(part, "at", np.zeros(1)) for name, part in parts.items()}
        if isinstance(data, PerPlace):
            entry = self._array(data.values, data.moves, role, grain, term)
            return entry | {"places": entry["shape"][0], "shape": entry["shape"][1:]}
        if isinstance(data, PerStop):
            return self._array(data.values, True, role, grain, term)
        return self._array(data, False, role, grain, term)

    def lattice_readout(self, readout: Readout, grain: Array) -> dict[str, Any]:
        """Too many to write out here, so the stage rounds them: `spec` must be like ".2f"."""
        decimals = int(readout.spec.removeprefix(".").removesuffix("f"))
        data = self.data(readout.values, "at", grain)
        return {"data": data, "column": readout.column, "decimals": decimals}

    def words(self, key: Any) -> Any:
        keys = [str(each) for each in np.atleast_1d(key)]
        self.keys.update(filter(None, keys))
        return keys[0] if len(set(keys)) == 1 else keys

    def part(self, part: Layer | Panel, grain: Array) -> dict[str, Any]:
        entry: dict[str, Any] = {"kind": type(part).__name__}
        for name, value in ((field.name, getattr(part, field.name)) for field in fields(part)):
            if name == "layers":
                entry[name] = [self.part(layer, grain) for layer in value]
            elif isinstance(value, Caption):
                entry[name] = self.words(value.text)
                entry["caption_is"] = {"answer": value.answer, "tour_only": value.tour_only}
            elif name in _NAMES:
                entry[name] = [self.words(key) for key in value]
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


def encode(
    film: Film,
    stops: Stops,
    point: Sequence[float] | None = None,
    lattice: Mapping[str, Any] | None = None,
) -> EncodedFilm:
    """A probe's film is for one `point`, or for all the places of a `lattice` (see `probe.py`)."""
    writer = _Writer(len(stops))
    grains = [_grain(panel, len(stops)) for panel in film.panels]
    per_place = {k: each for k, each in film.readouts.items() if isinstance(each.values, PerPlace)}
    numbers = {
        name: np.broadcast_to(np.asarray(readout.values, float), len(stops))
        for name, readout in film.readouts.items()
        if name not in per_place
    }
    texts = {
        name: [number(value, film.readouts[name].spec) for value in values.tolist()]
        for name, values in numbers.items()
    }
    percentages = frozenset(name for name in numbers if film.readouts[name].spec.endswith("%"))
    saved = tuple(name for name in numbers if not film.readouts[name].tour_only)
    header = {
        "point": point,
        "stops": [float(stop) for stop in stops],
        "panels": list(map(writer.part, film.panels, grains, strict=True)),
        "layout": list(film.layout),
        "answer": writer.words(film.answer),
        "texts": texts | {"value": [plain(stop) for stop in stops]},
        "numbers": {  # for the CSV, in the unit in which the words give them
            name: [f"{v * (100 if name in percentages else 1):.7g}" for v in numbers[name]]
            for name in saved
        },
        "secret": [name for name, readout in film.readouts.items() if readout.answer],
    }
    if lattice:
        rounded = {k: writer.lattice_readout(each, grains[0]) for k, each in per_place.items()}
        header["lattice"] = {**lattice, "readouts": rounded}
    name, content = pack(header, writer.blobs)
    findings = [str(key) for key in np.broadcast_to(np.asarray(film.answer), len(stops))]
    keys = frozenset(writer.keys)
    return EncodedFilm(content, name, keys, numbers, texts, findings, saved, percentages)
