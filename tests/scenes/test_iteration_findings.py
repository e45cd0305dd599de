"""Each claim of page 8, held against measures that the page itself does not use."""

from urllib.parse import urlencode

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist, pdist

from core.data.datasets import load
from core.data.source import PLANE, Source
from core.denoisers.exact import SphereDenoiser
from core.experiments.iteration import close_ups, collapse, scores, shares
from core.experiments.iteration.generation import contrast, draw_pictures, generate, hold
from core.experiments.iteration.mean_shift import climb, clumping, mean_shift
from core.experiments.iteration.runs import Plan, even_noise, result
from core.fitted import denoiser_for
from pages.kit.recording import record
from pages.lessons.iteration import LESSON, clumps
from pages.lessons.iteration.settings import START
from tests.scenes.own_examples import OWN_EXAMPLES

SPIRAL = Source("spiral")
POINTS = {name: ({"data": name}, {}) for name in (*PLANE, "sphere")}
POINTS |= {name: each for name, each in OWN_EXAMPLES.items() if "pictures" not in name}
PICTURES = {name: ({"data": name}, {}) for name in ("faces", "digits")}
PICTURES |= {name: each for name, each in OWN_EXAMPLES.items() if "pictures" in name}
PLANS = [
    {},
    {"steps": 1},
    {"steps": 4},
    {"rule": "heun", "steps": 6},
    {"schedule": "ddpm", "steps": 6},
    {"rule": "ancestral", "hold": 0.1},
    {"rule": "replace"},
    {"start": 2},
    {"denoiser": "linear"},
]


def staged(scene, query, own=None):
    stage = record(f"iteration?scene={scene}&{urlencode(query)}", own).stages[0]
    return stage, [key.removeprefix("answer.") for key in stage.film.findings]


def tried(scene, step):
    return staged(scene, LESSON.scenes()[scene].tries[step])[0]


def gaps(x, data):
    return cdist(x.reshape(len(x), -1), data).min(axis=1)


def width(x):
    return np.sqrt(x.reshape(len(x), -1).var(axis=0).sum())


def strangeness(x, data):
    """The largest Kolmogorov-Smirnov gap between the distances from some of the data's points."""
    rows = np.random.default_rng(1).permutation(len(data))
    marks, data = data[rows[:24]], data[np.resize(rows, 3000)]
    blur = np.random.default_rng(2).normal(0, 0.01 * width(data), (len(x) + len(data), 1))
    ours, theirs = np.split(cdist(np.vstack([x, data]), marks) + blur, [len(x)])
    return stats.ks_2samp(ours, theirs, method="asymp").statistic.max() * np.sqrt(len(x))


def assert_verdict(verdict, x, source):
    data = load(source)
    if verdict == "alike":
        assert strangeness(x, data.points) < 2.2  # chance passes 2.2 about once in a hundred
        assert width(x) == pytest.approx(data.spread, rel=0.1)
    elif verdict == "uneven":
        assert strangeness(x, data.points) > 1
    elif verdict == "heaped":
        assert (pdist(x) < 0.1 * data.spread).mean() > 0.1
    elif verdict == "stray":
        real = gaps(data.draw(300, np.random.default_rng(3)).points, data.points)
        assert gaps(x, data.points).mean() > max(1.2 * real.mean(), 0.015 * data.spread)


