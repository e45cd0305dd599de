"""Opens a link with AppTest, and reads back what a reader would be shown."""

import re
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from pages.kit import catalog
from tests.scenes.checks import HOLE, header
from tests.serving import ROOT


def open_link(link):
    page, _, query = link.partition("?")
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=300)
    app.query_params.update(parse_qsl(query))
    if page:
        app.switch_page(catalog.script(page))
    return app.run()


def settings(app):
    return app.session_state["state"].values


def sent(app, component):
    protos = [element.proto for element in app.get("bidi_component")]
    return [proto.bytes for proto in protos if proto.component_name == component]


def stages(app):
    """The header of each stage's film."""
    bundles = sent(app, "stage")
    return [header(each[4 + int.from_bytes(each[:4], "little") :]) for each in bundles]


def words(app):
    """Every piece of text on the page, but for the style sheet."""
    texts = [each.proto.body for each in app.get("html") if "<style>" not in each.proto.body]
    texts += [re.sub(r"\$.+?\$", "", each.value) for each in app.markdown]
    return texts + [each.label for each in app.button]


def assert_sound(app):
    """No exception, and no hole in a sentence."""
    assert not app.exception, app.exception[0].stack_trace
    for text in words(app):
        assert not HOLE.search(text), text
