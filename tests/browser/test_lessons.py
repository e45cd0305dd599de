"""Both lessons of the teaching guide, given from the keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from pages.kit import catalog
from pages.kit.lesson import Exercise
from tests.browser.reader import part, press_and_wait, query
from tests.serving import ROOT, settle, visit

GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
CONTROLS = ":is(button, input, a):not(:disabled, [tabindex='-1'], [type='radio'], [role='radio'])"
NOTE_FOCUS = """() => {
    window.reached = new Set();
    addEventListener("keyup", (event) => reached.add(event.composedPath()[0]), true);
}"""
UNREACHED = """(controls) => controls
    .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !reached.has(each))
    .map((each) => each.outerHTML.slice(0, 150))"""


def lesson_links(number):
    """The English links in the timed rows of a part's table."""
    section = GUIDE.split(f"### Part {number}")[1].split("\n#")[0]
    rows = "".join(re.findall(r"^\| \d+ \|.*", section, re.MULTILINE))
    return re.findall(r"\(http://localhost:8501/(\S*?)\)", rows)


def tab_to(page, control):
    for _ in range(60):
        page.keyboard.press("Tab")
        if control.evaluate("control => control.matches(':focus')"):
            return
    pytest.fail(f"Tab does not reach {control}")


def work_the_stage(page):
    slider, play = part(page, "slider"), part(page, "play")
    if slider.is_visible():
        stop = int(slider.input_value())
        press_and_wait(page, "ArrowLeft" if stop > 1 else "ArrowRight")
        assert int(slider.input_value()) != stop
        page.keyboard.press("Space")
        expect(play).to_have_attribute("aria-label", "Pause")
        page.keyboard.press("Space")
        settle(page, calm=100)
    if part(page, "probe").is_visible():
        tab_to(page, part(page, "probe"))
        press_and_wait(page, "ArrowUp")
        assert "probe" in query(page)


def vote_and_run(page, exercise):
    guess, ran = exercise.settings()
    tab_to(page, page.get_by_role("radio").first)
    press_and_wait(page, "ArrowDown")
    press_and_wait(page, "PageDown")
    assert query(page).keys() >= {guess.name, ran.name}


def assert_tab_reaches_every_control(page):
    controls = page.get_by_test_id("stMain").locator(CONTROLS)
    page.evaluate(NOTE_FOCUS)
    for _ in range(80):
        page.keyboard.press("Tab")
        if not (unreached := controls.evaluate_all(UNREACHED)):
            break
    assert not unreached


@pytest.mark.parametrize("number", [1, 2])
def test_a_lesson_needs_no_mouse(open_page, server, number):
    links = lesson_links(number)
    assert len(links) >= 5
    page = open_page(links[0])
    for link in links:
        visit(page, f"{server.url}/{link}")
        lesson = catalog.lesson(link.partition("?")[0])
        shown = lesson.parts()[query(page).get("scene", lesson.main.name)]
        if isinstance(shown, Exercise):
            vote_and_run(page, shown)
        else:
            work_the_stage(page)
        if "hide" in query(page):
            press_and_wait(page, "h")
            assert "hide" not in query(page), link
        if isinstance(shown, Exercise):
            expect(page.locator(".verdict")).to_be_visible()
        assert_tab_reaches_every_control(page)
        press_and_wait(page, "PageDown")
