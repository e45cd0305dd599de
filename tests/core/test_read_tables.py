"""Tables as people save them give the clean table's values, or a message that names the cause."""

import codecs
import io
import tracemalloc
import unicodedata
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from core import InputError, read_points
from core.readers import limits
from core.readers.points import read_table

VALUES = [[1234.5, -0.25], [2.75, 3.0], [-1500.25, 10.0]]
BODY = "1234.5,-0.25\n2.75,3\n-1500.25,10\n"
CLEAN = "x,y\n" + BODY
FRAME = pd.DataFrame(VALUES, columns=["x", "y"])
SAVED = {
    "clean": CLEAN,
    "no header": BODY,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", "   "),
    "tabs and spaces": "1234.5 \t-0.25\n  2.75\t\t3\n-1500.25 10\n",
    "comma and space": BODY.replace(",", ", "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": BODY.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'x,y\n"1234,5","-0,25"\n"2,75",3\n"-1500,25",10\n',
    "thousands commas": 'x,y\n"1,234.5",-0.25\n2.75,3\n"-1,500.25",10\n',
    "thousands points": "x;y\n1.234,5;-0,25\n2,75;3\n-1.500,25;10\n",
    "thousands spaces": "x;y\n1\u00a0234,5;-0,25\n2,75;3\n-1\u202f500,25;10\n",
    "typography": "x,y\n１２３４.５,−0.25\n+2.75,3e0\n(1500.25),$10\n",
    "closing commas": "x,y\n" + BODY.replace("\n", ",\n"),
    "title": "My points, 2024\n\n" + CLEAN,
    "title without header": "My points\n" + BODY.replace(",", " "),
    "padded title": "My points,\n,\n" + CLEAN,
    "details": "Exported,2024-01-05\nRows,3\n\nname,x,y\na,1234.5,-0.25\nb,2.75,3\nc,-1500.25,10",
    "comments": "# 1,2\n" * 300 + 'x,y\n1234.5,-0.25\n# a 5" note\n2.75,3\n-1500.25,10\n',
    "two header rows": "size,\n" + CLEAN,
    "units": "x,y\nmm,m/s2\n" + BODY,
    "subtitle": "x,y\nRun A,\n" + BODY,
    "subtitles without padding": "x,y\nRun A\nMonday\n" + BODY,
    "no units": "x,y\n-,-\n" + BODY,
    "one unit": "x,y\n(m),\n" + BODY,
    "first column unnamed": ",y\n" + BODY,
    "years": "지역,2021,2022\n" + "".join(f"가,{x},{y}\n" for x, y in VALUES),
    "years alone": "2010,2020\n" + BODY,
    "months": "2023.11,2023.12\n" + BODY,
    "arff": "% a\n@RELATION r\n@attribute x real\n@attribute y NUMERIC\n@DATA\n%b\n" + BODY,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows and columns": ",,,,\n,x,,y,\n,1234.5,,-0.25,\n\n,2.75,,3,\n,-1500.25,,10,\n,,,,\n",
    "text": 'x,who,y\n1234.5,"Kim, J",-0.25\n2.75,"a\n# b",3\n-1500.25,2024-01-05,10\n',
    "totals": "n,x,y\na,1234.5,-0.25\nb,2.75,3\nc,-1500.25,10\n합계,-263,12.75\nSource: us\n",
    "joined files": "x,y\n1234.5,-0.25\nx,y\n2.75,3\n-1500.25,10\n",
    "markdown": "```\n| x | y |\n|--|--|\n| 1234.5 | -0.25 |\n| 2.75 | 3 |\n| -1500.25 | 10 |\n```",
    "pandas": FRAME.to_csv(),
    "pandas, shuffled index": FRAME.set_axis([7, 2, 2]).to_csv(),
    "pandas, twice": pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
    "pandas, named index": FRAME.rename_axis("id").to_csv(),
    "pandas, array": pd.DataFrame(VALUES).to_csv(),
    "pandas, printed": FRAME.to_string(),
    "pandas, two levels": pd.concat({"a": FRAME}, axis=1).rename_axis("n").to_csv(),
    "R write.csv": '"","x","y"\n"1",1234.5,-0.25\n"2",2.75,3\n"3",-1500.25,10\n',
    "R write.table": '"x" "y"\n"4" 1234.5 -0.25\n"9" 2.75 3\n"5" -1500.25 10\n',
}


def read(text, **options):
    return read_points(text.encode(), "points.csv", **options)


def refusal(content, filename="points.csv"):
    with pytest.raises(InputError) as caught:
        read_points(content.encode() if isinstance(content, str) else content, filename)
    assert caught.value.message("ko") != caught.value.message("en")
    return caught.value


def written(write, *args, **kwargs):
    stream = io.BytesIO()
    write(stream, *args, **kwargs)
    return stream.getvalue()


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in parts.items():
            archive.writestr(path, content)
    return stream.getvalue()


def workbook_of(rows):
    """A workbook with this XML as its rows, and one long shared string."""
    with zipfile.ZipFile(io.BytesIO(written(FRAME.to_excel))) as archive:
        parts = {path: archive.read(path) for path in archive.namelist()}
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    parts["xl/worksheets/sheet1.xml"] = (
        f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>"
    )
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", entry.encode())
    parts["xl/sharedStrings.xml"] = f"<sst {space}><si><t>{'a' * 30_000}</t></si></sst>"
    return zipped(parts)


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_give_the_clean_values(form):
    table = read(SAVED[form])
    assert table.values.tolist() == VALUES
    assert table.dropped == 0


@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_korean_names_survive_every_encoding(encoding):
    table = read_points(f"가로,세로\n{BODY}".encode(encoding), "표.CSV")
    assert (table.names, table.values.tolist()) == (("가로", "세로"), VALUES)


def test_a_byte_order_mark_does_not_hide_the_first_number():
    for content in (BODY.encode("utf-8-sig"), codecs.BOM_UTF16_BE + BODY.encode("utf-16-be")):
        assert read_points(content, "a.txt").values.tolist() == VALUES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,a,b,b\nx,y,x,y\n1,2,3,4\n", ("a x", "a y", "b x", "b y")),
        ("a,,b,\nx,y,x,y\n1,2,3,4\n", ("a x", "a y", "b x", "b y")),
        ("t,x,y\n(s),,\n0,5,6\n1,6,7\n", ("t", "x", "y")),
        ("곳,2022,2022,2023\n곳,남,여,남\n가,5,4,6\n", ("2022 남", "2022 여", "2023 남")),
        ("곳,2022,2022\n곳,남,여\n곳,명,명\n가,5,4\n", ("2022 남 명", "2022 여 명")),
        ("곳,인구,인구\n곳,2022,2023\n가,5,4\n", ("인구 2022", "인구 2023")),
        (
            "곳,2022,,2023,\n,남,여,남,여\n가,5,4,6,7\n",
            ("2022 남", "2022 여", "2023 남", "2023 여"),
        ),
        ("from,to\n2001,2003\n12,15\n", ("from", "to")),
        ("x,x\n1,2\n", ("x", "x (2)")),
        ("# x y\n1 2\n3 4\n", ("x", "y")),
        ("t,x\n0,5\n1,6\n2,7\n", ("t", "x")),
        ("0,1\n1,0\n", ("#1", "#2")),
        ("0,1,2\n" + "0.5,1.0,2.5\n" * 3, ("0", "1", "2")),
        ("x\n1.5\n2.5\n", ("x",)),
    ],
)
def test_column_names(text, names):
    assert read(text).names == names


