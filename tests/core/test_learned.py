import math

import numpy as np
import pytest

from core import InputError, sample
from core.data.datasets import load
from core.data.source import Source
from core.denoisers.learned import STEPS, train
from core.fitted import exact_for, training_for
from core.progress import watched_by

pytestmark = pytest.mark.filterwarnings("error")
CIRCLE = Source("circle")


def squared_error(f, source, sigma):
    rng = np.random.default_rng(5)
    clean = load(source).draw(2000, rng).points
    noisy = clean + sigma * rng.standard_normal(clean.shape)
    return np.square(f(noisy, sigma) - clean).sum(axis=1).mean()


def test_at_one_sigma_it_approaches_the_best_denoiser():
    training = training_for(CIRCLE, 0.1)
    best = squared_error(exact_for(CIRCLE), CIRCLE, 0.1)
    assert training.steps == STEPS
    assert squared_error(training.at(0), CIRCLE, 0.1) > 1.8 * best
    assert squared_error(training.final, CIRCLE, 0.1) == pytest.approx(best, rel=0.03)


@pytest.mark.parametrize("sigma", [0.03, 0.3, 3.0])
def test_one_network_serves_every_sigma(sigma):
    best = squared_error(exact_for(CIRCLE), CIRCLE, sigma)
    found = squared_error(training_for(CIRCLE).final, CIRCLE, sigma)
    assert found == pytest.approx(best, rel=0.08)


def test_it_generates_points_on_the_circle():
    start = 80 * np.random.default_rng(0).standard_normal((300, 2))
    *_, end = sample(training_for(CIRCLE).final, start, np.geomspace(80, 0.01, 30))
    assert np.quantile(np.abs(np.linalg.norm(end, axis=1) - 1), 0.9) < 0.03


def test_the_ends_of_sigma_give_finite_answers():
    f, x = training_for(CIRCLE).final, np.array([[0.5, 0.2]])
    assert np.allclose(f(x, 0.0), x)
    assert np.abs(f(x, math.inf)).max() < 0.1


@pytest.mark.parametrize("width", [1, 5, 100])
def test_a_seed_fixes_the_training(width):
    data = np.random.default_rng(0).standard_normal((50, width))
    first, again, other = (train(data, 0.3, seed, steps=15).final(data, 0.3) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_training_reports_its_progress():
    seen = []
    with watched_by(seen.append):
        train(np.eye(2), 0.3, steps=40)
    assert seen == sorted(seen)
    assert seen[0] == 0 and seen[-1] > 0.8


@pytest.mark.parametrize("sigma", [0.0, -1.0, math.inf, math.nan])
def test_a_useless_sigma_is_refused(sigma):
    with pytest.raises(InputError, match="sigma"):
        train(np.eye(2), sigma)
