import numpy as np
import pytest
from scipy.integrate import quad

from core import InputError
from core.data.pictures import Portrait
from core.experiments.adding_noise.book import NORM
from core.experiments.schedules.compare import break_even, compare
from core.experiments.schedules.information import coin_error, information_loss
from core.experiments.schedules.resolution import resolution
from core.experiments.schedules.steps import spending
from core.experiments.schedules.terminal import endings, leak, remains
from core.schedules import (
    SCHEDULES,
    SIGMA_CAP,
    STEPS,
    Book,
    Cosine,
    Ddpm,
    Edm,
    Geometric,
    RectifiedFlow,
    StableDiffusion,
)
from tests.reference import assert_reference

ZERO_SNR = StableDiffusion(zero_terminal=True)
every_schedule = pytest.mark.parametrize("schedule", [*SCHEDULES.values(), ZERO_SNR], ids=repr)
TIMES = np.linspace(0, 1, 41)


@pytest.mark.parametrize("name", ["ddpm", "cosine", "sd"])
def test_stepped_schedules_match_their_published_ends(name):
    schedule = SCHEDULES[name]
    ends = [*schedule.sigma([1 / STEPS, 1]), schedule.scales(1)[0], schedule.snr(1)]
    assert_reference(f"{name}-ends", ends)
    assert_reference(f"{name}-crossing", np.ceil(STEPS * schedule.time_of(1)))
    assert np.hypot(*schedule.scales(TIMES)) == pytest.approx(1)


def test_zero_terminal_snr_keeps_the_first_step_and_ends_in_pure_noise():
    assert_reference("sd-zero-snr", ZERO_SNR.scales(np.array([1, 500, 1000]) / STEPS)[0])
    assert (ZERO_SNR.sigma(1), ZERO_SNR.snr(1), ZERO_SNR.log_snr(1)) == (np.inf, 0, -np.inf)


def test_levels_are_those_of_edm():
    assert_reference("edm-18", Edm().levels(18)[[0, 1, 2, 9, 16, 17]])
    assert_reference("sd-karras-4", Edm(*SCHEDULES["sd"].sigma([1 / STEPS, 1])).levels(4))


def test_when_signal_and_noise_are_equal():
    schedules = Book(), Geometric(), Edm(), RectifiedFlow(), RectifiedFlow(3)
    assert_reference("snr-one-time", [schedule.time_of(1) for schedule in schedules])


@every_schedule
def test_sigma_rises_and_time_of_inverts_it(schedule):
    sigma = schedule.sigma(TIMES)
    assert (np.diff(sigma) > 0).all()
    assert schedule.time_of(sigma) == pytest.approx(TIMES, abs=1e-9)


@every_schedule
@pytest.mark.parametrize("count", [1, 2, 50])
def test_levels_fall_and_stay_finite(schedule, count):
    levels = schedule.levels(count)
    assert len(levels) == count and (np.diff(levels) < 0).all() and levels[-1] > 0
    assert levels[0] == pytest.approx(min(schedule.sigma(1), SIGMA_CAP))


@every_schedule
def test_levels_keep_to_a_given_range(schedule):
    assert schedule.levels(7, highest=2, lowest=0.2)[[0, -1]] == pytest.approx([2, 0.2])


@pytest.mark.parametrize(
    "call",
    [
        lambda: Book(0),
        lambda: Book().sigma(1.1),
        lambda: Book().sigma(np.nan),
        lambda: Book().levels(0),
        lambda: Book().levels(5, lowest=10),
        lambda: RectifiedFlow().levels(5, highest=np.inf),
        lambda: Geometric(2, 1),
        lambda: Edm(rho=np.nan),
        lambda: Ddpm(0.1, 1.0),
        lambda: Cosine(-0.1),
    ],
)
def test_bad_input_is_named_in_both_languages(call):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.message("en") != caught.value.message("ko")