def test_rows_with_missing_values_are_left_out_and_counted():
    table = read("x,y\nNA,1\n1,2\n3,\n#DIV/0!,4\n5,inf\n6\n7,8\n#N/A,9\n")
    assert table.values.tolist() == [[1, 2], [7, 8]]
    assert table.dropped == 6
    assert table.select([0]).dropped.tolist() == [2, 5, 9]


def test_labels_and_class_numbers_filter_rows():
    decomposed = unicodedata.normalize("NFD", "가")
    table = read("who,x,class\n" + f"가,1.5,0\n나,2.5,1\n{decomposed} ,3.5,1\n" * 2)
    who, classes = table.groupings
    assert (who.levels.tolist(), classes.levels.tolist()) == (["가", "나"], ["0", "1"])
    assert table.select([0], who.codes == 0).values.ravel().tolist() == [1.5, 3.5] * 2


@pytest.mark.parametrize(
    ("text", "value", "as_point", "as_comma"),
    [
        ('x,y\n"1,234",5\n', "1,234", [1234, 5], [1.234, 5]),
        ("x;y\n1.234;5\n", "1.234", [1.234, 5], [1234, 5]),
        ("x\ty\n1.234\t5\n850\t6\n", "1.234", [1.234, 5], [1234, 5]),
        ("x\n1,5\n2,25\n", "1,5", [1, 5], [1.5]),
    ],
)
def test_an_ambiguous_number_is_named_and_an_option_settles_it(text, value, as_point, as_comma):
    error = refusal(text)
    assert (error.details["line"], error.details["value"]) == (2, value)
    assert read(text, decimal=".").values[0].tolist() == as_point
    assert read(text, decimal=",").values[0].tolist() == as_comma


