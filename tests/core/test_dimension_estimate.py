import numpy as np
import pytest
from sklearn import datasets

from core import Denoiser, InputError, estimate_dimension
from core.data.geometry import fibonacci_sphere, midpoints
from core.dimension import balls, record_balls
from core.dimension.curve import reading_curve
from core.dimension.pairs import SCALE_NEIGHBOUR, count_pairs
from tests.benchmarks import dimension_shapes as shapes
from tests.benchmarks.dimension import two_nn
from tests.benchmarks.dimension_shapes import TAU, bowl, ring, sphere, waves

SHAPES = shapes.TUNED | shapes.TUNED_HIGH | shapes.UNSEEN | shapes.HARD | shapes.AWKWARD


def holds(found, truth):
    low, high = found.interval
    return low <= truth <= high and low <= found.value <= high


def sample(name, count=2500):
    return SHAPES[name][1](np.random.default_rng(11), count)


@pytest.mark.parametrize(
    "name",
    ["trefoil", "helix", "Swiss roll 2", "Klein bottle", "uneven 3", "bowl 4", "projective 4"],
)
def test_curved_shapes_round_to_the_truth(name):
    found = estimate_dimension(sample(name))
    low, high = found.sigma_range
    assert round(found.value) == SHAPES[name][0]
    assert holds(found, SHAPES[name][0])
    assert high >= 1.99 * low > 0


def test_coils_that_mislead_two_nn_are_read_below_their_gap():
    points = sample("helix, 60 turns")
    found = estimate_dimension(points)
    assert (round(two_nn(points)), round(found.value)) == (2, 1)
    assert found.sigma_range[1] < 2 / 60


@pytest.mark.parametrize(
    "name",
    [
        "helix, 100 turns",
        "spiral, 100 turns",
        "crumpled 3",
        "flat torus 20",
        "cube 6",
        "Gaussian 50",
    ],
)
def test_hard_shapes_get_an_interval_that_holds(name):
    assert holds(estimate_dimension(sample(name)), SHAPES[name][0])


@pytest.mark.parametrize(
    ("rows", "dimension", "columns"), [(300, 2000, 2000), (30, 100, 100), (400, 120, 1000)]
)
def test_neither_few_rows_nor_wide_ones_hide_dimensions(rows, dimension, columns):
    points = np.random.default_rng(0).standard_normal((rows, dimension))
    points = np.hstack([points, np.zeros((rows, columns - dimension))])
    found = estimate_dimension(points)
    assert found.value > dimension / 2  # thirty points leave much to chance
    assert holds(found, dimension) and found.interval[1] == dimension
    points[0] *= 1e9
    assert holds(estimate_dimension(points), dimension)


def test_balls_past_the_recorded_ones_read_their_dimension():
    points = record_balls.ball(300, 1500, np.random.default_rng(0))
    found = estimate_dimension(np.hstack([points, points]))
    assert found.value == pytest.approx(1500, rel=0.2)


@pytest.mark.parametrize("dimension", [2, 3, 5])
def test_clusters_of_three_points_fill_their_space(dimension):
    rng, gap = np.random.default_rng(3), 20 / 200 ** (1 / dimension)
    samples = [shapes.blobs(rng, 600, dimension, 200, gap / 10) for _ in range(10)]
    found = [estimate_dimension(points) for points in samples]
    assert np.median([each.value for each in found]) > 0.75 * dimension  # the neighbours read half
    assert sum(holds(each, dimension) for each in found) >= 9


@pytest.mark.parametrize("name", ["sphere 2", "cube 12"])  # by the tree, and by every distance
def test_sampled_far_pairs_stand_for_all(name, monkeypatch):
    points = sample(name, 1000)
    sampled = count_pairs(points)
    monkeypatch.setattr("core.dimension.pairs.SAMPLED", 1000)
    whole = count_pairs(points)
    assert sampled.nearest == pytest.approx(whole.nearest)
    assert sampled.counts.sum() == pytest.approx(1000 * 999)
    assert reading_curve(sampled).readings == pytest.approx(reading_curve(whole).readings, rel=0.03)


@pytest.mark.parametrize(("count", "dimension"), [(200, 7), (900, 14), (1800, 40)])
def test_balls_between_the_recorded_ones_read_their_dimension(count, dimension):
    rng = np.random.default_rng(0)
    points = record_balls.ball(count, dimension, rng)
    found = estimate_dimension(np.hstack([points, rng.normal(0, 1e-4, (count, 20))]))
    assert found.reason == "calibrated"
    assert found.value == pytest.approx(dimension, rel=0.12)
    assert holds(found, dimension)


def test_the_reading_meets_the_ball_of_the_value():
    found = estimate_dimension(sample("high sphere 9", 700))
    seen = found.comparison
    lower, alike, higher = seen.balls([5, seen.dimensions[found.scale], 15])
    assert alike[found.scale] == pytest.approx(seen.readings[found.scale], rel=1e-3)
    assert ((lower < seen.readings) & (seen.readings < higher)).all()
    assert found.sigma_range == (seen.sigmas[0], seen.sigmas[found.scale])


def test_the_table_is_what_its_script_records():
    rows = np.loadtxt(balls.TABLE, delimiter=",")
    (row,) = rows[(rows[:, 0] == 300) & (rows[:, 1] == 8)]
    assert row[2:] == pytest.approx(record_balls.recorded(300, 8), rel=0.02)
    assert not (np.diff(balls._table(), axis=1) <= 0).any()  # or two balls would read alike


