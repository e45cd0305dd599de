"""Every scene, "try this" and exercise, in both languages, with no server."""

import pytest

from pages.kit import catalog
from pages.kit.recording import record
from tests.scenes.checks import EXERCISES, HANGUL, HOLE, SCENES, assert_sound, tried, words

LANGUAGES = pytest.mark.parametrize("language", ["ko", "en"])


@LANGUAGES
@pytest.mark.parametrize(("page", "name"), SCENES)
def test_a_scene_takes_its_steps(page, name, language):
    scene = catalog.lesson(page).scenes()[name]
    for step, view in tried(page, name, lang=language):
        assert_sound(view)
        assert scene.step_on_show(view.state) == step
        said = words(view) + [t for each in view.stages for t in each.cue["plain"].values()]
        if step:
            said += [view.say(f"try.{step}"), view.html(f"try.{step}.look")]
        assert bool(HANGUL.search(" ".join(said))) == (language == "ko")


@LANGUAGES
@pytest.mark.parametrize(("page", "name"), EXERCISES)
def test_every_answer_to_an_exercise_is_explained(page, name, language):
    exercise, view = (
        catalog.lesson(page).parts()[name],
        record(f"{page}?scene={name}&lang={language}"),
    )
    assert_sound(view)
    assert exercise.right in exercise.options
    wrong = [f"option.{option}.why" for option in exercise.options if option != exercise.right]
    for key in ("why", *wrong):
        prose = view.html(key, **view.values)
        assert not HOLE.search("".join(prose.split("$")[::2])), prose
