"""What a reader does in a page, and what they see."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.serving import settle


def part(page, name):
    """A part of the page's main stage."""
    return page.get_by_test_id(f"stage-{name}").first


def pixels(page):
    return part(page, "canvas").evaluate("canvas => canvas.toDataURL()")


def query(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def point_in(element, across=0.5, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, start, end, steps=8, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    if release:
        page.mouse.up()
        settle(page)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def hit(page, key):
    page.keyboard.press(key)
    settle(page)


def press_and_wait(page, key):
    """Presses a key that changes the link."""
    before = page.evaluate("location.href")
    page.keyboard.press(key)
    page.wait_for_function("(before) => location.href !== before", arg=before, timeout=30_000)
    settle(page, calm=100)


def shared_link(page):
    press(page, "Share")
    link = page.get_by_role("dialog").locator("code").inner_text()
    expect(page.locator("img.qr")).to_be_in_viewport(ratio=1)
    hit(page, "Escape")
    return link
