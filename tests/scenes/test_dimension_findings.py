"""Page 6's sentences, against the data's known dimensions, its gaps and its denoiser's outputs."""

from urllib.parse import urlencode

import numpy as np
import pytest
from scipy.spatial import KDTree

from core import estimate_dimension, nearest
from core.data.source import BUILT_IN, OwnData, Source
from core.experiments.dimension.automatic import coiled, verdict
from core.experiments.dimension.ball import squash
from core.experiments.dimension.findings import gauge_of
from core.experiments.dimension.knobs import face_reading
from core.experiments.dimension.readings import readings
from core.experiments.dimension.shapes import Spheres
from core.experiments.dimension.subjects import MYSTERIES, Mystery, ThickCircle, is_real, specimen
from pages.kit import catalog
from pages.kit.recording import record
from pages.lessons.dimension.faces import LEVELS, READ_AT
from pages.lessons.dimension.settings import MAIN_SIGMA, chosen_subject
from pages.lessons.dimension.thickness import WIDTH
from tests.scenes.checks import assert_sound, at_each_stop, header, tried
from tests.scenes.own_examples import OWN_EXAMPLES

LESSON = catalog.lesson("dimension")
GUESSED = {f"guess_{name}": "1" for name in MYSTERIES}
NAMES = (*BUILT_IN, *(f"mystery_{name}" for name in MYSTERIES))
CASES = {name: ({"data": name, **GUESSED}, {}) for name in NAMES} | OWN_EXAMPLES
CASES["ten points of a circle"] = {"data": "circle", "count": 10}, {}
CASES["a random sphere"] = {"data": "sphere", "count": 1000, "spacing": "random"}, {}
CASES["a table of a sphere"] = (
    {"data": "table"},
    {"table": OwnData(Spheres((2,)).sample(2000, np.random.default_rng(0))[0])},
)
ESTIMATES = {"about", "sharp", "thick", "coils", "too_few"}
every_case = pytest.mark.parametrize("case", CASES)


def opened(case=None, **query):
    given, own = CASES[case] if case else ({}, {})
    return record(f"dimension?{urlencode(given | query)}", own)


def swept(view):
    """At each stop: the finding, the stop and the read-outs."""
    assert_sound(view)
    return list(at_each_stop(view.stages[0]))


def after(scene, step):
    return dict(tried("dimension", scene))[step]


def finding_of(view):
    stage = view.stages[0]
    return stage.film.findings[stage.stops.index(stage.readouts.value)].removeprefix("answer.")


def gap_of(data):
    """The root mean square distance from a fresh point to the nearest stored one."""
    fresh = data.draw(100, np.random.default_rng(1)).points
    return np.sqrt(np.mean(nearest(fresh, data.points).distance ** 2))


def spread_of(points):
    return np.sqrt(points.var(axis=0).sum())


@every_case
def test_the_main_sentence(case):
    view = opened(case)
    subject = chosen_subject(view)
    found, rng = specimen(subject), np.random.default_rng(2)
    data, stops = found.data, swept(view)
    truth = 2 if case == "a table of a sphere" else data.dimension
    level = [sigma for finding, sigma, _ in stops if finding in ("plateau", "full")]
    gap, clean = gap_of(data), data.draw(200, rng).points
    for finding, sigma, shown in stops:
        error, where = shown["error"], (sigma, finding)
        if is_real(subject):
            assert finding in ESTIMATES | {"plateau", "full"}, where
        if finding in ("plateau", "full"):
            assert shown["whole"] == truth, where
            assert (finding == "full") == (truth == data.points.shape[1]), where
        elif finding == "gaps":
            assert sigma < 4 * gap, where
        elif finding == "large":
            outputs = found.f(clean + sigma * rng.standard_normal(clean.shape), sigma)
            assert 2 * sigma > 0.99 * spread_of(data.points), where
            assert spread_of(outputs) < 0.95 * spread_of(data.points), where
        elif finding in ("near", "higher", "lower"):
            assert sigma > max(level), where
            claims = {"near": round(error) == truth, "higher": error > 1.1 * truth}
            assert claims.get(finding, error < 0.9 * truth), where
        elif finding == "between":
            assert level and sigma not in level, where
        elif finding == "no_plateau":
            assert not level, where
        else:
            assert finding in ESTIMATES, where


