import numpy as np
import pytest

from core.data.pictures import Portrait
from core.data.source import OwnData
from core.experiments.what_fades.bands import CONTRAST, strip
from core.experiments.what_fades.blocks import shrunk
from core.experiments.what_fades.estimates import wiener_estimates
from core.experiments.what_fades.field import expected_powers, field
from core.experiments.what_fades.spectrum import crossing, fit_power_law, rings_of, transform
from core.experiments.what_fades.subject import SIDE, noise_of, subject_of
from core.experiments.what_fades.wiener import fading, pictures
from core.schedules import Book
from tests.reference import assert_reference

FACE = Portrait()
SIGMAS = (0.3, 1.0, 3.0)


def summed(estimates):
    return np.tensordot(estimates.weights, estimates.terms, 1)


def correlation(first, second):
    first, second = (picture - picture.mean(axis=(0, 1)) for picture in (first, second))
    return np.sum(first * second) / np.linalg.norm(first) / np.linalg.norm(second)


def test_the_inverse_square_field_matches_its_closed_forms():
    result = field(2.0, 0, SIGMAS)
    assert_reference("power-constant", result.constant)
    assert_reference("cutoff", result.cutoff)
    assert_reference("surviving-modes", result.surviving)
    assert_reference("wiener-mse", result.exact_error)
    assert_reference("noise-does-not-blur", expected_powers(2.0, 32, 1.0))


def test_the_measured_error_of_the_field_averages_to_the_exact_one():
    runs = [field(2.0, seed, SIGMAS) for seed in range(20)]
    errors = np.array([run.error for run in runs])
    margin = 4 * errors.std(axis=0) / np.sqrt(len(runs))
    assert (np.abs(errors.mean(axis=0) - runs[0].exact_error) < margin).all()


def test_block_averages_divide_the_noise_by_the_side():
    result = shrunk(FACE, 8, 0)
    assert_reference("block-average", 3 * result.exact)
    assert result.measured == pytest.approx(result.exact, rel=0.1)  # four standard errors


def test_rings_hold_all_the_energy_and_place_a_wave_rightly():
    rings, noise = rings_of(SIDE), noise_of(0)
    assert rings.counts.sum() == SIDE**2
    assert rings.power(transform(noise)) @ rings.counts == pytest.approx(np.sum(noise**2) / 3)
    down, across = np.mgrid[:SIDE, :SIDE] * 2 * np.pi / SIDE
    assert rings.power(transform(np.cos(3 * down + 4 * across)[..., None])).argmax() == 5


def test_the_fit_and_the_crossing_recover_a_power_law():
    power = 100 / np.arange(1, 65) ** 2.5
    assert fit_power_law(power) == pytest.approx((100, 2.5))
    assert crossing(power, 0.7) == pytest.approx((100 / 0.49) ** 0.4)
    assert (crossing(power, 11), crossing(power, 0.001)) == (0, 64)


@pytest.mark.parametrize("name", ["face", "photo"])
@pytest.mark.parametrize("borrowed", [False, True])
def test_sums_over_rings_equal_sums_over_the_pixels_shown(name, borrowed):
    settings = Portrait(name), False, borrowed, 1, SIGMAS
    numbers, shown = fading(*settings), pictures(*settings)
    for row, sigma in enumerate(SIGMAS):
        estimate, noisy = summed(shown.estimates)[row], shown.clean + sigma * shown.noise
        found = numbers.error, numbers.estimate_correlation, numbers.noisy_correlation
        naive = [correlation(shown.clean, other) for other in (estimate, noisy)]
        naive.insert(0, np.mean((estimate - shown.clean) ** 2))
        assert [values[row] for values in found] == pytest.approx(naive, rel=1e-3)


