import numpy as np
import pytest

from core.data.datasets import load
from core.data.faces import draw_faces
from core.data.source import BUILT_IN, OwnData, Source
from core.denoisers.exact import SphereDenoiser
from core.experiments.normal_tangent import book
from core.experiments.normal_tangent.columns import empty_columns
from core.experiments.normal_tangent.compressor import compress
from core.experiments.normal_tangent.curves import error_curves
from core.experiments.normal_tangent.faces import restore
from core.experiments.normal_tangent.field import drawn_data, field, probe, pull
from core.experiments.normal_tangent.learning import learning
from core.experiments.normal_tangent.pairs import balanced_pairs, measure, random_pairs
from core.experiments.normal_tangent.problems import gps_on_a_road, shrinking
from core.fitted import denoiser_for
from tests.naive import NaiveDenoiser
from tests.reference import assert_reference

CIRCLE = Source("circle")


def test_the_books_point():
    run = probe(CIRCLE, (book.SIGMA,), book.POINT)
    for landing in (run.landed, run.exact):
        assert_reference("circle-point", [*landing[0], *run.radius, *run.length])


def test_the_sum_over_even_points_is_the_bessel_formula():
    circle, rng = load(Source("circle", count=20_000)), np.random.default_rng(0)
    x = circle.draw(2000, rng).points + 0.3 * rng.standard_normal((2000, 2))
    summed = NaiveDenoiser(circle.points)(x, 0.3)
    assert_reference("circle-sum-vs-bessel", np.abs(summed - SphereDenoiser()(x, 0.3)).max())


@pytest.mark.parametrize("sigma", [0.05, 0.8])
def test_the_books_table(sigma):
    run, theory = shrinking(sigma), error_curves(CIRCLE, (sigma,)).theory
    assert_reference(f"circle-before-{sigma}", [*run.before.normal, *run.before.tangent])
    for after in (run.after, theory):
        assert_reference(f"circle-after-{sigma}", [*after.normal, *after.tangent])


def test_the_tangent_error_shrinks_with_the_radius_and_not_by_a_better_angle():
    run, curves = shrinking(0.8), error_curves(CIRCLE, (0.8,))
    assert_reference("circle-mean-radius", run.after.radius[0])
    assert_reference("circle-mean-radius", curves.theory.radius[0])
    projected = curves.projected
    assert_reference("circle-projection", [*projected.normal, *projected.tangent])
    assert run.largest_turn < 1e-12


def test_gps():
    road = gps_on_a_road()
    assert_reference("gps-mse", road.squared_error)
    assert_reference("gps-rms", road.rms_theory)
    assert road.corrected == pytest.approx(road.fixes * (1, 0))


@pytest.mark.parametrize("source", [CIRCLE, Source("line"), Source("sphere", columns=20)])
def test_the_simulated_curves_follow_the_theory(source):
    run = error_curves(source, (0.05, 0.3, 0.8, 3.0))
    assert run.after.normal == pytest.approx(run.theory.normal, rel=0.1, abs=1e-6)
    assert run.after.tangent == pytest.approx(run.theory.tangent, rel=0.08)
    assert (run.theory.total < run.projected.total).all()


@pytest.mark.parametrize("name", ["spiral", "mixture", "sphere", "digits"])
def test_balanced_noise_has_its_expected_size_in_both_parts(name):
    data = load(Source(name))
    before = measure(lambda x, sigma: x, balanced_pairs(data, 3), (1.0,))
    assert before.tangent == pytest.approx([data.tangent_count], rel=1e-4)
    assert before.total == pytest.approx([data.points.shape[1]], rel=1e-4)


def test_stratified_pairs_stray_less_from_theory_than_as_many_plain_ones():
    data, f, stops = load(CIRCLE), SphereDenoiser(), (0.05, 0.8)
    exact = error_curves(CIRCLE, stops).theory.total
    balanced = [balanced_pairs(data, seed) for seed in range(10)]
    plain = [random_pairs(data, len(balanced[0].clean), seed) for seed in range(10)]
    close, far = (
        np.abs([measure(f, pairs, stops).total - exact for pairs in each]).mean(0)
        for each in (balanced, plain)
    )
    assert (close < far / 3).all()