def test_intervals_hold_nine_times_in_ten():
    rng = np.random.default_rng(1)
    unseen = (shapes.UNSEEN | shapes.UNSEEN_HIGH).values()
    assert np.mean([holds(estimate_dimension(make(rng, 300)), k) for k, make in unseen]) >= 0.9


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("digits", 7, 14), ("iris", 2.5, 4), ("wine", 2, 4), ("breast_cancer", 2.5, 5)],
)
def test_real_tables_get_an_answer(name, least, most):
    found = estimate_dimension(getattr(datasets, f"load_{name}")().data)
    assert found.reason == "calibrated"
    assert least <= found.value <= most


@pytest.mark.parametrize(("count", "centres"), [(100, 5), (300, 5), (600, 3), (600, 15)])
def test_round_clusters_fill_their_plane(count, centres):
    for seed in range(10):
        points, _ = datasets.make_blobs(count, centers=centres, random_state=seed)
        assert round(estimate_dimension(points).value) == 2


@pytest.mark.parametrize(
    "name",
    [
        "whole numbers 2",
        "whole numbers 3",
        "answers 1 to 5 4",
        "answers 1 to 5 6",
        "rounded bell 2",
        "grid 4",
        "bent grid 2",
        "5 clusters 8",
        "sphere 2, 1% copied to 2 places",
        "sphere 2, 1% copied to 3 places",
        "sphere 2, 100% copied to 2 places",
    ],
)
def test_rounded_values_grids_and_near_copies(name):
    found, truth = estimate_dimension(sample(name, 500)), SHAPES[name][0]
    assert found.value == pytest.approx(truth, rel=0.15)
    assert holds(found, truth)


@pytest.mark.parametrize(
    ("data", "truth"), [(np.arange(30.0)[:, None], 1), (np.eye(30), 30), (shapes.grid(36, 2), 2)]
)
def test_thirty_points_are_enough_even_with_tied_distances(data, truth):
    found = estimate_dimension(data)
    assert (found.value, found.doubt) == (truth, "grain")


def test_noise_that_fills_every_column_is_looked_past():
    found = estimate_dimension(sample("noisy circle"))
    assert (round(found.value), found.reason) == (1, "thick")
    assert found.sigma_range[0] > 0.01


@pytest.mark.parametrize(("scale", "offset"), [(1e-200, 0), (1e200, 0), (3, 1e8)])
def test_units_and_offset_change_only_the_range(scale, offset):
    points = sample("sphere 2", 600)
    plain, moved = estimate_dimension(points), estimate_dimension(scale * points + offset)
    assert moved.value == pytest.approx(plain.value, abs=0.01)
    assert np.divide(moved.sigma_range, scale) == pytest.approx(plain.sigma_range, rel=0.01)


def test_copies_and_an_outlier_do_not_count():
    points = sample("sphere 2", 600)
    copies = np.vstack([points, points, points + 1e-12, [[1e9, 0, 0]]])
    assert estimate_dimension(copies).value == pytest.approx(2, abs=0.15)


def test_evenly_spread_points():
    grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 13)] * 3), axis=-1).reshape(-1, 3)
    even = ring(TAU * midpoints(1000)), fibonacci_sphere(1000), grid
    assert [round(estimate_dimension(points).value) for points in even] == [1, 2, 3]
    assert round(estimate_dimension(bowl(grid)).value) == 3


def test_long_and_wide_tables():
    rng = np.random.default_rng(0)
    assert round(estimate_dimension(sphere(rng, 200_000, 3)).value) == 3
    assert round(estimate_dimension(waves(rng, rng.random((800, 2)), 2, 3072)).value) == 2


@pytest.mark.parametrize(
    "data", [[[1.0]], np.ones((500, 3)), np.eye(29), np.vstack([np.eye(20), np.eye(20) + 1e-4])]
)
def test_too_few_distinct_points(data):
    found = estimate_dimension(data)
    assert (found.value, found.interval, found.reason) == (None, None, "too_few")


@pytest.mark.parametrize("data", [np.empty((0, 3)), [[0, np.nan]], [1, 2, 3], [["a"]]])
def test_bad_input(data):
    with pytest.raises(InputError):
        estimate_dimension(data)


def test_the_curve_pools_the_leave_one_out_denoiser():
    points = sample("sphere 2", 150)
    curve = reading_curve(count_pairs(points))
    index = len(curve.levels) // 2
    readings, masses = [], []
    for i, x in enumerate(points):
        others = np.delete(points, i, axis=0)
        distances = np.sort(np.linalg.norm(others - x, axis=1))
        sigma = curve.levels[index] * distances[SCALE_NEIGHBOUR - 1]
        found = Denoiser(others).posterior([x], sigma)
        readings.append(found.trace[0] + np.square(found.mean - x).sum() / sigma**2)
        masses.append(np.exp(-((distances / sigma) ** 2) / 2).sum())
    assert curve.readings[index] == pytest.approx(np.average(readings, weights=masses), rel=0.01)


def test_one_near_copy_is_not_taken_for_coils():
    points = sample("sphere 2")
    nudged = points[0] + 1e-4
    assert round(estimate_dimension(np.vstack([points, nudged])).value) == 2
