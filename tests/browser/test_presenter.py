"""Presenter mode and its keys."""

import pytest
from playwright.sync_api import expect

from pages.kit import catalog
from tests.browser.layout import faults
from tests.browser.reader import drag, hit, part, point_in, press, query
from tests.serving import serve, settle

CALL = {"width": 1280, "height": 720}
HALL = {"width": 1920, "height": 1080}


@pytest.mark.parametrize("name", catalog.QUESTIONS)
def test_a_presented_page_fills_the_window_without_scrolling(open_page, name):
    page = open_page(f"{name}?present=1", CALL)
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    for size in (CALL, HALL):
        page.set_viewport_size(size)
        settle(page)
        assert faults(page) == []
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


@pytest.mark.parametrize(
    "link", ["spreading?t=0&hide=1", "adding_noise?scene=shell&d=2", "schedules?scene=pure"]
)
def test_the_clicker_goes_back_through_the_same_settings(open_page, link):
    page = open_page(f"{link}&present=1")
    met = []
    for _ in range(6):
        met.append((page.url.partition("?")[0], query(page)))
        hit(page, "PageDown")
    for place in reversed(met):
        hit(page, "PageUp")
        assert (page.url.partition("?")[0], query(page)) == place


def test_the_clicker_works_after_any_control(open_page):
    page = open_page("normal_tangent?present=1")
    controls = [
        page.get_by_text("Hide the answer"),
        page.get_by_role("combobox").first,
        part(page, "slider"),
        part(page, "value"),
        page.get_by_role("button", name="Options"),
        page.get_by_role("button", name="Share"),
    ]
    for control in controls:
        control.click()
        settle(page)
        hit(page, "PageDown")
        assert "try" in query(page), control
        expect(page.get_by_role("listbox").or_(page.locator("img.qr"))).to_have_count(0)
        hit(page, "PageUp")
        assert "try" not in query(page), control


def test_the_share_dialog_stays_and_has_the_value_on_show(open_page):
    page = open_page("normal_tangent?present=1&sigma=0.05")
    part(page, "play").click()
    expect(part(page, "value")).not_to_have_value("0.05")
    press(page, "Share")
    page.set_viewport_size(HALL)
    settle(page, calm=600)
    expect(part(page, "play")).to_have_attribute("aria-label", "Play")
    link = page.get_by_role("dialog").locator("code").inner_text()
    assert link.endswith(f"sigma={part(page, 'value').input_value()}")
    hit(page, "Escape")
    press(page, "Draw new noise")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_no_stale_number_or_hint_shows_beside_a_moving_stage(open_page):
    page = open_page("normal_tangent?present=1")
    hit(page, "PageDown")
    value = page.locator('.katex-html [style*="currentcolor"]').last
    hint, clear = page.locator(".notice.look"), "rgba(0, 0, 0, 0)"
    expect(hint).to_be_visible()
    slider = part(page, "slider")
    drag(page, point_in(slider), point_in(slider, 0.9), release=False)
    expect(value).to_have_css("color", clear)
    expect(hint).to_be_hidden()
    page.mouse.up()
    expect(value).not_to_have_css("color", clear)


def test_a_stage_gives_way_to_a_chart_without_an_error(open_page):
    """A server's first chart is slow, so the old stage stands for a while in the chart's card."""
    with serve() as fresh:
        page = open_page(f"{fresh.url}/schedules?present=1", CALL)
        page.evaluate("""() => new MutationObserver(() => {
            window.sawError ||= document.body.textContent.includes("BidiComponent Error");
        }).observe(document.body, { subtree: true, childList: true })""")
        page.locator(".st-key-presenter").get_by_role("combobox").click()
        page.get_by_role("option").nth(
            list(catalog.lesson("schedules").parts()).index("curves")
        ).click()
        expect(page.locator(".vega-embed .marks").first).to_be_visible()
        assert page.evaluate("window.sawError") is False
