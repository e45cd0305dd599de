"""A reader's own data: bringing it, keeping it, bounding it, and using it on every page."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from core.data.source import Source
from core.readers.strokes import encode
from pages.host import browser
from pages.kit.snippets import opening_lines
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


def loaded(app, kind="table"):
    return app.session_state["workspace"].loaded.get(kind)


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
    assert loaded(app, choice.partition("=")[2])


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
    before = loaded(app)
    assert message in said(upload(app, content))
    assert loaded(done(app)) is before and before.own.points.shape == (40, 2)


def two_sheets():
    with pd.ExcelWriter(stream := io.BytesIO()) as book:
        for name, values in {"one": [[1, 2], [3, 5]], "two": [[7, 8], [9, 11], [2, 4]]}.items():
            pd.DataFrame(values).to_excel(book, sheet_name=name, header=False, index=False)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "control", "option", "value", "first_row"),
    [
        (two_sheets(), "selectbox", "sheet", "two", [7, 8]),
        (b"1,2\n3,4\n5,7\n", "radio", "header", "names", [3, 4]),
        (b"1995,2003\n1950,1987\n", "radio", "header", "point", [1995, 2003]),
        (b"1.234\t5\n2.500\t7\n", "radio", "decimal", "comma", [1234, 5]),
        (b"x,y\n1,a\n3,4\n5,7\n", "checkbox", "skip_unreadable", True, [3, 4]),
    ],
    ids=["sheet", "header", "no header", "decimal", "skip"],
)
def test_a_bad_file_leaves_the_reading_options(content, control, option, value, first_row):
    app = upload(editor(), content)
    widget(getattr(app, control), f"own-{option}").set_value(value).run()
    before = loaded(app)
    assert before.table.values[0].tolist() == first_row
    assert "format is PDF" in said(upload(app, b"%PDF-1.7"))
    assert loaded(app.run()) is before
    assert widget(getattr(app, control), f"own-{option}").value == value
    assert loaded(upload(app, b"1.5,2\n3,4\n")).table.values.tolist() == [[1.5, 2], [3, 4]]


def test_a_second_batch_of_pictures_is_added_unless_the_reader_replaces_the_first():
    first = [noise_picture(), noise_picture()]
    app = upload(editor("normal_tangent?data=pictures&present=1"), *first)
    before = loaded(app, "pictures").own.points.copy()
    points = loaded(upload(app, first[0], noise_picture()), "pictures").own.points
    assert len(points) == 3 and (points[:2] == before).all()
    widget(app.radio, "own-batch").set_value("replace").run()
    assert len(loaded(upload(app, *first), "pictures").own.points) == 2


@pytest.mark.parametrize("secure", [True, False])
def test_the_camera_is_offered_only_where_the_browser_grants_it(monkeypatch, secure):
    monkeypatch.setattr(browser, "is_secure", lambda: secure)
    app = editor("adding_noise?picture=picture&present=1")
    assert any("camera" in (each.key or "") for each in app.toggle) == secure
    assert app.file_uploader


def test_a_column_that_may_be_a_label_gets_a_hint_while_it_is_a_coordinate():
    app = upload(editor(), b"x,y,target\n" + b"1.5,2,0\n2.5,1,1\n0.5,3,1\n" * 2)
    assert "perhaps a label: target" in said(app)
    assert "perhaps" not in said(widget(app.selectbox, "own-grouping").set_value(0).run())
    assert loaded(app).own.columns == ("x", "y")


def test_a_column_that_swamps_the_others_is_named_beside_the_result_and_can_be_rescaled():
    values = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]] * 5) * [1, 7]
    app = done(upload(editor(), b"m,mm\n" + as_csv([*values, [0.5, 0]])))
    assert "“mm” holds at least 97%" in said(app)
    widget(app.button, "own-scale").click().run()
    assert "holds at least" not in said(app)
    assert loaded(app).own.points.std(0) == pytest.approx([0.5**0.5] * 2)


def assert_the_snippet_reads(own, kind, files, monkeypatch, folder):
    monkeypatch.chdir(folder)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    exec(opening_lines(Source(kind, own=own), 32), made := {})
    rows = np.concatenate([made["data"], made["fresh"]]).reshape(len(own.points), -1)
    np.testing.assert_allclose(np.sort(rows, axis=0), np.sort(own.points, axis=0), atol=1e-6)


def test_the_snippet_repeats_a_tables_options_and_choices(monkeypatch, tmp_path):
    content = TABLE + b"b,oops,1\n"
    app = upload(editor(), content, name="내 표.csv")
    widget(app.checkbox, "own-skip").check().run()
    widget(app.multiselect, "levels").set_value(["b"]).run()
    widget(app.toggle, "per_column").set_value(True).run()
    assert_the_snippet_reads(
        loaded(app).own, "table", {"내 표.csv": content}, monkeypatch, tmp_path
    )


def test_the_snippet_reads_every_batch_of_pictures(monkeypatch, tmp_path):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for n in range(12):
            archive.writestr(f"{n}.png", last := noise_picture())
    files = {"set.zip": stream.getvalue(), "again.png": last, "a.png": noise_picture()}
    app = editor("normal_tangent?data=pictures&present=1")
    for name, content in files.items():
        upload(app, content, name=name)
    own = loaded(app, "pictures").own
    assert len(own.points) == 13
    assert_the_snippet_reads(own, "pictures", files, monkeypatch, tmp_path)


def test_columns_labels_and_scaling_are_the_readers_choice():
    app = upload(editor(), TABLE)
    widget(app.multiselect, "levels").set_value(["b"]).run()
    widget(app.toggle, "per_column").set_value(True).run()
    assert loaded(app).own.points.std(0) == pytest.approx([0.5**0.5] * 2)
    widget(app.multiselect, "own-columns").set_value([1]).run()
    own = loaded(app).own
    assert own.restore(own.points).ravel() == pytest.approx(np.arange(1, 40, 2) ** 2)


def test_pasted_cells_with_an_ambiguous_number_are_settled_by_an_option():
    app = editor().text_area[0].set_value("x;y\n1.234;5\n2.500;7").run()
    assert "“1.234” on line 2" in said(app) and not loaded(app)
    widget(app.radio, "own-decimal").set_value("comma").run()
    assert loaded(app).table.values.tolist() == [[1234, 5], [2500, 7]]
    assert done(app).session_state["workspace"].draft is None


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