@pytest.mark.parametrize("name", POINTS)
def test_the_last_sentence_describes_the_points(name):
    query, own = POINTS[name]
    for plan in PLANS:
        print(plan)
        stage, findings = staged("generate", query | plan, own)
        source, denoiser, run_plan, seed, sigma = stage.recipe.args
        found, data = contrast(*stage.recipe.args), load(source)
        way = "replacing" if run_plan.rule == "replace" else "forming"
        assert findings[:-1] == ["start", *[way] * (run_plan.steps - 1)]
        renamed = {"sample": "alike", "both": "alike", "replaced": "heaped"}
        assert found.likeness.verdict == renamed.get(findings[-1], findings[-1])
        assert_verdict(found.likeness.verdict, found.run.results, source)
        if findings[-1] == "skewed":
            many = even_noise(2000, data.points.shape[1], 1)
            x = result(run_plan.rule, denoiser_for(source), many, Plan(start=2).sigmas(), 1)
            assert np.linalg.norm(x.mean(0) - data.points.mean(0)) > 0.025 * data.spread
        if source.kind == "plane":
            start, end = found.held.x[[0, -1]].astype(float) @ data.axes + data.centre
            assert_verdict(found.held.likeness.verdict, end, source)
            if findings[-1] == "sample" and denoiser == "weighted":
                density = denoiser_for(source).log_density
                assert (density(end, sigma) > density(start, sigma) - 1e-4).all()
        if findings[-1] == "both":
            assert hold(source, denoiser, 1.0, run_plan.steps, seed).likeness.verdict != "alike"


@pytest.mark.parametrize(
    ("query", "ending"),
    [
        ({}, "sample"),
        ({"data": "mixture"}, "sample"),
        ({"data": "mixture", "rule": "heun", "steps": 6}, "uneven"),
        ({"data": "mixture", "schedule": "ddpm", "steps": 6}, "uneven"),
        ({"data": "mixture", "start": 8**0.5}, "skewed"),
        ({"data": "digits", "denoiser": "learned"}, "failed"),
    ],
)
def test_known_endings(query, ending):
    assert staged("generate", query)[1][-1] == ending


@pytest.mark.parametrize("name", PICTURES)
def test_the_last_sentence_describes_the_pictures(name):
    query, own = PICTURES[name]
    for plan in ({"steps": 10}, {"steps": 1}, {"steps": 6, "denoiser": "linear"}):
        stage, findings = staged("generate", query | plan, own)
        data, x = load(stage.recipe.args[0]), draw_pictures(*stage.recipe.args).run.results
        first, second = np.sort(cdist(x, data.points))[:, :2].T
        real = gaps(data.draw(20, np.random.default_rng(3)).points, data.points).mean()
        assert {
            "same": pdist(x).mean() < 0.3 * data.spread,
            "copies": (first < second / 3).all(),
            "mostly_copies": (first < second / 3).mean() > 0.5,
            "failed": first.max() > 1.2 * real,
            "near": first.max() > 1e-3 and first.mean() < 1.6 * real + 0.02 * data.spread,
        }[findings[-1]], (plan, findings[-1])


def test_the_main_hints():
    def run(step):
        stage = tried("generate", step)
        return generate(*stage.recipe.args[:4]), round(stage.readouts.value)

    spiral = load(SPIRAL)
    midway, at = run("midway")
    assert midway.sigmas[at] > spiral.spread
    assert 0.2 < width(midway.guess[at]) / spiral.spread < 0.6
    outer = [(np.linalg.norm(x, axis=1) > 1).mean() for x in (run("few")[0].results, spiral.points)]
    assert outer[0] < outer[1] / 2
    replaced = run("replace")[0]
    assert gaps(replaced.x[1], spiral.points.mean(0)[None]).max() < 0.03
    assert max(map(width, replaced.x[1:])) < 0.01
    faces, at = run("faces")
    assert faces.sigmas[at] > 3
    assert width(faces.guess[at]) > 0.5 * load(Source("faces")).spread


def test_the_tour():
    steps = {step.name: step for step in LESSON.main.tour}
    points, stage = load(SPIRAL).points, record("iteration?tour=3").stages[0]
    source, _, plan, _, sigma = stage.recipe.args
    assert (source, plan) == (SPIRAL, Plan())
    one = close_ups.one_guess(SPIRAL, sigma)
    average = np.average(one.candidates, axis=0, weights=one.weights)
    np.testing.assert_allclose(one.guess, average, atol=0.01)
    for seed in range(3):
        found = contrast(SPIRAL, "weighted", plan, seed, sigma)
        assert steps["predict"].task.right == "heap"
        assert width(found.held.x[-1]) < 0.1 * width(points)
        assert found.findings[-1] == "sample"
    centre, rough, fine = close_ups.guesses_by_level(SPIRAL)
    assert width(centre) < 0.15 * width(points) < 0.5 * width(points) < width(rough)
    assert gaps(fine, points).mean() < 0.01 < 0.05 < gaps(rough, points).mean()
    outer = np.linalg.norm(fine, axis=1) > np.median(np.linalg.norm(points, axis=1))
    assert outer.mean() < 0.4  # the outer half of the data gets too few
    step = close_ups.one_step(SPIRAL)
    assert close_ups.STEP[1] == close_ups.STEP[0] / 2
    np.testing.assert_allclose(step.moved, (step.x + step.guess) / 2)
    assert width(step.guess) < 0.15 * width(step.x) and pdist(step.moved).min() > 1


