"""The stage in a file on disk: typing, saving and labels."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.browser.reader import part
from tests.browser.stage_file import example

LABELS = """(places) => {
    const written = [], pen = new Pen(stage.canvas.ctx, stage.root);
    const cell = { x: 0, y: 0, w: 200, h: 200 };
    pen.write = (_, x, y, { size }) => written.push([x, y, size].map(Math.round));
    pen.measure = (_, size) => 4 * size;
    const labels = places.map(([x, y]) => ["word", x, y, { size: 10 }]);
    const fitted = Labels.fitting(pen, cell, cell, labels);
    for (const label of labels) fitted.write(...label);
    return written;
}"""


@pytest.fixture
def whole(open_file):
    return open_file(example(seed="1"))


def test_numbers_are_read_as_people_type_them(whole):
    texts = ["1,000", "3,072", "3 072", "0,5", "0,500", "1,000.5", "−2", "７８４", "1e3"]
    found = whole.evaluate("(texts) => texts.map((text) => typedNumber(text, true))", texts)
    assert found == [1000, 3072, 3072, 0.5, 0.5, 1000.5, -2, 784, 1000]
    assert whole.evaluate("typedNumber('1,250', false)") == 1.25


@pytest.mark.parametrize(("typed", "value", "notice"), [("7", "8", "is 8."), ("x", "4", "not a")])
def test_a_value_that_cannot_be_shown_gets_a_notice(whole, typed, value, notice):
    part(whole, "value").fill(typed)
    whole.keyboard.press("Enter")
    expect(part(whole, "value")).to_have_value(value)
    expect(whole.get_by_role("status")).to_contain_text(notice)


def test_the_csv_has_readable_headings_and_says_what_is_in_percent(whole):
    part(whole, "save").click()
    with whole.expect_download() as started:
        part(whole, "csv").click()
    content = started.value.path().read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    head, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert head == ["Size", "Share, of all (%)", "'=Size", "Half way"]
    assert rows[2] == ["4", "50", "4", "0.5"]


def test_no_video_is_offered_where_none_can_be_recorded(open_file):
    page = open_file(example(seed="1"), script="MediaRecorder.isTypeSupported = () => false")
    part(page, "save").click()
    expect(part(page, "png")).to_be_visible()
    expect(part(page, "video")).to_be_hidden()


def test_crowded_labels_shrink_then_move_and_last_are_left_out(whole):
    def written(*places):
        return whole.evaluate(LABELS, [list(place) for place in places])

    assert written((50, 50), (195, 50)) == [[30, 50, 10], [160, 50, 10]]  # kept in the cell
    assert written((50, 50), (90, 50)) == [[32, 50, 9], [72, 50, 9]]
    assert written(*[(50, 50)] * 4) == [[34, 50, 8], [34, 42, 8], [34, 58, 8]]
