"""Opens a link with AppTest, and reads back what a reader would be shown."""

import json
import re
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from pages.kit import catalog
from tests.serving import ROOT

MOST_FILM_BYTES = 1_500_000
SEALING = 16  # bytes that end a packet
HANGUL = re.compile("[가-힣]")


def lesson(page):
    return catalog.lesson(page)


def open_link(link):
    page, _, query = link.partition("?")
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=300)
    app.query_params.update(parse_qsl(query))
    if page:
        app.switch_page(catalog.script(page))
    return app.run()


def settings(app):
    return app.session_state["state"].values


def header(content):
    return json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])


def sent(app, component):
    protos = [element.proto for element in app.get("bidi_component")]
    return [proto.bytes for proto in protos if proto.component_name == component]


def stages(app):
    """Each stage's film and cue headers, with the header of its probe's film if it has one."""
    found = []
    for film, cue in zip(sent(app, "stage"), sent(app, "cue"), strict=True):
        size = header(cue)["sizes"][1]
        found.append((header(film), header(cue), header(cue[-size - SEALING :]) if size else None))
    return found


def words(app):
    """Every piece of text on the page, but for the style sheet."""
    texts = [each.proto.body for each in app.get("html") if "<style>" not in each.proto.body]
    texts += [re.sub(r"\$.+?\$", "", each.value) for each in app.markdown]
    return texts + [each.label for each in app.button]


def assert_sound(app):
    """No exception, no hole in a sentence, no NaN in a read-out, and no oversized film."""
    assert not app.exception, app.exception[0].stack_trace
    for text in words(app):
        assert not re.search(r"\{\w+\}|\*\*|\[\[|(?<!=)\bnan\b", text), text
    for film in sent(app, "stage"):
        assert len(film) <= MOST_FILM_BYTES
    for film, cue, probe in stages(app):
        known = film["texts"].keys() | (probe["texts"].keys() if probe else set())
        for text in cue["html"].values():
            assert set(re.findall(r"\{(\w+)\}", text)) <= known, text
            assert "$" not in text, text
        for name, numbers in film["numbers"].items():
            assert "nan" not in numbers, name
