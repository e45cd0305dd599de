"""Each claim of page 1, held against what its pictures show."""

import numpy as np
import pytest
from scipy import stats

from core.data.faces import draw_faces
from core.data.pictures import Portrait
from core.data.source import OwnData
from core.experiments.adding_noise.encoder import average_faces, encode_with_noise
from core.experiments.adding_noise.shell import measure_shell
from core.experiments.adding_noise.two_noises import try_two_noises
from core.experiments.adding_noise.walk import PATH_TIMES, TIMES, walk_and_jump
from pages.kit.link import LinkState
from pages.kit.recording import record, record_part
from pages.kit.tour import settled
from pages.lessons.adding_noise import LESSON, shell, steps
from tests.scenes.checks import tried

STEPS = {step.name: step for step in settled(LESSON.main.tour)}
SEEDS = range(3)


def sweep(query, own=None):
    """The finding, the stop and the read-outs, at every stop."""
    staged = record(f"adding_noise?{query}", own).stages[0]
    for k, (key, stop) in enumerate(zip(staged.film.findings, staged.stops, strict=True)):
        yield key.removeprefix("answer."), stop, {n: v[k] for n, v in staged.film.numbers.items()}


def hinted(scene, **query):
    """The read-outs after each "try this", and under None as the scene opens."""
    views = tried("adding_noise", scene, **query)
    return {step: view.stages[0].readouts.numbers for step, view in views}


@pytest.mark.parametrize("query", ["", "diffusion=0.5&picture=photo", "seed=1&picture=picture"])
def test_steps_and_jump_are_equally_grainy(query):
    own = {"picture": OwnData(np.zeros((1, 128, 128, 3)))}
    for taken, (finding, _, n) in enumerate(sweep(query, own)):
        assert finding == {0: "clean", 1: "first"}.get(taken, "many")
        assert n["steps"] == taken
        assert [n["walked"], n["jumped"]] == pytest.approx([n["sigma"]] * 2, rel=0.03)


def test_the_walks_hints():
    n = hinted("walk")
    assert [n[k]["walked"] for k in (None, "double", "slow")] == pytest.approx([0.5, 1, 0.25], 0.03)
    assert n["end"]["walked"] > 2
    assert n["photo"]["walked"] == n[None]["walked"]


@pytest.mark.parametrize("diffusion", [0.5, 4, 4.5, 8])
def test_whether_the_heaviest_level_is_reached(diffusion):
    ((finding, _, n),) = sweep(f"tab=levels&diffusion={diffusion}")
    assert finding == ("reached" if n["end"] >= 3 else "short")
    assert (n["end"] == 3) == (diffusion == LESSON.scenes()["levels"].tries["fast"]["diffusion"])


@pytest.mark.parametrize("query", ["", "example=commute", "first=0.05&second=1&seed=1"])
def test_how_much_two_noises_cancel(query):
    rows = list(sweep(f"tab=two&{query}"))
    (apart,) = (n["measured"] for finding, _, n in rows if finding == "independent")
    for finding, _, n in rows:
        assert n["measured"] == pytest.approx(n["theory"], rel=0.003)
        assert {
            "against": n["measured"] < apart,
            "independent": n["measured"] < n["naive"],
            "together": apart < n["measured"] and n["theory"] < n["naive"],
            "locked": n["theory"] == pytest.approx(n["naive"]),
        }[finding]


def test_the_hints_on_two_noises():
    n = hinted("two")
    found = [n[step]["measured"] for step in ("commute", "rain", "cancel")]
    assert found == pytest.approx([13, 17, 0], rel=0.003)


def test_only_steps_of_root_dt_keep_their_total():
    for finding, _, n in sweep("tab=stride"):
        assert n["root_measured"] == pytest.approx(n["root"], rel=0.06)
        ratio = n["plain_measured"] / n["root_measured"]
        assert {"less": ratio < 0.99, "same": abs(ratio - 1) < 1e-6, "more": ratio > 1.01}[finding]
    n = hinted("stride")
    assert n["ten"]["plain"] > 0.85 * n["ten"]["root"] > 8 * n["thousand"]["plain"]


def test_typed_whole_numbers_are_computed():
    steps = record("adding_noise?tab=stride&steps=50").stages[0].readouts
    shell = record("adding_noise?tab=shell&d=784").stages[0].readouts
    assert [steps.numbers["dt"], shell.numbers["radius"]] == pytest.approx([0.02, 2.8])


def test_a_shell_is_hollow_and_a_cloud_is_not_thin():
    findings, stops, _ = zip(*sweep("tab=shell"), strict=True)
    for finding, lengths in zip(findings, measure_shell(0.1, 0, stops).distances, strict=True):
        lengths = lengths / np.median(lengths)
        assert lengths.min() > 0.6 if finding == "shell" else np.ptp(lengths) > 0.5
    n = hinted("shell")
    assert n["beyond"]["measured"] == pytest.approx(2 * n[None]["measured"], rel=0.01)
    assert n["beyond"]["measured_thickness"] == pytest.approx(0.1 / 2**0.5, rel=0.08)
    assert n["heavy"]["measured"] == pytest.approx(10 * n[None]["measured"])
    assert n["plane"]["relative"] > 0.5


@pytest.mark.parametrize("query", ["", "norm=1&seed=1", "norm=1&seed=2", "norm=100"])
def test_lengths_at_a_right_angle_do_not_add(query):
    for _, _, n in sweep(f"tab=angle&{query}"):
        assert n["angle"] == pytest.approx(90, abs=4)
        assert n["measured_length"] < n["naive"] - 0.5