def test_a_number_in_a_label_is_not_joined_to_the_next_cell():
    assert read("Item 1,25\nItem 2,30\n").values.tolist() == [[25], [30]]


def test_other_cells_settle_an_ambiguous_number():
    assert read("x;y\n1.234;0,5\n").values.tolist() == [[1234, 0.5]]
    assert read('x,y\n"1,234",0.5\n').values.tolist() == [[1234, 0.5]]
    assert read("1.234\t5.678\n").assumed is not None
    assert read("1.234\t0.678\n").assumed is None


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("x,y\n1,2\n3,abc\n5,6\n", "not_a_number", 3),
        ("x,y\nabout 1,2\n3,4\n5,6\n", "not_a_number", 2),
        ("x\nabout 1\n3\n5\n", "not_a_number", 2),
        ("1.5x,2.5\n3,4\n5,6\n", "not_a_number", 1),
        ("x;y\n1.5;2\n2,5;3\n4.5;1\n", "mixed_marks", 3),
        ("x,y\n1,2\n1,234.5,6\n7,8\n", "ragged_row", 3),
        ("x,y\n1,234.5,6\n1,300.5,7\n", "ragged_row", 2),
        ("city x y\nNew York 1 2\nSeoul 3 4\nParis 5 6\n", "ragged_row", 2),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "ragged_row", 2),
        ('x,y,n\n1,2,a\n3,4,"b\n5,6,c\n', "open_quote", 3),
        ("[1, 2, 3]\n[4, 5, 6]\n", "stray_bracket", 1),
    ],
)
def test_a_flaw_is_named_with_its_line(text, cause, line):
    error = refusal(text)
    assert (error.cause, error.details["line"]) == (cause, line)


def test_options_for_words_and_for_headers_of_numbers():
    assert read("x,y\n1,2\n3,abc\n5,6\n", skip_unreadable=True).dropped == 1
    assert read("400,500\n1,2\n", header=True).names == ("400", "500")
    assert read("400,500\nnm,nm\n1,2\n", header=True).values.tolist() == [[1, 2]]
    assert read("2019,2020\n1,2\n", header=False).values.tolist() == [[2019, 2020], [1, 2]]


def test_one_year_or_years_above_similar_numbers_may_be_a_point():
    assert refusal("a,1995,2003\nb,1950,1987\n").cause == "ambiguous_header"
    assert refusal("지역,2023\n가,5\n나,7\n").cause == "ambiguous_header"


@pytest.mark.parametrize("header", ["x,y", "°C,é", "₩,σ"])
def test_valid_utf8_is_never_taken_for_another_encoding(header):
    table = read(f"{header}\n0.13,0.13\n−0.64,0.10\n0.54,0.36\n")
    assert (",".join(table.names), table.values[1, 0]) == (header, -0.64)


def test_quoted_commas_beside_whole_numbers_group_thousands():
    table = read('a,b\n"1,480","3,000"\n920,"4,500"\n')
    assert table.values.tolist() == [[1480, 3000], [920, 4500]]


@pytest.mark.parametrize(("name", "word"), [("c", "noise"), ("class", "other"), ("군집", "기타")])
def test_class_numbers_with_a_word_among_them_are_a_label(name, word):
    table = read(f"x,{name}\n1.5,0\n2.5,1\n3.5,{word}\n4.5,1\n")
    assert table.values.ravel().tolist() == [1.5, 2.5, 3.5, 4.5]
    assert table.labels[0].levels.tolist() == ["0", "1", word]


