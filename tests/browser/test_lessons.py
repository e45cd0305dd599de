"""Both lessons that ship with the app, given from the keyboard alone."""

import pytest
from playwright.sync_api import expect

from pages.kit import catalog, playlist
from pages.kit.lesson import Exercise
from tests.browser.reader import part, press_and_wait, query
from tests.serving import settle

CONTROLS = ":is(button, input, a):not(:disabled, [tabindex='-1'], [type='radio'], [role='radio'])"
NOTE_FOCUS = """() => {
    window.reached = new Set();
    addEventListener("keyup", (event) => reached.add(event.composedPath()[0]), true);
}"""
UNREACHED = """(controls) => controls
    .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !reached.has(each))
    .map((each) => each.outerHTML.slice(0, 150))"""


def tab_to(page, control):
    for _ in range(90):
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


def walk_the_tour(page):
    """PageDown takes each step, shows each prediction's answer, and at last leaves the tour."""
    touring, seen = page.locator("[data-tour-step]"), set()
    expect(touring.first).to_be_attached()
    for _ in range(30):
        if not touring.count():
            break
        seen.add(touring.first.get_attribute("data-tour-step"))
        page.keyboard.press("PageDown")
        settle(page, calm=100)
    assert len(seen) >= 4 and not touring.count()


@pytest.mark.parametrize("name", playlist.SHIPPED)
def test_a_lesson_needs_no_mouse(open_page, name):
    plan, page = playlist.shipped(name, "en"), open_page("?lang=en")
    tab_to(page, page.get_by_role("link", name=plan.title))
    press_and_wait(page, "Enter")
    for number, entry in enumerate(plan.entries, 1):
        expect(page.locator(".lesson-note")).to_have_text(entry.note)
        settle(page, calm=100)
        lesson = catalog.lesson(entry.page)
        shown = lesson.parts()[entry.query.get("scene", lesson.main.name)]
        if isinstance(shown, Exercise):
            vote_and_run(page, shown)
            expect(page.locator(".verdict")).to_be_visible()
        elif entry.tour_step == "1":
            walk_the_tour(page)
        else:
            work_the_stage(page)
        if "hide" in entry.query:
            press_and_wait(page, "h")
            assert "hide" not in query(page), entry
        assert_tab_reaches_every_control(page)
        if number < len(plan.entries):
            press_and_wait(page, "PageDown")