def test_the_radius_is_where_repeating_ends():
    stage, findings = staged("radius", {})
    for k, (sigma, finding) in enumerate(zip(stage.stops, findings, strict=True)):
        ends = [mean_shift(SphereDenoiser(n), np.eye(n + 1)[:1], sigma, 500)[-1] for n in (1, 2)]
        circle, sphere = map(np.linalg.norm, ends)
        assert stage.film.numbers["circle"][k] == pytest.approx(circle, abs=1e-3)
        assert circle < 0.9995
        assert finding == ("rings" if sphere > 0.02 else "circle" if circle > 0.02 else "centre")
    assert tried("radius", "weak").readouts.numbers["circle"] > 0.99
    assert tried("radius", "strong").readouts.numbers["circle"] == 0
    assert (np.diff(collapse.repeated_gains(0.5, 10)[1:]) < 0).all()  # the thin axes go first


@pytest.mark.parametrize("name", ["spiral", "mixture", "sphere", "digits", *OWN_EXAMPLES])
def test_the_fixed_sigmas_sentence_counts_its_groups(name):
    query, own = (POINTS | PICTURES)[name]
    for sigma in (0.1, 0.5, 2):
        stage, findings = staged("fixed", query | {"sigma": sigma}, own)
        found, data = climb(*stage.recipe.args, stage.stops), load(stage.recipe.args[0])
        assert findings[0] == "start"
        for stop, finding in list(zip(stage.stops, findings, strict=True))[1:]:
            x = found.x[round(stop)].reshape(found.x.shape[1], -1)
            touching = (np.sort(cdist(x, x))[:, 1] < 0.0101 * data.spread).mean()
            if finding == "apart":
                assert width(x) > 0.002 * data.spread
            else:
                assert touching > {"peaks": 2 / 3, "peak": 0.99, "mean": 0.99}[finding]
            if finding == "mean":
                mean = data.points.mean(0)
                mean = mean if data.kind == "pictures" else data.view(mean)
                assert gaps(x, mean[None]).mean() < 0.1 * data.spread


def test_the_fixed_sigmas_hints():
    def end(step):
        stage = tried("fixed", step)
        return climb(*stage.recipe.args, stage.stops).x[round(stage.readouts.value)]

    radius = collapse.fixed_radius(0.6)
    np.testing.assert_allclose(np.linalg.norm(end("ring"), axis=1), radius, atol=1e-3)
    assert np.abs(end("centre")).max() < 1e-3
    assert width(end("face")) < 0.02 * load(Source("faces")).spread


def test_clumps_form_on_random_data_alone():
    counts = {}
    for sigma in clumps.SIGMA.stops:
        stage, findings = staged("clumps", {"reach": sigma})
        random, even = (clumping(each, sigma, 0, stage.stops) for each in (False, True))
        np.testing.assert_allclose(pdist(even.x[-1]).min(), pdist(even.x[20]).min(), rtol=0.01)
        for stop, finding in zip(stage.stops, findings, strict=True):
            assert (finding == "clumped") == (pdist(random.x[round(stop)]).min() < 0.02)
        angles = np.arctan2(*random.x[[0, -1]].T[::-1]).T
        density = random.density[(np.degrees(angles) % 360).astype(int) % 360]
        assert density[1].mean() > density[0].mean()
        counts[sigma] = random.peaks, random.places[-1]
    narrow = LESSON.scenes()["clumps"].tries["narrow"]["reach"]
    assert np.greater(counts[narrow], counts[clumps.SIGMA.default]).all()