def test_whole_numbers_under_the_name_of_a_code_may_be_a_label():
    table = read("x,user_id,target,grid,label\n1,7,0,1,0.5\n2,3,1,2,1.5\n")
    assert table.likely_labels == ("user_id", "target")


def test_arff_declares_its_labels():
    head = "@relation r\n@attribute 'u 1' real\n@attribute v integer\n@attribute g{1,2}\n"
    text = head + "@attribute s string\n@data\n120,340,1,'가, \\'나'\n560,?,2,b\n9,8,2,\"c's\"\n"
    table = read(text)
    assert (table.names, table.values.tolist()) == (("u 1", "v"), [[120, 340], [9, 8]])
    assert [label.levels.tolist() for label in table.labels] == [
        ["1", "2"],
        ["가, '나", "b", "c's"],
    ]
    assert refusal(text + "x,1,1,d\n").details["line"] == 10
    assert refusal(head + "@data\n{0 1, 2 2}\n").details == {"format": "sparse ARFF"}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("ply\nformat ascii 1.0\nproperty float x\nend_header\n1 2 3\n", "PLY"),
        ("# cube\nv 1 2 3\nv 4 5 6\nv 7 8 0\nf 1 2 3\n", "OBJ"),
        ("OFF\n3 1 0\n1 2 3\n", "OFF"),
        ("solid a\n facet normal 0 0 1\n", "STL"),
        ('[{"x": 1, "y": 2}]', "JSON"),
        ("%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"\x89PNG\r\n", "PNG"),
        (zipped({"a.csv": CLEAN}), "ZIP"),
        (zipped({"content.xml": ""}), "OpenDocument"),
        (written(scipy.sparse.save_npz, scipy.sparse.csr_array(VALUES)), "SciPy sparse"),
    ],
    ids=lambda value: value if len(value) < 13 else "",
)
def test_other_formats_are_refused_by_name(content, name):
    assert name in str(refusal(content))


def test_a_table_without_a_complete_row_still_offers_its_columns():
    assert refusal("x,y\n1,\n,2\n3,\n").details == {"column": "y"}
    assert read_table(b"x,y\n1,\n,2\n3,\n").select([0]).values.tolist() == [[1], [3]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty_file"),
        (b"x,y\n", "no_numbers"),
        (b"\n \n", "no_numbers"),
        (b"\xd0\xcf\x11\xe0 1,2", "old_excel"),
        (written(FRAME.to_excel)[:-99], "broken_workbook"),
        (written(np.save, np.array([{}], object)), "array_not_numbers"),
        (written(np.save, np.ones((2, 2), complex)), "array_not_numbers"),
        (written(np.save, np.ones((2, 2, 2))), "array_shape"),
        (written(np.save, np.ones((9, 2)))[:-8], "broken_array"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused(content, cause):
    assert refusal(content).cause == cause


def test_arrays():
    gappy = np.asfortranarray([*VALUES, [np.nan, 1]], ">f4")
    table = read_points(written(np.save, gappy), "a.npy")
    assert (table.values.tolist(), table.dropped) == (VALUES, 1)
    assert read_points(written(np.save, FRAME.to_records(index=False))).names == ("x", "y")


def savemat(stream, **arrays):
    scipy.io.savemat(stream, arrays)


@pytest.mark.parametrize("save", [np.savez_compressed, savemat])
def test_a_file_of_several_arrays_gives_the_largest_or_its_vectors_as_columns(save):
    content = written(save, note="words", small=np.eye(2), points=VALUES, kind=[0, 1, 1])
    table = read_points(content)
    assert (table.values.tolist(), table.sheets) == (VALUES, ("points", "small", "kind"))
    assert read_points(content, sheet="small").values.tolist() == [[1, 0], [0, 1]]
    table = read_points(written(save, x=FRAME.x.to_numpy(), y=FRAME.y.to_numpy(), count=3))
    assert (table.names, table.values.tolist()) == (("x", "y"), VALUES)


def test_a_damaged_or_huge_mat_file_is_refused(monkeypatch):
    content = written(savemat, P=np.ones((4, 3)))
    unknown_type = content[:176] + b"\x18" + content[177:]  # crashes SciPy
    assert refusal(unknown_type).cause == "broken_array"
    monkeypatch.setattr(limits, "CELLS", 11)
    assert refusal(content).cause == "too_many_numbers"


def test_dates_and_truth_values_in_a_workbook_are_labels():
    frame = FRAME.assign(day=pd.Timestamp("2024-01-05"), done=[True, False, True])
    table = read_points(written(frame.to_excel, index=False))
    assert table.values.tolist() == VALUES
    assert [label.levels[0] for label in table.labels] == ["2024-01-05 00:00:00", "True"]


def test_a_formula_gives_its_value_and_a_formatted_empty_cell_nothing():
    cells = '<c><f>1+1</f><v>2</v></c><c r="C1"><v>1E-3</v></c><c r="XFD1" s="0"/>'
    content = workbook_of(f'<row>{cells}</row><row r="1048576"><c s="0"/></row>')
    assert read_points(content).values.tolist() == [[2, 0.001]]


ONE = "<c><v>1</v></c>"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (f"<row>{ONE * 200_000}</row>", "line_too_long"),
        (f'<row>{ONE}</row><row r="20000"><c r="ALL20000"><v>1</v></c></row>', "too_many_cells"),
        (f'<row r="900000">{ONE}</row>', "too_many_rows"),
        (f'<dimension ref="A1:B900000"/><row>{ONE}</row>', "too_many_rows"),
    ],
    ids=["wide", "sparse", "far down", "stated"],
)
def test_a_workbook_past_a_limit_is_refused_in_little_memory(rows, cause):
    content = workbook_of(rows)
    refusal(content)  # loads the modules
    tracemalloc.start()
    found = refusal(content).cause
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found, peak < 5 * limits.MB) == (cause, True)


