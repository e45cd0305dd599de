"""Every page in Firefox and in WebKit, which is Safari and every browser on an iPhone."""

import os
import shutil

import pytest

from pages.kit import catalog
from tests.serving import settle, visit

pytest.importorskip("xvfbwrapper", reason="these browsers are driven on Linux only")

from tests.browser import engines

PART = """(name) => [...document.querySelectorAll("*")]
    .map((each) => each.shadowRoot?.querySelector(`[data-testid="stage-${name}"]`)).find(Boolean)"""
PIXELS = f"""() => ({PART})("canvas").toDataURL()"""
COLOURS = f"""() => {{
    const canvas = ({PART})("canvas");
    const {{ data }} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
}}"""


@pytest.fixture(scope="module", params=engines.PROGRAMS)
def page(request):
    missing = [name for name in engines.PROGRAMS[request.param] if not shutil.which(name)]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"not on PATH: {missing}")
    with engines.open_engine(request.param) as opened:
        yield opened


def point_in(page, name, across=0.5):
    box = page.evaluate(f"(name) => ({PART})(name).getBoundingClientRect().toJSON()", name)
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


def drag(page, start, end):
    """Drags, and returns the picture and the link's query once the server has answered."""
    link = page.evaluate("() => location.search")
    page.drag(start, end)
    page.wait_for_function("(link) => location.search !== link", link)
    settle(page, calm=100)
    return page.evaluate(PIXELS), page.evaluate("() => location.search")


@pytest.mark.parametrize("path", ["", *catalog.QUESTIONS])
def test_a_page_draws_and_scrubs(page, server, path):
    visit(page, f"{server.url}/{path}")
    early, _ = drag(page, point_in(page, "slider", 0.9), point_in(page, "slider", 0.13))
    late, _ = drag(page, point_in(page, "slider", 0.13), point_in(page, "slider", 0.7))
    assert early != late
    assert page.evaluate(COLOURS) > 50
    assert page.errors() == []


@pytest.mark.parametrize("path", ["normal_tangent", "pca"])
def test_the_probe_is_dragged(page, server, path):
    before = visit(page, f"{server.url}/{path}").evaluate(PIXELS)
    x, y = point_in(page, "probe")
    after, query = drag(page, (x, y), (x - 90, y + 40))
    assert after != before
    assert "probe=" in query
    assert page.errors() == []


def test_an_error_in_the_console_would_be_seen(page, server):
    page.goto(f"{server.url}/")
    page.evaluate("""() => {
        const script = document.createElement("script");
        script.textContent = "console.error('logged'); throw new Error('thrown')";
        document.documentElement.append(script);
    }""")
    assert all(word in str(page.errors()) for word in ("logged", "thrown"))