@pytest.mark.parametrize("start", START.stops)
def test_the_shares_sentence_follows_the_points(start):
    _, findings = staged("shares", {"start": start})
    race = shares.race(start, 0)
    replaced, ddim = (race.x[:, -1, :, 0] > 0).mean(axis=1)
    if findings[-1] == "kept":
        assert replaced == 0 and ddim == pytest.approx(0.2, abs=0.015)
    else:
        assert findings[-1] == "skewed" and ddim > 0.21
        assert shares.flow_share(start) < 0.79  # more steps do not mend it
    for step, finding in enumerate(findings):
        if finding in ("neither", "ddim_only"):
            assert replaced == 0
        if finding == "neither":
            assert width(race.x[0, step]) < width(race.x[1, step]) / 4


def test_the_shares_hints():
    mean = load(shares.MIXTURE).points.mean(0)
    assert mean[0] == pytest.approx(-0.6, abs=0.01)
    assert gaps(shares.race(80.0, 0).x[0, 1], mean[None]).max() < 0.05
    assert tried("shares", "book").readouts.numbers["ddim_right"] > 0.23


@pytest.mark.parametrize(
    ("name", "schedule", "start", "finding"),
    [
        ("spiral", "edm", 80, "enough"),
        ("mixture", "edm", 80, "enough"),
        ("mixture", "edm", 2, "skewed"),
        ("moons", "book", 80, "some"),
    ],
)
def test_the_samplers_sentence_holds_for_other_noise(name, schedule, start, finding):
    view = record(f"iteration?scene=samplers&data={name}&schedule={schedule}&start={start}")
    assert view.finding == f"answer.{finding}"
    points, noise = load(Source(name)).points, even_noise(scores.WALKERS, 2, 7)
    plans = [Plan(rule, schedule, view.values["steps"], start) for rule in scores.SAMPLERS]
    ends = [
        result(plan.rule, denoiser_for(Source(name)), noise, plan.sigmas(), 7) for plan in plans
    ]
    odd = [strangeness(x, points) for x in ends]
    if finding == "enough":
        assert max(odd) < 2.2
    elif finding == "skewed":
        assert all(x[:, 0].mean() > points[:, 0].mean() + 0.05 for x in ends[:2])
    else:
        assert min(odd) < 2.2 and max(odd) > 1.5


def test_only_ancestral_steps_wash_out_a_low_start():
    ddim, heun, ancestral = (
        scores.DEVIATION - scores.gaussian_deviation(Plan(rule, steps=1000, start=1.0))
        for rule in scores.SAMPLERS
    )
    assert min(ddim, heun) > 0.05 and 0 < ancestral < ddim / 4


def test_the_exercises_keys_follow_from_their_experiments():
    keys = {exercise.name: exercise.right for exercise in LESSON.exercises}
    last = float(record("iteration?scene=forever").values["last"])
    radii = {"circle": 1, "inside": 0.5, "centre": 0}
    assert keys["forever"] == min(radii, key=lambda option: abs(radii[option] - last))
    share = float(record("iteration?scene=minority").values["replaced"].rstrip("%"))
    assert {"half": 50, "fifth": 20, "none": 0}[keys["minority"]] == share


@pytest.mark.parametrize(
    "query",
    [
        "",
        "rule=replace&schedule=sd",
        "denoiser=linear&schedule=flow",
        "data=digits&schedule=cosine",
    ],
)
def test_the_snippet_prints_the_pages_distances_up_to_chance(query, capsys):
    view = record(f"iteration?{query}")
    exec(view.code, {})
    results, real, *copies = (line.split(": ")[1] for line in capsys.readouterr().out.splitlines())
    shown = view.stages[0].readouts.numbers
    assert float(results) == pytest.approx(shown["distance"], rel=0.25, abs=0.002)
    assert float(real) == pytest.approx(shown["real_distance"], rel=0.25)
    assert copies == (["6 of 6"] if "digits" in query else [])
