"""A reader's own data: bringing it, keeping it, bounding it, and using it on every page."""

import gc
import io
import time
import weakref
from concurrent.futures import wait

import numpy as np
import pytest
from PIL import Image
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from core import InputError, cache, read_picture
from core.readers import limits
from core.readers.strokes import encode
from pages.host.own import desk, uploads
from tests.app.harness import assert_sound, open_link, settings, words

RNG = np.random.default_rng(0)
TABLE = b"kind,x,y\n" + b"".join(b"%c,%d.5,%d\n" % (97 + n % 2, n, n * n) for n in range(40))


def as_csv(values):
    return "\n".join(",".join(map(str, row)) for row in values).encode()


def noise_picture(side=40):
    stream = io.BytesIO()
    Image.fromarray(RNG.integers(0, 256, (side, side, 3), np.uint8)).save(stream, "PNG")
    return stream.getvalue()


AWKWARD = {
    "two points": ("data=table", [b"0,0\n1,1\n"]),
    "one column": ("data=table", [as_csv(RNG.normal(size=(60, 1)))]),
    "constant columns": ("data=table", [as_csv(RNG.normal(size=(60, 3)) * [1, 0, 0])]),
    "100 columns": ("data=table", [as_csv(RNG.normal(size=(30, 100)))]),
    "two pictures": ("data=pictures", [noise_picture(), noise_picture()]),
    "one picture": ("picture=picture", [noise_picture()]),
}
DATA_PAGES = ["normal_tangent", "dimension", "pca", "iteration"]
TAKERS = {
    "data=table": ["spreading", *DATA_PAGES],
    "data=pictures": DATA_PAGES,
    "picture=picture": ["adding_noise", "what_fades", "schedules"],
}


def widget(elements, part):
    return next(each for each in elements if part in (each.key or ""))


def editor(link="spreading?data=table&present=1"):
    return widget(open_link(link).button, "own-edit").click().run()


def upload(app, *contents, name="a.csv"):
    files = [(name, content, "text/plain") for content in contents]
    return app.file_uploader[0].set_value(files if len(files) > 1 else files[0]).run()


def done(app):
    return app.button("own-done").click().run()


def held(app, kind="table"):
    return app.session_state["desk"].held.get(kind)


def said(app):
    assert not app.exception, app.exception[0].stack_trace
    return " ".join(words(app))


@pytest.mark.parametrize(
    ("page", "case"), [(page, case) for case in AWKWARD for page in TAKERS[AWKWARD[case][0]]]
)
def test_every_page_takes_awkward_data(page, case):
    choice, contents = AWKWARD[case]
    app = done(upload(editor(f"{page}?{choice}&present=1"), *contents))
    assert_sound(app)
    assert held(app, choice.partition("=")[2])


def test_a_link_without_its_upload_says_so():
    assert "cannot carry an upload" in said(open_link("spreading?data=table&present=1"))


def test_choosing_an_upload_and_giving_up_returns_to_the_data_before():
    app = open_link("spreading?data=moons&present=1")
    widget(app.selectbox, "-data-").set_value("table").run()
    assert settings(done(upload(app, b"no numbers")))["data"] == "moons"


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"words", "No column"), (b"1,2\n", "only one point"), (b"1,2\n1,2\n", "are the same")],
)
def test_a_bad_file_leaves_the_previous_data(content, message):
    app = upload(editor(), TABLE)
    before = held(app)
    assert message in said(upload(app, content))
    assert held(done(app)) is before and before.own.points.shape == (40, 2)


def test_columns_labels_and_scaling_are_the_readers_choice():
    app = upload(editor(), TABLE)
    widget(app.multiselect, "levels").set_value(["b"]).run()
    widget(app.toggle, "per_column").set_value(True).run()
    assert held(app).own.points.std(0) == pytest.approx([0.5**0.5] * 2)
    widget(app.multiselect, "own-columns").set_value([1]).run()
    own = held(app).own
    assert own.restore(own.points).ravel() == pytest.approx(np.arange(1, 40, 2) ** 2)


