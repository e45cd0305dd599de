"""A small part of the recording, repeated on the real network."""

import os
from importlib import import_module

import numpy as np
import pytest

from core import from_diffusers, sample
from core.experiments.cifar import record
from core.experiments.cifar.recording import KEPT_STEPS, LEVELS, MODEL, PIXEL, SIGMAS, recorded

need = import_module if os.environ.get("CI") else pytest.importorskip
need("torch"), need("diffusers")

SIGMA = 0.5
AT = 0, SIGMAS.index(SIGMA)  # the portrait
CLEAN = record.photo("portrait")
X = CLEAN + SIGMA * record.noise(1)


@pytest.fixture(scope="module")
def f():
    return from_diffusers(MODEL)


def slope_along(f, direction, step=0.01):
    ahead, behind = f(np.concatenate([X + step * direction, X - step * direction]), SIGMA)
    return (ahead - behind) / (2 * step)


def test_the_readings_and_the_guess(f):
    again = record.readings(f, CLEAN, SIGMA, draws=2)
    assert recorded("photos")[0] == pytest.approx(CLEAN, abs=1e-3)
    assert recorded("guesses")[AT] == pytest.approx(again["guesses"], abs=2e-3)
    for name in ("errors", "traces"):
        assert recorded(name)[AT][:2] == pytest.approx(again[name], rel=5e-3)


def test_the_leading_direction_comes_back_times_its_factor(f):
    vector, value = recorded("vectors")[AT][0], recorded("values")[AT][0]
    moved = slope_along(f, vector)
    assert np.vdot(vector, moved) == pytest.approx(value, rel=0.01)
    assert np.vdot(vector, moved) / np.linalg.norm(moved) > 0.9


def test_the_sensitivity_and_its_gradient(f):
    shares = record.sensitivity(f, CLEAN, SIGMA)["shares"]
    assert recorded("shares")[AT] == pytest.approx(shares, rel=0.01, abs=1e-6)
    (gradient,) = record.gradient(f, X, SIGMA)
    length = np.linalg.norm(gradient)
    assert slope_along(f, gradient / length)[PIXEL].mean() == pytest.approx(length, rel=0.01)


def test_the_negative_trace_on_grey_is_no_fault_of_the_finite_difference(f):
    x, signs = 0.1 * record.noise(1), np.sign(record.noise(1, seed=2))
    for step in (1e-3, 1e-4):
        ahead, behind = f(np.concatenate([x + step * signs, x - step * signs]), 0.1)
        assert np.vdot(signs, ahead - behind) < 0


def test_a_stretch_of_one_sample(f):
    start, end = KEPT_STEPS[6:8]
    x = recorded("states")[6, :1]
    assert recorded("sample_guesses")[6, :1] == pytest.approx(f(x, LEVELS[start]), abs=0.01)
    *_, later = sample(f, x, LEVELS[start : end + 1], "ddim")
    assert recorded("states")[7, :1] == pytest.approx(later, abs=0.01)
