"""The live app shows every page, tab and exercise. What they say is tested in `tests/scenes`."""

import random
from urllib.parse import urlencode

import pytest

from pages.kit import catalog
from pages.kit.settings import KNOWN
from tests.app.harness import assert_sound, open_link, settings, stages, words
from tests.scenes.checks import HANGUL

TYPOS = ["", "nan", "-inf", "1e999", "-1", "0", "1e-320", "9" * 30, "1,2,3,4", ",", "가", "<b>*x*"]
QUESTIONS = pytest.mark.parametrize("page", catalog.QUESTIONS)


@QUESTIONS
@pytest.mark.parametrize("language", ["ko", "en"])
def test_a_page_opens_on_its_stage(page, language):
    app = open_link(f"{page}?lang={language}")
    assert_sound(app)
    assert len(stages(app)[0]["stops"]) >= 40
    assert 2 <= len(catalog.lesson(page).main.tries) <= 4
    assert app.latex
    assert bool(HANGUL.search(" ".join(words(app)))) == (language == "ko")
    assert settings(app).keys() <= {"lang"}


@QUESTIONS
def test_every_tab_opens_and_takes_a_step(page):
    lesson = catalog.lesson(page)
    for scene in (*lesson.tabs, *lesson.further):
        app = open_link(f"{page}?lang=ko&tab={scene.name}")
        assert_sound(app)
        assert not app.session_state["state"].notices
        for step in list(scene.tries)[:1]:
            app.button(f"{page}-{scene.name}-try-{step}").click().run()
            assert_sound(app)
            assert any("notice look" in text for text in words(app))


@QUESTIONS
def test_an_exercise_gives_its_verdict_once_it_has_run(page):
    assert 2 <= len(catalog.lesson(page).exercises) <= 3
    for exercise in catalog.lesson(page).exercises:
        name, wrong = exercise.name, next(o for o in exercise.options if o != exercise.right)
        for verdict, option in (("right", exercise.right), ("wrong", wrong)):
            app = open_link(f"{page}?present=1&scene={name}&guess_{name}={option}")
            assert not any("verdict" in text for text in words(app))
            app.button(f"{page}-{name}-run").click().run()
            assert_sound(app)
            assert any(f"verdict {verdict}" in text for text in words(app))


def test_answers_are_still_there_after_a_visit_to_another_page():
    app = open_link("normal_tangent?guess_gps=half&run_gps=1")
    for page in ("schedules", "normal_tangent"):
        app.query_params.clear()
        app.switch_page(catalog.script(page)).run()
    assert settings(app) == {"guess_gps": "half", "run_gps": "1"}


def test_a_lesson_neither_shows_nor_loses_the_answers_of_a_rehearsal():
    app = open_link("normal_tangent?guess_gps=half&run_gps=1")
    in_lesson = {"lesson": "pull", "entry": "1", "present": "1", "scene": "gps"}
    for query, is_run in ((in_lesson, False), ({}, True)):
        for page, asked in (("home", {}), ("normal_tangent", query)):
            app.query_params.clear()
            app.query_params.update(asked)
            app.switch_page(catalog.script(page)).run()
        assert ("run_gps" in settings(app)) == is_run


@pytest.mark.parametrize("page", catalog.PAGES)
def test_mistyped_links(page):
    page, rng = page * (page != catalog.HOME), random.Random(page)
    open_link(page)  # declares the page's settings
    for _ in range(3):
        query = {name: rng.choice(TYPOS) for name in (*sorted(KNOWN), "unknown")}
        assert_sound(open_link(f"{page}?{urlencode(query)}"))
