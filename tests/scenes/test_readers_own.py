"""A hint goes once it no longer holds, and nothing that a reader made or answered goes unasked."""

import pytest

from pages.kit import catalog
from pages.kit.link import LinkState
from pages.kit.recording import record, record_part
from tests.scenes.own_examples import OWN_EXAMPLES

PULL = catalog.lesson("normal_tangent").main


@pytest.mark.parametrize(
    ("query", "lit"),
    [
        ("sigma=0.05", "small"),
        ("sigma=0.05&seed=3&turn=1,1", "small"),
        ("sigma=0.8", None),
        ("", None),
        ("sigma=0.05&data=spiral", None),
    ],
)
def test_a_hint_shows_only_beside_its_own_picture(query, lit):
    assert PULL.step_on_show(record(f"normal_tangent?try=pull.small&{query}").state) == lit


@pytest.mark.parametrize("example", ["iris", "six dots", "five pictures"])
def test_a_step_keeps_own_data_or_offers_the_way_back(example):
    query, own = OWN_EXAMPLES[example]
    state = LinkState.opening("normal_tangent", query | {"guess_gps": "half"})
    record_part(state, PULL, own)
    PULL.take(state, "large")
    assert state.values.items() >= query.items()
    assert not state.own_data_left()
    PULL.take(state, "sphere")
    assert state.own_data_left() == {"data": query["data"]}
    state.reset()
    assert state.values == query | {"guess_gps": "half"}
    assert state.carried == query


def test_a_step_keeps_the_guess_about_a_mystery():
    scene, state = catalog.lesson("dimension").main, record("dimension?guess_a=2").state
    for step in scene.tries:
        scene.take(state, step)
        assert state.values["guess_a"] == "2"
