"""Own data goes into the experiments' units, and comes back in its own."""

import csv
import io

import numpy as np
import pytest

from core import InputError, read_points
from core.readers.denoised import denoised_csv
from core.readers.export import to_csv
from core.readers.units import normalise

TABLE = read_points(b"who,mm,kg,same\n=1+1,1000,1,7\nb,3000,2,7\nc,,9,7\n@d,8000,6,7\n")
CHOSEN = TABLE.select([0, 1, 2])


def rows_of(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("per_column", [False, True])
def test_normalising_centres_scales_and_can_be_undone(per_column):
    own = normalise(CHOSEN, per_column)
    np.testing.assert_allclose(own.points.mean(0), 0, atol=1e-12)
    assert (own.points**2).sum(1).mean() == pytest.approx(1)
    np.testing.assert_allclose(own.restore(own.points), CHOSEN.values)
    spreads, given = own.points.std(0), CHOSEN.values.std(0)
    assert spreads[0] / spreads[1] == pytest.approx(1 if per_column else given[0] / given[1])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"1,2", "one_point"), (b"0.1,2\n" * 3, "identical_points"), (b"1e308\n1", "huge_values")],
)
def test_data_without_a_usable_shape_gets_a_message(content, cause):
    with pytest.raises(InputError) as caught:
        normalise(read_points(content).select([0]))
    assert caught.value.cause == cause


@pytest.mark.parametrize(("sigma", "wanted"), [(1e-3, CHOSEN.values), (1e6, [[4000, 3, 7]] * 3)])
def test_every_row_comes_back_denoised_in_the_files_units(sigma, wanted):
    header, *rows = rows_of(denoised_csv(normalise(CHOSEN), sigma, TABLE, CHOSEN.rows))
    assert header == ["who", "mm", "kg", "same", "line"]
    assert [row[0] for row in rows] == ["'=1+1", "b", "'@d"]
    np.testing.assert_allclose(np.array([row[1:4] for row in rows], float), wanted, rtol=1e-5)


def test_denoised_rows_keep_every_other_column_in_its_place():
    table = read_points(b"id,x,who,y,target\n007,1.5,a,2,0\n009,3.5,b,8,\n")
    chosen = table.select([0, 1])
    header, *rows = rows_of(denoised_csv(normalise(chosen), 1e6, table, chosen.rows))
    assert header == ["id", "x", "who", "y", "target"]
    assert [row[::2] for row in rows] == [["007", "a", "0"], ["009", "b", ""]]
    np.testing.assert_allclose(np.array([row[1::2] for row in rows], float), [[2.5, 5]] * 2)


@pytest.mark.parametrize("per_column", [False, True])
def test_tiny_values_keep_their_shape(per_column):
    tiny = read_points(b"1e-300,2e-300,5\n3e-300,7e-300,5\n").select([0, 1, 2])
    plain = read_points(b"1,2,5\n3,7,5\n").select([0, 1, 2])
    wanted = normalise(plain, per_column).points
    np.testing.assert_allclose(normalise(tiny, per_column).points, wanted)


def test_text_stays_text_and_numbers_stay_numbers():
    content = to_csv(["=A1", "키"], [[" +x", -1.5], ["a,\n;=b", 2]])
    assert rows_of(content) == [["'=A1", "키"], ["' +x", "-1.5"], ["a,\n;=b", "2"]]
