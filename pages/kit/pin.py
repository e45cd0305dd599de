"""A pinned picture in a link, such as `pin=sigma:0.3~data:sphere`: the settings that made it."""

from collections.abc import Set

from .link import OWN_KINDS, VIEWPOINT, LinkState, is_answer, outlives_a_step
from .numbers import plain
from .settings import Choices, Drawing, Setting, Switch
from .text import Words

_SHARED_WITH_THE_LIVE = ("lang", "present", "hide")
_AT_DEFAULTS = "1"


def _of_the_picture(name: str) -> bool:
    return name == "seed" or not (outlives_a_step(name) or is_answer(name) or name == VIEWPOINT)


def _needs_an_upload(values: dict[str, str]) -> bool:
    return any(values.get(name) in set(OWN_KINDS) - {"drawing"} for name in ("data", "picture"))


def spelled(state: LinkState, scene: str) -> str | None:
    """The scene as it stands. No link can hold an upload, so its pin stays in the browser."""
    names = filter(_of_the_picture, state.read_by[scene])
    values = {name: state.values[name] for name in names if name in state.values}
    if _needs_an_upload(values):
        return None
    return "~".join(f"{name}:{text}" for name, text in sorted(values.items())) or _AT_DEFAULTS


def pinned_state(state: LinkState, pin: str) -> LinkState | None:
    """The settings in which to play the scene again for its pinned picture."""
    pairs = (part.partition(":") for part in pin.split("~"))
    values = {name: text for name, _, text in pairs if text and _of_the_picture(name)}
    if _needs_an_upload(values):
        return None
    values |= {k: v for k, v in state.values.items() if k in _SHARED_WITH_THE_LIVE or is_answer(k)}
    return LinkState.opening(state.page, values, state.default_language)


def described(state: LinkState, scene: str, words: Words, leaving_out: Set[str]) -> dict[str, str]:
    """The scene's settings in words, from which two pictures' headings name what differs."""

    def first_found(*keys: str) -> str | None:
        return next((words.say(key) for key in keys if words.find(key)), None)

    def option(setting: Setting[object], value: object) -> str:
        if isinstance(setting, Switch):
            return words.say("stage.on" if value else "stage.off")
        keys = (f"{setting.label}.{value}", f"data.{setting.label}.{value}", f"data.{value}")
        return first_found(*keys) or (value if isinstance(value, str) else setting.spell(value))

    descriptions = {}
    for name, setting in list(state.read_by.get(scene, {}).items()):
        if not _of_the_picture(name) or name in leaving_out or isinstance(setting, Drawing):
            continue
        value = state.get(setting)
        if name == "seed":
            descriptions[name] = words.say("stage.seed", number=plain(value + 1))
        else:
            chosen = value if isinstance(setting, Choices) else (value,)
            label = first_found(setting.label, f"data.{setting.label}") or name
            descriptions[name] = f"{label}: {', '.join(option(setting, each) for each in chosen)}"
    return descriptions
