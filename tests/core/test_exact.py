import numpy as np
import pytest
from scipy.special import ive, softmax

from core import InputError
from core.data.datasets import load
from core.data.source import Source
from core.denoisers.error_parts import split_errors
from core.denoisers.exact import LineDenoiser, SphereDenoiser, bessel_ratio
from core.denoisers.exact_errors import exact_errors, sphere_errors
from core.fitted import exact_for
from tests.reference import assert_reference

SHAPES = [Source("circle"), Source("line"), Source("sphere"), Source("sphere", columns=6)]
each_shape = pytest.mark.parametrize("source", SHAPES, ids=lambda s: f"{s.name}-{s.columns}")


def queries(data, count=12):
    return np.random.default_rng(0).standard_normal((count, data.points.shape[1]))


@pytest.mark.parametrize("k", [1, 2, 3, 4, 9])
def test_the_bessel_ratio_holds_across_its_branches(k):
    kappa = np.geomspace(1e-8, 1e8, 200)
    plain = ive((k + 1) / 2, kappa) / ive((k - 1) / 2, kappa)
    assert bessel_ratio(kappa, k) == pytest.approx(plain, rel=1e-9)
    assert bessel_ratio([0, np.inf], k) == pytest.approx([0, 1])


@each_shape
@pytest.mark.parametrize("sigma", [0.2, 1, 30])
def test_the_closed_form_is_the_weighted_average(source, sigma):
    data = load(source)
    x = queries(data)
    weights = softmax(-((x[:, None] - data.points) ** 2).sum(2) / (2 * sigma**2), axis=1)
    assert exact_for(source)(x, sigma) == pytest.approx(weights @ data.points, abs=5e-4)


@each_shape
@pytest.mark.parametrize("sigma", [0.003, 0.3, 2])
def test_the_jacobian_is_the_derivative(source, sigma):
    data = load(source)
    f, width = exact_for(source), data.points.shape[1]
    for x in queries(data, 4):
        steps = 1e-6 * np.eye(width)
        jacobian = (f(x + steps, sigma) - f(x - steps, sigma)) / 2e-6
        values, vectors = f.jacobian_spectrum(x, sigma, width)
        assert vectors.T * values @ vectors == pytest.approx(jacobian, abs=1e-7)
        assert (np.diff(values) <= 1e-12).all()
        assert f.jacobian_trace([x], sigma) == pytest.approx([np.trace(jacobian)], abs=1e-7)


@each_shape
@pytest.mark.parametrize("sigma", [0, 1e-300, 1e-9, 1, 1e200, np.inf])
def test_extremes_stay_finite_and_inside_the_shape(source, sigma):
    data = load(source)
    x = queries(data, 4) * [[0], [1e-200], [1], [1e100]]
    assert np.linalg.norm(exact_for(source)(x, sigma), axis=1).max() <= 1.25 + 1e-9
    assert np.isfinite(exact_for(source).jacobian_trace(x, sigma)).all()


def test_no_noise_projects_and_endless_noise_gives_the_mean():
    assert SphereDenoiser()([[3, 4, 7]], 0)[0] == pytest.approx([0.6, 0.8, 0])
    assert SphereDenoiser()([[3, 4]], np.inf)[0] == pytest.approx([0, 0])
    assert LineDenoiser(half_length=1)([[3, 4]], 0)[0] == pytest.approx([1, 0])
    assert LineDenoiser(half_length=1)([[3, 4]], np.inf)[0] == pytest.approx([0, 0])
    assert LineDenoiser((1, 1))([[3, 5]], 9)[0] == pytest.approx([4, 4])


@pytest.mark.parametrize(("x", "sigma"), [([[1]], 1), ([[1, np.nan]], 1), ([[1, 2]], -1), ([1], 1)])
def test_bad_input_is_refused(x, sigma):
    with pytest.raises(InputError):
        SphereDenoiser()(x, sigma)


@each_shape
@pytest.mark.parametrize("project", [False, True])
@pytest.mark.parametrize("sigma", [0.05, 0.7, 5])
def test_the_quadrature_agrees_with_a_simulation(source, project, sigma):
    data, rng = load(source), np.random.default_rng(1)
    draw = data.draw(20_000, rng)
    noisy = draw.points + sigma * rng.standard_normal(draw.points.shape)
    guess = exact_for(source)(noisy, 0 if project else sigma)
    normal, tangent = split_errors(guess / sigma, draw.points / sigma, draw.tangents)
    theory = exact_errors(exact_for(source), [sigma], project)
    radius = np.linalg.norm(guess, axis=1)
    for found, exact in (normal, theory.normal), (tangent, theory.tangent), (radius, theory.radius):
        assert abs(found.mean() - exact[0]) <= 4 * found.std() / len(found) ** 0.5 + 1e-12


@pytest.mark.parametrize("sigma", [0.02, 0.05, 0.1, 0.2])
def test_the_spheres_total_error(sigma):
    assert_reference(f"sphere-dim-{sigma}", sphere_errors([sigma], 2).total[0])