def test_lined_up_schedules_agree_up_to_scale():
    schedules, stops = tuple(SCHEDULES.values()), (0.01, 0.3, 1.0)
    plain, lined, unit = (compare(schedules, *how, stops) for how in [(0, 0), (1, 0), (1, 1)])
    assert np.ptp(plain.log_snr, axis=1).min() > 1
    assert lined.reached.all() and np.ptp(lined.log_snr, axis=1).max() < 1e-8
    assert np.ptp(lined.signal[-1]) > 0.5
    assert np.ptp(unit.signal, axis=1).max() < 1e-8 and np.ptp(unit.noise, axis=1).max() < 1e-8


def test_a_schedule_that_cannot_follow_waits_at_its_end():
    result = compare((RectifiedFlow(), Book(), Edm(), ZERO_SNR), True, False, (0.0, 1.0))
    assert result.reached.tolist() == [[True, True, False, True], [True, False, False, True]]
    assert result.time.tolist() == [[0] * 4, [1] * 4]


def test_noise_meets_signal_where_the_closed_forms_say():
    result = break_even((Book(), RectifiedFlow(), RectifiedFlow(3), Book(0.125)))
    assert result.time == pytest.approx([1 / 8, 1 / 2, 1 / 4, 1])
    assert result.signal == pytest.approx([1, 1 / 2, 1 / 2, 1])
    assert result.share == pytest.approx([0.5, 0.5, 0.5, 0.8])


def test_shares_of_time_agree_with_counting_steps():
    result = spending((Geometric(), Edm(), Book()), Portrait(), (2000,))
    assert result.shares[:, 1] == pytest.approx(result.inside[0] / 2000, abs=2e-3)
    assert result.shares.sum(axis=1) == pytest.approx(1)


def test_the_cosines_last_step_is_not_clipped_onto_ddpms():
    ends = spending((Ddpm(), Cosine()), Portrait(), (18,)).levels[0, :, -1]
    assert ends == pytest.approx([Ddpm().sigma(1), Cosine().sigma(1)]) and ends[1] > 100 * ends[0]


def test_what_is_left_at_the_end():
    assert_reference("book-terminal", [Book().snr(1), leak(Book(), NORM)])
    schedules = Book(), StableDiffusion(), Ddpm(), ZERO_SNR
    result, estimates = endings(schedules, Portrait()), remains(schedules, Portrait(), 0).estimates
    assert (np.diff(result.leak) < 0).all() and result.leak[-1] == 0
    assert result.shares[-1].tolist() == [0, 1]
    contrast = np.tensordot(estimates.weights, estimates.terms, 1).std(axis=(1, 2, 3))
    assert (np.diff(contrast) < 0).all() and contrast[-1] < 1e-9


def test_four_times_the_side_needs_four_times_the_sigma():
    result = resolution(Portrait(), 4, 0)
    figures = [result.factor, result.log_snr_shift, result.flow_midpoint]
    assert_reference("resolution-shift", figures)
    assert result.own_noise.std() == pytest.approx(1, abs=0.05)  # four standard errors


@pytest.mark.parametrize("snr", [0.01, 1, 9])
def test_coin_error_is_one_minus_the_mean_posterior(snr):
    mean = quad(lambda z: np.tanh(snr + snr**0.5 * z) * np.exp(-z * z / 2), -12, 12)[0]
    assert coin_error(np.array([snr]))[0] == pytest.approx(1 - mean / np.sqrt(2 * np.pi), abs=1e-9)


def test_every_schedule_that_reaches_pure_noise_loses_the_same_information():
    for schedule in RectifiedFlow(), RectifiedFlow(3), Geometric(0.01, 5000):
        assert_reference("schedule-invariant", information_loss(schedule).total)
    assert information_loss(Cosine()).total == pytest.approx(np.log(2), abs=1e-4)


@pytest.mark.parametrize("schedule", [Book(), Book(200), Edm(0.001, 400, 1)], ids=repr)
def test_information_is_either_lost_or_left_at_the_end(schedule):
    kept = quad(lambda snr: coin_error(np.array([snr]))[0] / 2, 0, schedule.snr(1))[0]
    assert information_loss(schedule).total + kept == pytest.approx(np.log(2), abs=1e-6)
