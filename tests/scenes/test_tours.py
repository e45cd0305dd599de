"""Every tour speaks only of things that its film has."""

from dataclasses import replace

import pytest

from pages.kit import catalog
from pages.kit.link import LinkState
from pages.kit.recording import record_part
from pages.kit.text import PLACEHOLDER
from pages.kit.tour import CONTROLS, Slide, Step, settled
from pages.kit.touring import Touring
from tests.scenes.checks import SCENES, header

TOURS = [(page, name) for page, name in SCENES if catalog.lesson(page).scenes()[name].tour]


def at_step(page, scene, number):
    state = LinkState.opening(page, {scene.link_name("tour", page): str(number)})
    return record_part(state, scene).stages[0]


def names_in(staged):
    films = filter(None, (staged.film, staged.probe_film))
    panels = [panel for film in films for panel in header(film.content)["panels"]]
    names = {layer["name"] for panel in panels for layer in panel["layers"]}
    return names | {panel["name"] + end for panel in panels for end in ("", ".title", ".caption")}


@pytest.mark.parametrize(("page", "name"), TOURS)
def test_a_link_opens_each_step_as_it_is_declared(page, name):
    scene, known = catalog.lesson(page).scenes()[name], set()
    for number, step in enumerate(settled(scene.tour), 1):
        staged = at_step(page, scene, number)
        told = staged.cue["tour"]["steps"][number - 1]
        known |= names_in(staged)
        assert told["fits"] and staged.readouts.value == told["value"] and not staged.typed_frame
        assert staged.cue["probe"] == told["probe"]
        assert {*step.adds, *step.drops, *step.reveals, *step.focus} <= known | set(CONTROLS)
        assert set(PLACEHOLDER.findall(str(told))) <= staged.readouts.texts.keys(), step.name
        if isinstance(step.task, Slide):
            assert staged.stops[0] <= step.task.to <= staged.stops[-1]
            assert step.task.to != told["value"]
    assert not known & set(CONTROLS)


def test_a_step_inherits_but_the_last_is_at_the_defaults():
    first = Step("first", value=0.0, probe=(1, 2), settings={"data": "line"})
    _, second, last = settled([first, Step("second", settings={"count": 9}), Step("last")])
    assert (second.value, second.probe) == (0.0, (1, 2))
    assert second.settings == {"data": "line", "count": 9}
    assert last == Step("last")


@pytest.mark.parametrize(
    ("query", "offered"),
    [({}, True), ({"lang": "ko"}, True), ({"seed": "1"}, False), ({"present": "1"}, False)],
)
def test_only_a_bare_link_opens_the_tour(query, offered):
    state = LinkState.opening("adding_noise", query)
    staged = record_part(state, catalog.lesson(state.page).main).stages[0]
    assert staged.cue["tour"]["offered"] == offered


@pytest.mark.parametrize(
    ("query", "step"),
    [({"tour_tab": "2"}, 2), ({"tour": "2"}, 0), ({"scene": "tab", "tour": "2"}, 2)],
)
def test_a_tab_has_a_tour_of_its_own(query, step):
    tab = replace(catalog.lesson("adding_noise").main, name="tab")
    state = LinkState.opening("adding_noise", query)
    assert Touring(tab.tour, "tab", tab.link_name("tour", state.page), state).step == step


def test_data_that_a_tour_chose_stays_on_its_page():
    state = LinkState.opening("spreading", {"tour": "1", "data": "moons"})
    Touring([Step("first", settings={"data": "moons"}), Step("last")], "scene", "tour", state)
    assert state.values["data"] == "moons" and not state.carried


@pytest.mark.parametrize(
    ("carried", "more", "offered"),
    [
        ({"seed": "3", "data": "moons"}, {}, True),
        ({"data": "drawing", "strokes": "AAAzzzAzz"}, {}, False),
        ({"hide": "1"}, {}, False),
        ({"seed": "3"}, {"data": "moons"}, False),
    ],
)
def test_only_own_data_or_hide_from_the_last_page_keeps_the_tour_shut(carried, more, offered):
    state = LinkState.opening("pca", carried | more)
    state.come_from(LinkState.opening("dimension", carried))
    staged = record_part(state, catalog.lesson("pca").main).stages[0]
    assert staged.cue["tour"]["offered"] == offered


def test_skipping_brings_back_the_data_that_the_tour_set_aside():
    state = LinkState.opening("pca", {"data": "moons"})
    staged = record_part(state, catalog.lesson("pca").main).stages[0]
    staged.take(state, {"tour": 1, "arrange": 1})
    assert state.values == {"tour": "1"}
    staged.take(state, {"tour": 0, "skipped": True})
    assert state.get(staged.scene.touring.setting) == 0 and state.values == {"data": "moons"}
