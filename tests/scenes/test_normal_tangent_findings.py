"""Each claim of page 5, held against points and pictures that the test denoises itself."""

from urllib.parse import urlencode

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from core import Denoiser, example_data
from core.data.datasets import load
from core.data.source import Source
from core.denoisers.reference import weights
from core.experiments.normal_tangent import field
from core.experiments.normal_tangent.columns import empty_columns
from core.experiments.normal_tangent.compressor import compress
from core.experiments.normal_tangent.faces import restore
from core.experiments.normal_tangent.one_point import CLEAN, follow_one_point
from core.experiments.normal_tangent.problems import gps_on_a_road, shrinking
from core.fitted import denoiser_for
from pages.kit.recording import record
from pages.kit.tour import settled
from pages.lessons.normal_tangent import LESSON
from tests.scenes.checks import at_each_stop, hinted
from tests.scenes.own_examples import EXAMPLES

PAGE, CIRCLE = "normal_tangent", Source()
STEPS = {step.name: step for step in settled(LESSON.main.tour)}
PICTURES = [n for n, (q, _) in EXAMPLES.items() if q.get("data") in ("faces", "digits", "pictures")]


def staged(example, **more):
    query, own = EXAMPLES[example]
    return record(f"{PAGE}?{urlencode(query | more)}", own).stages[0]


def rms(vectors):
    return np.sqrt(np.square(vectors).sum(-1).mean())


@pytest.mark.parametrize("example", EXAMPLES)
def test_what_becomes_of_the_noise_holds_for_other_points_too(example):
    stage, rng = staged(example, tab="errors"), np.random.default_rng(7)
    source = stage.recipe.args[0]
    data = load(source)
    fresh = data.draw(24 if example in PICTURES else 300, rng)
    clean, noise = fresh.points, rng.standard_normal(fresh.points.shape, np.float32)
    outputs, middle = denoiser_for(source).film(clean, noise, stage.stops), data.points.mean(0)

    def parts(vectors):
        along = rms(np.einsum("md,mkd->mk", vectors, fresh.tangents)) ** 2
        return rms(vectors) ** 2 - along, along

    for (finding, sigma, n), landed in zip(at_each_stop(stage), outputs, strict=True):
        (off, along), (off_before, along_before) = parts(landed - clean), parts(sigma * noise)
        holds = {
            "erases": off < 0.5 * off_before and 0.5 < along / along_before < 1.4,
            "partly": not (n["normal_left"] < 0.2 and 0.8 < n["tangent_left"] < 1.05),
            "retreats": rms(landed - middle) < 0.95 * rms(clean - middle) and along < along_before,
            "snaps": along > 0.9 * along_before and n["growth"] > 1.05,
            "returns": np.median(np.linalg.norm(landed - clean, axis=1)) < 0.5 * rms(sigma * noise),
            "no_normal": fresh.tangents.shape[1] == clean.shape[1],
        }
        assert holds[finding], (finding, sigma)
    if example not in PICTURES:
        assert staged(example).film.findings == stage.film.findings


@pytest.mark.parametrize("example", ["six dots", "answers from 1 to 5", "five rows"])
def test_separate_spots_get_their_points_back(example):
    assert staged(example).film.findings[5] == "answer.returns"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("example", PICTURES)
def test_what_becomes_of_a_picture(example, seed):
    stage = staged(example, seed=seed)
    source = stage.recipe.args[0]
    data, run = load(source), restore(source, stage.stops, seed)
    clean, outputs = run.clean.ravel(), run.denoised.pictures.reshape(len(stage.stops), -1)
    stored = cdist(np.vstack([outputs, clean]), data.points)
    is_stored, middle = stored[-1].min() < 1e-3, data.points.mean(0)
    for k, (finding, _, n) in enumerate(at_each_stop(stage)):
        first, second = np.sort(stored[k])[:2]
        holds = {
            "itself": is_stored and stored[k].argmin() == stored[-1].argmin(),
            "copy": first < 0.25 * second and rms(outputs[k] - clean) > 2 * first,
            "blend": n["w1"] > 0.005,
            "average": rms(outputs[k] - middle) < 0.6 * data.spread and n["w0"] < 0.6,
            "expression": example == "faces" and n["after"] < 0.01 * n["before"] and n["w0"] < 0.9,
        }
        assert holds[finding], (finding, stage.stops[k])


@pytest.mark.parametrize("example", ["circle", "sphere", "line"])
def test_the_denoiser_against_the_nearest_point(example):
    stage, rng = staged(example, tab="errors", curves="total"), np.random.default_rng(1)
    f, clean = Denoiser(example_data(example, 2000)), example_data(example, 1500, fresh=True)
    noise = rng.standard_normal(clean.shape)
    for finding, sigma, n in list(at_each_stop(stage))[12::3]:
        x = clean + sigma * noise
        saved = 1 - (rms(f(x, sigma) - clean) / rms(f(x, 0) - clean)) ** 2
        assert saved < 0.15 if finding == "level" else saved == pytest.approx(n["saved"], abs=0.06)


