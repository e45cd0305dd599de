"""A snippet's opening lines fetch the data that the page shows, the reader's own included."""

import numpy as np
import pytest
from PIL import Image

from core import read_picture, read_points
from core.data.datasets import load
from core.data.pictures import Portrait
from core.data.source import FileOrigin, OwnData, Source
from core.readers.units import normalise
from pages.kit.snippets import program


def run(subject, size=16):
    names = {}
    exec(program("from core import Denoiser", subject, size), names)
    return names


@pytest.mark.parametrize(
    "source",
    [
        Source("spiral", 300, even=False, seed=4),
        Source("sphere", columns=10, seed=2),
        Source("faces", knobs=1),
        Source("drawing", strokes=(((-1.0, 0.5), (0.25, 0.75), (1.0, -1.0)),)),
    ],
)
def test_examples_and_drawings_are_the_pages_own_points(source):
    data = run(source)["data"]
    np.testing.assert_allclose(data.reshape(len(data), -1), load(source).points)


@pytest.mark.parametrize("per_column", [False, True])
def test_a_table_is_read_by_its_name_with_the_readers_choices(tmp_path, monkeypatch, per_column):
    rows = np.random.default_rng(0).normal(size=(60, 3)) * (1, 20, 300)
    lines = [f"{'ab'[n % 2]};{x:.3f};{y:.3f};{z:.3f}" for n, (x, y, z) in enumerate(rows)]
    content, name = "\n".join(["kind;x;y;z", *lines]).replace(".", ",").encode(), "it's 자료.csv"
    (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    table = read_points(content, name, decimal=",")
    own = normalise(table.select([0, 2], np.arange(60) % 2 == 1), per_column)
    own.origin = FileOrigin((name,), (("decimal", ","),), (0, 2), 0, ("b",), per_column)
    names = run(Source("table", own=own))
    both = np.concatenate([names["data"], names["fresh"]])
    np.testing.assert_allclose(np.sort(both, axis=0), np.sort(own.points, axis=0))


def test_a_picture_is_read_by_its_name(tmp_path, monkeypatch):
    Image.radial_gradient("L").save(tmp_path / "mine.png")
    monkeypatch.chdir(tmp_path)
    own = OwnData(read_picture((tmp_path / "mine.png").read_bytes(), 16)[None])
    own.origin = FileOrigin(("mine.png",))
    np.testing.assert_allclose(run(Portrait("picture", own))["picture"].ravel(), own.points[0])