@pytest.mark.parametrize("source", [Source("moons"), Source("sphere", count=2000, columns=20)])
def test_the_probe_lights_the_data_by_the_denoisers_own_weights(source):
    data, rows = load(source), drawn_data(source)[0]
    place = (0.9, 0.4, 0.5)[: len(data.axes)]
    weights = denoiser_for(source).weights(data.centre + place @ data.axes, 0.3)[rows]
    lit = probe(source, (0.3,), place).weights[0]
    assert lit == pytest.approx(weights / weights.max(), abs=1e-5)


def test_little_noise_is_pressed_flat_against_the_data():
    run = pull(CIRCLE, (0.02,), 0)
    assert run.after[0, :, 0] == pytest.approx(run.before[:, 0], abs=0.2)
    assert run.after[0, :, 1].std() < 0.05 * run.before[:, 1].std()


def test_the_field_is_the_gradient_of_the_log_density():
    source = Source("moons")
    arrows, f = field(source, (0.4,)), denoiser_for(source)
    ahead, behind = (f.log_density(arrows.grid + np.array([h, 0]), 0.4) for h in (0.01, -0.01))
    assert arrows.scores[0, :, 0] == pytest.approx((ahead - behind) / 0.02, abs=0.02)


def test_the_surviving_noise_turns_a_faces_knobs():
    run = restore(Source("faces"), (1.0,), 0)
    turned = draw_faces(run.knobs_after, 32)
    denoised = run.denoised.pictures
    assert np.linalg.norm(denoised - turned) < np.linalg.norm(denoised - run.clean)
    assert run.denoised.error[0] < 0.01 * run.error_before


def test_on_real_pictures_the_linear_denoiser_does_better_under_little_noise():
    run = restore(Source("digits"), (0.1,), 0)
    assert run.rival.error[0] < run.denoised.error[0]
    assert run.weights[0, 0] > 0.9


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_typed_sigma_meets_the_same_noise_as_the_whole_curve(name):
    source = Source(name, count=300)
    whole, one = error_curves(source, (0.2, 0.7, 2.0)), error_curves(source, (0.7,))
    assert one.after.tangent[0] == pytest.approx(whole.after.tangent[1], rel=1e-2)
    assert one.after.tangent[0] + one.after.normal[0] < one.normal_before + one.tangent_before


def test_one_point_leaves_no_error():
    run = error_curves(Source("table", own=OwnData(np.zeros((1, 2)))), (0.1, 1.0))
    assert not (run.after.normal + run.after.tangent).any()


@pytest.mark.parametrize("dimension", [1, 2])
def test_empty_columns_add_error_only_before_denoising(dimension):
    run = empty_columns(dimension, 0.05, (3, 10, 100))
    assert run.total_before == pytest.approx([3, 10, 100], rel=0.1)
    assert run.total_after == pytest.approx(dimension, rel=0.15)
    assert run.theory_after == pytest.approx(dimension, rel=0.01)
    assert empty_columns(dimension, 0.05, (10,)).before[0] == pytest.approx(run.before[1, :10])


def test_one_angle_rebuilds_a_denoised_point_but_not_a_noisy_one():
    run = compress((0.05, 0.1))
    assert run.noisy.loss == pytest.approx(1, abs=0.15)
    # |f| = 1 - σ² / 2|x| for small σ, so its variance is σ⁶ / 4.
    assert run.denoised.loss == pytest.approx(np.array([0.05, 0.1]) ** 4 / 4, rel=0.25)


def test_a_networks_arrows_approach_the_best_ones():
    run = learning(Source("spiral"), 0.12, (0, 50, 2000))
    assert run.gap[0] > run.gap[1] > run.gap[2]
    assert run.gap[2] < 0.03
    assert run.loss[2] == pytest.approx(run.best_loss, rel=0.05)
