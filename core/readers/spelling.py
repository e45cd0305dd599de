"""How people write a number, a missing one, and the name of a column.

The patterns that are plain strings suit both `re` and Arrow's RE2.
"""

import re
import unicodedata
from collections import Counter
from enum import Enum


def _number(mark: str, group: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+)"
    return rf"^[+-]?(?:{whole}(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]+)?$"


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}
"""By decimal mark. The other mark, a space or an apostrophe may group the thousands."""

MISSING = (
    r"(?i)^(?:|[-–—.?]|:?--+:?|n/?a|n\.a\.|[+-]?nan|nat|null|none|<na>|missing|결측|없음"
    r"|[+-]?(?:inf|infinity|∞)|#n/a|#[a-z/0]+[!?])$"
)

RESPELLINGS = (
    (r"^[−–]", "-"),
    (r"([eE])−", r"\1-"),
    (r"^([+(-]?)[$€£¥₩\\] ?", r"\1"),
    (r" ?[%$€£¥₩원]$", ""),
    (r"^\(([0-9.,' ]+)\)$", r"-\1"),  # an accountant's negative
    (r"^([0-9.,' ]+)-$", r"-\1"),
)

STRAY_BRACKET = r"^(?:[\[({][\[({ ]*[-+0-9.eE]+|[-+0-9.eE]+ ?[\])};]+)$"
"""What is left of [1, 2, 3] once it is split: a coordinate, which must not pass as a label."""


CLASS_NAME = re.compile(
    r"(?i)(.*[ _.])?(class|label|target|cluster|group|category|type|species|outcome|id|date)"
    r"(e?s|[ _.]?(id|no))?|.*(클래스|레이블|라벨|군집|그룹|집단|분류|종류|범주|정답|번호|코드|날짜)"
)
"""The name of a column whose whole numbers are likely codes, and no measurements."""


class Kind(Enum):
    NUMBER = "number"
    MISSING = "missing"
    TEXT = "text"


_respellings = [(re.compile(pattern), plain) for pattern, plain in RESPELLINGS]
_any_number = re.compile("|".join(NUMBER.values()))
_missing = re.compile(MISSING)


def kind_of(cell: str) -> Kind:
    if _any_number.match(cell):
        return Kind.NUMBER
    cell = unicodedata.normalize("NFKC", cell).strip()
    for pattern, plain in _respellings:
        cell = pattern.sub(plain, cell)
    if _any_number.match(cell):
        return Kind.NUMBER
    return Kind.MISSING if _missing.match(cell) else Kind.TEXT


def has_number(cells: list[str]) -> bool:
    return any(kind_of(cell) is Kind.NUMBER for cell in cells)


def tidy(text: str) -> str:
    """A name or a value fit for one line of a message or a menu."""
    printable = "".join(c if c.isprintable() else " " for c in text[:200])
    line = unicodedata.normalize("NFC", " ".join(printable.split()))
    return line if len(line) <= 60 else line[:59] + "…"


def distinct_names(names: list[str]) -> list[str]:
    """A name for every column: its position where it has none, and a count where it repeats."""
    seen: Counter[str] = Counter()
    distinct = []
    for position, given in enumerate(names, 1):
        name = base = given or f"#{position}"
        while seen[name]:
            seen[base] += 1
            name = f"{base} ({seen[base]})"
        seen[name] += 1
        distinct.append(name)
    return distinct
