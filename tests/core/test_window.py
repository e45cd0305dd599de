"""`WindowDenoiser` against its formula, and on bad input."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core import Denoiser, InputError, WindowDenoiser
from core.denoisers import reference


def pictures_and_noise(shape, count=37, dtype=np.float32):
    rng = np.random.default_rng(0)
    pictures = np.sign(rng.standard_normal((count, *shape))) * rng.uniform(0.8, 1, (count, *shape))
    return pictures.astype(dtype), rng.standard_normal((3, *shape)).astype(dtype)


@pytest.mark.parametrize("shape", [(24, 24, 1), (9, 13, 3), (17, 1, 2), (1, 1, 1)])
@pytest.mark.parametrize("width", [0.3, 1.5, 6, 100])
def test_it_matches_the_formula(shape, width):
    pictures, noise = pictures_and_noise(shape)
    f = WindowDenoiser(pictures, width)
    for sigma in (1e-3, 0.03, 0.1, 0.5, 3, 80):
        x = (pictures[:3] + pictures[3:6]) / 2 + sigma * noise  # halfway, where weights are touchy
        wanted = reference.window_average(pictures.astype(float), x.astype(float), sigma, width)
        found = f(x, sigma)
        assert found.dtype == np.float32
        assert np.abs(found - wanted).max() < 0.01, sigma


def test_sources_are_the_heaviest_pictures():
    pictures, noise = pictures_and_noise((9, 13, 3), dtype=float)
    wanted = [reference.window_weights(pictures, x, 0.7, 2).argmax(axis=0) for x in noise]
    assert np.array_equal(WindowDenoiser(pictures, 2).sources(noise, 0.7), wanted)


@pytest.mark.parametrize("sigma", [0, 1e-200, 0.5, 4, 1e200, np.inf, [0, 2, np.inf]])
def test_an_infinite_width_gives_the_plain_average(sigma):
    pictures, noise = pictures_and_noise((7, 10), dtype=float)
    found = WindowDenoiser(pictures, 1).with_width(np.inf)(noise, sigma)
    assert np.allclose(found, Denoiser(pictures)(noise, sigma), atol=2e-3)


def test_no_width_takes_each_pixel_alone():
    pictures, noise = pictures_and_noise((3, 4), dtype=float)
    alone = Denoiser(pictures[:, 1, 2:3])(noise[:, 1, 2:3], 0.5)
    assert np.allclose(WindowDenoiser(pictures, 0)(noise, 0.5)[:, 1, 2:3], alone, atol=1e-3)


@pytest.mark.parametrize(("scale", "shift"), [(255, 0), (1e-100, 0), (1e100, 0), (1, 1e8)])
def test_units_do_not_matter(scale, shift):
    pictures, noise = pictures_and_noise((6, 6), dtype=float)
    moved = WindowDenoiser(scale * pictures + shift, 2)(scale * noise + shift, scale * 0.8)
    assert np.allclose((moved - shift) / scale, WindowDenoiser(pictures, 2)(noise, 0.8), atol=1e-4)


def test_far_queries_one_picture_and_no_query():
    pictures, noise = pictures_and_noise((6, 6), dtype=float)
    f = WindowDenoiser(pictures, 2)
    assert np.allclose(f(1e100 * noise, 1), f(1e12 * noise, 1))
    assert np.abs(f(1e307 * noise, 1)).max() <= 1
    assert np.allclose(WindowDenoiser(pictures[:1], 2)(noise, 1), pictures[0])
    assert f(noise[:0], 1).shape == (0, 6, 6)


def test_threads_share_it_and_it_keeps_its_own_copy():
    pictures, noise = pictures_and_noise((12, 12))
    f = WindowDenoiser(pictures, 3)
    wanted = f(noise, 1.0)
    pictures[:] = 0
    f.with_width(1)
    with ThreadPoolExecutor(4) as pool:
        assert all(np.array_equal(x, wanted) for x in pool.map(f, [noise] * 16, [1.0] * 16))


GOOD = np.zeros((2, 4, 4))


@pytest.mark.parametrize(
    ("pictures", "width", "x", "sigma", "cause"),
    [
        (GOOD[0], 1, GOOD, 1, "window_needs_pictures"),
        (GOOD[:0], 1, GOOD, 1, "empty_data"),
        (GOOD + np.nan, 1, GOOD, 1, "not_finite"),
        (np.ma.masked_equal(GOOD, 0), 1, GOOD, 1, "masked"),
        *((GOOD, width, GOOD, 1, "bad_window_width") for width in (-1, np.nan, None, [1, 2])),
        (GOOD, 1, GOOD[:, :3], 1, "wrong_shape"),
        (GOOD, 1, GOOD + np.inf, 1, "not_finite"),
        (GOOD, 1, GOOD, -1, "bad_sigma"),
        (GOOD, 1, GOOD, [1, 2, 3], "sigma_per_row"),
    ],
)
def test_bad_input_is_named(pictures, width, x, sigma, cause):
    with pytest.raises(InputError) as raised:
        WindowDenoiser(pictures, width)(x, sigma)
    assert raised.value.cause == cause and raised.value.message("ko")
