"""Exported files, opened from disk with no network."""

import re

import pytest
from playwright.sync_api import expect

from pages.export.one_file import web_page
from pages.export.site import Site
from pages.kit import catalog
from pages.kit.playlist import Entry, Playlist
from pages.kit.recording import record
from pages.runtime import jobs
from tests.browser.reader import drag, part, pixels, point_in, press, query
from tests.browser.test_engines import COLOURS, PART, PIXELS
from tests.browser.test_engines import page as engine  # noqa: F401
from tests.browser.test_engines import point_in as engine_point
from tests.serving import LAPTOP, PHONE

PAGE = "pca"  # it has a probe, and is cheap
LESSON = catalog.lesson(PAGE)
EXERCISE = LESSON.exercises[0]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "with a space"
    Site(folder, "https://lab.example").write_page(PAGE)
    return (folder / "en" / f"{PAGE}.html").as_uri()


@pytest.fixture(scope="module")
def lesson_file(tmp_path_factory):
    entries = (
        Entry("normal_tangent", {}, "<b>First</b>"),
        Entry("normal_tangent", {"data": "sphere", "tour": "0"}),
        Entry(PAGE, {"scene": EXERCISE.name}),
        Entry(PAGE, {"tour": "1", "hide": "1"}),
    )
    path = tmp_path_factory.mktemp("file") / "lesson.html"
    path.write_bytes(web_page(Playlist("Mine", entries), "en", compute=jobs.compute))
    return path.as_uri()


