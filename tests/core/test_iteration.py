import numpy as np
import pytest

from core import sample
from core.data.datasets import load
from core.data.source import OwnData, Source
from core.denoisers.exact import SphereDenoiser
from core.denoisers.linear import LinearDenoiser
from core.experiments.iteration import book, collapse, memory, shares
from core.experiments.iteration.generation import contrast, generate
from core.experiments.iteration.likeness import Difference, likeness
from core.experiments.iteration.mean_shift import climb, clumping, mean_shift
from core.experiments.iteration.measures import places
from core.experiments.iteration.runs import RULES, Plan, even_noise, record, result
from core.experiments.iteration.scores import gaussian_deviation, scores
from core.instruments.copies import nearest
from core.sampling import ancestral_mix
from core.schedules import SCHEDULES
from tests.reference import assert_reference

FACES = Source("faces", count=64)


def table(rows):
    return Source("table", own=OwnData(np.array(rows, float)))


def test_final_radii_match_the_reference():
    circle = [collapse.fixed_radius(sigma) for sigma in (0.1, 0.3, 0.5, 0.6, 0.7)]
    assert_reference("circle-fixed-radius", circle)
    assert_reference("sphere-fixed-radius", [collapse.fixed_radius(s, 2) for s in (0.1, 0.3, 0.5)])


def test_the_radius_vanishes_exactly_at_the_collapse():
    radii = collapse.final_radii()
    assert_reference("collapse", radii.collapse)
    for dimension, sigma in enumerate(radii.collapse):
        assert collapse.fixed_radius(0.999 * sigma, dimension) > 0.05
        assert collapse.fixed_radius(1.001 * sigma, dimension) == 0
        exact = [collapse.fixed_radius(each, dimension) for each in radii.tried]
        np.testing.assert_allclose(radii.measured[dimension], exact, atol=2e-3)


def test_mean_shift_reaches_the_fixed_radius_in_fifty_columns():
    end = mean_shift(SphereDenoiser(2), even_noise(3, 50, 0), 0.5, 100)[-1]
    np.testing.assert_allclose(np.linalg.norm(end, axis=1), collapse.fixed_radius(0.5, 2))


def test_repeated_gains_are_what_repeating_does():
    found = collapse.repeated_gains(0.5, 10)
    assert_reference("linear-iteration", found[-1])
    f = LinearDenoiser.from_spectrum(collapse.VARIANCES)
    np.testing.assert_allclose(mean_shift(f, np.ones((1, 4)), 0.5, 10)[:, 0], found)


@pytest.mark.parametrize("rule", RULES)
def test_deviation_on_gaussian_data(rule):
    found = [gaussian_deviation(Plan(rule, steps=steps)) for steps in (10, 18, 50)]
    assert_reference("sampler-" + rule.replace("ddim", "euler"), found)


def test_a_low_start_biases_the_shares():
    assert_reference("start-bias", [shares.flow_share(s, 0) for s in (book.HEAVIEST_SIGMA, 80)])


@pytest.mark.parametrize(("start", "share"), [(book.HEAVIEST_SIGMA, 0.75), (80.0, 0.8)])
def test_replacing_loses_the_light_mode_and_ddim_does_not(start, share):
    race = shares.race(start, 0)
    assert race.heavy[0, -1] == 1
    assert race.heavy[1, -1] == pytest.approx(share, abs=0.01)
    assert race.flow == pytest.approx(share, abs=0.005)


def test_random_points_make_false_clumps_and_even_points_do_not():
    cases = [(False, 0.2), (False, 0.1), (True, 0.2)]
    wide, narrow, even = (clumping(*case, 0, (0, 400)) for case in cases)
    assert 2 <= wide.places[-1] <= 10
    assert narrow.places[-1] > wide.places[-1]
    assert abs(wide.places[-1] - wide.peaks) <= 1
    assert (even.places[-1], even.peaks) == (even.places[0], 0)


def test_a_large_sigma_leaves_only_the_mean():
    found = climb(Source("circle", 200), 1.0, 0, (0, 100))
    assert found.places[-1] == 1
    assert found.width[-1] < 1e-4


@pytest.mark.parametrize("method", ["ddim", "heun", "ancestral"])
def test_the_page_runs_the_public_sampler(method):
    f, noise, sigmas = SphereDenoiser(), even_noise(5, 2, 0), Plan(steps=6).sigmas()
    x, guess = record(method, f, noise, sigmas, 3)
    np.testing.assert_array_equal(x[1:], list(sample(f, x[0], sigmas, method, 3)))
    np.testing.assert_array_equal(guess[2], f(x[2], sigmas[2]))
    np.testing.assert_array_equal(x[-1], result(method, f, noise, sigmas, 3))


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_every_schedule_generates_the_circle(schedule):
    run = generate(Source("circle"), "exact", Plan(schedule=schedule), 0)
    assert run.sigmas[0] <= 80 * (1 + 1e-9)
    assert np.abs(np.linalg.norm(run.x[-1], axis=1) - 1).mean() < 0.01
    assert Difference(load(Source("circle")).points, 300)(run.results) < 1


