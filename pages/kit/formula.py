"""Formulas, coloured like the pictures, with the current values put in."""

import re
from collections.abc import Mapping

from .numbers import plain
from .palette import INKS
from .text import MARK

_SLOT = re.compile(r"@([A-Za-z]\w*)")
_POWER = re.compile(r"×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_IN_TEX = str.maketrans({"−": "-", ",": "{,}", "%": r"\%", "∞": r"\infty", "–": r"\text{--}"})


def coloured(tex: str) -> str:
    """Turns each [[ink|...]] into that ink's colour."""
    return MARK.sub(lambda found: rf"\textcolor{{{INKS[found[1]][0]}}}{{{found[2]}}}", tex)


def _value(value: object) -> str:
    written = _POWER.sub(lambda m: rf"\times10^{{{m[1].translate(_LOWERED)}}}", plain(value))
    # The colour changes nothing. The style sheet finds a value by it, to hide one that is stale.
    return r"{\color{currentcolor}" + written.translate(_IN_TEX) + "}"


def typeset(parts: tuple[str, ...], values: Mapping[str, object]) -> str:
    """One line that may break between its parts only. Each @name takes its value."""
    filled = (_SLOT.sub(lambda m: _value(values[m[1]]), coloured(part)) for part in parts)
    return r"\allowbreak ".join(f"{{{{}}{part}}}" for part in filled)
