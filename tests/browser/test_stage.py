"""The stage, under a real pointer and real keys."""

import csv
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from core.denoisers.exact import SphereDenoiser
from tests.browser.reader import drag, part, pixels, point_in, press, query
from tests.serving import PHONE, settle


def _traffic(page):
    """The socket's messages from now on."""
    traffic = []
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    for event in ("Sent", "Received"):
        session.on(f"Network.webSocketFrame{event}", lambda e: traffic.append(e["response"]))
    return traffic


def test_the_slider_scrubs_with_no_round_trip_and_reports_on_release(open_page):
    page = open_page("normal_tangent")
    traffic = _traffic(page)
    before, answer = pixels(page), part(page, "answer").inner_text()
    slider = part(page, "slider")
    drag(page, point_in(slider), point_in(slider, 0.95), release=False)
    expect(part(page, "answer")).not_to_have_text(answer)
    assert pixels(page) != before
    assert not traffic
    expect(page.locator(".st-key-scene-main")).to_have_attribute("data-ahead", "true")

    page.mouse.up()
    expect(page.locator("[data-ahead]")).to_have_count(0)
    settle(page)
    assert query(page)["sigma"] == part(page, "value").input_value()
    assert 0 < max(len(frame["payloadData"]) for frame in traffic) < 150_000  # not the film


def test_a_probe_in_a_plane_moves_with_no_server_and_its_release_is_exact(open_page):
    page = open_page("normal_tangent")
    traffic, before = _traffic(page), pixels(page)
    x, y = point_in(part(page, "probe"))
    drag(page, (x, y), (x - 150, y - 70), release=False)
    expect(page.locator("[data-ahead]").first).to_be_attached()
    assert pixels(page) != before
    assert not traffic
    page.mouse.up()
    settle(page)
    probe = np.array([query(page)["probe"].split(",")], float)
    landed = f"{SphereDenoiser()(probe, 0.3)[0, 1]:.3f}"
    expect(page.locator(".katex-display").first).to_contain_text(landed)
    assert pixels(page) == pixels(open_page(page.evaluate("location.href")))


def test_a_probe_in_space_is_denoised_by_the_server_as_it_moves(open_page):
    page = open_page("normal_tangent?data=sphere")
    before = part(page, "canvas").get_attribute("aria-label")
    x, y = point_in(part(page, "probe"))
    drag(page, (x, y), (x - 60, y - 50), release=False)
    expect(part(page, "canvas")).not_to_have_attribute("aria-label", before)


def test_a_release_in_the_same_instant_as_the_last_move_reaches_the_whole_page(open_page):
    page = open_page("normal_tangent?data=sphere")
    before = page.locator(".katex-display").first.text_content()
    x, y = point_in(part(page, "probe"))
    page.mouse.move(x, y)
    page.mouse.down()
    part(page, "probe").evaluate(
        """(handle, place) => ["pointermove", "pointerup"].forEach(
            (type) => handle.dispatchEvent(new PointerEvent(type, { ...place, bubbles: true })))""",
        {"clientX": x - 150, "clientY": y - 70},
    )
    settle(page)
    assert "probe" in query(page)
    expect(page.locator(".katex-display").first).not_to_have_text(before)


def test_a_typed_value_gets_a_frame_of_its_own(open_page):
    page = open_page("normal_tangent")
    part(page, "value").fill("0.3123")
    page.keyboard.press("Enter")
    settle(page)
    assert query(page) == {"sigma": "0.3123"}
    landed = SphereDenoiser()(np.array([[1.3, 0.4]]), 0.3123)[0]
    assert f"({landed[0]:.3f}, {landed[1]:.3f})" in part(page, "canvas").get_attribute("aria-label")


def test_a_typed_whole_number_is_computed_and_not_snapped(open_page):
    page = open_page("adding_noise?present=1&scene=shell")
    part(page, "value").fill("1,234")
    page.keyboard.press("Enter")
    settle(page)
    assert query(page)["d"] == "1234"
    expect(part(page, "slider")).to_have_attribute("aria-valuetext", "d = 1,234")


def test_play_runs_to_the_last_stop(open_page):
    page = open_page("normal_tangent?sigma=1")
    part(page, "play").click()
    expect(part(page, "slider")).to_have_value(part(page, "slider").get_attribute("max"))
    settle(page)
    assert query(page)["sigma"] == part(page, "value").input_value()


