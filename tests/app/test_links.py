"""Links that the docs give, and links that readers of a release may have kept, open whole."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from pages.kit import catalog
from tests.app.harness import assert_sound, open_link, sent, settings, words
from tests.serving import ROOT

GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
LESSONS = re.findall(r"\(http://localhost:8501/(\S*?)\)", GUIDE)
RELEASED = Path(__file__).with_name("released_links.txt").read_text(encoding="utf-8").split()


def opened_whole(link):
    app = open_link(link)
    assert_sound(app)
    assert not app.session_state["state"].notices
    return app


def test_both_languages_have_the_same_lessons():
    assert len(LESSONS) > 30
    english = [link.replace("lang=en", "lang=ko") for link in LESSONS if "lang=en" in link]
    assert english == [link for link in LESSONS if "lang=ko" in link]


@pytest.mark.parametrize("link", sorted({link for link in LESSONS if "lang=ko" in link}))
def test_a_lesson_link_needs_no_mending(link):
    assert opened_whole(link).session_state["state"].unchecked <= {"lesson"}


def names_of_the_apps_settings():
    """Read in a process of its own, since other tests declare settings too."""
    program = """
import pages.host.shell
from pages.kit import catalog, settings
for page in catalog.PAGES:
    for exercise in catalog.lesson(page).exercises:
        exercise.settings()
print(*settings.KNOWN)
"""
    return subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()


def test_released_links_hold_every_setting():
    known = names_of_the_apps_settings()
    assert {"sigma", "lesson", "guess_gps"} <= set(known)
    held = {name for link in RELEASED for name, _ in parse_qsl(link.partition("?")[2])}
    each_scene_has = ("tour_", "pin_")  # one of each kind stands for all
    assert held >= {name for name in known if not name.startswith(each_scene_has)}
    assert all(any(name.startswith(kind) for name in held) for kind in each_scene_has)


@pytest.mark.parametrize("link", RELEASED)
def test_a_released_link_keeps_every_setting(link):
    page, _, query = link.partition("?")
    wanted = dict(parse_qsl(query))
    catalog.lesson(page or catalog.HOME).follow_merges(wanted)
    assert settings(opened_whole(link)) == wanted


def test_a_control_in_a_tab_gives_the_same_page_as_its_link():
    app = open_link("adding_noise?tab=two").button(key="adding_noise-two-seed").click().run()
    linked = open_link("adding_noise?tab=two&seed=1")
    assert len(sent(app, "stage")) == 2
    assert (sent(app, "stage"), words(app)) == (sent(linked, "stage"), words(linked))


@pytest.mark.parametrize("link", ["dimension?data=sphere&tour=4", "dimension?data=mystery_c"])
def test_the_sidebar_does_not_pass_on_data_that_belongs_to_the_page(link):
    links = {each.proto.page: each.proto for each in opened_whole(link).sidebar.get("page_link")}
    assert links["pca"].query_string == ""
