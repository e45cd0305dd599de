"""Lessons as files and links: whole, damaged, and as earlier releases saved them."""

import base64
import zlib
from pathlib import Path

import pytest

from pages.kit import catalog, playlist
from pages.kit.playlist import Entry, Playlist
from pages.kit.playlist_format import Opened, from_file, from_link, to_file, to_link
from pages.kit.recording import record
from tests.scenes.checks import assert_sound

NOTES = ['<b>"왜?"</b> **{x}** =1+1', "two\nlines\u2028", ""]
FULL = Playlist(
    "3반 수업",
    tuple(
        Entry(catalog.PAGES[n % 9], {"sigma": f"0.{n + 1}", "hide": "1"}, f"{n}{NOTES[n % 3]}")
        for n in range(40)
    ),
)


def test_a_full_lesson_survives_its_file_and_its_link():
    assert from_file(to_file(FULL)) == from_link(to_link(FULL), "en") == Opened(FULL)
    assert len(to_link(FULL)) < 2000


def test_a_file_saved_again_on_windows_is_the_same_lesson():
    assert from_file(b"\xef\xbb\xbf" + to_file(FULL).replace(b"\n", b"\r\n")) == Opened(FULL)


def test_version_1_opens_whole():
    saved = Path(__file__).with_name("released_lesson_1.jsonl").read_bytes()
    link = Path(__file__).with_name("released_lesson_1.txt").read_text(encoding="ascii").strip()
    entries = (
        Entry("normal_tangent", {"tour": "3"}, "어디서 왔을까요?"),
        Entry("pca", {"hide": "1", "scene": "bend"}),
    )
    assert from_file(saved) == from_link(link, "en") == Opened(Playlist("화요일", entries))


def test_a_link_cut_anywhere_keeps_its_first_entries_and_says_so():
    link, kept = to_link(FULL), []
    for length in range(1, len(link) - 1):
        opened = from_link(link[:length], "en")
        kept.append(len(opened.playlist.entries))
        assert opened.problem == "damaged"
        assert opened.playlist.entries == FULL.entries[: kept[-1]]
    assert sorted(set(kept)) == list(range(41))


def test_a_changed_letter_in_a_link_is_noticed():
    link = to_link(FULL)
    for at in range(0, len(link) - 2, 7):
        changed = link[:at] + ("A" if link[at] != "A" else "B") + link[at + 1 :]
        opened = from_link(changed, "en")
        assert opened.problem == "damaged" or opened.playlist == FULL


def test_a_damaged_line_costs_only_its_entry():
    lines = to_file(FULL).split(b"\n")
    lines[3], lines[5] = lines[3][:20], b'{"link": "no_such_page?x=1", "note": 3}'
    opened = from_file(b"\n".join(lines))
    assert opened == Opened(FULL.spliced(4, 5).spliced(2, 3), "damaged")


@pytest.mark.parametrize(
    ("content", "problem", "count"),
    [
        (b"", "not_a_lesson", 0),
        (b"x,y\n1,2\n", "not_a_lesson", 0),
        (b"[" * 100_000, "not_a_lesson", 0),
        (bytes(range(256)), "not_a_lesson", 0),
        (b" " * 2**20, "too_large", 0),
        (to_file(FULL).replace(b'"version": 1', b'"version": 2'), "newer", 40),
        (to_file(FULL.spliced(0, 0, *FULL.entries)), "too_long", 40),
        (to_file(Playlist("", (Entry("pca", {}, "x" * 500),))), "too_long", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named_for_what_they_are(content, problem, count):
    opened = from_file(content)
    assert (opened.problem, len(opened.playlist.entries)) == (problem, count)


def test_a_small_link_that_unpacks_to_much_is_refused():
    link = base64.urlsafe_b64encode(zlib.compress(b" " * 2**26)).decode()
    assert from_link(link, "en").problem == "too_large"


def test_an_entry_holds_its_own_scene_and_nothing_else():
    state = record("pca?tab=bend&bend=0.5&thickness=0.2&guess_more_bits=two&hide=1&lang=ko").state
    assert Entry.of_part(state, "bend").query == {"scene": "bend", "bend": "0.5", "hide": "1"}


@pytest.mark.parametrize("name", playlist.SHIPPED)
def test_our_lessons_take_fifty_minutes_and_need_no_mending(name):
    english, korean = (playlist.shipped(name, language) for language in ("en", "ko"))
    for plan, unit in ((english, " min"), (korean, "분")):
        assert sum(int(entry.note.partition(unit)[0]) for entry in plan.entries) == 50
        assert from_file(to_file(plan)) == Opened(plan)
    for entry in english.entries:
        view = record(entry.link())
        assert_sound(view)
        assert not view.state.notices
        assert view.state.unchecked <= {"scene"}, entry
