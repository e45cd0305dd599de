"""`measure`, `jacobian_spectrum` and `nearest`, against formulas and brute force."""

import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from core import (
    Denoiser,
    InputError,
    LinearDenoiser,
    example_data,
    jacobian_spectrum,
    measure,
    nearest,
)
from core.denoisers.exact import SphereDenoiser
from core.denoisers.exact_errors import sphere_errors
from core.subspace import row_basis, search_eigen

SIGMAS = [0.05, 0.3, 2.0]


def plain(f):
    """The same denoiser with none of its methods."""
    return lambda x, sigma: f(x, sigma)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("wrap", [plain, lambda f: f])
@pytest.mark.parametrize("make", [SphereDenoiser, lambda: Denoiser(example_data("circle"))])
def test_both_readings_match_the_circles_theory(make, wrap):
    read = measure(wrap(make()), example_data("circle", 4000, fresh=True), SIGMAS)
    theory = sphere_errors(SIGMAS).total
    assert (abs(read.error - theory) < 4 * read.error_se).all()
    assert (abs(read.trace - theory) < 4 * read.trace_se).all()
    assert max(*read.error_se, *read.trace_se) < 0.04


def test_standard_errors_match_the_scatter_between_seeds(rng):
    f = plain(LinearDenoiser(rng.standard_normal((50, 4)) @ rng.standard_normal((4, 10))))
    reads = [measure(f, np.zeros((40, 10)), 0.5, seed=seed) for seed in range(200)]
    for name in ("error", "trace"):
        scatter = np.std([getattr(read, name) for read in reads])
        stated = np.mean([getattr(read, f"{name}_se") for read in reads])
        assert stated == pytest.approx(scatter, rel=0.2)


def test_float32_pictures_far_from_zero_keep_their_trace():
    read = measure(lambda x, sigma: x, np.full((5, 4, 4, 3), 1000, np.float32), [1e-3, 1])
    assert read.trace == pytest.approx([48, 48])


def test_batches_change_no_number_and_report_progress(rng):
    clean, sizes, shares = rng.standard_normal((25, 3, 3)), [], []

    def in_place(x, sigma):
        sizes.append(len(x))
        return np.tanh(x, out=x)

    whole = measure(lambda x, sigma: np.tanh(x), clean, SIGMAS)
    parts = measure(in_place, clean, SIGMAS, batch=4, progress=shares.append)
    assert max(sizes) == 4 and shares == sorted(shares) and shares[-1] == 1
    assert parts.errors == pytest.approx(whole.errors)
    assert parts.traces == pytest.approx(whole.traces)


def test_one_point_has_no_standard_error():
    assert measure(lambda x, sigma: x, [[1.0]], 1).error_se == [np.inf]


@pytest.mark.parametrize("shape", [(5,), (20, 20, 3)])
def test_the_spectrum_finds_repeated_eigenvalues(shape, rng):
    width, calls = np.prod(shape), []
    rank = min(width, 200)
    gains = np.r_[1, 1, 1, 0.8 * 0.97 ** np.arange(rank - 3)]
    axes = row_basis(rng.standard_normal((rank, width)))

    def f(x, sigma):
        calls.append(len(x))
        return ((x.reshape(len(x), -1) @ axes.T * gains) @ axes).reshape(x.shape)

    values, vectors = jacobian_spectrum(f, rng.standard_normal(shape), 0.1, 4)
    assert values == pytest.approx(gains[:4], rel=1e-4)
    assert vectors.shape == (4, *shape) and sum(calls) <= min(2 * width, 300)
    assert np.square(vectors.reshape(4, -1)[:3] @ axes[:3].T).sum() == pytest.approx(3, rel=1e-4)


@pytest.mark.parametrize("make", [Denoiser, LinearDenoiser])
def test_a_denoisers_own_spectrum_is_the_differenced_one(make):
    faces = example_data("faces", 144, knobs=2)
    f, face = make(faces), example_data("faces", 1, knobs=2, fresh=True)[0]
    own, differenced = (jacobian_spectrum(g, face, 2.0, 2) for g in (f, plain(f)))
    assert own[0] == pytest.approx(differenced[0], rel=0.01)
    assert own[1].shape == differenced[1].shape == (2, 32, 32, 3)


