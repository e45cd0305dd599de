"""No setting breaks a page: seeded walks through the ends of the controls, and mistyped links.

WALKS=20 in the environment makes each scene's walk that long.
"""

import logging
import os
import random
import warnings
from urllib.parse import urlencode

import numpy as np
import pytest

from pages.kit import catalog, layers, settings, stage
from pages.kit.link import LinkState
from tests.app.harness import assert_sound, lesson, open_link

WALKS = int(os.environ.get("WALKS", 3))
NOT_VARIED = {"present", "scene", "tab"}
TYPOS = ["", "nan", "-inf", "1e999", "-1", "0", "1e-320", "9" * 30, "1,2,3,4", ",", "가", "<b>*x*"]
SCENES = [
    (page, scene.name)
    for page in catalog.QUESTIONS
    for scene in (lesson(page).main, *lesson(page).tabs)
]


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


def has_something_to_see(layer):
    data = next(
        getattr(layer, name) for name in ("at", "tail", "pixels", "values") if hasattr(layer, name)
    )
    values = data.terms[0] if isinstance(data, layers.Mix) else getattr(data, "values", data)
    return np.isfinite(np.asarray(values, float)).any()


@pytest.fixture
def visit(monkeypatch):
    """Opens a link, holds the page to every check, and returns the settings that it read."""
    read, complaints = {}, []
    get, encode = LinkState.get, stage.encode

    def noting_get(state, setting):
        read[setting.name] = setting
        return get(state, setting)

    def checking_encode(film, stops):
        for panel in film.panels:
            assert not panel.layers or any(map(has_something_to_see, panel.layers)), "blank panel"
            for axis in (panel.x, panel.y):
                span = np.diff(getattr(axis, "values", axis))
                assert (np.isfinite(span) & (span != 0)).all(), "a panel with no extent"
        return encode(film, stops)

    monkeypatch.setattr(LinkState, "get", noting_get)
    monkeypatch.setattr(stage, "encode", checking_encode)
    monkeypatch.setattr(logging.Logger, "handle", lambda _, record: complaints.append(record))

    def open_checked(page, query):
        link = f"{page}?{urlencode(query)}"
        print(link)
        read.clear()
        with warnings.catch_warnings():
            warnings.simplefilter("error", RuntimeWarning)
            assert_sound(open_link(link))
        logged = [r.getMessage() for r in complaints if r.levelno >= logging.WARNING]
        assert not [line for line in logged if "missing ScriptRunContext" not in line]
        return [setting for name, setting in sorted(read.items()) if name not in NOT_VARIED]

    return open_checked


@pytest.mark.parametrize(("page", "scene"), SCENES)
def test_the_ends_of_the_controls(visit, page, scene):
    rng, query = random.Random(f"{page} {scene}"), {"present": 1, "scene": scene}
    read = visit(page, query)
    for _ in range(WALKS):  # a choice may bring new controls, so each link builds on the last
        query |= {s.name: s.spell(rng.choice(ends(s))) for s in read if rng.random() < 0.7}
        read = visit(page, query)


@pytest.mark.parametrize("page", catalog.PAGES)
def test_mistyped_links(visit, page):
    page, rng = page * (page != catalog.HOME), random.Random(page)
    names = [setting.name for setting in visit(page, {})] + ["tab", "scene", "try", "unknown"]
    for _ in range(WALKS):
        visit(page, {name: rng.choice(TYPOS) for name in names})


@pytest.mark.parametrize("t", ["1e-320", "2e-12"])
def test_a_time_that_is_nearly_zero(visit, t):
    assert "t" in [setting.name for setting in visit("adding_noise", {"t": t})]
