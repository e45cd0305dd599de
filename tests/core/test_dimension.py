import numpy as np
import pytest

from core.data.geometry import embed
from core.data.source import OwnData, Source
from core.denoisers.exact import LineDenoiser, SphereDenoiser
from core.denoisers.exact_errors import exact_errors
from core.denoisers.tools import score
from core.experiments.dimension import book
from core.experiments.dimension.automatic import coiled, verdict
from core.experiments.dimension.ball import squash
from core.experiments.dimension.knobs import face_reading
from core.experiments.dimension.learning import learning
from core.experiments.dimension.narrow import narrow
from core.experiments.dimension.noise import spread_noise
from core.experiments.dimension.readings import plateaus, read, readings, squared_errors
from core.experiments.dimension.scarcity import sample_floor, scarcity
from core.experiments.dimension.shapes import Spheres, circle_peak
from core.experiments.dimension.spectrum import eigenvalues, knob_span, spectrum
from core.experiments.dimension.subjects import MYSTERIES, Mystery, ThickCircle, specimen
from tests.reference import assert_reference

STOPS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0)


def test_the_books_sphere():
    sigmas = tuple(book.SPHERE_READINGS)
    found = readings(Mystery("a"), 0, sigmas)
    for sigma, exact, simulated in zip(sigmas, found.exact, found.fresh.mean, strict=True):
        assert_reference(f"sphere-dim-{sigma}", exact)
        assert_reference(f"sphere-dim-{sigma}", book.SPHERE_READINGS[sigma])
        assert simulated == pytest.approx(exact, abs=4 * found.fresh.error.max())
    assert_reference("sphere-mean-trace", found.exact[-1])
    assert found.trace.mean == pytest.approx(found.exact, abs=4 * found.trace.error.max())
    assert_reference("sphere-before", specimen(Mystery("a")).data.points.shape[1])
    assert found.before == pytest.approx(50, abs=0.75)  # four standard errors


def test_the_circle_overshoots_and_then_falls():
    exact = specimen(Source("circle")).exact
    assert_reference("circle-dim-1", exact((1.0,))[0])
    assert_reference("circle-dim-curve", exact((0.05, 0.1, 0.3, 0.5, 0.8, 2)))
    assert_reference("circle-dim-peak", circle_peak())


def test_edges_lower_a_reading():
    segment = LineDenoiser(half_length=0.5)
    assert_reference("segment-edge-bias", exact_errors(segment, (0.02, 0.1)).total)


def test_reference_spectra():
    values, _ = SphereDenoiser(1).jacobian_spectrum([1.3, 0.4], 0.3, 2)
    assert_reference("circle-jacobian", values)
    values, _ = SphereDenoiser(2).jacobian_spectrum(np.eye(50)[0], 0.1, 8)
    assert_reference("sphere-jacobian", values[1:3])
    assert spectrum(Mystery("a"), 0, (0.1,)).values[0] == pytest.approx(values, abs=1e-5)
    differenced = eigenvalues(Spheres((1,)), np.array([1.3, 0.4]), 0.3, 2)
    assert differenced == pytest.approx(
        SphereDenoiser(1).jacobian_spectrum([1.3, 0.4], 0.3, 2)[0], abs=1e-4
    )


@pytest.mark.parametrize("name", MYSTERIES)
def test_every_way_of_reading_a_mystery_agrees(name):
    mystery = Mystery(name)
    k = mystery.dimension
    assert [level.value for level in plateaus(STOPS, readings(mystery, 0, STOPS))] == [k]
    gap = spectrum(mystery, 0, (0.05,))
    assert (gap.kept[0], gap.clear[0]) == (k, True)
    assert round(verdict(mystery, 0).estimate.value) == k
    squashed = squash(mystery, 0, (0.02,))
    flat, spread = squashed.ball.tangents, squashed.landed[0].std(axis=0)
    assert spread[:flat] == pytest.approx(1, abs=0.15)
    assert (spread[flat:] < 0.1).all()


