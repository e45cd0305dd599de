"""What a saved web page holds, and what it does not."""

import re

import numpy as np
import pytest

from core.data.source import OwnData
from pages.export import one_file
from pages.kit import catalog
from pages.kit.playlist import Entry, Playlist
from pages.runtime import jobs
from tests.app.harness import open_link, words
from tests.export.unpacking import parcels_in, parts_in
from tests.scenes.checks import SCENES, header
from tests.scenes.own_examples import OWN_EXAMPLES

DRAWN = OWN_EXAMPLES["a drawn hook"][0]
TOURS = [(page, name) for page, name in SCENES if catalog.lesson(page).scenes()[name].tour]


def saved(page, query, own=None, **more):
    playlist = Playlist(entries=(Entry(page, query),))
    content = one_file.web_page(playlist, "ko", own, compute=jobs.compute, **more)
    parcels = parcels_in(content)
    return content, parts_in(content.decode(), parcels)[0], parcels


@pytest.mark.parametrize(("page", "name"), TOURS)
def test_a_whole_tour_can_be_done_within_two_megabytes(page, name):
    content, part, parcels = saved(page, {"scene": name})
    assert len(content) <= 2_000_000
    assert len(part["steps"]) == len(catalog.lesson(page).scenes()[name].tour)
    for index, number in enumerate(part["steps"]):
        face = part["variants"][number]["shown"]
        step = face["cue"]["tour"]["steps"][index]
        assert step["fits"]
        assert step["value"] in header(parcels[face["cue"]["film"]])["stops"]
        assert face["cue"]["lattice"] or step["touch"] != "probe"
        assert parcels.keys() >= {*face["films"], *face["later"]}


@pytest.mark.parametrize("page", ["spreading", "normal_tangent", "iteration"])
def test_the_readers_data_is_saved_only_if_it_is_shown(page):
    query, own = OWN_EXAMPLES["iris"]
    content, part, _ = saved(page, query, own)
    assert len(content) <= 2_000_000
    assert part["variants"][0]["fixed"] == {"data": "table"}
    assert content != saved(page, query)[0]
    assert saved(page, {}, own)[0] == saved(page, {})[0]


def test_a_photo_that_does_not_compress_still_fits():
    photo = OwnData(np.random.default_rng(0).uniform(-1, 1, (384, 384, 3)))
    content, *_ = saved("what_fades", {"picture": "picture"}, {"picture": photo})
    assert len(content) <= 2_000_000


def test_a_film_that_is_too_large_loses_stops_and_keeps_its_numbers(monkeypatch):
    def film():
        content, part, parcels = saved("spreading", {})
        return len(content), header(parcels[part["variants"][0]["shown"]["cue"]["film"]])

    _, whole = film()
    monkeypatch.setattr(one_file, "MOST_BYTES", 950_000)
    size, thinned = film()
    assert size <= 950_000
    assert set(thinned["stops"]) < set(whole["stops"])
    kept = [whole["stops"].index(stop) for stop in thinned["stops"]]
    assert thinned["texts"] == {k: [row[i] for i in kept] for k, row in whole["texts"].items()}


def test_a_title_and_a_note_stay_text():
    text = '</template><img src="x">'
    entry = Entry("pca", {"scene": catalog.lesson("pca").exercises[0].name, "x": text}, text)
    assert b"<img" not in one_file.web_page(Playlist(text, (entry,)), "en")


def test_it_names_no_host_but_the_live_app():
    content, part, _ = saved("pca", {}, live="https://lab.example/")
    assert part["live"] == "https://lab.example/pca"
    assert not re.search(rb'(src|href)="(?!data:)', content)


@pytest.mark.parametrize(
    "query", [DRAWN, {"pin": f"data:drawing~strokes:{DRAWN['strokes']}"}, {}], ids=bool
)
def test_the_app_says_first_that_the_file_holds_the_readers_data(query):
    app = open_link(Entry("spreading", query).link()).button(key="share").click().run()
    assert app.get("download_button")
    assert any("will contain your own data" in text for text in words(app)) == bool(query)