@pytest.mark.parametrize(("case", "sigma"), [("mixture", 0.05), ("line", 0.1)])
def test_a_reading_near_the_dimension_is_not_blamed_on_large_noise(case, sigma):
    assert finding_of(opened(case, sigma=sigma)) == "near"


def test_iris_is_not_called_sparse_far_above_its_gaps():
    subject = chosen_subject(opened("iris"))
    assert gauge_of(subject, 0, MAIN_SIGMA.of(subject).stops).trusts(0.76)


@pytest.mark.parametrize("case", ["digits", "iris", "sixty pictures"])
def test_real_data_gets_its_estimate_on_the_main_stage(case):
    view = opened(case, lang="en")
    data = specimen(chosen_subject(view)).data
    estimate = estimate_dimension(np.vstack([data.points, data.held_out]))
    for finding, _, shown in swept(view):
        assert finding == "about"
        assert shown["least"] < shown["found"] < shown["most"]
        assert (shown["found"], shown["most"]) == pytest.approx(
            (estimate.value, estimate.interval[1])
        )
    titles = [panel["title"] for panel in header(view.stages[0].film.content)["panels"]]
    assert "panel.balls" in str(titles)
    assert view.say(f"sharpen.{estimate.doubt}") in view.remarks
    assert view.html("unlike_network") in view.texts


@every_case
def test_the_estimates_sentence(case):
    view = opened(case, tab="estimate")
    ((finding, _, shown),) = swept(view)
    subject = chosen_subject(view)
    data = specimen(subject).data
    if data.estimated:
        assert (finding == "too_few") == (len(np.unique(data.points, axis=0)) < 30)
    else:
        assert shown["least"] - 0.05 <= data.dimension <= shown["most"] + 0.05
    if finding == "sharp":
        assert shown["most"] - shown["least"] < 0.5
    if finding != "too_few":
        balls = verdict(subject, 0).nearby_balls()
        assert balls[0] <= max(shown["found"], 1) <= balls[-1]


def test_a_thick_table_and_a_full_one():
    rng = np.random.default_rng(0)
    thick = OwnData(Spheres((1,), 0.02).sample(3000, rng)[0])
    view = record("dimension?data=table&tab=estimate", {"table": thick})
    curve = verdict(chosen_subject(view), 0).estimate.curve
    assert finding_of(view) == "thick" and round(view.stages[0].readouts.numbers["found"]) == 1
    assert curve.readings[curve.sigmas < 0.01].mean() > 1.5
    large = Source("table", own=OwnData(rng.standard_normal((6000, 12))))
    assert verdict(large, 0).doubt == "capped"


@pytest.mark.parametrize(
    ("rows", "columns", "finding"), [(29, 5, "too_few"), (30, 5, "about"), (300, 2000, "about")]
)
def test_tables_at_the_limits_of_what_can_be_told(rows, columns, finding):
    table = OwnData(np.random.default_rng(0).standard_normal((rows, columns)) / columns**0.5)
    view = record("dimension?data=table", {"table": table})
    assert finding_of(view) == finding
    assert view.stages[0].readouts.numbers.get("least", 0) < columns


@pytest.mark.parametrize(("turns", "finding"), [(20, "sharp"), (150, "coils"), (400, "filled")])
def test_a_coil_is_a_curve_until_its_turns_are_closer_than_its_points(turns, finding):
    assert finding_of(opened(tab="estimate", coil=1, turns=turns)) == finding
    points = coiled(turns, 0).marks
    spacing = np.median(KDTree(points).query(points, 2)[0][:, 1])
    assert (1 / turns > 2 * spacing) == (finding == "sharp")


