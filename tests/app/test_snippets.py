"""Each page's Python snippet runs, and its source fold shows the code behind it."""

import pytest

from pages.kit import catalog
from tests.app.harness import open_link

LINKS = [*catalog.QUESTIONS, *(f"{page}?data=faces" for page in catalog.PARTS["pull"])]
LINKS += ["what_fades?picture=photo", "normal_tangent?data=sphere", "pca?data=moons"]


def unfolded(link, fold):
    app = open_link(link)
    app.session_state[f"{link.partition('?')[0]}-{fold}"] = True
    return [block.value for block in app.run().code]


@pytest.mark.parametrize("link", LINKS)
def test_a_snippet_runs_and_prints_numbers(link, capsys):
    (code,) = unfolded(link, "snippet")
    capsys.readouterr()
    exec(code, {})
    printed = capsys.readouterr().out
    assert any(letter.isdigit() for letter in printed)
    assert "nan" not in printed


@pytest.mark.parametrize("page", catalog.QUESTIONS)
def test_the_source_is_read_from_the_core(page):
    for function, code in zip(catalog.lesson(page).source, unfolded(page, "source"), strict=True):
        assert function.__module__.startswith("core.")
        assert f" {function.__name__}" in code
