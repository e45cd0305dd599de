"""Every scene, step and exercise of every page, in both languages."""

import pytest

from pages.kit import catalog
from tests.app.harness import HANGUL, assert_sound, lesson, open_link, settings, stages, words

pytestmark = [
    pytest.mark.parametrize("page", catalog.QUESTIONS),
    pytest.mark.parametrize("language", ["ko", "en"]),
]


def test_a_page_opens_on_its_stage(page, language):
    app = open_link(f"{page}?lang={language}")
    assert_sound(app)
    film, cue, _ = stages(app)[0]
    assert len(film["stops"]) >= 40
    assert 2 <= len(lesson(page).main.tries) <= 4
    assert app.latex
    assert bool(HANGUL.search(" ".join([*words(app), *cue["plain"].values()]))) == (
        language == "ko"
    )
    assert settings(app).keys() <= {"lang"}


def test_every_scene_takes_its_steps(page, language):
    for scene in (lesson(page).main, *lesson(page).tabs):
        tab = "" if scene is lesson(page).main else f"&tab={scene.name}"
        app = open_link(f"{page}?lang={language}{tab}")
        assert_sound(app)
        assert not app.session_state["state"].notices
        for step in scene.tries:
            app.button(f"{page}-{scene.name}-try-{step}").click().run()
            assert_sound(app)
            assert settings(app)["try"] == f"{scene.name}.{step}"


def test_every_answer_to_an_exercise_is_explained(page, language):
    assert 2 <= len(lesson(page).exercises) <= 3
    for exercise in lesson(page).exercises:
        for option in exercise.options:
            name = exercise.name
            link = f"{page}?lang={language}&present=1&scene={name}&guess_{name}={option}"
            app = open_link(link)
            assert not any("verdict" in text for text in words(app))
            app.button(f"{page}-{name}-run").click().run()
            assert_sound(app)
            verdict = "right" if option == exercise.right else "wrong"
            assert any(f"verdict {verdict}" in text for text in words(app))
