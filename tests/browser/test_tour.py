"""Tours and "Hide the answer": in a file with no server, then in the app."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pages.kit import catalog
from pages.kit.recording import record
from tests.browser.reader import part, pixels, point_in, query
from tests.browser.stage_file import example
from tests.browser.tour_shots import VIEWS, walk
from tests.serving import settle

KEPT = "localStorage.getItem('spread-and-pull.tour.example-example')"
NO_STORAGE = (
    """Object.defineProperty(window, "localStorage", { get() { throw new Error("no"); } })"""
)
TOURED = [page for page in catalog.QUESTIONS if catalog.lesson(page).main.tour]


def button(page, name):
    return page.get_by_test_id(f"tour-{name}").first


def expect_shown(page, description):
    expect(part(page, "canvas")).to_have_attribute("aria-label", description)


def test_each_step_shows_only_what_has_come_and_the_picture_keeps_its_place(open_file):
    page = open_file(example())
    place = "stage.views[0].rect", "stage.el.canvas.getBoundingClientRect().toJSON()"
    first = [page.evaluate(each) for each in place]
    expect(part(page, "answer")).to_have_text("Here is a dot.")
    expect(part(page, "slider")).to_be_hidden()
    expect(part(page, "probe")).to_be_hidden()
    assert page.evaluate("reported.withheld") == ["controls", "tries", "formula"]
    for description in (
        "The plane; A sketch; the dot",
        "The plane; the dot",
        "The plane; Half way is 0.350; the dot",
        "The plane; Half way is 0.350; the dot",
        "The plane; Half way is 0.350; The bar; the dot",  # revealed, though nobody guessed
    ):
        expect_shown(page, description)
        assert [page.evaluate(each) for each in place] == first
        button(page, "next").click()
    whole = "The plane; Half way is 0.500; The bar; Share 50% of 4; the dot; the ring"
    expect_shown(page, f"The share is 50%.; {whole}")
    assert [page.evaluate(each) for each in place] == first
    assert page.evaluate("reported.withheld") == []


def test_a_slide_is_noticed_and_its_sentence_goes_when_it_no_longer_holds(open_file):
    page = open_file(example(tour="2"))
    expect(page.locator(".stage")).to_have_attribute("data-touch", "slider")
    part(page, "slider").fill("2")
    expect(part(page, "answer")).to_have_text("Its size is 4.")
    expect(button(page, "task")).not_to_have_class(re.compile("done"))
    part(page, "slider").fill("3")
    expect(button(page, "spoken")).to_have_text("Done. Now it is large.")
    part(page, "slider").fill("0")
    expect(part(page, "answer")).to_have_text("Its size is 1.")
    expect(button(page, "task")).to_have_class(re.compile("done"))


def test_the_probe_snaps_to_its_lattice_with_no_server_and_is_noticed(open_file):
    page = open_file(example(tour="3"))
    page.mouse.move(*point_in(part(page, "probe")))
    page.mouse.down()
    x, y = page.evaluate("[...stage.views[0].project([-1.4, 0.1], 2)]")[:2]
    left, top = point_in(part(page, "canvas"), 0, 0)
    page.mouse.move(left + x, top + y)
    expect_shown(page, re.compile("Half way is −0.75"))
    expect(button(page, "task")).not_to_have_class(re.compile("done"))
    page.mouse.up()
    expect(button(page, "task")).to_have_class(re.compile("done"))


def test_play_is_noticed_at_its_end(open_file):
    page = open_file(example(tour="5"))
    part(page, "play").click()
    expect(button(page, "task")).to_have_class(re.compile("done"))
    expect(part(page, "value")).to_have_value("4096")


@pytest.mark.parametrize(
    ("option", "said"),
    [("It grows", "Yes. See it grow."), ("It stays", "Not quite. It cannot stay.")],
)
def test_a_prediction_comes_before_the_reveal(open_file, option, said):
    page = open_file(example(tour="4"))
    expect(part(page, "canvas")).not_to_have_attribute("aria-label", re.compile("The bar"))
    page.get_by_role("button", name=option).click()
    expect(part(page, "answer")).to_have_text(said)
    expect_shown(page, re.compile("The bar"))
    assert not [
        v["id"] for v in Axe().run(page).response["violations"] if v["impact"] != "moderate"
    ]


def test_a_clicker_walks_the_tour_and_stops_at_an_answer(open_file):
    page = open_file(example(tour="3"))
    for key, said in [
        ("PageDown", "Does the bar grow?"),
        ("PageDown", "See it grow."),
        ("PageDown", "Watch it all."),
        ("PageUp", "See it grow."),
    ]:
        page.keyboard.press(key)
        expect(part(page, "answer")).to_have_text(said)


def test_the_keyboard_alone_finishes_the_tour_which_then_stays_finished(open_file):
    page = open_file(example())
    button(page, "next").focus()
    for _ in range(6):
        page.keyboard.press("Enter")
    expect(button(page, "restart")).to_be_focused()
    page.reload()
    expect(part(page, "answer")).to_have_text("The share is 50%.")
    button(page, "restart").click()
    expect(part(page, "answer")).to_have_text("Here is a dot.")
    button(page, "skip").click()
    assert page.evaluate(KEPT) == "finished"


@pytest.mark.parametrize("script", ["", NO_STORAGE])
def test_one_click_skips_to_the_stage_at_its_defaults(open_file, script):
    page = open_file(example(lang="en"), script=script)
    button(page, "skip").click()
    expect(part(page, "answer")).to_have_text("The share is 50%.")
    assert pixels(page) == pixels(open_file(example(seed="1")))  # which opens no tour
    assert script or page.evaluate(KEPT) == "skipped"


@pytest.mark.parametrize(("motion", "fades"), [("no-preference", True), ("reduce", False)])
def test_new_things_fade_in_unless_motion_is_unwelcome(open_file, motion, fades):
    page = open_file(example(), reduced_motion=motion)
    assert page.evaluate("stage.el.next.click(), Boolean(stage.fade)") == fades
    page.wait_for_function("!stage.fade")


def test_hiding_takes_the_answers_parts_and_leaves_the_inputs(open_file):
    page = open_file(example(hide="1"))
    hidden = "What do you expect? The answer is hidden."
    expect_shown(page, f"{hidden}; The plane; Half way is ?; The bar; the dot")
    assert page.evaluate("stage.scene().texts.size") == "4"
    orange = """() => {
        const { width, height } = stage.el.canvas;
        const { data } = stage.canvas.ctx.getImageData(0, 0, width, height);
        return data.filter((red, k) => k % 4 === 0 && red === 0xd9 && data[k + 2] === 0x06).length;
    }"""
    assert page.evaluate(orange) < 100 < 10_000 < open_file(example(seed="1")).evaluate(orange)


@pytest.mark.parametrize("size", [(480, 360), (960, 540)])
def test_a_small_frame_holds_the_whole_tour(open_file, size):
    page = open_file(example(), dict(zip(("width", "height"), size, strict=True)), fit=True)
    for _ in range(6):
        expect(button(page, "next")).to_be_in_viewport(ratio=1)
        assert (
            page.evaluate("Math.min(...stage.views.map(({ rect }) => Math.min(rect.w, rect.h)))")
            > 100
        )
        button(page, "next").click()
    expect(page.locator(".stage")).to_be_in_viewport(ratio=1)


# In the app


@pytest.mark.parametrize("name", TOURED)
def test_on_a_phone_the_sentence_the_picture_and_next_share_one_screen(open_page, server, name):
    options = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
    page = open_page(name, VIEWS["phone"], tours=True, **options)
    steps = record(name).stages[0].cue["tour"]["steps"]
    assert query(page) == {} or not steps[0]["fits"]
    for number in range(1, len(steps)):
        page.locator(f'[data-tour-step="{number}"]').first.wait_for()
        for element in (part(page, "answer"), part(page, "canvas"), button(page, "next")):
            expect(element).to_be_in_viewport(ratio=0.99)
        assert part(page, "canvas").bounding_box()["height"] > 200
        button(page, "next").tap()
    expect(button(page, "next")).to_be_in_viewport(ratio=0.99)


def test_a_tour_brings_in_the_page_around_it_and_its_link_follows(open_page, server):
    page = open_page("adding_noise", tours=True, reduced_motion="reduce")
    tries, formula = page.locator(".st-key-tries-main button").first, page.locator(".katex").first
    expect(tries).to_be_hidden()
    expect(formula).to_be_hidden()
    for sight in walk(page, server.url, "adding_noise"):
        page.wait_for_function("(step) => location.search.includes(step)", arg=f"tour={sight[0]}")
    expect(tries).to_be_visible()
    expect(formula).to_be_visible()
    button(page, "next").click()
    settle(page)
    assert query(page) == {}


def test_next_waits_for_no_server(open_page):
    page = open_page("adding_noise", tours=True)
    first = part(page, "answer").inner_text()
    page.evaluate("WebSocket.prototype.send = () => {}")
    button(page, "next").click()
    expect(part(page, "answer")).not_to_have_text(first)
    button(page, "back").click()
    expect(part(page, "answer")).to_have_text(first)


def test_a_restart_brings_back_the_data_that_the_tour_speaks_of(open_page):
    page = open_page("adding_noise?picture=photo", tours=True, reduced_motion="reduce")
    expect(button(page, "next")).to_be_hidden()
    button(page, "restart").click()
    page.wait_for_function("!location.search.includes('photo')")
    settle(page)
    assert pixels(page) == pixels(open_page("adding_noise?tour=1", reduced_motion="reduce"))


def test_a_clicker_walks_a_presented_tour_through_other_data_and_out_of_it(open_page):
    tour = catalog.lesson("schedules").main.tour
    number, step = next((k, step) for k, step in enumerate(tour, 1) if step.settings)
    page = open_page(f"schedules?present=1&tour={number - 1}", reduced_motion="reduce")
    while not page.locator(f'[data-tour-step="{number}"]').count():
        page.keyboard.press("PageDown")
        settle(page)
    assert query(page).items() >= step.settings.items()
    while page.locator("[data-tour-step]").count():
        page.keyboard.press("PageDown")
        settle(page)
    page.wait_for_function("!location.search.includes('tour')")
    assert query(page) == {"present": "1"}


def test_a_step_that_fills_has_a_wide_stage_to_itself(open_file):
    page = open_file(record("dimension?tour=1").stages[0])
    expect(page.locator(".stage")).not_to_have_class(re.compile("focused"))
    assert page.evaluate("stage.views[0].rect.h / stage.el.canvas.clientHeight") > 0.7


@pytest.mark.parametrize("setting", ["flat=1", "sigma=3"])
def test_a_step_gives_way_to_a_link_that_makes_another_picture(open_page, setting):
    page = open_page(f"what_fades?tour=4&{setting}")
    page.wait_for_function("!location.search.includes('tour')")
    expect(button(page, "next")).to_be_hidden()
    assert setting in page.url


def test_hide_leaves_what_a_step_speaks_of(open_file):
    assert pixels(open_file(example(tour="5", hide="1"))) == pixels(open_file(example(tour="5")))
