"""A control's options in words, for the live app and for exported files."""

from collections.abc import Iterable
from typing import Any

from .numbers import plain
from .settings import Setting
from .text import Words

_ROW_OF_LETTERS = 32  # what fits in a row of buttons beside the stage


def option_name(setting: Setting[Any], words: Words, option: object) -> str:
    key = f"{setting.label}.{option}"
    is_word = isinstance(option, str) and not option.isdigit()
    return words.say(key) if is_word or words.find(key) else plain(option)


def fit_in_a_row(names: Iterable[str]) -> bool:
    letters = "".join(name + "   " for name in names)
    return len(letters.encode("cp949", "replace")) <= _ROW_OF_LETTERS  # Hangul counts double
