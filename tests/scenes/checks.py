"""What every scene must satisfy, and the ways to walk through all of them."""

import json
import re

import numpy as np

from pages.kit import catalog, layers
from pages.kit.link import LinkState
from pages.kit.recording import record_part

MOST_FILM_BYTES = 1_500_000
HANGUL = re.compile("[가-힣]")
HOLE = re.compile(r"\{\w+\}|\*\*|\[\[|(?<!=)\bnan\b")

SCENES = [(page, name) for page in catalog.PAGES for name in catalog.lesson(page).scenes()]
EXERCISES = [(page, each.name) for page in catalog.PAGES for each in catalog.lesson(page).exercises]


def header(content):
    return json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])


def tried(page, name, own=None, **query):
    """The scene as it opens, then after each "try this": pairs of the step and the recording."""
    scene, state = catalog.lesson(page).scenes()[name], LinkState.opening(page, query)
    yield None, record_part(state, scene, own)
    for step in scene.tries:
        scene.take(state, step)
        yield step, record_part(state, scene, own)


def words(view):
    """Every piece of text that is not inside a stage, without its LaTeX."""
    prose = [*view.texts, *(line for _, symbols in view.formulas for line in symbols)]
    charts = [text for chart in view.charts for text in (chart.heading, *chart.texts)]
    texts = [view.sentence, *view.remarks, *view.tables, *charts]
    return texts + [re.sub(r"\$.+?\$", "", text) for text in prose]


def assert_sound(view):
    """No hole in a sentence, no NaN in a read-out, and no oversized film."""
    assert view.stages or view.charts or view.tables
    for text in words(view):
        assert not HOLE.search(text), text
    for setting in (*view.controls, *view.folded_controls):
        assert view.find(setting.label) or view.find(f"data.{setting.label}"), setting.name
    for staged in view.stages:
        assert len(staged.film.content) <= MOST_FILM_BYTES
        for text in staged.cue["html"].values():
            assert set(re.findall(r"\{(\w+)\}", text)) <= staged.readouts.texts.keys(), text
            assert "$" not in text, text
        for name, numbers in staged.film.numbers.items():
            assert not np.isnan(numbers).any(), name


def _has_something_to_see(layer):
    data = next(
        getattr(layer, name) for name in ("at", "tail", "pixels", "values") if hasattr(layer, name)
    )
    values = data.terms[0] if isinstance(data, layers.Mix) else getattr(data, "values", data)
    return np.isfinite(np.asarray(values, float)).any()


def assert_no_blank_panel(film):
    for panel in film.panels:
        assert not panel.layers or any(map(_has_something_to_see, panel.layers)), "blank panel"
        for axis in (panel.x, panel.y):
            span = np.diff(getattr(axis, "values", axis))
            assert (np.isfinite(span) & (span != 0)).all(), "a panel with no extent"


def at_each_stop(staged):
    """The finding, the stop and the read-outs, at every stop of a stage."""
    for k, (key, stop) in enumerate(zip(staged.film.findings, staged.stops, strict=True)):
        yield key.removeprefix("answer."), stop, {n: v[k] for n, v in staged.film.numbers.items()}


def hinted(page, scene, **query):
    """The read-outs after each "try this", and under None as the scene opens."""
    return {step: view.stages[0].readouts.numbers for step, view in tried(page, scene, **query)}
