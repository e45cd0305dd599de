"""No setting breaks a scene: seeded walks through the ends of its controls, and own data.

WALKS=20 in the environment makes each scene's walk that long.
"""

import os
import random
from urllib.parse import urlencode

import pytest

from core import InputError
from pages.kit import settings, stage
from pages.kit.recording import record
from tests.scenes.checks import SCENES, assert_no_blank_panel, assert_sound
from tests.scenes.own_examples import OWN_EXAMPLES

WALKS = int(os.environ.get("WALKS", 3))
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def ends(setting):
    match setting:
        case settings.Switch():
            return [True, False]
        case settings.Choice(options=options):
            return list(options)
        case settings.Choices(options=options, most=most):
            return [options[:1], options[-1:], options[:most], options[-most:]]
        case settings.Number(low=low, high=high):
            return [low, high]
        case settings.Whole(options=options):
            return [options[0], options[1], options[-1]]
        case settings.Slider(stops=stops):
            return [stops[0], stops[-1], (stops[0] + stops[1]) / 2]
        case settings.Point(default=default, limit=limit):
            return [(end,) * len(default) for end in (-limit, 0, limit)]
    return [setting.default]


@pytest.fixture
def visit(monkeypatch):
    """Shows a scene, holds it to every check, and returns the settings that it read."""
    encode = stage.encode

    def checking_encode(film, stops):
        assert_no_blank_panel(film)
        return encode(film, stops)

    monkeypatch.setattr(stage, "encode", checking_encode)

    def show(page, scene, query, own=None):
        link = f"{page}?{urlencode(query | {'scene': scene})}"
        print(link)
        view = record(link, own)
        assert_sound(view)
        return [setting for _, setting in sorted(view.state.read_by[scene].items())]

    return show


@pytest.mark.parametrize(("page", "scene"), SCENES)
def test_the_ends_of_the_controls(visit, page, scene):
    rng, query = random.Random(f"{page} {scene}"), {}
    read = visit(page, scene, query)
    for _ in range(WALKS):  # a choice may bring new controls, so each link builds on the last
        query |= {s.name: s.spell(rng.choice(ends(s))) for s in read if rng.random() < 0.7}
        try:
            read = visit(page, scene, query)
        except InputError as error:  # the page shows it in place of the picture
            assert error.message("ko")


@pytest.mark.parametrize(("page", "scene"), SCENES)
def test_own_data(visit, page, scene):
    takes_data = any(setting.name == "data" for setting in visit(page, scene, {}))
    for query, own in OWN_EXAMPLES.values() if takes_data else ():
        try:
            visit(page, scene, query, own)
        except InputError as error:
            assert error.message("ko")


@pytest.mark.parametrize("t", ["1e-320", "2e-12"])
def test_a_time_that_is_nearly_zero(t):
    assert_sound(record(f"adding_noise?t={t}"))
