"""Each exported scene says what the live app says."""

import html
import re

import pytest

from pages.export.part import export_part
from pages.export.view import Edition
from pages.kit import catalog
from pages.kit.playlist import Entry
from pages.kit.settings import spell
from pages.kit.text import LANGUAGES
from pages.runtime import jobs
from tests.app.harness import open_link, sent
from tests.export.unpacking import parcels_in, parts_in, stage_at
from tests.scenes.checks import EXERCISES, SCENES, header


def exported(page, name, language):
    edition = Edition(language, compute=jobs.compute)
    part = export_part(edition, Entry(page, {"scene": name}), room=0)
    parcels = parcels_in(b"".join(edition.shelf.scripts[each] for each in part.parcels))
    return parts_in(part.html, parcels)[0], parcels


def live_stage(app):
    """The cue and the films that the app has sent."""
    cue, films = None, {}
    for bundle in sent(app, "stage") + sent(app, "parcel"):
        start, listed = 4 + int.from_bytes(bundle[:4], "little"), header(bundle)
        cue = listed.get("cue", cue)
        for size in listed["sizes"]:
            film, start = bundle[start : start + size], start + size
            films[header(film)["name"]] = film
    return cue, films


def language_of(page, name):
    """The parts take turns, which halves the test's time."""
    return list(LANGUAGES)[list(catalog.lesson(page).parts()).index(name) % 2]


@pytest.mark.parametrize(("page", "name"), [*SCENES, *EXERCISES])
def test_a_part_agrees_with_the_app_away_from_its_default(page, name):
    language = language_of(page, name)
    part, parcels = exported(page, name, language)
    face = part["variants"][0]["shown"]
    link = f"{page}?figure=1&scene={name}&lang={language}" + f"&run_{name}=1" * ("verdicts" in face)
    around, value = face["arounds"][0], 0.0
    if face["at"]:
        stops = header(parcels[face["cue"]["film"]])["stops"]
        at = 2 * len(stops) // 3
        around, value = face["arounds"][face["at"][at]], stops[at]
        link += f"&{face['cue']['slider']['name']}={spell(value)}"
    app = open_link(link)
    assert not app.exception

    cue, films = live_stage(app)
    assert bool(cue) == ("cue" in face)
    if cue:
        assert face["cue"]["film"] == cue["film"]  # a film's name is a hash of all of it
        assert stage_at(face["cue"], parcels, value) == stage_at(cue, films, cue["value"])

    written = "".join(around.values())
    bodies = [each.proto.body for each in app.get("html")]
    live = [body for body in bodies if re.match('<(p class="answer"|div class="figures")', body)]
    assert cue or live or app.get("vega_lite_chart") or app.get("arrow_vega_lite_chart")
    assert all(body in written for body in live)
    formulas = map(html.unescape, re.findall('class="tex display">(.*?)</span>', written, re.S))
    assert list(formulas) == [each.value.strip("$\n") for each in app.latex]
    if "verdicts" in face:
        numbers = re.findall(r"<strong>(.*?)</strong>", face["verdicts"][""])
        assert all(number in app.markdown[-1].value for number in numbers)
