"""Each claim of page 7, held against simulations that the test runs itself."""

from urllib.parse import urlencode

import numpy as np
import pytest

from core import Denoiser, LinearDenoiser, example_data
from core.data.datasets import load
from core.data.source import Source
from core.experiments.pca.bend import arc, bending, bending_errors
from core.experiments.pca.cloud import AXES, candidates, crowding, pull
from core.experiments.pca.components import components
from core.experiments.pca.measured import measured_gains
from core.experiments.pca.spectrum import shrinkage, water_filling
from core.fitted import denoiser_for, linear_for
from pages.kit import vega
from pages.kit.recording import record
from pages.kit.tour import settled
from pages.lessons.pca import LESSON
from pages.lessons.pca.settings import FOUR
from pages.lessons.pca.tour import POINT
from tests.scenes.checks import at_each_stop, hinted
from tests.scenes.own_examples import EXAMPLES

STEPS = {step.name: step for step in settled(LESSON.main.tour)}
SUBJECTS = EXAMPLES | {"cloud": ({}, {})}


def staged(example="cloud", **more):
    query, own = SUBJECTS[example]
    return record(f"pca?{urlencode(query | more)}", own).stages[0]


def cloud(variances, count=20_000):
    rng = np.random.default_rng(3)
    clean, noise = rng.standard_normal((2, count, len(variances)))
    return clean * np.sqrt(variances), noise


def error(guess, clean):
    return np.square(guess - clean).sum(-1).mean(-1)


@pytest.mark.parametrize("long", [1, 4])
@pytest.mark.parametrize("thickness", [0, 0.01, 0.2, 1])
def test_how_alike_the_two_are_on_the_cloud(long, thickness):
    clean, noise = cloud((long, thickness))
    for finding, sigma, n in at_each_stop(staged(long=long, thickness=thickness)):
        x = clean + sigma * noise
        slopes = (clean * x).mean(0) / (x * x).mean(0)
        kept = np.square(sigma * noise).mean(0) < np.square(clean).mean(0)
        assert slopes == pytest.approx([n["share1"], n["share2"]], abs=0.02)
        holds = {
            "flat": thickness == 0 and slopes[0] > 0.88,
            "thin": slopes[0] > 0.88 and slopes[1] < 0.12 and kept.tolist() == [True, False],
            "both": slopes.min() > 0.88,
            "apart": np.minimum(slopes, 1 - slopes).max() > 0.08,
            "none": slopes.max() < 0.52 and n["kept1"] == n["kept2"] == 0,
        }
        assert holds[finding], (finding, sigma)
        assert n["best"] <= n["pca"]


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_ranking_holds_on_other_points_too(example):
    stage, rng = staged(example), np.random.default_rng(5)
    source = stage.recipe.args[0]
    clean = load(source).draw(24 if source.kind == "pictures" else 600, rng).points
    noise, linear = rng.standard_normal(clean.shape, np.float32), linear_for(source)
    averaged = error(denoiser_for(source).film(clean, noise, stage.stops), clean)
    for (finding, sigma, n), weighted in zip(at_each_stop(stage), averaged, strict=True):
        x, shown = clean + sigma * noise, [n["weighted"], n["linear"], n["pca"]]
        shrunk, projected = error(linear(x, sigma), clean), error(linear.project(x, sigma), clean)
        holds = {
            "same": np.ptp(shown) <= 0.1 * max(shown),
            "sparse": n["linear"] < n["weighted"] and shrunk < 1.1 * weighted,
            "curved": n["weighted"] < n["linear"] and weighted < 1.1 * shrunk,
            "pca_last": np.argmax(shown) == 2 and projected > 0.95 * shrunk,
            "pca_first": np.argmin(shown) == 2,
        }
        assert holds[finding], (finding, sigma)


@pytest.mark.parametrize("example", SUBJECTS)
def test_shrinking_and_water_against_the_variances(example):
    gains, water = (staged(example, tab=tab) for tab in ("gains", "water"))
    stops = zip(at_each_stop(gains), at_each_stop(water), strict=True)
    for (finding, _, n), (tide, _, level) in stops:
        assert n["linear"] == pytest.approx(n["pca"] * (1 - n["saved"]))
        assert n["linear"] < n["pca"] if finding == "ahead" else n["linear"] > 0.9 * n["pca"]
        assert (level["distortion"], level["rank"]) == pytest.approx((n["pca"], n["rank"]))
        assert (tide == "flooded") == (level["bits"] == 0) == (n["rank"] == 0)
        assert level["information"] >= level["bits"]


@pytest.mark.parametrize("subject", [FOUR, Source("circle"), Source("digits")])
def test_the_weighted_averages_gains_fall_on_the_curve(subject):
    stops = (0.1, 0.5, 2.0)
    found = measured_gains(subject, 0, stops)
    expected = shrinkage(subject, stops).gains[:, : len(found.variances)]
    assert (np.abs(found.gains - expected) < 4 * found.standard_errors + 0.01).all()


def test_only_a_cloud_is_called_a_cloud():
    def words(query):
        view = record(f"pca?lang=en&tab=gains&{query}")
        return " ".join([view.say("intro"), *view.remarks])

    assert "Gaussian cloud" in words("")
    assert "Gaussian cloud" not in words("data=digits")


