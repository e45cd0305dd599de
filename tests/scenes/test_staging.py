"""What a stage is told: its pin, whether it plays, and the headings of its numbers."""

import pytest

from pages.kit.recording import record
from pages.kit.settings import Slider
from tests.scenes.checks import MOST_FILM_BYTES


def test_a_pin_goes_into_the_link_and_comes_back_as_its_own_picture():
    then = record("normal_tangent?data=spiral&seed=2")
    then.stages[0].take(then.state, {"pin": True, "value": 0.1})
    assert then.state.values["pin"] == "data:spiral~seed:2~sigma:0.1"

    cue = record(f"normal_tangent?lang=ko&pin={then.state.values['pin']}").stages[0].cue
    same = record("normal_tangent?lang=ko&data=spiral&seed=2&sigma=0.1").stages[0].cue
    assert cue["pin"] == {key: same[key] for key in cue["pin"]} | {
        "probe_films": same["probe_films"][:1]
    }
    differ = {
        name for name, text in cue["settings"].items() if cue["pin"]["settings"][name] != text
    }
    assert differ == {"data", "seed"}


@pytest.mark.parametrize("pin", ["~:~", "sigma:nan~data:nothing~seed:-1", "pin:pin:1~tour:3"])
def test_a_damaged_pin_is_mended(pin):
    cue = record(f"normal_tangent?pin={pin}").stages[0].cue
    assert cue["pin"]["film"] == cue["film"]


def test_a_pin_of_an_upload_is_not_passed_off_as_the_example():
    assert record("normal_tangent?pin=data:table").stages[0].cue["pin"] is None


def test_a_link_to_one_frame_of_the_home_page_opens_paused():
    assert record("").stages[0].cue["autoplay"]
    assert not record("?frame=12").stages[0].cue["autoplay"]


@pytest.mark.parametrize("link", ["normal_tangent", "normal_tangent?data=spiral", "pca"])
def test_a_probe_in_a_plane_has_a_lattice_within_the_limit(link):
    staged = record(link).stages[0]
    assert staged.cue["lattice"]
    assert sum(len(film.content) for film in (staged.film, *staged.later())) < MOST_FILM_BYTES


def test_a_whole_slider_keeps_a_whole_number_between_its_stops():
    slider = Slider("d", 1, (1, 53, 810), whole=True)
    assert [slider.parse(text) for text in ("784", "50.4", "9999")] == [
        (784, True),
        (50, False),
        (810, False),
    ]
