"""A teacher puts a lesson together, takes it away, and gives it. And a scene in a frame."""

import html
import re

import pytest
from playwright.sync_api import expect

from pages.kit.playlist import Entry, Playlist
from pages.kit.playlist_format import from_file, to_link
from tests.browser.reader import part, press, press_and_wait, query
from tests.serving import settle, visit

NOTE = "<b>왜?</b> **ask** [x](y)"


def add(page, button, note):
    button.click()
    page.get_by_role("dialog").get_by_role("textbox").fill(note)
    page.get_by_role("dialog").get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)


def test_a_lesson_is_made_kept_saved_and_opened(open_page, server, tmp_path):
    page = open_page("normal_tangent?sigma=0.05&hide=1")
    add(page, page.locator(".st-key-add-pull button"), NOTE)
    add(page, page.locator(".st-key-add-gps button"), "vote")
    visit(page, f"{server.url}/pca?tour=3")  # a new session: only the browser remembers
    expect(page.get_by_role("button", name="My lesson (2)")).to_be_visible()
    add(page, page.get_by_test_id("stSidebar").get_by_role("button", name="Add to my"), "third")
    press(page, "My lesson (3)")
    for button in ("up-2", "remove-2"):
        page.locator(f".st-key-playlist-{button} button").click()
        settle(page)
    press(page, "Bring back")
    with page.expect_download() as download:
        press(page, "Save as a file")
    download.value.save_as(file := tmp_path / "lesson.jsonl")
    first, second, third = from_file(file.read_bytes()).playlist.entries
    assert first == Entry("normal_tangent", {"sigma": "0.05", "hide": "1"}, NOTE)
    assert (second.page, second.query["tour"], third.query["scene"]) == ("pca", "3", "gps")
    link = page.get_by_role("dialog").locator("code").inner_text()

    colleague = open_page(link)
    expect(colleague.get_by_role("dialog")).to_contain_text(NOTE)
    other = open_page("?seed=1")
    press(other, "My lesson")
    other.locator("input[type=file]").set_input_files(file)
    expect(other.get_by_role("dialog")).to_contain_text(NOTE)
    press(other, "Copy into my lesson")
    expect(other.get_by_role("button", name="My lesson (3)", include_hidden=True)).to_be_attached()


def test_the_clicker_walks_a_lesson_across_pages_and_back(open_page):
    links = ["pca?tour=3", "pca?scene=bend&hide=1", "normal_tangent?scene=gps", "pca?tour=1"]
    lesson = Playlist("", tuple(Entry.from_link(link, NOTE) for link in links))
    page = open_page(f"?lesson={to_link(lesson)}")
    page.get_by_role("link", name="Start the lesson").click()
    expect(page.locator(".lesson-note")).to_have_text(NOTE)
    settle(page)
    walk = [("PageDown", n) for n in (2, 3, 3, 4)] + [("PageUp", n) for n in (3, 2, 1)]
    for key, number in walk:  # the exercise takes two presses: one runs it
        press_and_wait(page, key)
        expect(page.locator(".st-key-lesson-position")).to_contain_text(f"{number} / 4")
        assert query(page).items() >= lesson.entries[number - 1].query.items()
    page.reload()
    expect(page.locator(".st-key-lesson-position")).to_contain_text("1 / 4")


def test_a_cut_link_says_so_and_keeps_what_it_can(open_page):
    entries = tuple(Entry("pca", {"seed": str(n**5)}, f"note {n**7}") for n in range(20))
    page = open_page(f"?lesson={to_link(Playlist('', entries))[:-150]}")
    expect(page.get_by_role("alert")).to_contain_text("damaged or cut short")
    expect(page.get_by_role("dialog")).to_contain_text("note 128")


@pytest.mark.parametrize("size", [(480, 360), (960, 540)])
def test_shares_frame_shows_one_scene_whole_and_nothing_else(open_page, size):
    page = open_page("normal_tangent?sigma=0.8")
    press(page, "Share")
    page.get_by_text("Put it in a slide").click()
    code = page.get_by_role("dialog").locator("code", has_text="iframe").inner_text()
    source = html.unescape(re.search('src="(.+?)"', code)[1])
    figure = open_page(source, viewport=dict(zip(("width", "height"), size, strict=True)))
    for name in ("answer", "canvas", "slider"):
        expect(part(figure, name)).to_be_in_viewport(ratio=1)
    expect(part(figure, "value")).to_have_value("0.8")
    box = part(figure, "canvas").bounding_box()
    assert box["width"] * box["height"] > 0.6 * size[0] * size[1]
    expect(figure.locator("h1, .stButton, .katex").filter(visible=True)).to_have_count(0)


def test_a_figure_that_hides_its_answer_can_show_it(open_page):
    figure = open_page("pca?figure=1&hide=1", viewport={"width": 480, "height": 360})
    figure.get_by_text("Hide the answer").click()
    expect(part(figure, "answer")).not_to_contain_text("hidden")


def test_on_a_phone_a_lessons_note_and_its_tour_are_whole(open_page):
    link = "normal_tangent?lesson=pull&entry=2&present=1&tour=1&lang=ko"
    page = open_page(link, viewport={"width": 390, "height": 700})
    assert page.locator(".lesson-note").evaluate("note => note.scrollHeight <= note.clientHeight")
    expect(page.locator(".stage")).to_be_in_viewport(ratio=0.99)
