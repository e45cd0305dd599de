"""The stage as one piece of JavaScript, which defines `mountStage` (see assets/stage/stage.js)."""

import json

from . import assets
from .palette import INKS, LETTERS, RAMP, ink_rules

_MARKS = ("film", "scene", "pen", "labels", "axes", "marks")
_PICTURE = ("layout", "legend", "panels", "painter")
_CONTROLS = ("canvas", "export", "outbox", "slider", "pointer", "keys", "tour", "words", "stage")


def stage_script() -> str:
    themes = ink_rules(False, ".stage") + ink_rules(True, ".stage.dark")
    constants = {
        "INKS": INKS,
        "LETTERS": LETTERS,
        "RAMP": RAMP,
        "STAGE_HTML": assets.read("stage/stage.html"),
        "STAGE_CSS": themes + assets.read("stage/stage.css", "stage/tour.css", "shared.css"),
    }
    lines = [f"const {name} = {json.dumps(value)};\n" for name, value in constants.items()]
    files = (f"stage/{name}.js" for name in _MARKS + _PICTURE + _CONTROLS)
    return "".join(lines) + assets.read(*files)
