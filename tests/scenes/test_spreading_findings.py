"""Each claim of page 2, held against the density summed directly over the data."""

from urllib.parse import urlencode

import numpy as np
import pytest
from scipy import signal, stats

from core.data.datasets import load
from core.data.source import PLANE, Source
from core.experiments.brownian import sigma_at
from core.experiments.spreading.cloud import TIMES, score_field, spread_cloud
from core.experiments.spreading.cut import change_along_cut
from core.experiments.spreading.density import binned
from core.experiments.spreading.exchange import exchange
from core.experiments.spreading.line import TwoBumps, spread_on_a_line
from core.experiments.spreading.particles import move_particles
from core.fitted import denoiser_for
from pages.kit.recording import record
from pages.lessons.spreading import LESSON
from pages.lessons.spreading.tour import EARLY, LATER
from tests.scenes.own_examples import OWN_EXAMPLES

ROLL = Source("swiss_roll")
DATA = {name: ({"data": name}, {}) for name in PLANE}
DATA |= {name: each for name, each in OWN_EXAMPLES.items() if "pictures" not in name}
DATA |= {"ten points": ({"data": "moons", "count": 10}, {})}
DATA |= {"random mixture": ({"data": "mixture", "spacing": "random"}, {})}


def staged(scene, query, own=None):
    stage = record(f"spreading?scene={scene}&{urlencode(query)}", own).stages[0]
    return stage, [key.removeprefix("answer.") for key in stage.film.findings]


def density(source, x, y, sigma):
    return np.exp(denoiser_for(source).log_density(np.stack(np.broadcast_arrays(x, y), 1), sigma))


def peaks(profile, prominence):
    return signal.find_peaks(np.pad(profile, 1), prominence=prominence * profile.max())[0] - 1


def roll_peaks(time):
    """Where the peaks of the roll's cut are."""
    cloud = spread_cloud(ROLL, 0, (time,))
    x = cloud.cut_x[0]
    return x[peaks(density(ROLL, x, cloud.level, cloud.sigma[0]), 0.01)]


@pytest.mark.parametrize("name", DATA)
def test_the_clouds_sentence_describes_its_cut(name):
    stage, findings = staged("cloud", *DATA[name])
    source = stage.recipe.args[0]
    cloud, points = spread_cloud(source, 0, TIMES), load(source).points
    assert (findings[0], findings[-1]) == ("clean", "round")
    for finding, sigma, x in list(zip(findings, cloud.sigma, cloud.cut_x, strict=True))[1:]:
        profile = density(source, x, cloud.level, sigma)
        if finding in ("hill", "round"):
            assert len(peaks(profile, 0.02)) == 1, sigma
        else:
            tops = x[peaks(profile, 0.003)]
            assert len(tops) > 1, sigma
            near = np.hypot(points[:, :1] - tops, points[:, 1:] - cloud.level) < sigma
            assert finding == "valleys" or near.sum(axis=0).min() <= 4, sigma
        if finding == "round":
            narrow, wide = np.sqrt(np.linalg.eigvalsh(np.cov(points.T, bias=True)) + sigma**2)
            assert wide < 1.1 * narrow and points.std(axis=0).max() < sigma / 2


def test_chance_bumps_are_not_called_the_shape():
    assert "grainy" in staged("cloud", *DATA["iris"])[1]
    assert "grainy" not in staged("cloud", {})[1]
    findings = staged("cloud", {"data": "mixture"})[1]
    apart = (sigma_at(TIMES) >= 0.02) & (sigma_at(TIMES) < 0.6)
    assert set(np.array(findings)[apart]) == {"valleys"}


def test_the_hints_on_the_rolls_gaps():
    ridges, left = (roll_peaks(LESSON.main.tries[step]["t"]) for step in ("narrow", "wide"))
    assert ridges == pytest.approx(roll_peaks(TIMES[3]), abs=0.02)
    cloud = spread_cloud(ROLL, 0, (LESSON.main.tries["wide"]["t"],))
    valleys = cloud.cut_x[0, signal.find_peaks(-cloud.cut[0], prominence=0.01 * cloud.cut.max())[0]]
    still_open = set(np.searchsorted(ridges, valleys) - 1)
    assert still_open == set(np.argsort(np.diff(ridges))[2:])
    assert len(left) == len(ridges) - 2
    assert np.abs(valleys).min() < 0.2  # the hole in the middle


def test_every_example_ends_in_much_the_same_cloud():
    x = np.linspace(-9, 9, 41)
    ends = np.array([binned(Source(name)).density(x, x, sigma_at(1.0)) for name in PLANE])
    assert np.abs(ends - ends.mean(axis=0)).max() < 0.15 * ends.max()