def test_pasted_cells_with_an_ambiguous_number_are_settled_by_an_option():
    app = editor().text_area[0].set_value("x;y\n1.234;5\n2.500;7").run()
    assert "“1.234” on line 2" in said(app) and not held(app)
    widget(app.radio, "own-decimal").set_value("comma").run()
    assert held(app).table.values.tolist() == [[1234, 5], [2500, 7]]
    assert done(app).session_state["desk"].draft is None


def test_a_subsample_and_dropped_rows_are_told():
    app = done(upload(editor("spreading?data=table&count=10"), TABLE + b"a,,1\n"))
    assert "uses a random 14" in said(app) and "missing value: 1 (line 42)" in said(app)


def test_names_and_labels_stay_text():
    app = upload(editor(), b"<i>k,<i>x,y\n<i>a,1,2\nb,3,5\n", name="<i>.csv")
    assert "&lt;i&gt;x" in said(app) and "<i>" not in said(app)
    assert "&lt;i&gt;.csv" in said(done(app)) and "<i>" not in said(app)


def test_a_drawing_comes_from_the_link_and_outlives_a_step():
    strokes = encode([[(-1, 0), (1, 1)], [(0, 0)]])
    app = open_link(f"normal_tangent?data=drawing&strokes={strokes}&present=1")
    assert "stands in" not in said(app)
    assert settings(widget(app.button, "-try-").click().run())["strokes"] == strokes


def test_all_readers_share_one_budget(monkeypatch):
    first = upload(editor(), TABLE)
    gc.collect()
    monkeypatch.setattr(desk, "BUDGET", sum(each.nbytes for each in desk._desks) + 1500)
    second = upload(editor(), TABLE)
    assert "no room" in said(second) and not held(second) and held(first)
    drafting = cache.aside
    done(first)
    assert held(first).own.nbytes <= cache.aside <= drafting - len(TABLE)


def test_a_picture_is_not_decoded_while_others_data_leaves_no_room(monkeypatch):
    photo = noise_picture(100)
    monkeypatch.setattr(cache, "aside", limits.MEMORY - 100**2)
    with pytest.raises(InputError, match="no room"):
        read_picture(photo, 32)
    monkeypatch.setattr(cache, "aside", limits.MEMORY - 4 * 100**2)
    assert read_picture(photo, 32).shape == (32, 32, 3)


def test_data_and_its_results_go_when_the_reader_leaves():
    app = done(upload(editor(), TABLE))
    name, points = repr(held(app).own), weakref.ref(held(app).own.points)
    desk.sweep(lambda session: False, time.monotonic())
    assert any(name in key for key in cache._results)
    desk.sweep(lambda session: False, time.monotonic() + desk.janitor.GRACE + 1)
    assert not any(name in key for key in cache._results)
    assert not held(app) and points() is None


def test_raw_uploads_are_bounded_together_and_photos_shrink_as_they_arrive(monkeypatch):
    photo = noise_picture(500)
    monkeypatch.setattr(uploads, "BUDGET", 4 * len(photo))
    monkeypatch.setattr(cache, "aside", len(photo))
    monkeypatch.setattr(uploads, "CROWDED", 0)
    monkeypatch.setattr(uploads, "_PATIENCE", 60)
    gate = uploads.Gate(manager := MemoryUploadedFileManager("/"))
    for n in range(8):
        manager.add_file("one", UploadedFileRec(str(n), "a.png", "", photo))
    wait(gate.shrinking)
    manager.add_file("two", UploadedFileRec("0", "a.csv", "", photo * 2))
    assert manager.get_files("two", ["0"])[0].type == uploads.REFUSED
    assert gate.used() + cache.aside <= uploads.BUDGET
    last = manager.get_files("one", ["7"])[0].data
    np.testing.assert_array_equal(read_picture(last, 128), read_picture(photo, 128))