@every_case
def test_the_spectrum_counts_only_true_dimensions(case):
    view = opened(case, tab="spectrum")
    data = specimen(chosen_subject(view)).data
    gap = gap_of(data)
    for finding, sigma, shown in swept(view):
        bars = np.array([value for name, value in shown.items() if name[0] == "v"])
        if finding in ("clear", "local"):
            assert (bars > 0.6).sum() == shown["kept"] == (bars > 0.4).sum()
        if finding == "clear":
            assert shown["kept"] == (data.dimension or 2), sigma
        elif finding == "gaps":
            assert sigma < 4.5 * gap
        elif finding == "pinned":
            assert bars.max() < 0.25
        elif finding == "unclear":
            assert (np.minimum(bars, np.abs(bars - 1)) > 0.19).any(), sigma


@pytest.mark.parametrize("thickness", WIDTH.stops)
def test_a_thick_circle_looks_as_its_sentence_says(thickness):
    view = opened(tab="scale", thickness=thickness)
    squashed = squash(ThickCircle(thickness), 0, view.stages[0].stops)
    kept = squashed.landed.std(axis=1) / (squashed.ball.noise @ squashed.ball.axes.T).std(axis=0)
    for (finding, sigma, shown), (along, across) in zip(swept(view), kept, strict=True):
        if finding == "band":
            assert min(along, across) > 0.8 and round(shown["error"]) == 2
        elif finding == "both":
            assert 0.1 < across < 0.9 and 1.1 < shown["error"] < 1.95
        elif finding == "curve":
            assert across < 0.55 * along and round(shown["error"]) == 1, sigma
        else:
            assert finding == "bent" and sigma > 1 / 3


@pytest.mark.parametrize(("points", "even"), [(500, 0), (20_000, 0), (2000, 1), (10_000, 1)])
def test_stored_and_fresh_points_part_below_the_gaps(points, even):
    spacing = np.sqrt(4 * np.pi / points)
    for finding, sigma, shown in swept(opened(tab="few", points=points, even=even)):
        if finding == "agree":
            assert shown["stored"] == pytest.approx(shown["fresh"], rel=0.08)
        else:
            assert shown["stored"] < shown["fresh"] and sigma < 1.5 * spacing


@pytest.mark.parametrize("case", ["mystery_a", "iris"])
def test_the_networks_standing(case):
    view = opened(case, tab="learning", train_sigma=0.05)
    for finding, _, shown in swept(view):
        ratio = shown["reading"] / shown["best"]
        assert {"high": ratio > 1.05, "close": 0.85 < ratio < 1.15, "better": ratio < 0.95}[finding]
        if finding == "better":
            assert gap_of(specimen(chosen_subject(view)).data) > 0.05


def test_faces_count_their_knobs_and_find_them():
    for knobs in (1, 2, 3):
        inside, to_the_ends = (
            face_reading(knobs, edges, 0, LEVELS).trace.mean[LEVELS.index(READ_AT)]
            for edges in (False, True)
        )
        assert inside == pytest.approx(knobs, rel=0.08) and to_the_ends < knobs
    for finding, _, shown in swept(opened(tab="directions")):
        least = min(shown["s0"], shown["s1"], shown["s2"])
        assert shown["least"] == least
        assert least > 0.75 if finding == "holds" else least < 0.85