def test_the_arrows_point_uphill():
    step = LESSON.main.tries["arrows"]
    source, sigma = Source(step["data"]), float(sigma_at(step["t"]))
    field, f = score_field(source, (step["t"],)), denoiser_for(source)
    tails, heads = field.tails[0], field.tails[0] + 0.1 * field.arrows[0]
    assert (f.log_density(heads, sigma) >= f.log_density(tails, sigma) - 1e-4).all()


@pytest.mark.parametrize(("share", "width"), [(0.5, 0), (0.8, 0), (0.05, 0.6), (0.3, 0.4)])
def test_the_peaks_on_a_line(share, width):
    stage, findings = staged("heat", {"share": share, "width": width})
    bumps, x = TwoBumps(share, width), np.linspace(-2, 2, 4001)
    heat = spread_on_a_line(bumps, stage.stops)
    for k, (finding, time) in enumerate(zip(findings, stage.stops, strict=True)):
        assert len(peaks(bumps.density(x, time), 1e-9)) == (2 if finding == "two" else 1)
        assert np.corrcoef(heat.rate[k], heat.diffused[k])[0, 1] > 0.9999
        if finding != "two":
            assert len(peaks(bumps.density(x, 1e-4), 1e-9)) == (2 if finding == "merged" else 1)


def test_the_hints_on_a_line():
    merge, unequal = LESSON.scenes()["heat"].tries.values()
    assert TwoBumps().rate(0, merge["line_t"]) == pytest.approx(0, abs=1e-6)
    assert 0 < unequal["line_t"] - TwoBumps(unequal["share"]).merging()[1] < 1e-3


@pytest.mark.parametrize("name", DATA)
def test_both_kinds_of_particle_spread_alike(name):
    stage, findings = staged("particles", *DATA[name])
    moved = move_particles(stage.recipe.args[0], 0, TIMES)
    for finding, walked, flowed in zip(findings, moved.walked, moved.flowed, strict=True):
        assert (finding == "together") == np.array_equal(walked, flowed)
        assert stats.ks_2samp(walked, flowed, method="asymp").statistic.max() < 0.09
    last, before = np.diff(moved.flowed_trails[:, -3:], axis=1).transpose(1, 0, 2)
    lengths = np.linalg.norm(last, axis=1) * np.linalg.norm(before, axis=1)
    assert ((last * before).sum(axis=1) > 0.99 * lengths).all()  # the paths end as rays


@pytest.mark.parametrize("name", DATA)
def test_entropy_never_turns_back(name):
    stage, findings = staged("entropy", *DATA[name])
    n = stage.film.numbers
    assert (np.diff(n["entropy"]) >= 0).all() and (np.diff(n["gap"]) < 1e-5).all()
    assert [f == "early" for f in findings] == (n["time"] > stage.stops).tolist()
    source = stage.recipe.args[0]
    points = load(source).points
    for finding, time in zip(findings, stage.stops, strict=True):
        if finding == "gaussian":
            sigma = float(sigma_at(time))
            at = points.mean(axis=0) + sigma * np.random.default_rng(0).normal(size=(20, 2))
            covariance = np.cov(points.T, bias=True) + sigma**2 * np.eye(2)
            bell = stats.multivariate_normal(points.mean(axis=0), covariance).pdf(at)
            assert density(source, *at.T, sigma) == pytest.approx(bell, abs=0.02 * bell.max())


def test_the_exercises_keys():
    gaps, merge, drift = (
        record(f"spreading?scene={each.name}").values for each in LESSON.exercises
    )
    ridges, left = roll_peaks(0.05**2 / 8), roll_peaks(0.15**2 / 8)
    assert (gaps["early"], gaps["late"]) == (len(ridges), len(left)) == (7, 5)
    outer_stay = left[[0, -1]] == pytest.approx(ridges[[0, -1]], abs=0.05)
    assert [each.right for each in LESSON.exercises] == [
        "narrow" if outer_stay else "wide",
        "sooner" if float(merge["uneven"]) < merge["even"] else "later",
        "valley" if drift["velocity"] < 0 else "peak",
    ]


def test_in_the_tour_every_peak_sinks_and_every_valley_fills():
    change, level = change_along_cut(ROLL, EARLY, LATER), spread_cloud(ROLL, 0, (EARLY,)).level
    before, after = (density(ROLL, change.x, level, sigma_at(t)) for t in (EARLY, LATER))
    assert len(change.peaks) == len(roll_peaks(TIMES[3])) == len(change.valleys) + 1
    assert (after[change.peaks] < before[change.peaks]).all()
    assert (after[change.valleys] > before[change.valleys]).all()
    assert {step.name: step for step in LESSON.main.tour}["guess"].task.right == "flatter"


def test_the_tours_crowd_loses_more_than_it_gains():
    swap = exchange()
    assert swap.sent.tolist() == [1, 5, 1]
    assert swap.after.tolist() == [14, 42, 14]
