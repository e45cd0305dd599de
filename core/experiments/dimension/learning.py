"""A network's reading while it learns: whatever it has not learnt counts as dimensions."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.source import Source
from ...denoisers.learned import Training, train
from ...fitted import training_for
from ...progress import tracked
from ...types import Array, Stops
from ..findings import first_true
from .ball import Ball, ball_for
from .noise import affordable
from .readings import Reading, squared_errors
from .subjects import Subject, specimen


class Standing(StrEnum):
    """The network's error beside the best available denoiser's."""

    HIGH = auto()
    CLOSE = auto()  # within a tenth
    BETTER = auto()


@dataclass(frozen=True)
class Learning:
    reading: Reading  # over the steps of training
    best: float  # what the best available denoiser reads from the same noisy points
    ball: Ball
    landed: Array  # (steps, M, 2 or 3) in the ball's own coordinates

    @property
    def findings(self) -> list[Standing]:
        reading = self.reading.mean
        cases = {
            Standing.HIGH: reading > 1.1 * self.best,
            Standing.BETTER: reading < 0.9 * self.best,
        }
        return first_true(cases, Standing.CLOSE)


@cached
def _training(subject: Subject, sigma: float, seed: int) -> Training:
    if isinstance(subject, Source):
        return training_for(subject, sigma, seed)
    return train(specimen(subject).data.points, sigma, seed)


@cached
def learning(subject: Subject, sigma: float, seed: int, stops: Stops) -> Learning:
    """Trains at one σ, and reads the network after each of `stops` steps."""
    found, ball, rng = specimen(subject), ball_for(subject, seed), np.random.default_rng(seed)
    training = _training(subject, sigma, seed)
    clean = found.data.draw(affordable(2000, len(ball.clean)), rng).points
    noise = rng.standard_normal(clean.shape, np.float32)
    errors, landed = [], []
    for f in map(training.at, tracked(stops)):
        errors.append(squared_errors(f, clean, noise, (sigma,))[0])
        landed.append(ball.local(f(ball.clean + sigma * ball.noise, sigma), (sigma,))[0])
    best = float(squared_errors(found.f, clean, noise, (sigma,)).mean())
    return Learning(Reading.of(np.array(errors)), best, ball, np.array(landed))
