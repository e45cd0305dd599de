"""Every page, for readers on a laptop, on a phone, in the dark, and with no network."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pages.kit import catalog
from tests.browser.reader import part, point_in
from tests.serving import PHONE, settle

PATHS = ["", *catalog.QUESTIONS]
OVERFLOWING = """() => [...document.querySelectorAll('[data-testid="stMain"], .katex-display')]
    .filter((box) => box.scrollWidth > box.clientWidth + 2)
    .map((box) => box.innerText.slice(0, 60))"""
LONGEST_ANSWER = """async (slider) => {
    const box = slider.closest(".stage").querySelector(".answer-box");
    let excess = 0;
    for (let stop = 0; stop <= slider.max; stop += 3) {
        slider.value = stop;
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
        excess = Math.max(excess, box.scrollHeight - box.clientHeight);
    }
    return excess;
}"""


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(("language", "theme"), [("ko", "light"), ("en", "dark")])
def test_a_page_on_a_laptop(open_page, server, path, language, theme):
    page = open_page(f"{path}?lang={language}", color_scheme=theme, reduced_motion="reduce")
    expect(page.locator(".stage").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".katex-error")).to_have_count(0)
    assert part(page, "slider").evaluate(LONGEST_ANSWER) <= 1

    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert all(url.startswith((server.url, "blob:", "data:")) for url in loaded)

    violations = Axe().run(page).response["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert not [(v["id"], node["html"][:150]) for v in serious for node in v["nodes"]]


@pytest.mark.parametrize("path", PATHS)
def test_a_page_on_a_phone(open_page, path):
    page = open_page(path, PHONE, has_touch=True, is_mobile=True, reduced_motion="reduce")
    assert page.evaluate(OVERFLOWING) == []
    assert part(page, "slider").evaluate(LONGEST_ANSWER) <= 1


def swipe(page, start, dx, dy):
    session, (x, y) = page.context.new_cdp_session(page), start
    for step in range(11):
        touch = [{"x": x + dx * step / 10, "y": y + dy * step / 10}]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touch})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)


def test_a_finger_moves_the_probe_by_its_handle_and_scrolls_anywhere_else(open_page):
    page = open_page("normal_tangent", PHONE, has_touch=True, is_mobile=True)
    main = page.get_by_test_id("stMain")
    swipe(page, point_in(part(page, "probe")), -40, -60)
    assert "probe=" in page.evaluate("location.search")
    assert main.evaluate("main => main.scrollTop") == 0
    swipe(page, point_in(part(page, "canvas"), 0.3, 0.3), 0, -150)
    assert main.evaluate("main => main.scrollTop") > 50


@pytest.mark.parametrize(("motion", "label"), [("no-preference", "Pause"), ("reduce", "Play")])
def test_the_home_page_plays_unless_motion_is_unwelcome(open_page, motion, label):
    expect(part(open_page("", reduced_motion=motion), "play")).to_have_attribute(
        "aria-label", label
    )
