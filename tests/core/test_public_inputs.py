"""What every public entry takes alike: pictures, a σ for each point, and no masked values."""

import numpy as np
import pytest

from core import (
    Denoiser,
    InputError,
    LinearDenoiser,
    estimate_dimension,
    example_data,
    example_picture,
    jacobian_spectrum,
    measure,
    nearest,
    sample,
)
from core.checks import by_sigma
from core.data.source import BUILT_IN
from core.sampling import SAMPLERS

PICTURES = np.random.default_rng(0).standard_normal((40, 3, 4, 2))
ROWS = PICTURES.reshape(40, -1)
each_denoiser = pytest.mark.parametrize("make", [Denoiser, LinearDenoiser])


@each_denoiser
def test_pictures_give_what_their_rows_give(make):
    f, g, x = make(PICTURES), make(ROWS), PICTURES[:5] + 0.3
    assert np.array_equal(f(x, 2), g(x.reshape(5, -1), 2).reshape(x.shape))
    assert np.array_equal(f.jacobian_trace(x, 2), g.jacobian_trace(x.reshape(5, -1), 2))
    assert f(x[:0], 2).shape == (0, 3, 4, 2)
    *_, pictures = sample(f, x, [3, 1, 0])
    *_, rows = sample(g, x.reshape(5, -1), [3, 1, 0])
    assert np.array_equal(pictures, rows.reshape(x.shape))
    with pytest.raises(InputError, match=r"\(M, 3, 4, 2\)"):
        f(x.transpose(0, 3, 1, 2), 1)


def test_films_and_weights_take_pictures():
    f, x = Denoiser(PICTURES), PICTURES[:5]
    assert f.film(x, x, [1, 2]).shape == f.posterior_along(x, x, [1, 2]).mean.shape == (2, *x.shape)
    assert f.weights(x[3], 0.1).argmax() == f.weights_along(x[3:4], x[0], [0.1]).argmax() == 3


@pytest.mark.parametrize("far", [0, 1e12])
@pytest.mark.parametrize(("count", "rank", "width"), [(300, 2, 2), (300, 2, 9), (9000, 6, 6)])
def test_each_point_may_have_its_own_sigma(count, rank, width, far):
    rng = np.random.default_rng(1)
    data = rng.standard_normal((count, rank)) @ rng.standard_normal((rank, width))
    data = np.column_stack([data, np.ones(count)])
    f, x = Denoiser(data), data[:1100:3] + rng.normal(0, 0.2, (1, width + 1))
    x[2] += far
    sigmas = rng.choice([0, 0.01, 0.3, 2, np.inf], len(x))
    found, means = f.posterior(x, sigmas), f(x, sigmas[:, None])
    for sigma, rows in by_sigma(sigmas, len(x)):
        alone = f.posterior(x[rows], sigma)
        assert means[rows] == pytest.approx(alone.mean, abs=1e-3)
        for name, values in vars(alone).items():
            assert getattr(found, name)[rows] == pytest.approx(values, rel=1e-2, abs=1e-3)


def test_the_linear_denoiser_takes_a_sigma_for_each_point():
    f, sigmas = LinearDenoiser(PICTURES), [0, 1, np.inf]
    alone = [f(PICTURES[i : i + 1], sigma)[0] for i, sigma in enumerate(sigmas)]
    assert f(PICTURES[:3], sigmas) == pytest.approx(np.array(alone))


