"""The two languages say the same things, and fall into none of Markdown's traps."""

import re
import tomllib

import pytest

from pages.kit.assets import ASSETS
from pages.kit.palette import INKS
from pages.kit.text import MARK, PLACEHOLDER, entries
from tests.scenes.checks import HANGUL

FILES = sorted(path.stem for path in (ASSETS / "text").glob("*.toml"))
ERRORS = [
    pair
    for path in sorted((ASSETS / "text" / "errors").glob("*.toml"))
    for pair in tomllib.loads(path.read_text(encoding="utf-8")).items()
]
SENTENCES = [pair for file in FILES for pair in entries(file).items()] + ERRORS
MATHS = re.compile(r"\$.+?\$")
# A particle whose form depends on the sound before it. 이다, 이고, 이면 and the like do not.
PARTICLE = re.compile(
    r"\}(\*\*|\]\]|</su[bp]>)*(은|는|이|가|을|를|과|와|으?로|라|예요|여서|나|다|였)(?!입|[고며면다어었지니므라])"
)


def offenders(is_wrong):
    return [key for key, sentence in SENTENCES if is_wrong(sentence)]


def test_every_entry_has_both_languages():
    assert len(SENTENCES) > 500
    assert not offenders(lambda s: s.keys() != {"en", "ko"} or not all(s.values()))


def test_no_two_errors_share_a_cause():
    assert len(dict(ERRORS)) == len(ERRORS)


def test_both_languages_take_the_same_values():
    def names(text):
        return set(PLACEHOLDER.findall(MATHS.sub("", text)))

    assert not offenders(lambda s: names(s["en"]) != names(s["ko"]))


def test_each_sentence_is_in_its_language():
    assert not offenders(lambda s: HANGUL.search(s["en"]))
    assert not offenders(
        lambda s: len(re.findall("[a-z]{3,}", s["en"])) > 6 and not HANGUL.search(s["ko"])
    )


def test_no_particle_depends_on_an_inserted_value():
    assert PARTICLE.search("**{x}**는 크다") and not PARTICLE.search("{x}이고")
    assert not offenders(lambda s: PARTICLE.search(MATHS.sub("", s["ko"])))


def test_marks_name_an_ink_or_a_term():
    known = INKS.keys() | {"?" + key.split(".")[1] for key in entries("glossary")}
    assert not offenders(
        lambda s: {name for t in s.values() for name, _ in MARK.findall(t)} - known
    )


@pytest.mark.parametrize(
    "is_trap",
    [
        lambda text: text.count("**") % 2 or text.count("$") % 2,
        lambda text: text.count("~") > 1,  # two tildes strike out what is between them
        lambda text: any(HANGUL.search(maths) for maths in MATHS.findall(text)),
        lambda text: "[[" in MARK.sub("", text),
        lambda text: re.search(
            r"[\x00-\x09\x0b-\x1f]", text
        ),  # a LaTeX backslash read as an escape
    ],
    ids=["unpaired", "tildes", "Hangul in LaTeX", "broken mark", "control character"],
)
def test_no_markdown_trap(is_trap):
    assert not offenders(lambda s: any(map(is_trap, s.values())))
