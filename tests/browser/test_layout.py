"""Every scene and exercise is whole and covers nothing: presented, on a laptop and on a phone."""

from urllib.parse import urlencode

import pytest

from pages.kit import catalog
from tests.browser.layout import faults
from tests.serving import settle

WIDE, NARROW = ({"width": width, "height": 720} for width in (1280, 390))


def link_with_every_exercise_run(name, **settings):
    """A wrong guess brings the longest explanation."""
    for exercise in catalog.lesson(name).exercises:
        guess, ran = exercise.settings()
        wrong = next(option for option in exercise.options if option != exercise.right)
        settings |= {guess.name: wrong, ran.name: 1}
    return f"{name if name != catalog.HOME else ''}?{urlencode(settings)}"


def faults_at_both_widths(page, part):
    settle(page, calm=200)
    found = []
    for size in (NARROW, WIDE):
        page.set_viewport_size(size)
        found += [f"{part} at {size['width']} px: {fault}" for fault in faults(page)]
    return found


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("name", catalog.QUESTIONS)
def test_presented(open_page, name, language):
    page = open_page(link_with_every_exercise_run(name, present=1, lang=language), WIDE)
    found = []
    for index, part in enumerate(catalog.lesson(name).parts()):
        page.locator(".st-key-presenter").get_by_role("combobox").click()
        page.get_by_role("option").nth(index).click()
        found += faults_at_both_widths(page, part)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("name", catalog.PAGES)
def test_on_the_page(open_page, name, language):
    page = open_page(link_with_every_exercise_run(name, lang=language), WIDE)
    lesson, found = catalog.lesson(name), []
    for index, scene in enumerate((*lesson.tabs, *lesson.further)):
        if (folded := index - len(lesson.tabs)) <= 0:
            page.get_by_role("tab").nth(index).click()
        else:
            page.locator('[class*="-further"] button').nth(folded).click()
        found += faults_at_both_widths(page, scene.name)
    assert not found, "\n".join(found)


def test_an_overlap_and_a_cut_table_would_be_seen(open_page):
    page = open_page("", NARROW)
    page.add_style_tag(content="h2 { translate: 0 3rem } .figures table { width: 900px }")
    found = str(faults(page))
    assert "overlaps" in found
    assert "too wide" in found
