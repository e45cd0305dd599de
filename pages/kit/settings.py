"""Kinds of setting: how each is written in a link, and what its nearest valid value is.

Declare settings at module level. On one page a name has one meaning.
"""

import difflib
import math
from dataclasses import dataclass, field
from typing import Any

from core.data.source import Strokes
from core.readers import strokes

CARRIED = {"lang", "seed", "present", "hide", "data", "picture", "strokes"}
CARRIED |= {"count", "spacing", "columns", "knobs", "size"}
"""The names that follow the reader to other pages."""

KNOWN = set(CARRIED)
"""Every name that some setting has."""


def spell(value: Any) -> str:
    """A value as a link writes it."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple | list):
        return ",".join(map(spell, value))
    return format(float(value), ".12g")


@dataclass(frozen=True)
class Setting[T]:
    name: str
    default: T
    words: str = field(default="", kw_only=True)  # the key of its label, if that is not its name

    def __post_init__(self) -> None:
        KNOWN.add(self.name)

    @property
    def label(self) -> str:
        return self.words or self.name

    def parse(self, text: str) -> tuple[T, bool]:
        """The nearest valid value, and whether `text` was valid. A ValueError means the default."""
        raise NotImplementedError

    def spell(self, value: T) -> str:
        return spell(value)

    def valid_elsewhere(self, text: str) -> bool:
        """Whether another page could use a value that this one cannot."""
        return False


def _within(text: str, low: float, high: float) -> tuple[float, bool]:
    value = float(text)
    if math.isnan(value):
        raise ValueError(text)
    return min(max(value, low), high), low <= value <= high


@dataclass(frozen=True)
class Switch(Setting[bool]):
    default: bool = False

    def parse(self, text: str) -> tuple[bool, bool]:
        if text.lower() not in ("0", "1", "false", "true"):
            raise ValueError(text)
        return text.lower() in ("1", "true"), True


@dataclass(frozen=True)
class Choice(Setting[str]):
    """One of some ASCII names. The words for option `a` of setting `s` are at `s.a`."""

    options: tuple[str, ...]

    def parse(self, text: str) -> tuple[str, bool]:
        if text in self.options or text == self.default:
            return text, True
        close = difflib.get_close_matches(text[:40].lower(), self.options, 1, 0.7)
        return (close[0] if close else self.default), False


@dataclass(frozen=True)
class Choices(Setting[tuple[str, ...]]):
    """From one to `most` of some ASCII names."""

    options: tuple[str, ...]
    most: int = 4

    def parse(self, text: str) -> tuple[tuple[str, ...], bool]:
        names = text.split(",")
        chosen = tuple(dict.fromkeys(name for name in names if name in self.options))[: self.most]
        return chosen or self.default, len(chosen) == len(names)


@dataclass(frozen=True)
class Number(Setting[float]):
    """Any number in a range: a slider in steps of `step`, or a box to type in."""

    low: float
    high: float
    step: float = 0.01
    typed: bool = False

    def parse(self, text: str) -> tuple[float, bool]:
        return _within(text, self.low, self.high)


@dataclass(frozen=True)
class Whole(Setting[int]):
    """A whole number: one of `options`, which may be a range."""

    options: tuple[int, ...] | range

    def parse(self, text: str) -> tuple[int, bool]:
        value, valid = _within(text, self.options[0], self.options[-1])
        if round(value) in self.options:
            return round(value), valid and value == round(value)
        return min(self.options, key=lambda option: abs(option - value)), False


@dataclass(frozen=True)
class Slider(Setting[float]):
    """Rising stops. A stage scrubs through them, and takes a typed value between them.

    With `whole` that is any whole number. With `snap`, for a film that can show nothing else, it
    becomes the nearest stop.
    """

    stops: tuple[float, ...]
    symbol: str = ""
    snap: bool = False
    whole: bool = False

    def parse(self, text: str) -> tuple[float, bool]:
        value, valid = _within(text, self.stops[0], self.stops[-1])
        nearest = min(self.stops, key=lambda stop: abs(stop - value))
        if math.isclose(nearest, value, rel_tol=1e-9, abs_tol=1e-12):  # less would underflow
            return nearest, valid
        if self.whole:
            return float(round(value)), valid and value == round(value)
        return (nearest, False) if self.snap else (value, valid)


@dataclass(frozen=True)
class Point(Setting[tuple[float, ...]]):
    """As many coordinates as the default has, each within ±limit."""

    limit: float = 10.0

    def parse(self, text: str) -> tuple[tuple[float, ...], bool]:
        parts = [_within(part, -self.limit, self.limit) for part in text.split(",")]
        if len(parts) != len(self.default):
            raise ValueError(text)
        return tuple(value for value, _ in parts), all(valid for _, valid in parts)


@dataclass(frozen=True)
class Drawing(Setting[Strokes]):
    """What the reader drew. It is a setting, so that it travels in the link."""

    def parse(self, text: str) -> tuple[Strokes, bool]:
        return strokes.decode(text), True

    def spell(self, value: Strokes) -> str:
        return strokes.encode(value)


def log_stops(low: float, high: float, *including: float, count: int = 44) -> tuple[float, ...]:
    """About `count` round values, evenly spaced in the logarithm, with `including` among them."""
    ratio = (high / low) ** (1 / (count - 1))
    figures = 2 if ratio > 1.1 else 3
    spaced = (float(f"{low * ratio**index:.{figures}g}") for index in range(1, count - 1))
    fixed = (low, high, *including)
    clear = [s for s in spaced if all(abs(math.log(s / f, ratio)) > 0.45 for f in fixed if f > 0)]
    return tuple(sorted({*clear, *map(float, fixed)}))


SEED = Whole("seed", 0, range(2**32))
PRESENT = Switch("present")
HIDE = Switch("hide")
FIGURE = Switch("figure")
STROKES = Drawing("strokes", ())
