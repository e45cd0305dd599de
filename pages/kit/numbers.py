"""Numbers as readers see them, the same in both languages."""

import math

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, spec: str = ".3f") -> str:
    """`format(value, spec)` with a true minus sign, no −0, and powers of ten written out."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    digits, _, power = format(float(value), f"z{spec}").partition("e")
    digits = digits.replace("-", "−")
    return f"{digits}×10{str(int(power)).translate(_RAISED)}" if power else digits


def plain(value: object) -> str:
    """Text as it is, a whole number with separators, any other number in four figures."""
    if isinstance(value, str):
        return value
    figure = float(value)  # type: ignore[arg-type]
    return number(figure, ",.0f" if 1000 <= abs(figure) < 1e12 else ".4g")
