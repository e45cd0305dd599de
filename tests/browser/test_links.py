"""Navigation, the URL and shared links."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.browser.reader import part, pixels, press, query, shared_link
from tests.serving import LAPTOP, PHONE, serve, settle, visit


def follow(page, label):
    page.get_by_test_id("stSidebar").get_by_role("link", name=label).click()
    settle(page)


def test_a_cold_deep_link_opens_in_the_shell(browser):
    address = "https://class.example/lab"
    with serve(env={"SPREAD_AND_PULL_URL": address}) as server, browser.new_page() as page:
        visit(page, f"{server.url}/normal_tangent?sigma=0.8")
        assert part(page, "value").input_value() == "0.8"
        assert shared_link(page) == f"{address}/normal_tangent?lang=en&sigma=0.8"
        follow(page, "Dimension")
        expect(page.locator("h1")).to_contain_text("dimension")


def test_the_browser_chooses_the_language(open_page):
    page = open_page("normal_tangent", locale="ko-KR")
    expect(page.locator("h1")).to_contain_text("디노이저")
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    assert query(page) == {}


def test_settings_add_no_history_and_outlive_reload_back_and_a_new_language(open_page):
    page = open_page("normal_tangent?data=moons")
    entries = page.evaluate("history.length")
    part(page, "slider").press("ArrowLeft")
    settle(page)
    press(page, "Draw new noise")
    chosen, picture = query(page), pixels(page)
    assert chosen.keys() == {"data", "sigma", "seed"}
    assert page.evaluate("history.length") == entries

    page.reload()
    settle(page)
    assert (query(page), pixels(page)) == (chosen, picture)

    follow(page, "Again and again")
    assert query(page) == {"data": "moons", "seed": "1"}
    page.go_back()
    settle(page)
    assert (query(page), pixels(page)) == (chosen, picture)

    page.get_by_text("한국어").click()
    settle(page)
    assert query(page) == chosen | {"lang": "ko"}
    press(page, "처음 상태로")
    assert query(page) == {"lang": "ko"}


def test_a_shared_link_reopens_the_tab_and_the_picture(open_page):
    page = open_page("normal_tangent?seed=7&data=moons&probe=0.2,0.1&sigma=0.1234")
    page.get_by_role("tab").last.click()
    settle(page)
    other = open_page(shared_link(page), LAPTOP, locale="ko-KR")
    assert pixels(other) == pixels(page)
    expect(other.get_by_role("tab").last).to_have_attribute("aria-selected", "true")


def test_a_mistyped_link_is_mended_with_a_notice(open_page):
    page = open_page("normal_tangent?data=spirl&sigma=-3&lang=<b>x</b>&what=1")
    assert query(page).keys() == {"data", "sigma"}
    assert query(page)["data"] == "spiral"
    expect(part(page, "slider")).to_have_value("0")
    expect(page.locator(".st-key-mended")).to_contain_text("lang=<b>x</b>")


def test_folded_controls_show_the_links_values_and_never_send_old_ones(open_page):
    page = open_page("normal_tangent?spacing=random&count=300")
    press(page, "Draw new noise")
    press(page, "Options")
    expect(page.get_by_role("radio", name="Random")).to_be_checked()
    page.mouse.click(700, 8)  # outside it
    settle(page)
    assert query(page) == {"spacing": "random", "count": "300", "seed": "1"}
    press(page, "Reset this page")
    press(page, "Draw new noise")
    assert query(page) == {"seed": "1"}


def test_back_keeps_the_language_of_now(open_page):
    page = open_page("normal_tangent?lang=ko")
    page.get_by_test_id("stSidebar").get_by_role("link").last.click()
    settle(page)
    page.get_by_text("English").click()
    settle(page)
    page.go_back()
    settle(page)
    expect(page.locator("h1")).to_contain_text("denoiser")
    assert query(page) == {}


def test_the_theme_outlives_a_new_page_and_a_reload(open_page):
    page = open_page("normal_tangent")
    page.get_by_test_id("stMainMenuButton").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.keyboard.press("Escape")
    for label in ("Again and again", "Spread & Pull"):
        follow(page, label)
        page.reload()
        settle(page)
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(18, 22, 28)")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_link_to_an_experiment_lands_on_it(open_page):
    page = open_page("")
    link = page.get_by_test_id("stTabs").get_by_role("link")
    tab = dict(parse_qsl(urlsplit(link.get_attribute("href")).query))["tab"]
    link.click()
    page.wait_for_url("**/adding_noise*")
    settle(page)
    expect(page.locator(".st-key-picture-tab")).to_be_in_viewport(ratio=0.9)
    assert query(page).get("tab", tab) == tab
    assert "at" not in query(page)


def test_a_link_shared_from_an_exercise_lands_on_it(open_page):
    page = open_page("normal_tangent")
    page.locator(".st-key-exercise-second").get_by_test_id("stRadio").locator("label").last.click()
    settle(page)
    other = open_page(shared_link(page), PHONE)
    expect(other.locator(".st-key-exercise-second h3")).to_be_in_viewport(ratio=1)


def test_the_title_leaves_room_for_the_sidebars_button(open_page):
    page = open_page("normal_tangent")
    page.get_by_test_id("stSidebar").hover()
    page.get_by_test_id("stSidebarCollapseButton").click()
    settle(page)
    button = page.get_by_test_id("stExpandSidebarButton").bounding_box()
    assert page.locator("h1 .number").bounding_box()["x"] >= button["x"] + button["width"]


def test_on_a_phone_the_top_bar_is_solid_and_the_sidebar_closes_after_a_choice(open_page):
    page = open_page("normal_tangent", PHONE, has_touch=True, is_mobile=True)
    assert page.evaluate("!!document.elementFromPoint(200, 20).closest('header')")
    page.get_by_test_id("stExpandSidebarButton").tap()
    follow(page, "Again and again")
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    assert "/iteration" in page.url


def test_a_link_that_hides_the_answer_brings_its_switch(open_page):
    page = open_page("normal_tangent?hide=1")
    for shown in ({}, {"hide": "1"}):
        page.get_by_text("Hide the answer").first.click()
        settle(page)
        assert query(page) == shown