def test_the_main_hints():
    n = hinted(PAGE, "pull")
    assert n["small"]["normal"] < 0.01
    assert n["small"]["tangent"] == pytest.approx(1, abs=0.02)
    assert n["large"]["landing"] < 0.8
    assert n["sphere"]["normal"] + n["sphere"]["tangent"] == pytest.approx(2, abs=0.1)
    assert n["faces"]["after"] < 0.01 * n["faces"]["before"]
    face = restore(Source("faces"), (2.0,), 0)
    assert np.abs(face.knobs_after - face.knobs).min() > 0.01


def test_the_hints_on_the_errors():
    n = hinted(PAGE, "errors")
    assert n["small"]["normal"] < 0.01 < 0.98 < n["small"]["tangent"]
    assert n["large"]["normal"] > n["large"]["tangent"]
    assert n["projection"]["saved"] > 0.2
    assert n["projection"]["radius"] < 0.8


@pytest.mark.parametrize(("dimension", "each"), [(1, 1 / 2), (2, 2 / 3)])
def test_only_the_shapes_own_columns_keep_any_noise(dimension, each):
    run = empty_columns(dimension, 0.05, (50,))
    assert run.before[0] == pytest.approx(1, abs=0.2)
    assert run.after[0, : dimension + 1] == pytest.approx(each, abs=0.1)
    assert not empty_columns(dimension, 1.0, (50,)).after[0, dimension + 1 :].any()


def test_an_angle_is_enough_while_the_outputs_lie_on_one_ring():
    stage = record(f"{PAGE}?tab=compressor").stages[0]
    radii = np.linalg.norm(compress(stage.stops).denoised.points, axis=-1)
    for (finding, _, n), radius in zip(at_each_stop(stage), radii, strict=True):
        variation = radius.std() / radius.mean()
        assert (variation < 0.1 and n["times"] > 10) if finding == "enough" else variation > 0.05


def test_the_network_comes_close_sooner_under_heavy_noise():
    def first_close(query):
        stops = list(at_each_stop(record(f"{PAGE}?tab=learning&{query}").stages[0]))
        assert all(n["loss"] < 1.25 * n["best"] for finding, _, n in stops if finding == "close")
        return next(step for finding, step, _ in stops if finding == "close")

    assert first_close("learned_sigma=0.5") < first_close("") / 3
    assert hinted(PAGE, "learning")["start"]["gap"] > 0.5


def test_the_tours_candidates_and_their_mean():
    step, data = STEPS["origin"], load(CIRCLE).points
    assert follow_one_point((step.value,)).noisy[0] == pytest.approx(step.probe)
    for place in (step.probe, (-0.3, 0.1), (1.7, -1.7)):
        weight = weights(data, np.array(place), step.value)
        assert weight.argmax() == cdist([place], data).argmin()
        assert weight.max() < 0.01
        assert field.probe(CIRCLE, (step.value,), place).landed[0] == pytest.approx(weight @ data)


def test_the_tours_prediction():
    step = STEPS["guess"]
    point = follow_one_point((step.value,))
    tangent, normal = np.abs((point.landed[0] - CLEAN) / (point.noisy[0] - CLEAN))
    assert step.task.right == ("tangent" if tangent > 0.85 and normal < 0.15 else None)


def test_the_tours_cloud_is_pressed_flat_and_then_falls_inside():
    step = STEPS["cloud"]
    run = field.pull(CIRCLE, (step.value, step.task.to), 0)
    flat, inside = np.linalg.norm(run.landed, axis=-1)
    assert flat == pytest.approx(1, abs=0.01)
    assert run.after[0, :, 0].std() == pytest.approx(run.before[:, 0].std(), rel=0.05)
    assert inside.mean() < 0.7


def test_the_exercises_keys():
    gps, shrink = LESSON.exercises
    before, after = gps_on_a_road().squared_error
    shares = {"none": 0, "quarter": 0.25, "half": 0.5, "all": 1}
    assert gps.right == min(shares, key=lambda name: abs(shares[name] - after / before))
    run = shrinking(0.8)
    assert run.after.tangent[0] == pytest.approx(0.25, abs=0.04)
    assert shrink.right == (
        "inward" if run.largest_turn < 1e-9 and run.after.radius < 0.7 else None
    )


def test_the_snippet_prints_the_bars_and_the_landing(capsys):
    view = record(PAGE)
    exec(view.code, {})
    _, after, landing = capsys.readouterr().out.splitlines()
    shown = view.stages[0].readouts.numbers
    printed = [float(word) for word in after.split()[2::2]]
    assert printed == pytest.approx([shown["normal"], shown["tangent"]], abs=0.1)
    assert "0.92" in landing
