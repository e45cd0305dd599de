"""One page's settings, kept as its link keeps them: ASCII names and strings."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlencode

from core.data.source import OWN

from .settings import CARRIED, Choice, Setting, spell
from .text import LANGUAGES, Words

PUBLIC_ADDRESS = "SPREAD_AND_PULL_URL"
"""The environment variable, or top-level Streamlit secret, that names the app's public address."""

OWN_KINDS = (*OWN, "picture")
"""The values of `data` and `picture` that stand for something that the reader brought."""
VIEWPOINT = "turn"  # a step puts it back, but what is said of a picture holds from any side


def outlives_a_step(name: str) -> bool:
    """Whether the setting stays as it is through a "try this", or a step of a tour."""
    common: tuple[str, ...] = ("lang", "seed", "present", "hide", "scene", "tab", "tour", "pin")
    common += ("figure", "lesson", "entry")
    return name in common or name.startswith(("tour_", "pin_"))


def is_answer(name: str) -> bool:
    """Whether the setting holds a reader's prediction, or that they have run an exercise."""
    return name.startswith(("guess_", "run_"))


@dataclass
class LinkState:
    page: str = ""
    values: dict[str, str] = field(default_factory=dict)  # what differs from this page's defaults
    carried: dict[str, str] = field(default_factory=dict)  # what the next page receives
    default_language: str = "en"
    unchecked: set[str] = field(default_factory=set)  # came in the link, and is not yet read
    notices: list[tuple[str, str, str]] = field(default_factory=list)  # name, found, used
    read_by: dict[str, dict[str, Setting[Any]]] = field(default_factory=dict)  # by scene, then name
    running: str = ""  # the scene whose reading `read_by` is noting
    last_usable: dict[str, str] = field(default_factory=dict)  # see `BaseView.usable`
    touched: str = ""  # the place of the control that the reader used last
    arriving: bool = True  # until the page has run once
    single_step: bool = False  # a lesson shows one step of a tour, so the clicker passes it by
    invites_tour: bool = False  # the link named nothing but a language
    brought: dict[str, str] = field(default_factory=dict)  # came along from the page before

    @classmethod
    def opening(cls, page: str, query: Mapping[str, str], default_language: str = "en") -> Self:
        carried = {name: text for name, text in query.items() if name in CARRIED}
        state = cls(page, dict(query), carried, default_language, unchecked=set(query))
        state.invites_tour = set(query) <= {"lang"}
        return state

    def come_from(self, left: LinkState) -> None:
        """Settings that merely followed the reader here do not keep the page's tour shut."""
        named = {name: text for name, text in self.values.items() if name != "lang"}
        if named.items() <= left.carried.items():
            self.invites_tour, self.brought = True, named

    def get[T](self, setting: Setting[T]) -> T:
        """The setting's value. An invalid one from the link is mended, with a notice."""
        name = setting.name
        self.read_by.setdefault(self.running, {})[name] = setting
        text = self.values.get(name)
        if text is None:
            return setting.default
        try:
            value, valid = setting.parse(text)
        except ValueError:
            value, valid = setting.default, False
        if not valid and name in self.unchecked:
            self.notices.append((name, text, setting.spell(value)))
            if name in self.carried and not setting.valid_elsewhere(text):
                self.carried[name] = setting.spell(value)
        self.unchecked.discard(name)
        if value == setting.default:
            del self.values[name]
        else:
            self.values[name] = setting.spell(value)
        return value

    def set[T](self, setting: Setting[T], value: T) -> None:
        self.put(setting.name, setting.spell(value))

    def put(self, name: str, text: str | None, here_only: bool = False) -> None:
        """None is the default. A choice made `here_only` does not follow the reader on."""
        self.unchecked.discard(name)
        self.notices.clear()
        travels = name in CARRIED and not here_only
        for values in (self.values, self.carried) if travels else (self.values,):
            if text is None:
                values.pop(name, None)
            else:
                values[name] = text

    def stands_at(
        self, scene: str, named: Mapping[str, object], free: Set[str] = frozenset()
    ) -> bool:
        """Whether the scene's settings are the `named` ones, or else their defaults or `free`."""
        for name, setting in list(self.read_by.get(scene, {}).items()):
            lasts = outlives_a_step(name) or is_answer(name) or name in (VIEWPOINT, "strokes")
            if name in free or (lasts and (name not in named or name == VIEWPOINT)):
                continue
            wanted = setting.parse(spell(named[name]))[0] if name in named else setting.default
            if self.get(setting) != wanted:
                return False
        return True

    def is_readers_own(self, name: str) -> bool:
        """Whether the setting holds something that the reader made, brought or answered."""
        chose_own = name in ("data", "picture") and self.values.get(name) in OWN_KINDS
        return chose_own or name == "strokes" or is_answer(name)

    def own_data_left(self) -> dict[str, str]:
        """The reader's choices of their own data that a "try this" has swapped for an example."""
        chosen = {name: self.carried.get(name, "") for name in ("data", "picture")}
        return {
            name: kind
            for name, kind in chosen.items()
            if kind in OWN_KINDS and self.values.get(name) != kind
        }

    def reset(self) -> None:
        """Returns the controls to their defaults. What is the reader's own stays."""
        self.values |= self.own_data_left()
        for name in (self.values.keys() | self.carried.keys()) - {"lang", "present", "scene"}:
            if not self.is_readers_own(name):
                self.put(name, None)

    def query(self) -> str:
        return urlencode(sorted(self.values.items()), safe=",")

    @property
    def language_setting(self) -> Choice:
        return Choice("lang", self.default_language, tuple(LANGUAGES))

    @property
    def language(self) -> str:
        return self.get(self.language_setting)

    def words(self, *scopes: str) -> Words:
        return Words(self.language, *scopes)
