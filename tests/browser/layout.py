"""Finds what overlaps, is cut, or needs scrolling where nothing should."""

from pathlib import Path

_FAULTS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def faults(page):
    """Charts take their new size a moment after the window does, so a fault must last to count."""
    for _ in range(8):
        if not (found := page.evaluate(_FAULTS)):
            break
        page.wait_for_timeout(150)
    return found