def test_the_search_stays_right_when_it_must_forget(rng, monkeypatch):
    monkeypatch.setattr("core.subspace.HELD", 1)
    gains = 0.9 ** np.arange(300)
    found = search_eigen(lambda rows: rows * gains, 300, 3, rounds=60)
    assert found.settled and found.values == pytest.approx(gains[:3], rel=1e-4)


@pytest.mark.parametrize("width", [1, 3, 40])
@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1, 1e9), (1e-200, 0), (1e200, 0)])
def test_nearest_agrees_with_brute_force(width, unit, offset, rng, monkeypatch):
    monkeypatch.setattr("core.instruments.copies.BLOCK", 2**11)
    data, samples = (rng.standard_normal((n, width)) + offset for n in (300, 200))
    samples[:5] = data[10:15]
    found, table = nearest(samples * unit, data * unit), cdist(samples, data)
    assert np.array_equal(found.index, table.argmin(axis=1))
    assert found.distance / unit == pytest.approx(table.min(axis=1))
    assert found.copy[:5].all() and found.copy[5:].sum() <= 2


@pytest.mark.parametrize("name", ["circle", "swiss_roll", "mixture", "sphere", "faces", "digits"])
def test_fresh_points_are_not_copies(name):
    assert nearest(example_data(name, fresh=True), example_data(name)).copy.mean() <= 0.01


@pytest.mark.parametrize("repeats", [1, 20])
def test_a_slightly_noisy_picture_is_a_copy_however_often_the_data_repeats_it(repeats, rng):
    digits = example_data("digits", 200)
    found = nearest(digits[:50] + rng.normal(0, 0.02, (50, 8, 8, 1)), digits.repeat(repeats, 0))
    assert found.copy.all() and np.array_equal(found.index, repeats * np.arange(50))


@pytest.mark.parametrize("width", [2, 20])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_nearest_on_very_few_rows(count, width):
    data = np.eye(3, width)[:count]
    assert nearest([data[-1], np.full(width, 0.4)], data).copy.tolist() == [True, False]
    assert nearest(data[:0], data).index.shape == (0,)


def test_nearest_never_holds_every_pair(rng):
    data, shares = rng.standard_normal((6000, 12)), []
    tracemalloc.start()
    nearest(data, data, progress=shares.append)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6 and len(shares) > 1 and shares[-1] == 1  # every pair would take 288 MB


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        ("not_a_denoiser", lambda f, x: measure(x, x, [1])),
        ("empty_data", lambda f, x: measure(f, x[:0], [1])),
        ("sigma_not_positive", lambda f, x: measure(f, x, [1, 0])),
        ("sigmas_not_a_list", lambda f, x: measure(f, x, [])),
        ("bad_sigma", lambda f, x: measure(f, x, [-1])),
        ("bad_count", lambda f, x: measure(f, x, [1], batch=0)),
        ("unequal_rows", lambda f, x: measure(f, x, [1], noise=x[:1])),
        ("guess_wrong_shape", lambda f, x: measure(lambda x, sigma: x[0], x, [1])),
        ("guess_not_finite", lambda f, x: jacobian_spectrum(lambda x, s: x * np.nan, x[0], 1, 1)),
        ("sigma_not_positive", lambda f, x: jacobian_spectrum(f, x[0], 0, 1)),
        ("bad_eigenvalue_count", lambda f, x: jacobian_spectrum(f, x[0], 1, 0)),
        ("wrong_width", lambda f, x: nearest(x, np.eye(3))),
        ("wrong_shape", lambda f, x: nearest(np.ones((1, 3, 4, 4)), np.ones((1, 4, 4, 3)))),
    ],
)
def test_bad_input_names_its_cause(cause, call):
    with pytest.raises(InputError) as caught:
        call(lambda x, sigma: x, np.eye(2))
    assert caught.value.cause == cause
    assert caught.value.message("en") != caught.value.message("ko")