def test_the_hints_on_right_angles():
    n = hinted("angle")
    assert n["stated"]["length"] == pytest.approx(64.9, abs=0.05)
    assert n["light"]["measured_length"] < 1.03 * n["light"]["norm"]


@pytest.mark.parametrize("seed", SEEDS)
def test_noise_leads_away_from_every_face(seed):
    for finding, sigma, n in sweep(f"tab=far&seed={seed}"):
        assert n["nearest"] > 0.95 * sigma * 3072**0.5
        assert (finding == "far") == (n["nearest"] > n["furthest"])
        assert n["luckiest"] > n["furthest"]
    straight, smiling = draw_faces(np.array([[0.0, 0, 0], [1.0, 0, 0]]), 32)
    n = hinted("far", seed=str(seed))
    assert n["slight"]["nearest"] / np.linalg.norm(straight - smiling) == pytest.approx(0.75, 0.1)
    assert n["heavy"]["nearest"] > n["heavy"]["luckiest"]


@pytest.mark.parametrize("seed", SEEDS)
def test_averages_blur(seed):
    findings, stops, _ = zip(*sweep(f"tab=why_noise&seed={seed}"), strict=True)
    found = average_faces(seed, stops)
    steepness = np.abs(np.diff(np.tensordot(found.weights, found.faces, 1), axis=2)) ** 3
    own = found.weights @ (np.abs(np.diff(found.faces, axis=2)) ** 3).sum((1, 2, 3))
    blurred = steepness.sum((1, 2, 3)) < 0.99 * own
    assert [finding == "blurred" for finding in findings] == blurred.tolist()


def test_pixel_values_come_near_the_bell_curve():
    findings, stops, _ = zip(*sweep("tab=why_noise&encoder=noise"), strict=True)
    found = encode_with_noise(0, stops)
    for finding, sigma, shrink in zip(findings, found.sigma, found.shrink, strict=True):
        values = shrink * (found.clean + sigma * found.noise).reshape(3, -1)
        worst = stats.ks_1samp(values, stats.norm.cdf, axis=1, method="asymp").statistic.max()
        assert worst < 0.11 if finding == "alike" else worst > 0.05
    assert (findings[0], findings[-1]) == ("unlike", "alike")
    assert np.corrcoef(values[2], found.clean[2].ravel())[0, 1] > 0.2  # the chessboard still shows


@pytest.mark.parametrize(("log_time", "heavy"), [(0, 7 / 8), (1, 0.3)])
def test_how_many_training_examples_have_heavy_noise(log_time, heavy):
    batches = (sweep(f"tab=training&log_time={log_time}&seed={seed}") for seed in range(6))
    share = np.mean([n["sigma"] > 1 for batch in batches for _, _, n in batch])
    assert share == pytest.approx(heavy, abs=0.08)


def test_the_exercises_keys():
    def run(name):
        values = record(f"adding_noise?scene={name}").values
        return {key: float(value) for key, value in values.items()}

    finer = run("finer")
    outcomes = {
        "commute": (run("commute")["measured"], {"mean": 8.5, "squares": 13, "sum": 17}),
        "finer": (finer["fine"] / finer["coarse"], {"more": 10, "same": 1, "less": 0.1}),
        "how_far": (run("how_far")["radius"], {"pixel": 0.1, "root": 5.5, "sum": 307}),
    }
    for exercise in LESSON.exercises:
        found, options = outcomes[exercise.name]
        assert found == pytest.approx(options[exercise.right], rel=0.01)


def test_the_tour_tells_the_story_of_the_walked_picture():
    walk = walk_and_jump(Portrait(), 4.0, 0, TIMES)
    one, two = (TIMES.index(STEPS[name].value) for name in ("size", "squares"))
    assert (walk.walked[TIMES.index(STEPS["numbers"].value)] == walk.clean).all()
    assert walk.close_up[1, 1, 0] == walk.start and np.abs(walk.clean).max() <= 1
    assert walk.inside[one] == pytest.approx(2 / 3, abs=0.04)
    drawn = walk.paths[:, PATH_TIMES.index(TIMES[one])]
    assert np.mean(np.abs(drawn - walk.start) < walk.sigma[one]) == pytest.approx(2 / 3, abs=0.2)

    first, second = walk.walked[one] - walk.clean, walk.walked[two] - walk.walked[one]
    assert [first.std(), second.std()] == pytest.approx([0.3, 0.4], rel=0.03)
    assert np.mean(first * second < 0) == pytest.approx(0.5, abs=0.02)
    total = {"mean": 0.35, "squares": 0.5, "sum": 0.7}[STEPS["guess"].task.right]
    assert [(first + second).std(), try_two_noises(0).measured] == pytest.approx([total] * 2, 0.03)

    later = TIMES.index(STEPS["time"].task.to)
    assert TIMES[later] == 4 * STEPS["time"].value == 0.125
    assert walk.walked_deviation[later] == pytest.approx(2 * total, rel=0.03)
    n = record("adding_noise").stages[0].readouts.numbers
    assert [n["tiles0"], n["tiles1"], n["tiles2"]] == [9, 16, 25]


def test_hiding_the_answer_leaves_no_trace_of_the_distance_or_of_fine_steps():
    assert all(panel.answer for panel in shell.film((3072,), 0.1, 0).panels)
    for panel in steps.film((10, 100), 0).panels[:2]:
        (left,) = (layer for layer in panel.layers if not layer.answer)
        assert (left.alpha.values > 0).tolist() == [True, False]
    state = LinkState.opening("adding_noise", {"hide": "1"})
    (chart,) = record_part(state, LESSON.exercises[-1]).charts
    assert not any(np.size(mark.x) for mark in chart.marks)
