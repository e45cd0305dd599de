"""The column beside a picture. Each of its choices leads to a variant that the file holds."""

import html
from collections.abc import Mapping, Sequence
from typing import Any

from pages.kit import pin
from pages.kit.lesson import Scene
from pages.kit.link import OWN_KINDS
from pages.kit.options import fit_in_a_row, option_name
from pages.kit.settings import Choice, Setting, Switch, Whole
from pages.kit.text import Words

from . import markup
from .variants import Variant

_FEW_NUMBERS = 7  # a whole number with more options than this is a slider, which needs Python


def options(setting: Setting[Any]) -> Sequence[Any]:
    """The values that a file can offer: none for a control that needs Python."""
    match setting:
        case Switch():
            return False, True
        case Choice(name="data" | "picture"):
            return [option for option in setting.options if option not in OWN_KINDS]
        case Choice():
            return setting.options
        case Whole(options=tuple()) if len(setting.options) <= _FEW_NUMBERS:
            return setting.options
    return ()


def _targets(setting: Setting[Any], here: Variant, variants: list[Variant]) -> dict[Any, int]:
    """For each option, the variant that has it and is otherwise most like this one."""

    def distance(variant: Variant) -> tuple[bool, int, int]:
        changed = here.fixed.items() ^ variant.fixed.items()
        return variant is not here, len({name for name, _ in changed}), len(variant.settings)

    targets = {}
    for option in setting.options if isinstance(setting, Choice) else options(setting):
        text = setting.spell(option)
        having = [v for v in variants if setting.name in v.read and v.text_of(setting) == text]
        if having:
            targets[option] = variants.index(min(having, key=distance))
    return targets


def _control(setting: Setting[Any], words: Words, now: Any, targets: Mapping[Any, int]) -> str:
    label = html.escape(words.say(setting.label))
    hint = html.escape(words.say(key) if words.find(key := f"{setting.label}.help") else "")
    common = f'data-control="{setting.name}" title="{hint}"'
    if isinstance(setting, Switch):
        box = f'type="checkbox" role="switch" value="{targets[not now]}" {"checked" * now}'
        return f'<label class="switch"><input {box} {common}>{label}</label>'
    names = {option: option_name(setting, words, option) for option in targets}
    if setting.name != "data" and fit_in_a_row(names.values()):
        buttons = "".join(
            f'<label><input type="radio" value="{targets[option]}" {"checked" * (option == now)} '
            f"{common}><span>{html.escape(name)}</span></label>"
            for option, name in names.items()
        )
        return f'<fieldset><legend>{label}</legend><div class="segments">{buttons}</div></fieldset>'
    rows = "<option hidden selected></option>" * (now not in names) + "".join(
        f'<option value="{targets[option]}" {"selected" * (option == now)}>{html.escape(name)}'
        for option, name in names.items()
    )
    return f'<label class="field">{label}<select {common}>{rows}</select></label>'


def choices(here: Variant, variants: list[Variant]) -> str:
    """The controls that work here, and in small print the settings that cannot be changed."""
    view, shown, working = here.view, [], set(here.on_stage.values())
    for setting in view.controls:
        now, targets = view.get(setting), _targets(setting, here, variants)
        if targets.keys() - {now}:
            is_data = setting.name in ("data", "picture")
            words = Words(view.language, view.page, "data") if is_data else view
            shown.append(_control(setting, words, now, targets))
            working.add(setting.name)
    in_sight = {setting.name for setting in view.controls} | here.fixed.keys()
    described = pin.described(here.state, view.scene, view, working)
    fixed = " · ".join(text for name, text in described.items() if name in in_sight)
    return "".join(shown) + (fixed and markup.notice(fixed))


def tries(words: Words, scene: Scene, steps: Sequence[str]) -> str:
    buttons = "".join(
        markup.button("try", words.say(f"try.{step}"), "pill", f'value="{step}"') for step in steps
    )
    top = f'<p class="eyebrow">{words.say("try_this")}</p>'
    return buttons and f'{top}<div class="each-tries">{buttons}</div>'