@pytest.fixture
def open_offline(browser):
    contexts, trouble = [], []

    def opened(url, viewport=LAPTOP):
        contexts.append(browser.new_context(viewport=viewport, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.route(re.compile("^http"), lambda route: trouble.append(route.request.url))
        page.on("pageerror", lambda error: trouble.append(error.stack))
        page.goto(url)
        page.locator(".part[data-shown], .each-exercise").first.wait_for()
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not trouble


def expect_as_in_the_app(page, link):
    """The sentence on the stage and the formula under it."""
    view = record(link)
    (staged,) = view.stages
    for name in re.findall(r"\{(\w+)\}", staged.cue["html"][finding(staged)]):
        expect(part(page, "answer")).to_contain_text(staged.readouts.texts[name])
    formulas = page.locator(".part").first.locator(".display annotation")
    expect(formulas).to_have_text([tex for tex, _ in view.formulas])


def finding(staged):
    value = staged.readouts.value
    film = staged.typed_frame or staged.film
    return film.findings[0 if staged.typed_frame else staged.stops.index(value)]


def test_the_slider_and_the_tries_lead_where_they_do_in_the_app(open_offline, site):
    page = open_offline(f"{site}?tour=0")
    part(page, "slider").fill("5")
    page.wait_for_function("() => location.search.includes('sigma')")
    expect_as_in_the_app(page, f"{PAGE}?sigma={query(page)['sigma']}")
    for step in LESSON.main.tries:
        page.locator(f'[data-do="try"][value="{step}"]').first.click()
        page.wait_for_function("(step) => location.search.includes(step)", arg=f".{step}")
        expect(page.locator(".look").first).to_be_visible()
        expect_as_in_the_app(page, f"{PAGE}?{page.evaluate('location.search')[1:]}")
    before = part(page, "answer").inner_text()
    page.reload()
    expect(part(page, "answer")).to_have_text(before)


def test_data_is_chosen_and_what_is_lacking_is_left_to_the_app(open_offline, site):
    page = open_offline(f"{site}?data=sphere&count=30")
    expect(page.locator('[data-place="lacking"]').first).to_be_visible()
    expect(page.locator("a.outward").first).to_have_attribute(
        "href", re.compile(f"https://lab.example/{PAGE}\\?count=30&data=sphere&.*lang=en")
    )
    page.locator("select").first.select_option(label="Circle")
    page.wait_for_function("() => location.search.includes('circle')")
    expect_as_in_the_app(page, f"{PAGE}?data=circle")
    assert query(page) == {"data": "circle"}


def test_a_newcomer_walks_the_whole_tour_on_a_phone(open_offline, site):
    page = open_offline(site, PHONE)
    scene = page.locator(".each-scene").first
    for step in range(1, len(LESSON.main.tour) + 1):
        expect(scene).to_have_attribute("data-tour-step", str(step))
        page.get_by_test_id("tour-next").first.click()
    expect(page.locator(".each-side select").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_every_tab_and_exercise_opens(open_offline, site):
    page = open_offline(f"{site}?tab={LESSON.tabs[-1].name}")
    for scene in (LESSON.tabs[-1], *LESSON.tabs, *LESSON.further):
        page.locator(f'[data-do="tab"][value="{scene.name}"]:visible').first.click()
        expect(page.locator(f'[data-name="{scene.name}"][data-shown]')).to_be_visible()
    for exercise in LESSON.exercises:
        box = page.locator(f'[data-name="{exercise.name}"]')
        box.locator(f'[value="{exercise.right}"]').check()
        box.get_by_role("button", name="Run the experiment").click()
        expect(box.locator(".verdict.right")).to_be_visible()
        expect(box.locator(".each-picture :is(svg, table, canvas):visible").first).to_be_visible()
    expect(page.locator(".tex:not(.set), .katex-error")).to_have_count(0)


def test_a_figure_is_the_sentence_the_picture_and_the_slider(open_offline, site):
    page = open_offline(f"{site}?figure=1&sigma=0.5", {"width": 480, "height": 360})
    for name in ("answer", "canvas", "slider"):
        expect(part(page, name)).to_be_in_viewport(ratio=1)
    assert part(page, "canvas").bounding_box()["height"] > 220
    expect(part(page, "value")).to_have_value("0.5")
    assert page.locator("body").inner_text().strip() == ""  # nothing outside the stage


def test_a_clicker_walks_a_presentation(open_offline, site):
    page = open_offline(f"{site}?present=1&scene={EXERCISE.name}")
    expect(page.get_by_role("button", name="Run the experiment")).to_be_enabled()
    page.keyboard.press("PageDown")
    expect(page.locator('[data-place="verdict"]')).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    expect(page.locator(".part")).to_have_attribute("data-name", LESSON.exercises[1].name)


def test_a_clicker_walks_a_saved_lesson(open_offline, lesson_file):
    page = open_offline(lesson_file)
    position = page.locator(".bar option:checked")
    expect(page.locator(".note")).to_have_text("<b>First</b>")
    page.keyboard.press("PageDown")
    expect(position).to_contain_text("2 / 4")
    expect(page.locator(".stage[data-draws]")).to_be_visible()
    expect(part(page, "probe")).to_be_hidden()
    before, canvas = pixels(page), part(page, "canvas")
    drag(page, point_in(canvas, 0.25), point_in(canvas, 0.35), release=False)
    page.mouse.up()
    assert pixels(page) != before
    page.keyboard.press("PageDown")
    expect(page.get_by_role("button", name="Run the experiment")).to_be_enabled()
    page.keyboard.press("PageDown")
    expect(page.locator('[data-place="verdict"]')).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.locator("[data-tour-step='1']")).to_be_visible()
    expect(page.get_by_role("switch", name="Hide the answer")).to_be_checked()
    page.keyboard.press("PageDown")
    expect(page.locator("[data-tour-step='2']")).to_be_visible()


def test_a_try_keeps_its_value_between_the_stops(open_offline, lesson_file):
    page = open_offline(lesson_file)
    for step, settings in catalog.lesson("normal_tangent").main.tries.items():
        if "sigma" in settings and (button := page.locator(f'.pill[value="{step}"]')).count():
            button.click()
            expect(button).to_have_attribute("aria-pressed", "true")
            expect(part(page, "value")).to_have_value(f"{settings['sigma']:g}")


def test_the_app_saves_the_scene_on_show(open_page, open_offline, tmp_path):
    live = open_page(f"{PAGE}?data=circle&sigma=0.123&lang=en")
    press(live, "Share")
    with live.expect_download() as download:
        live.get_by_role("button", name="Save as a web page").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    page = open_offline(path.as_uri())
    expect(part(page, "answer")).to_have_text(part(live, "answer").inner_text())
    expect(part(page, "value")).to_have_value("0.123")


@pytest.mark.parametrize("edition", ["site", "lesson_file"])
def test_it_works_from_disk_in_the_other_engines(engine, edition, request):  # noqa: F811
    engine.goto(request.getfixturevalue(edition) + "?tour=0")
    engine.wait_for_function("() => document.querySelector('.part[data-shown] .katex')")
    engine.wait_for_function("() => document.fonts.check('1em KaTeX_Main')")
    for name in ("slider", "probe"):
        before, (x, y) = engine.evaluate(PIXELS), engine_point(engine, name)
        engine.drag((x, y), (x - 70, y + 30 * (name == "probe")))
        engine.wait_for_function(f"(before) => ({PIXELS})() !== before", before)
    assert engine.evaluate(f"() => ({PART})('answer').textContent")
    assert engine.evaluate(COLOURS) > 50
    assert engine.errors() == []