def test_the_hints():
    assert Mystery("c").dimension > squash(Mystery("c"), 0, (0.05,)).ball.tangents == 2
    circle = after("gauge", "large").stages[0]
    errors = circle.film.numbers["error"]
    assert errors[0] == pytest.approx(1, abs=0.06) and 1.05 < errors.max() < 1.25
    assert circle.readouts.numbers["error"] == pytest.approx(0.655, abs=0.04)
    faces = after("gauge", "faces").stages[0].readouts.numbers
    assert faces["columns"] > 2000 and faces["whole"] == 3
    digits = verdict(Source("digits"), 0).estimate
    lower, upper = digits.comparison.balls([8, 12])[:, digits.scale]
    assert digits.reason == "calibrated"
    assert lower < digits.comparison.readings[digits.scale] < upper
    assert {8, 12} <= set(verdict(Source("digits"), 0).nearby_balls())
    for step, dimension in (("near", 2), ("far", 1)):
        reading = after("scale", step).stages[0].readouts.numbers["error"]
        assert reading == pytest.approx(dimension, rel=0.1)
    tiny = after("few", "tiny").stages[0].readouts.numbers["fresh"]
    assert tiny * 0.001**2 == pytest.approx(4 / 20_000, rel=0.1)
    landed = squash(Source("sphere", 20_000, False), 0, (0.001,)).landed[0]
    assert np.mean(np.linalg.norm(landed - np.median(landed, axis=0), axis=1) < 0.1) > 0.8
    assert finding_of(after("few", "even")) == "agree"
    loose, tight = (coiled(turns, 0).estimate.curve for turns in (20, 150))
    assert np.median(loose.readings[loose.sigmas < 0.2 / 20]) == pytest.approx(1, abs=0.1)
    assert loose.readings[loose.sigmas > 1 / 20].max() == pytest.approx(2, abs=0.2)
    assert tight.readings[:3].mean() < 1.5 < np.median(tight.readings)


def test_the_tours_claims():
    steps = {step.name: (k, step) for k, step in enumerate(LESSON.main.tour, 1)}

    def at(name):
        view = opened(tour=steps[name][0])
        now = view.stages[0].readouts
        spread = squash(chosen_subject(view), 0, (now.value,)).landed[0].std(axis=0)
        return view, now, spread

    for name, columns, dimension in (("squash", 2, 1), ("sphere", 3, 2), ("mystery", 50, 1)):
        _, now, spread = at(name)
        assert now.numbers["columns"] == columns and now.texts["before"] == str(columns)
        assert now.numbers["error"] == pytest.approx(dimension, abs=0.1)
        assert (spread[:dimension] > 0.85).all() and (spread[dimension:] < 0.15).all()
    assert (steps["squash"][1].task.right, steps["mystery"][1].task.right) == ("line", "kept")
    rows = {sigma: (finding, shown["error"]) for finding, sigma, shown in swept(at("plateau")[0])}
    assert rows[0.1][0] == "plateau" and rows[steps["plateau"][1].task.to][1] < 1
    texts = at("trace")[1].texts
    assert [texts[f"gain{part}"] for part in "012s"] == ["1.0", "1.0", "0.0", "2.0"]
    assert finding_of(at("whole")[0]) == "ask"


def test_each_exercises_key_is_what_its_experiment_shows():
    keys = {exercise.name: exercise.right for exercise in LESSON.exercises}
    reading = readings(Mystery("a"), 0, (0.02, 0.05, 0.1, 0.2)).fresh.mean
    assert {2: "two", 3: "three", 48: "erased", 50: "fifty"}[round(reading.mean())] == keys["read"]
    small, one, two = Spheres((1,)).exact_readings((0.02, 1, 2))  # a formula: no sample's chance
    assert keys["large"] == "shrinks" and round(small, 2) == 1 and two < one < 0.7
    values = {name: float(text) for name, text in opened(scene="network").values.items()}
    assert keys["network"] == "higher" and values["early"] > values["late"] > values["best"]


@pytest.mark.parametrize("case", ["mystery_b", "mystery_c", "spiral", "digits"])
def test_the_snippet_prints_what_the_page_shows(case, capsys):
    view, names = opened(case), {}
    exec(view.code, names)
    shown = view.stages[0].readouts.numbers
    assert "core." not in view.code and "dimension:" in capsys.readouterr().out
    assert names["read"].error[0] == pytest.approx(shown["error"], rel=0.15)
    assert names["estimate"].value == pytest.approx(shown.get("found", shown["whole"]), rel=0.1)
