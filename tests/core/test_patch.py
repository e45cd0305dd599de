"""`PatchDenoiser` against a naive twin with whole covariance matrices, and at its limits."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter
from scipy.special import softmax

from core import InputError, PatchDenoiser, example_picture, measure, sample
from core.denoisers.patch.bank import FILE

F, PHOTO = PatchDenoiser(), example_picture("photo", 128)
EYE = PHOTO[40:67, 36:61].astype(float)  # odd sides, and room to halve twice


def noisy(clean, sigma):
    return clean + sigma * np.random.default_rng(0).standard_normal(clean.shape)


def covariances():
    colour = np.kron(np.full((36, 36), 1 / 36), np.eye(3))  # projects on the mean colour
    for axes, variances, rest in zip(F.bank.axes, F.bank.variances, F.bank.rest, strict=True):
        axes = axes.astype(float)
        along = axes.T @ np.diag(variances - rest) @ axes
        yield along + rest * (np.eye(108) - colour) + 12 * colour


def naive_patches(patches, sigma):
    logits, guesses = [], []
    for share, covariance in zip(F.bank.shares, covariances(), strict=True):
        total = covariance + sigma**2 * np.eye(108)
        solved = np.linalg.solve(total, patches.T).T
        logits.append(np.log(share) - (np.linalg.slogdet(total)[1] + (solved * patches).sum(1)) / 2)
        guesses.append(solved @ covariance)
    weights = softmax(logits, axis=0).T
    return np.einsum("nk,knd->nd", weights, guesses), weights


def cosines(size):
    waves = np.cos(np.pi * np.outer(np.arange(size), np.arange(size) + 0.5) / size)
    return waves / np.linalg.norm(waves, axis=1, keepdims=True)


def apply(down, across, picture):
    return np.einsum("ay,bx,yxc->abc", down, across, picture)


def naive(x, sigma, halvings=2):
    height, width, _ = x.shape
    tops, lefts = ({*range(0, side - 5, 2), side - 6} for side in (height, width))
    places = [np.s_[top : top + 6, left : left + 6] for top in tops for left in lefts]
    guesses, _ = naive_patches(np.array([x[place].ravel() for place in places]), sigma)
    taper = np.sin(np.pi * np.arange(1, 7) / 7)
    taper, total, cover = np.outer(taper, taper)[..., None], np.zeros(x.shape), np.zeros(x.shape)
    for place, guess in zip(places, guesses, strict=True):
        total[place] += taper * guess.reshape(6, 6, 3)
        cover[place] += taper
    fine, h, w = total / cover, height // 2, width // 2
    if not halvings or min(h, w) < 6:
        return fine
    scale, low = (h * w / (height * width)) ** 0.5, (cosines(height)[:h], cosines(width)[:w])
    half = scale * apply(cosines(h).T, cosines(w).T, apply(*low, x))
    coarse = apply(cosines(h), cosines(w), naive(half, scale * sigma, halvings - 1)) / scale
    trust = np.clip((1 - np.hypot(*np.ogrid[0 : 1 : 1 / h, 0 : 1 : 1 / w])) / 0.7, 0, 1)
    return fine + apply(low[0].T, low[1].T, trust[..., None] * (coarse - apply(*low, fine)))


@pytest.mark.parametrize("sigma", [0.02, 0.2, 3])
def test_it_matches_the_naive_twin(sigma):
    x = noisy(EYE, sigma)
    assert F(x[None], sigma)[0] == pytest.approx(naive(x, sigma), abs=2e-4)


@pytest.mark.parametrize("sigma", [0.02, 0.3, 2])
def test_a_patchs_weights_and_trace_match_the_twin(sigma):
    x = noisy(EYE, sigma)
    found, step = F.posterior(x[None], sigma), 1e-6
    top, left = found.tops[4], found.lefts[-1]
    patch = x[top : top + 6, left : left + 6].ravel()
    guesses, weights = naive_patches(np.vstack([patch, patch + step * np.eye(108)]), sigma)
    assert found.weights[0, 4, -1] == pytest.approx(weights[0], abs=2e-3)
    assert found.trace[0, 4, -1] == pytest.approx(np.trace(guesses[1:] - guesses[0]) / step, 5e-3)
    assert np.array_equal(found.mean, F(x[None], sigma))


@pytest.mark.parametrize("sigma", [0.05, 0.8])
def test_it_beats_the_best_blur_on_a_photo_that_it_has_never_seen(sigma):
    x = noisy(PHOTO, sigma)
    blurs = [gaussian_filter(x, (width, width, 0)) for width in np.geomspace(0.3, 4, 15)]
    best_blur = min(np.mean((blur - PHOTO) ** 2) for blur in blurs)
    assert np.mean((F(x[None], sigma) - PHOTO) ** 2) < 0.8 * best_blur


def test_the_ends_of_sigma_and_one_sigma_for_each_picture():
    x = np.stack([EYE] * 5)
    found = F.posterior(x, [0, 1e-200, 0.3, 1e200, np.inf])
    assert found.mean[:2] == pytest.approx(x[:2], abs=1e-5)
    assert found.trace[:2] == pytest.approx(108, abs=0.01)
    assert np.array_equal(found.mean[2], F(x[:1], 0.3)[0])
    assert found.mean[3:] == pytest.approx(0, abs=1e-6)
    assert found.trace[3:] == pytest.approx(0, abs=1e-6)


def test_types_and_shapes_are_kept():
    assert F(PHOTO[None, :6, :7], 0.1).dtype == np.float32
    assert F(np.zeros((1, 6, 40, 3), int).tolist(), 0.1).dtype == np.float64
    assert F(np.zeros((0, 8, 8, 3)), 0.1).shape == (0, 8, 8, 3)
    assert F.posterior(np.zeros((0, 8, 8, 3)), 0.1).trace.shape == (0, 2, 2)


@pytest.mark.parametrize(
    ("x", "sigma", "cause"),
    [
        (EYE, 0.1, "not_photos"),
        (EYE[None, :5], 0.1, "not_photos"),
        (EYE[None, ..., :1], 0.1, "not_photos"),
        (EYE.T[None], 0.1, "not_photos"),
        (127.5 * (EYE[None] + 1), 25, "not_brightness"),
        (1e200 * EYE[None], np.inf, "not_brightness"),
        (np.nan * EYE[None], 0.1, "not_finite"),
        (np.ma.masked_less(EYE[None], 0), 0.1, "masked"),
        ("photo.png", 0.1, "not_numbers"),
        (EYE[None], -1, "bad_sigma"),
        (EYE[None], [0.1, 0.2], "sigma_per_row"),
    ],
)
def test_bad_input_is_named(x, sigma, cause):
    for call in (F, F.posterior):
        with pytest.raises(InputError) as caught:
            call(x, sigma)
        assert caught.value.cause == cause
        assert caught.value.message("en") != caught.value.message("ko")


def test_threads_share_one_denoiser_and_leave_the_input_alone():
    x = noisy(np.stack([EYE] * 3), 0.2).astype(np.float32)
    x.flags.writeable = False
    sigmas = [0.05, 0.2, 0.8] * 3
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda sigma: F(x, sigma), sigmas))
    assert np.array_equal(together, [F(x, sigma) for sigma in sigmas])
    assert not any(array.flags.writeable for array in vars(F.bank).values())


def test_the_instruments_take_it():
    read = measure(F, np.stack([EYE] * 4), [0.2])
    assert read.error[0] == pytest.approx(read.trace[0], rel=0.4)
    *_, made = sample(F, noisy(np.zeros((1, 12, 12, 3)), 80), [80, 5, 0.5, 0])
    assert np.abs(made).max() < 3


def test_the_bank_is_small_and_every_kind_is_in_use():
    assert FILE.stat().st_size < 5e6
    assert F.bank.shares.sum() == pytest.approx(1)
    assert F.bank.shares.min() > 1e-3