@pytest.mark.parametrize("method", SAMPLERS)
def test_each_point_may_fall_through_its_own_levels(method):
    f, x, levels = LinearDenoiser(PICTURES), PICTURES[:2], np.array([[3, 1], [1, 0.5], [0, 0]])
    *_, together = sample(f, x, levels, method)
    for row in range(2):
        *_, alone = sample(f, x, levels[:, row], method)
        assert together[row] == pytest.approx(alone[row])


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        ("sigma_per_row", lambda f: f(ROWS, [1, 2])),
        ("bad_sigma", lambda f: f(ROWS[:2], [1, -2])),
        ("levels_end_apart", lambda f: sample(f, ROWS[:2], [[2, 2], [1, 0]])),
        ("levels_not_a_list", lambda f: sample(f, ROWS, [[2, 2], [1, 1]])),
        ("unknown_data", lambda f: example_data("table")),
        ("unknown_data", lambda f: example_picture("picture")),
        ("bad_count", lambda f: example_data("circle", 2.5)),
        ("data_setting", lambda f: example_picture("face", 10**6)),
        ("empty_drawing", lambda f: example_data("drawing")),
    ],
)
def test_bad_input_names_its_cause(cause, call):
    with pytest.raises(InputError) as caught:
        call(Denoiser(ROWS))
    assert caught.value.cause == cause
    assert caught.value.message("en") != caught.value.message("ko")


@pytest.mark.parametrize(
    "call",
    [
        lambda f, x: Denoiser(x),
        lambda f, x: Denoiser(list(x)),
        lambda f, x: LinearDenoiser(x),
        lambda f, x: LinearDenoiser(ROWS)(x, 1),
        lambda f, x: estimate_dimension(x),
        lambda f, x: f(x, 1),
        lambda f, x: f(ROWS[:24], abs(x[0])),
        lambda f, x: f.posterior(x, 1),
        lambda f, x: f.weights(x[0], 1),
        lambda f, x: f.film(ROWS, x, [1]),
        lambda f, x: f.film(ROWS, None, abs(x[0])),
        lambda f, x: f.jacobian_spectrum(x[0], 1, 1),
        lambda f, x: sample(f, x, [1, 0]),
        lambda f, x: sample(f, ROWS, 0 * x[0] + np.arange(24, 0, -1)),
        lambda f, x: sample(lambda *_: x, ROWS, [1, 0]),
        lambda f, x: measure(f, x, [1]),
        lambda f, x: jacobian_spectrum(f, x[0], 1, 1),
        lambda f, x: nearest(x, ROWS),
        lambda f, x: nearest(ROWS, x),
    ],
)
def test_a_masked_value_is_never_read_as_a_number(call):
    f, x = Denoiser(ROWS), np.ma.array(ROWS)
    call(f, x)  # a mask that hides nothing is harmless
    x[0, 1] = np.ma.masked
    with pytest.raises(InputError) as caught:
        call(f, x)
    assert caught.value.cause == "masked"


@pytest.mark.parametrize("name", BUILT_IN)
def test_example_data_is_the_callers_own_and_fresh_points_are_others(name):
    data, fresh = example_data(name, 64), example_data(name, 30, fresh=True)
    assert len(data) == 64 and fresh.shape == (30, *data.shape[1:])
    assert nearest(fresh, data).distance.min() > 0
    data[:] = 0
    assert example_data(name, 64).any()


def test_fresh_digits_never_repeat():
    fresh = example_data("digits", fresh=True)
    assert len(np.unique(fresh, axis=0)) == len(fresh) == 179


def test_a_drawing_follows_its_strokes():
    points = example_data("drawing", 50, strokes=[[(-1, 0.5), (1, 0.5)]])
    assert np.ptp(points[:, 0]) > 1 and np.ptp(points[:, 1]) < 1e-9


@pytest.mark.parametrize("name", ["face", "photo"])
def test_example_pictures(name):
    picture = example_picture(name, 48)
    assert picture.shape == (48, 48, 3) and abs(picture).max() <= 1 and picture.std() > 0.1


@pytest.mark.parametrize(("name", "keyword"), [("circle", "columns"), ("digits", "size")])
def test_a_keyword_of_another_data_set_is_not_ignored(name, keyword):
    with pytest.raises(InputError, match=f"{keyword} applies only to"):
        example_data(name, **{keyword: 64})


def test_a_bare_torch_module_is_told_how_to_be_wrapped():
    torch = pytest.importorskip("torch")
    with pytest.raises(InputError, match="from_torch"):
        measure(torch.nn.Identity(), ROWS, [1.0])
