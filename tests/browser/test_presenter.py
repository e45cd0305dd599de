"""Presenter mode and its keys."""

import pytest
from playwright.sync_api import expect

from pages.kit import catalog
from tests.browser.reader import part, press, query
from tests.serving import settle

CALL = {"width": 1280, "height": 720}
HALL = {"width": 1920, "height": 1080}
SCROLLS = """() => [...document.querySelectorAll('[data-testid="stMain"], [class*="st-key-side-"]')]
    .filter((box) => box.scrollHeight > box.clientHeight + 1).map((box) => box.className)"""


@pytest.mark.parametrize("name", catalog.QUESTIONS)
def test_a_presented_page_fills_the_window_without_scrolling(open_page, name):
    page = open_page(f"{name}?present=1", CALL)
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    for size in (CALL, HALL):
        page.set_viewport_size(size)
        settle(page)
        assert page.evaluate(SCROLLS) == []
        assert part(page, "canvas").bounding_box()["height"] > 0.4 * size["height"]
        expect(page.locator(".katex-display").first).to_be_in_viewport(ratio=1)


def test_a_clicker_walks_the_steps_and_on_to_the_next_page(open_page):
    page = open_page("normal_tangent")
    press(page, "Present")
    main = catalog.lesson("normal_tangent").main
    for step in main.tries:
        page.keyboard.press("PageDown")
        settle(page)
        assert query(page)["try"] == f"{main.name}.{step}"
    page.keyboard.press("PageDown")
    page.wait_for_url("**/dimension?*")
    settle(page)
    assert query(page) == {"present": "1"}
    page.keyboard.press("PageUp")
    page.wait_for_url("**/normal_tangent?*")


def test_space_plays_and_the_arrows_scrub_even_after_a_click(open_page):
    page = open_page("normal_tangent?present=1")
    press(page, "Draw new noise")
    start = int(part(page, "slider").input_value())
    page.keyboard.press("ArrowLeft")
    expect(part(page, "slider")).to_have_value(str(start - 1))
    page.keyboard.press("Space")
    expect(part(page, "slider")).to_have_value(part(page, "slider").get_attribute("max"))
    assert query(page)["seed"] == "1"


def test_the_answer_hides_with_the_read_outs_and_the_values(open_page):
    page = open_page("normal_tangent?present=1")
    formula = page.locator(".katex-display").first
    expect(formula).to_contain_text("0.924")
    page.get_by_text("Hide the answer").click()
    expect(part(page, "answer")).to_contain_text("hidden")
    expect(formula).not_to_contain_text("0.924")
    assert "0.924" not in part(page, "canvas").get_attribute("aria-label")