def test_a_step_moves_the_slider_and_says_where_to_look(open_page):
    page = open_page("normal_tangent")
    page.locator('[class*="st-key-tries-"] button').first.click()
    settle(page)
    assert part(page, "value").input_value() == query(page)["sigma"] != "0.3"
    expect(page.locator(".notice.look")).to_be_visible()


def test_keys_move_the_slider_and_the_probe(open_page):
    page = open_page("normal_tangent")
    part(page, "slider").press("ArrowRight")
    part(page, "probe").press("ArrowUp")
    settle(page)
    assert float(query(page)["sigma"]) > 0.3
    assert float(query(page)["probe"].split(",")[1]) > 0.4


def test_a_solid_turns_and_its_link_keeps_the_angle(open_page):
    page = open_page("normal_tangent?data=sphere")
    before = pixels(page)
    x, y = point_in(part(page, "canvas"), 0.2, 0.7)
    drag(page, (x, y), (x + 60, y - 20))
    assert pixels(page) != before
    assert pixels(open_page(page.evaluate("location.href"))) == pixels(page)


def test_a_pinned_picture_outlasts_new_data_and_travels_in_the_link(open_page):
    page = open_page("normal_tangent")
    part(page, "pin").click()
    press(page, "Draw new noise")
    expect(part(page, "pin")).to_have_attribute("aria-pressed", "true")
    both = pixels(page)
    assert both == pixels(open_page(page.evaluate("location.href")))
    part(page, "pin").click()
    settle(page)
    assert query(page) == {"seed": "1"}
    assert both != pixels(page) == pixels(open_page("normal_tangent?seed=1"))


def test_on_a_phone_the_pinned_picture_stands_beside_the_live_one(open_page):
    page = open_page("normal_tangent?pin=1&sigma=0.1", PHONE)
    canvas, (x, y) = part(page, "canvas").bounding_box(), point_in(part(page, "probe"))
    assert x > canvas["x"] + canvas["width"] / 2
    assert y < canvas["y"] + 250


def test_space_and_the_arrows_work_after_any_control_was_used(open_page):
    page = open_page("normal_tangent?present=1&hide=1")
    page.get_by_text("Hide the answer").click()
    settle(page)
    for control in (None, page.get_by_role("combobox").first):
        if control:
            control.click()
            page.get_by_role("option").first.click()
            settle(page)
        start = int(part(page, "slider").input_value())
        page.keyboard.press("ArrowLeft")
        expect(part(page, "slider")).to_have_value(str(start - 1))
        for label in ("Pause", "Play"):
            page.keyboard.press("Space")
            expect(part(page, "play")).to_have_attribute("aria-label", label)
        settle(page)
        assert "hide" not in query(page)


def test_the_page_can_ask_for_the_value_during_play(open_page):
    page = open_page("normal_tangent?sigma=0.02")
    part(page, "play").click()
    expect(part(page, "value")).not_to_have_value("0.02")
    page.evaluate("dispatchEvent(new Event('stage-commit'))")
    expect(page.locator("[data-ahead]")).to_have_count(0)
    settle(page)
    assert query(page)["sigma"] == part(page, "value").input_value()


@pytest.fixture
def save(open_page):
    def download(kind):
        page = open_page("normal_tangent")
        part(page, "save").click()
        with page.expect_download() as started:
            part(page, kind).click()
        return started.value.path().read_bytes()

    return download


def test_the_picture_saves_as_a_slide(save):
    picture = Image.open(io.BytesIO(save("png")))
    assert picture.size == (1920, 1080)
    assert len(picture.getcolors(2**24)) > 100


def test_the_numbers_save_with_the_probes(save):
    _, *rows = csv.reader(io.StringIO(save("csv").decode("utf-8-sig")))
    assert len(rows) >= 40
    books = next(row for row in rows if row[0] == "0.3")
    assert pytest.approx(0.96633, abs=1e-4) in [float(cell) for cell in books]  # its radius


def test_the_film_saves_as_a_video(save):
    content = save("video")
    assert content[:4] == b"\x1a\x45\xdf\xa3" or content[4:8] == b"ftyp"
    assert len(content) > 50_000
