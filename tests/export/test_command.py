"""`spread-and-pull export`, on one page that is cheap."""

import re
import sys

import pytest

from pages.export import command, site
from pages.host import launch
from pages.kit import catalog, playlist
from tests.export.unpacking import parcels_in, parts_in

PAGE = "schedules"


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["spread-and-pull", "export", *map(str, arguments)])
    monkeypatch.setattr(command, "_keep_more_results", lambda: None)  # the tests share a store
    launch.main()


def test_it_writes_every_part_in_both_languages_with_the_same_films(monkeypatch, tmp_path):
    write = site.Site.write_page
    monkeypatch.setattr(site.Site, "write_page", lambda s, page: page == PAGE and write(s, page))
    monkeypatch.setattr(playlist, "SHIPPED", ())
    (tmp_path / "parcels").mkdir()
    earlier, mine = tmp_path / "parcels" / f"{'0' * 16}.js", tmp_path / "parcels" / "mine.js"
    earlier.touch(), mine.touch()
    run(monkeypatch, tmp_path)
    assert mine.exists() and not earlier.exists()

    parcels = parcels_in(b"".join(path.read_bytes() for path in tmp_path.glob("parcels/*")))
    lesson, films = catalog.lesson(PAGE), {}
    for language in ("ko", "en"):
        markup = (tmp_path / language / f"{PAGE}.html").read_text(encoding="utf-8")
        assert not re.search(r'src="(?!\.\./parcels/|data:)', markup)
        parts = parts_in(markup, parcels)
        assert [part["name"] for part in parts] == list(lesson.parts())
        for part, scene in zip(parts, lesson.scenes().values(), strict=False):
            assert list(part["tries"]) == list(scene.tries)
        faces = [variant["shown"] for part in parts for variant in part["variants"]]
        films[language] = {name for face in faces for name in face["films"] + face["later"]}
        assert any("<svg" in face["arounds"][0]["card"] for face in faces)
    assert films["ko"] == films["en"] <= parcels.keys()


def test_without_its_extra_it_says_what_to_install(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    with pytest.raises(SystemExit):
        run(monkeypatch, tmp_path / "site")
    assert '".[export]"' in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_folder_that_cannot_be_made_is_named(monkeypatch, tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit):
        run(monkeypatch, tmp_path / "file")
    assert str(tmp_path / "file") in capsys.readouterr().err