@pytest.mark.parametrize("name", ["b", "c"])
def test_a_shape_zeroes_the_columns_that_readings_leave_out(name):
    found, rng = specimen(Mystery(name)), np.random.default_rng(0)
    clean, noise, span = found.data.draw(50, rng).points, rng.normal(size=(50, 50)), found.f.span
    narrow = squared_errors(found.f, clean[:, :span], noise[:, :span], STOPS)
    assert squared_errors(found.f, clean, noise, STOPS) == pytest.approx(narrow)


def test_spread_noise_is_gaussian():
    noise, owners = spread_noise(48_000, 3, np.random.default_rng(0))
    assert np.cov(noise.T) == pytest.approx(np.eye(3), abs=0.01)
    assert (noise**4).mean() == pytest.approx(3, abs=0.1)
    assert (np.bincount(owners) == 3).all()


def test_error_bars_match_the_scatter_between_seeds():
    runs = [readings(ThickCircle(0.0), seed, (0.5,)) for seed in range(40)]
    scores = [(run.fresh.mean - run.exact) / run.fresh.error for run in runs]
    assert abs(np.mean(scores)) < 0.6
    assert 0.7 < np.std(scores) < 1.5


def test_a_typed_sigma_meets_the_same_noise():
    whole, one = (readings(Source("spiral"), 3, stops) for stops in (STOPS, (0.05,)))
    assert one.fresh.mean[0] == pytest.approx(whole.fresh.mean[3], rel=1e-3)


def test_a_thick_circle_has_two_plateaus():
    stops = (0.001, 0.002, 0.02, 0.1, 0.2)
    found = readings(ThickCircle(0.02), 0, stops)
    assert found.exact[1:4] == pytest.approx([1.99, 1.49, 1.05], abs=0.015)
    assert (np.abs(found.fresh.mean - found.exact) < 4 * found.fresh.error).all()
    assert found.trace.mean == pytest.approx(found.exact, abs=0.02)
    assert [level.value for level in plateaus(stops, found)] == [2, 1]


def test_too_few_random_points():
    found = scarcity(Source("sphere", 20_000, even=False), 0, (0.001, 0.02, 0.05))
    assert_reference("sample-floor", sample_floor(20_000))
    assert found.fresh.mean[0] == pytest.approx(sample_floor(20_000) / 0.001**2, rel=0.06)
    assert (found.stored.mean[1], found.fresh.mean[1]) == pytest.approx((1.87, 2.15), abs=0.05)
    assert found.trusted.tolist() == [False, False, True]


def test_evenly_spread_points():
    runs = [scarcity(Source("sphere", count), 0, (0.02,)) for count in (2000, 5000, 10_000)]
    assert_reference("fibonacci-reading", [run.fresh.mean[0] for run in runs])
    assert (runs[0].trusted[0], runs[2].trusted[0]) == (False, True)


def test_a_plausible_trace_is_not_trusted_alone():
    found = readings(Source("sphere", 20_000, even=False), 0, (0.005, 0.05))
    assert found.trace.mean[0] == pytest.approx(2, abs=0.5)
    assert found.fresh.mean[0] > 5
    assert found.trusted.tolist() == [False, True]


@pytest.mark.parametrize("knobs", [1, 2, 3])
def test_faces_read_their_knobs(knobs):
    inside, whole = (face_reading(knobs, edges, 0, (1.0,)) for edges in (False, True))
    assert inside.trusted[0]
    assert inside.trace.mean[0] == pytest.approx(knobs, rel=0.07)
    assert whole.trace.mean[0] < inside.trace.mean[0]


def test_eigenvectors_span_the_knobs():
    span = knob_span(Source("faces"), 0, (1.0,))
    assert (span.shares > 0.9).all()
    assert np.square(span.projections).sum(axis=2) == pytest.approx(span.shares, abs=1e-3)