@pytest.mark.parametrize("stops", [(0.7,), tuple(np.geomspace(0.02, 30, 45))], ids=["one", "film"])
def test_a_few_pictures_hold_every_estimate_to_within_a_grey_level(stops):
    shown = pictures(FACE, False, False, 2, stops)
    k = np.fft.fftfreq(SIDE, 1 / SIDE)
    power = subject_of(FACE).power[np.rint(np.hypot(k[:, None], k)).astype(int), None]
    assert len(shown.estimates.terms) <= 8
    for sigma, found in zip(stops, summed(shown.estimates), strict=True):
        waves = np.fft.fft2(shown.clean + sigma * noise_of(2), axes=(0, 1))
        naive = np.fft.ifft2(waves * power / (power + sigma**2), axes=(0, 1)).real
        assert np.sqrt(np.mean((found - naive) ** 2)) < 1 / 127.5


@pytest.mark.parametrize("name", ["face", "photo"])
def test_a_face_that_looks_lost_is_still_there(name):
    result = fading(Portrait(name), False, False, 0, SIGMAS)
    power, counts = subject_of(Portrait(name)).power[1:], rings_of(SIDE).counts[1:]
    expected = np.sqrt((power**2 / (power + 9)) @ counts / (power @ counts))
    assert result.estimate_correlation[-1] == pytest.approx(expected, abs=0.03)
    assert result.noisy_correlation[-1] < 0.25 < 0.7 < expected
    assert -3.5 < result.slope < -2 and (np.diff(result.crossing) < 0).all()


def test_fine_stripes_outlast_coarse_shapes_and_are_not_called_orderly():
    stripes = np.cos(2 * np.pi * 20 * np.arange(SIDE) / SIDE)[:, None] * np.ones((1, SIDE, 1, 3))
    result = fading(Portrait("picture", OwnData(stripes)), False, False, 0, SIGMAS)
    assert (result.crossing.astype(int) == 20).all() and set(result.findings) == {"uneven"}
    assert set(fading(FACE, False, False, 0, SIGMAS).findings) == {"fine"}


def test_noise_adds_a_floor_and_only_the_filter_removes_detail():
    result = fading(FACE, False, False, 0, (1.0,))
    fine = result.k > 32
    assert (result.noisy_power - result.power)[0, fine].mean() == pytest.approx(1, abs=0.04)
    assert (result.estimate_power[0] < result.power / 5)[fine].all()


def test_a_mistaken_spectrum_raises_the_error():
    clean, power = subject_of(FACE).picture, subject_of(FACE).power[rings_of(SIDE).index]
    errors = [
        np.mean((summed(wiener_estimates(clean, noise_of(0), told, (1.0,))) - clean) ** 2)
        for told in (power / 3, power, power * 3)
    ]
    assert errors[1] == min(errors)


def test_bands_drown_from_fine_to_coarse():
    result = strip(FACE, False, False, 0, SIGMAS)
    assert (np.diff(result.drown_sigma) < 0).all()
    rebuilt = strip(FACE, False, True, 0, SIGMAS).signal[-1]
    assert correlation(rebuilt, subject_of(FACE).picture) > 0.995  # all but the corners
    assert Book().snr(result.drown_time[-1]) * result.drown_sigma[-1] ** 2 == pytest.approx(1)
    signal, noise = (part[-1].var() for part in (result.signal, result.noise))
    assert result.snr[:, -1] == pytest.approx(signal / noise / np.square(SIGMAS), rel=0.03)
    assert result.weights[:, -1] ** 2 @ [signal, noise] == pytest.approx(CONTRAST**2, rel=0.03)
    assert result.standing.tolist() == (result.snr > 1).sum(axis=1).tolist()


def test_a_flat_spectrum_drowns_all_at_once():
    levels = strip(FACE, True, False, 0, SIGMAS).drown_sigma
    spread = np.sqrt(subject_of(FACE).picture.var(axis=(0, 1)).mean())
    assert levels == pytest.approx(spread, rel=1e-3)
    assert fading(FACE, True, False, 0, SIGMAS).slope == pytest.approx(0, abs=1e-3)