@pytest.mark.parametrize(
    "source",
    [
        Source("moons", 200),
        Source("sphere", 200, columns=50),
        FACES,
        Source("digits", 100),
        table([[0.5]]),
        table([[1, 2, 3, 4]] * 12),
    ],
    ids=lambda source: source.name,
)
def test_any_data_gives_finite_results(source):
    run = generate(source, "weighted", Plan("heun", steps=4), 0)
    recall = memory.recall(source, 0, memory.sizes_for(source)[-2:])
    skipped = ("data", "steps", "findings")  # in the data, NaN hides a point
    for found in (run, run.steps, recall, climb(source, 0.5, 0, (0, 3))):
        numbers = [value for name, value in vars(found).items() if name not in skipped]
        assert all(np.isfinite(value).all() for value in numbers)
    assert (recall.copies == memory.RESULTS).all()
    assert run.x.shape == run.guess.shape
    assert recall.results.shape == recall.nearest.shape


def test_more_steps_score_better_except_when_replacing():
    found = scores(Source("moons", 100), "edm", 80.0, 0)
    assert (found.difference[:3, -1] < 1).all()
    assert (found.difference[:3, 0] > 4).all()
    assert found.difference[3, -1] > 4


def test_the_weighted_average_only_copies_faces():
    found = memory.recall(FACES, 0, (1, 8, 64))
    assert found.copies.tolist() == [memory.RESULTS] * 3
    assert found.different[:2].tolist() == [1, 8]
    np.testing.assert_allclose(found.results, found.nearest, atol=1e-4)
    assert found.fresh_distance[0] > found.fresh_distance[-1] > 1000 * found.distance.max()


def test_other_denoisers_make_something_new():
    found = memory.invention("circle", 60, 0)
    new = dict(zip(found.denoisers, found.new, strict=True))
    on_shape = dict(zip(found.denoisers, found.on_shape, strict=True))
    assert new["weighted"] == 0
    assert min(new["exact"], new["linear"], new["learned"]) > 0.5
    assert on_shape["linear"] < 0.2 < 0.8 < on_shape["learned"] <= on_shape["exact"] == 1


def test_the_network_learns_a_few_points_by_heart():
    found = memory.invention("circle", 10, 0)
    assert found.truly_new == pytest.approx(1 - 2 * memory.GAP_SHARE, abs=0.01)
    assert found.new[found.denoisers.index("learned")] < found.truly_new / 4


def test_the_same_noise_ends_on_a_smaller_circle_when_sigma_is_held():
    source, radius = Source("circle"), collapse.fixed_radius(0.5)
    found = contrast(source, "weighted", Plan(), 0, 0.5)
    np.testing.assert_allclose(found.held.x[0], found.run.x[0], atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(found.held.x[-1], axis=1), radius, atol=1e-3)
    assert found.held.likeness.distance == pytest.approx(1 - radius, abs=1e-3)


@pytest.mark.parametrize("name", ["mixture", "spiral", "line", "sphere"])
def test_real_samples_are_alike_and_distorted_ones_are_not(name):
    source, rng = Source(name), np.random.default_rng(5)
    draws = [load(source).draw(300, rng).points for _ in range(30)]
    assert [likeness(x, source).verdict for x in draws].count("alike") >= 29
    x = draws[0]
    assert likeness(0 * x + x[0], source).verdict == "heaped"
    assert likeness(x + rng.normal(0, 0.3, x.shape), source).verdict == "stray"
    assert likeness(np.tile(x[x[:, 0].argsort()[:200]], (2, 1))[:300], source).verdict == "uneven"


def test_the_ancestral_step_leaves_noise_of_the_next_level():
    kept, fresh = ancestral_mix(3.0, 2.0)
    assert np.hypot(kept * 3.0, fresh) == pytest.approx(2.0)


def test_the_measures():
    data = load(Source("circle", 400)).points
    index, distances, _ = nearest(2 * data[[7, 3]], data)
    assert index.tolist() == [7, 3]
    np.testing.assert_allclose(distances, 1)
    assert places(np.array([[0.0], [0.1], [0.2], [1.0]]), 0.15) == 2


def test_a_film_of_pictures_survives_its_packing():
    from pages.lessons.iteration.drawing import packed

    run = generate(FACES, "weighted", Plan(steps=10), 0)
    for film, mix in zip((run.x, run.guess), packed(run.x, run.guess), strict=True):
        assert len(mix.terms) < len(film)
        assert (np.tensordot(mix.weights, mix.terms, 1) - film).std() < 1 / 255