def test_digits_have_no_plateau():
    stops = (0.25, 0.5, 1.0, 2.0, 4.0)
    assert plateaus(stops, readings(Source("digits"), 0, stops)) == []
    assert verdict(Source("digits"), 0).estimate.reason == "calibrated"


def test_a_network_inflates_the_reading():
    found = learning(Mystery("a"), 0.1, 0, (50.0, 200.0, 2000.0))
    early, middle, late = found.reading.mean
    assert early > middle > late > found.best
    assert middle > 2.5 > late


def test_a_tight_coil_is_doubted():
    assert round(coiled(20, 0).estimate.value) == 1
    tight = coiled(150, 0).estimate
    assert (tight.reason, tight.doubt, tight.interval[0]) == ("calibrated", "coils", 1)


@pytest.mark.parametrize("shape", [(1, 2), (3, 1), (12, 5), (40, 4, 4, 3)])
def test_tiny_tables_give_finite_results(shape):
    own = OwnData(np.random.default_rng(0).uniform(-1, 1, shape))
    source = Source("pictures" if len(shape) == 4 else "table", own=own)
    found = readings(source, 0, STOPS)
    assert np.isfinite([found.fresh.mean, found.trace.error]).all()
    assert np.isfinite(squash(source, 0, STOPS).landed).all()
    assert np.isfinite(spectrum(source, 0, STOPS).values).all()
    assert verdict(source, 0).estimate.reason == ("too_few" if shape[0] < 30 else "calibrated")


def test_scores_around_one_point_are_short_along_the_sphere():
    """The singular values of K scores, times σ / √K, tend to these root mean squares."""
    sigma, (nodes, weights) = 0.05, np.polynomial.hermite_e.hermegauss(12)
    noise = np.stack(np.meshgrid(*[nodes] * 4), axis=-1).reshape(-1, 4)
    shares = np.prod(np.meshgrid(*[weights / weights.sum()] * 4), axis=0).reshape(-1, 1)
    x = np.eye(50)[0] + sigma * embed(noise, 50)  # the fourth column stands for all 47 flat ones
    scores = score(specimen(Mystery("a")).f, x, sigma)
    values = np.linalg.svd(sigma * np.sqrt(shares) * scores, compute_uv=False)
    assert_reference("sphere-score-svd", values[:3])
    assert values[3] == pytest.approx(values[2])


def test_closed_forms_match_the_denoiser_itself():
    shape, rng = Spheres((1, 2), 0.05), np.random.default_rng(0)
    clean, noise = shape.sample(20, rng)[0], rng.normal(size=(20, 5))
    errors, traces = shape.errors_and_traces(clean, noise, STOPS)
    assert errors == pytest.approx(squared_errors(shape, clean, noise, STOPS))
    for sigma, trace in zip(STOPS, traces[:, 0], strict=True):
        differenced = eigenvalues(shape, clean[0] + sigma * noise[0], sigma, 5)
        assert differenced.sum() == pytest.approx(trace, abs=1e-3)


@pytest.mark.parametrize("knobs", [1, 2, 3])
def test_principal_components_read_as_all_the_pixels_do(knobs):
    faces, rng = Source("faces", knobs=knobs), np.random.default_rng(0)
    found, few, stops = specimen(faces), narrow(faces), (0.7, 1.0, 3.0)
    clean = found.data.draw(32, rng).points
    noise = rng.standard_normal(clean.shape, np.float32)
    full = read(found.f, clean, noise, stops)
    short = read(few.f, few.enter(clean), few.enter(noise), stops)
    assert few.f.width < 100
    assert short.fresh.mean == pytest.approx(full.fresh.mean, rel=0.03)
    assert short.trace.mean == pytest.approx(full.trace.mean, rel=0.02)


def test_the_balls_outline_is_pressed_flat():
    squashed = squash(Mystery("a"), 0, (0.01,))
    moved = squashed.ball.carry(np.eye(3), squashed.landed)[0]
    assert moved == pytest.approx(np.diag([1, 1, 0]), abs=0.03)