@pytest.mark.parametrize("sigma", [0.1, 0.5])
def test_one_axis_serves_while_the_sag_is_below_the_noise(sigma):
    stage = staged(tab="bend", noise=sigma)
    for finding, bend, n in at_each_stop(stage):
        sag = arc(np.linspace(0, 1, 99), bend)[:, 1].std()
        assert n["best2"] < 0.2 < 0.8 < n["best1"]
        if finding == "straight":
            assert sag < sigma
            assert n["linear2"] < 0.15
        else:
            assert n["linear2"] > n["best2"]
    jacobians = bending(sigma, 0, (1.0,))
    radial = np.einsum("pij,pj->pi", jacobians.best.jacobians[0], jacobians.patches[0])
    assert np.linalg.norm(radial, axis=1).max() < 0.2


@pytest.mark.parametrize("example", ["faces", "digits", "five pictures", "sixty pictures"])
def test_how_many_axes_pictures_need(example):
    stage = staged(example, tab="eigenfaces", knobs=2)
    points = load(stage.recipe.args[0]).points
    powers = np.linalg.svd(points - points.mean(0), compute_uv=False) ** 2
    needed = np.argmax(np.cumsum(powers) >= 0.99 * powers.sum()) + 1
    assert stage.readouts.numbers["needed"] == needed
    assert stage.film.findings[0] == f"answer.{'more_than_knobs' if example == 'faces' else 'some'}"


def test_the_hints():
    n = hinted("pca", "cloud")
    assert n["small"]["gap"] < 0.01
    assert n["thick"]["kept2"] == 0 < 0.3 < n["thick"]["gain2"]
    assert n["circle"]["rank"] == 2
    n = hinted("pca", "gains")
    assert n["edge"]["rank1"] == n["edge"]["rank2"]
    assert n["digits"]["saved"] > max(n[None]["saved"], n["edge"]["saved"] - 0.1)
    n = hinted("pca", "water")
    assert [n["halve"][k] - n[None][k] for k in ("bits1", "bits2", "rank")] == pytest.approx(
        [1] * 3
    )
    assert n["faces"]["rank"] < 12
    n = hinted("pca", "bend")
    assert (
        max(n["straight"]["linear2"], n["straight"]["best2"]) < 0.01 < 0.5 < n["slight"]["linear2"]
    )
    n = hinted("pca", "faces")
    assert n["heavy"]["rank"] <= 4
    assert n["light"]["weighted"] > n["light"]["linear"]
    assert n[None]["weighted"] < n[None]["linear"]
    assert hinted("pca", "eigenfaces")["one"]["needed"] > 1


def test_later_axes_hold_finer_ripples():
    axes = components(Source("faces"), 20, 0, (0,)).axes.reshape(20, 32, 32, 3)
    roughness = sum(np.diff(axes, axis=k).var((1, 2, 3)) for k in (1, 2)) / axes.var((1, 2, 3))
    assert roughness[-5:].mean() > 1.2 * roughness[:5].mean()


def test_the_tours_prediction_by_averaging_the_candidates():
    step, x = STEPS["guess"], np.array([POINT])
    data = cloud((4, 0))[0] @ AXES
    denoised, projected = (each[0, 0] for each in pull(x, (4, 0), (step.value,)))
    assert Denoiser(data)(x, step.value)[0] == pytest.approx(denoised, abs=0.05)
    assert (x[0] - projected) @ AXES[0] == pytest.approx(0)
    ratio = np.linalg.norm(denoised) / np.linalg.norm(projected)
    assert step.task.right == ("inward" if ratio < 0.9 else None)
    places, weights = candidates(x[0], 4, (step.value,))
    assert np.average(places, axis=0, weights=weights[0]) == pytest.approx(denoised)
    along, height = (crowding(4) @ AXES.T).T
    assert np.average(along**2, weights=height) == pytest.approx(4, rel=0.01)


def test_the_tours_slides():
    def numbers(name, sigma):
        return staged(sigma=sigma, **STEPS[name].settings).readouts.numbers

    assert numbers("gain", STEPS["gain"].task.to)["gap"] < 0.01
    before, after = (numbers("thick", s) for s in (STEPS["thick"].value, STEPS["thick"].task.to))
    assert (before["kept2"], after["kept2"]) == (0, 1)
    assert 0 < before["gain2"] < after["gain2"] < 1


def test_the_exercises_keys():
    axes, bits, circle = LESSON.exercises
    clean, noise = cloud(FOUR)
    ranks = {"one": 1, "two": 2, "four": 4}
    errors = {o: error((clean + 0.5 * noise) * (np.arange(4) < k), clean) for o, k in ranks.items()}
    assert axes.right == min(errors, key=errors.get)

    before, after = water_filling(FOUR, (0.5, 0.25)).bits.sum(axis=1)
    more = {"one": 1, "two": 2, "double": before, "four": 4}
    assert before == 3
    assert bits.right == min(more, key=lambda option: abs(more[option] - (after - before)))

    ring = example_data("circle")
    left = error(LinearDenoiser(ring)(ring + 0.1 * noise[: len(ring), :2], 0.1), ring) / 0.01
    assert circle.right == ("zero", "one", "two")[round(left)]
    assert bending_errors(0.1, (1.0,))[0, 0] == pytest.approx(left, rel=0.05)


@pytest.mark.parametrize("query", ["thickness=0.2", "data=circle&sigma=0.1"])
def test_the_snippet_prints_the_errors_that_the_page_shows(query, capsys):
    view = record(f"pca?{query}")
    exec(view.code, {})
    printed = float(capsys.readouterr().out.split()[-1])
    assert printed == pytest.approx(view.stages[0].readouts.numbers["pca"], rel=0.1)


def test_a_chart_of_nothing_but_answers_is_empty_while_they_are_hidden():
    (chart,) = record("pca?scene=which_axes&hide=1").charts
    assert vega.table(chart.marks, chart.texts, chart.x, chart.y).num_rows == 0