def test_a_long_string_counts_for_every_cell_that_shares_it(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", limits.MB)
    content = workbook_of(f'<row>{ONE}<c t="s"><v>0</v></c></row>' * 50)
    assert refusal(content).cause == "unpacks_too_large"


def test_workbooks():
    book = openpyxl.Workbook()
    book.active.append(["Notes only"])
    sheet = book.create_sheet("점")
    for row in [["Title"], [], ["who", "x", "y"], *(["a", *row] for row in VALUES), ["b", "#N/A"]]:
        sheet.append(row)
    book.create_sheet("more").append([1.234, 5])
    table = read_points(written(book.save), "a.xlsx")
    assert (table.values.tolist(), table.names, table.dropped) == (VALUES, ("x", "y"), 1)
    assert read_points(written(book.save), sheet="more").values.tolist() == [[1.234, 5]]
    assert read_points(written(FRAME.to_excel), "a.xlsx").values.tolist() == VALUES


def test_a_table_past_a_limit_is_refused_before_it_is_decoded(monkeypatch):
    monkeypatch.setattr(np, "load", None)
    assert refusal(b"\xff\n" * (2 * limits.ROWS)).cause == "too_many_rows"
    assert refusal("1," * 5000 + "1\n").cause == "too_many_columns"
    header = {"descr": "<f8", "fortran_order": False, "shape": (400_000, 4_000)}
    assert refusal(written(np.lib.format.write_array_header_1_0, header)).cause == "too_many_cells"
    parts = {"xl/workbook.xml": "", "xl/styles.xml": bytes(limits.WORKBOOK_PART_BYTES + 1)}
    assert refusal(zipped(parts)).cause == "unpacks_too_large"


def test_200_000_rows_are_read_whole():
    table = read("x,y\n" + "".join(f"{row}.5,{-row}\n" for row in range(200_000)))
    np.testing.assert_array_equal(table.values[:, 0], np.arange(200_000) + 0.5)


@settings(max_examples=60, deadline=None)
@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(-1e300, 1e300)),
    st.sampled_from(",;\t "),
)
def test_what_numpy_writes_comes_back_exactly(values, separator):
    table = read_points(written(np.savetxt, values, delimiter=separator))
    np.testing.assert_array_equal(table.values, values)


@settings(max_examples=200, deadline=None)
@given(st.text('0123,,;.\t\n\n "#-xé', max_size=40))
def test_any_text_gives_finite_values_or_a_message(text):
    try:
        assert np.isfinite(read(text).values).all()
    except InputError as error:
        assert error.message("ko")
