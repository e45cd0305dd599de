import math

import numpy as np
import pytest

from core import Denoiser, InputError
from core.denoisers.linear import MOST_AXES, LinearDenoiser


def cloud(count, width, rank, dtype=np.float64):
    rng = np.random.default_rng(0)
    scores = rng.standard_normal((count, rank)) / np.arange(1, rank + 1)
    axes = np.linalg.qr(rng.standard_normal((width, rank)))[0].T
    return (scores @ axes + rng.standard_normal(width)).astype(dtype)


@pytest.mark.parametrize("shape", [(500, 5, 5), (500, 5, 2), (40, 400, 39), (600, 400, 100)])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_it_is_the_wiener_filter(shape, dtype):
    data = cloud(*shape, dtype)
    x = np.random.default_rng(1).standard_normal((7, shape[1]))
    mean, covariance = data.mean(axis=0, dtype=float), np.cov(data.T, bias=True)
    wiener = np.linalg.solve(covariance + 0.04 * np.eye(shape[1]), covariance)
    f = LinearDenoiser(data)
    assert np.allclose(f(x, 0.2), mean + (x - mean) @ wiener, atol=1e-4)
    assert np.allclose(f.jacobian_trace(x, 0.2), np.trace(wiener), atol=1e-4)


def test_large_data_keeps_its_leading_axes_and_accounts_for_the_rest():
    data = cloud(800, 400, 400)
    exact = np.linalg.eigvalsh(np.cov(data.T, bias=True))[::-1]
    f = LinearDenoiser(data, MOST_AXES)
    assert f.axes.shape == (MOST_AXES, 400)
    assert np.allclose(f.variances[:60], exact[:60], rtol=0.01)
    assert f.variances.sum() + f.rest == pytest.approx(exact.sum())


def test_the_weighted_average_of_gaussian_points_is_linear():
    data = np.random.default_rng(0).standard_normal((40_000, 2)) * [2.0, 0.3]
    x = np.array([[1.0, 0.5], [-2.0, -0.3]])
    expected = LinearDenoiser.from_spectrum([4, 0.09])(x, 0.5)
    assert np.allclose(Denoiser(data)(x, 0.5), expected, atol=0.02)


def test_a_spectrum_keeps_its_columns_in_any_order():
    f, x = LinearDenoiser.from_spectrum([0.0, 0.2, 1.0]), np.ones((1, 3))
    assert np.allclose(f(x, 1.0), [0, 1 / 6, 0.5])
    assert np.allclose(f.project(x, 0.5), [0, 0, 1])
    assert np.allclose(f(x, 0.0), [0, 1, 1])
    assert np.allclose(f(x, math.inf), 0)


def test_a_single_point_is_all_that_it_returns():
    assert np.allclose(LinearDenoiser([[1.0, 2.0]])([[5.0, 5.0]], 0.0), [[1, 2]])


def test_bad_input_is_refused():
    f = LinearDenoiser.from_spectrum([1.0, 1.0])
    with pytest.raises(InputError, match="width"):
        f([[1.0, 2.0, 3.0]], 1.0)
    with pytest.raises(InputError, match="sigma"):
        f([[1.0, 2.0]], -1.0)
    with pytest.raises(InputError, match="variance"):
        LinearDenoiser.from_spectrum([1.0, -1.0])


@pytest.mark.parametrize("shape", [(500, 300), (300, 500)])
def test_large_data_keeps_every_axis_unless_told_otherwise(shape):
    rng = np.random.default_rng(0)
    data, x = rng.standard_normal(shape), rng.standard_normal((3, shape[1]))
    mean, covariance = data.mean(axis=0), np.cov(data.T, bias=True)
    gain = np.linalg.solve(covariance + 0.01 * np.eye(shape[1]), covariance)
    assert np.allclose(LinearDenoiser(data)(x, 0.1), mean + (x - mean) @ gain)
