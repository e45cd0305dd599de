import numpy as np
import pytest

from core import Denoiser, InputError
from core.data.datasets import load
from core.data.source import PLANE, OwnData, Source
from core.denoisers.tools import score
from core.experiments.brownian import sigma_at, time_at
from core.experiments.spreading.cloud import TIMES, score_field, spread_cloud
from core.experiments.spreading.cut import find_peaks
from core.experiments.spreading.density import binned
from core.experiments.spreading.entropy import measure_entropy
from core.experiments.spreading.line import TwoBumps, spread_on_a_line
from core.experiments.spreading.particles import flow, move_particles
from core.fitted import denoiser_for
from tests.reference import assert_reference

ROLL = Source("swiss_roll")
T = float(time_at(0.5))


def own(points):
    return Source("table", own=OwnData(np.array(points, float)))


def test_the_field_of_two_points():
    bumps = TwoBumps()
    field = (bumps.density, bumps.score, bumps.denoised, bumps.velocity)
    assert_reference("two-point-field", [value(0.3, T) for value in field])
    assert_reference("heat-rate", bumps.rate(0.3, T))
    assert_reference("heat-rate", 4 * bumps.curvature(0.3, T))


@pytest.mark.parametrize("bumps", [TwoBumps(), TwoBumps(0.8), TwoBumps(0.05, 0.5)])
def test_both_sides_of_the_heat_equation_agree(bumps):
    heat = spread_on_a_line(bumps, (0.001, 0.1, 1.0))
    for rate, diffused in zip(heat.rate, heat.diffused, strict=True):
        assert rate == pytest.approx(diffused, abs=1e-6 * np.abs(rate).max())


def test_when_modes_merge():
    assert_reference("merge", [*TwoBumps().merging(), *TwoBumps(width=0.2).merging()])
    assert_reference("merge-unequal", TwoBumps(0.8).merging()[0])


@pytest.mark.parametrize("bumps", [TwoBumps(), TwoBumps(0.2), TwoBumps(0.7, 0.3)])
def test_the_density_has_the_stated_number_of_modes(bumps):
    merged = bumps.merging()[1]
    heat = spread_on_a_line(bumps, (0.97 * merged, 1.03 * merged))
    rising = np.diff(heat.density) > 0
    assert (rising[:, :-1] & ~rising[:, 1:]).sum(axis=1).tolist() == [2, 1]
    assert heat.findings == ["two", "merged"]


def test_entropy_rises_at_d_times_the_fisher_information():
    heat = spread_on_a_line(TwoBumps(), (T - 1e-6, T, T + 1e-6))
    rate = (heat.entropy[2] - heat.entropy[0]) / 2e-6
    assert_reference("entropy", [heat.entropy[1], heat.information[1], rate])
    assert heat.entropy_rate[1] == pytest.approx(rate)


def test_a_flow_particle_keeps_its_quantile():
    f = Denoiser(np.array([[-1.0], [1.0]]))
    path = flow(f, np.array([[1.2]]), np.geomspace(0.5, np.sqrt(8), 100))
    assert_reference("flow-path", path[-1, 0, 0])


@pytest.mark.parametrize("name", PLANE)
@pytest.mark.parametrize("sigma", [0.05, 0.5])
def test_the_binned_density_is_the_sum_over_the_data(name, sigma):
    x, y = np.linspace(-1.5, 1.5, 31), np.linspace(-1, 1, 11)
    grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    exact = np.exp(denoiser_for(Source(name)).log_density(grid, sigma))
    found = binned(Source(name)).density(x, y, sigma).ravel()
    assert found == pytest.approx(exact, abs=0.01 * exact.max())


def test_the_narrow_gaps_of_the_roll_fill_first():
    cloud = spread_cloud(ROLL, 0, TIMES)
    assert len(cloud.clean) == 3000
    assert cloud.peaks[0] >= 6
    assert cloud.peaks[-1] == 1
    assert (np.diff(cloud.peaks) <= 0).all()
    assert len(set(cloud.peaks)) >= 5
    assert cloud.measured_variance == pytest.approx(cloud.variance, rel=0.07)
    assert cloud.measured_variance[-1] == pytest.approx(
        (cloud.clean + cloud.sigma[-1] * cloud.noise).var(0).mean()
    )


def test_ripples_are_no_peaks():
    assert find_peaks(np.array([0, 1, 0.995, 1, 0.2, 0.205, 0.2, 0.6])) == [1, 7]


def test_arrows_point_along_the_score():
    field = score_field(ROLL, (0.0, T))
    assert field.pull[1] == pytest.approx(0.25 * score(denoiser_for(ROLL), field.tails[1], 0.5))
    assert np.isfinite(field.arrows).all()


def test_both_kinds_of_particle_follow_the_density_on_different_paths():
    from scipy.special import ndtr
    from scipy.stats import kstest

    source = Source("mixture")
    moved = move_particles(source, 0, (0.0, 0.003, 0.03, 1.0))
    assert (moved.walked[0] == moved.flowed[0]).all()
    assert moved.apart[-1] > moved.sigma[-1]
    data = load(source).points[:, 0]
    for row in (1, 2, 3):
        for particles in (moved.walked, moved.flowed):
            quantiles = ndtr((particles[row, :, :1] - data) / moved.sigma[row]).mean(axis=1)
            assert kstest(quantiles, "uniform").pvalue > 1e-3


def test_the_flow_hardly_changes_with_finer_steps():
    moved = move_particles(ROLL, 0, (TIMES[1], 1.0))
    levels = np.geomspace(*moved.sigma, 200)
    fine = flow(denoiser_for(ROLL), moved.flowed[0, :40], levels)[-1]
    assert np.median(np.linalg.norm(fine - moved.flowed[1, :40], axis=1)) < 0.01 * moved.sigma[1]


@pytest.mark.parametrize("name", PLANE)
def test_entropy_rises_and_both_distances_fall(name):
    found = measure_entropy(Source(name), TIMES)
    assert (np.diff(found.entropy) > 0).all()
    assert (np.diff(found.to_gaussian) < 1e-5).all()
    assert (np.diff(found.to_noise) < 0).all()
    assert found.to_gaussian[-1] < 1e-3


def test_two_points_in_the_plane_have_the_entropy_of_the_line_plus_a_gaussians():
    found = measure_entropy(own([[-1, 0], [1, 0]]), (T,))
    expected = TwoBumps().entropy_and_information(T)[0] + np.log(2 * np.pi * np.e * 0.25) / 2
    assert found.entropy[0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "points", [[[0, 0]], [*np.random.default_rng(0).normal(size=(300, 2)), [60, -5], [70, 0]]]
)
def test_one_point_or_far_outliers_give_finite_pictures(points):
    source, stops = own(points), (0.0, 0.01, 1.0)
    assert np.isfinite(spread_cloud(source, 0, stops).maps).all()
    assert np.isfinite(move_particles(source, 0, stops).flowed).all()
    assert measure_entropy(source, stops).sigma[-1] == sigma_at(1.0)


def test_entropy_is_refused_where_the_grid_cannot_resolve_any_time():
    points = [*np.random.default_rng(0).normal(size=(300, 2)), [5000, 0]]
    with pytest.raises(InputError, match="outliers"):
        measure_entropy(own(points), TIMES)
