"""Each number that the chapters state, beside its exact value and a fresh simulation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ...book import DIFFUSION, PIXELS
from ...data.geometry import on_circle, random_sphere, sphere_tangents
from ...denoisers.error_parts import split_errors
from ...denoisers.exact import SphereDenoiser
from ...denoisers.exact_errors import sphere_errors
from ...denoisers.weighted import Denoiser
from ...progress import checkpoint
from ...types import Array
from ..adding_noise import book as adding
from ..adding_noise.shell import chi_mean
from ..adding_noise.two_noises import total_deviation
from ..dimension import book as reading
from ..normal_tangent import book as circle

DRAWS = 50_000
Estimate = tuple[float, float]  # a value and its standard error


@dataclass(frozen=True)
class Figure:
    name: str
    book: float
    exact: float
    simulated: Estimate
    at: float = 0  # the σ, or the number of steps, where a name has several figures
    caveat: str = (
        ""  # "draw": the book's is one random draw. "picture": it needs the book's picture
    )


def _mean(values: Array) -> Estimate:
    return float(values.mean()), float(values.std(ddof=1) / np.sqrt(len(values)))


def _rms(values: Array) -> Estimate:
    square, error = _mean(np.square(values, dtype=float))
    return square**0.5, error / (2 * square**0.5)


def _deviation(values: Array) -> Estimate:
    return _rms(values - values.mean())


def two_noises(rng: Generator) -> Iterator[Figure]:
    first, second = rng.standard_normal((2, DRAWS))
    a, b = adding.PIXEL_NOISES
    pixel = adding.PIXEL + a * first + b * second
    yield Figure("pixel_mean", adding.PIXEL, adding.PIXEL, _mean(pixel))
    yield Figure("pixel_std", adding.PIXEL_TOTAL, float(total_deviation(a, b)), _deviation(pixel))
    bus, train = adding.COMMUTE_NOISES
    first, second = rng.standard_normal((2, DRAWS))
    for rho, stated in adding.COMMUTE_TOTALS.items():
        delay = bus * first + train * (rho * first + np.sqrt(1 - rho**2) * second)
        exact = float(total_deviation(bus, train, rho))
        yield Figure("commute", stated, exact, _deviation(delay), rho)


def steps(rng: Generator) -> Iterator[Figure]:
    for count, stated in adding.PROPORTIONAL_TOTALS.items():
        walks = rng.standard_normal((count, 2000), np.float32)
        root, proportional = np.sqrt(2 * DIFFUSION / count), 2 * DIFFUSION / count
        if count in adding.STEP_NOISES:
            yield Figure("step", adding.STEP_NOISES[count], root, _rms(root * walks.ravel()), count)
        for name, book, step in (("total", adding.TOTAL, root), ("wrong", stated, proportional)):
            yield Figure(name, book, step * count**0.5, _rms(step * walks.sum(axis=0)), count)


def shell(rng: Generator) -> Iterator[Figure]:
    picture = np.full(PIXELS, adding.NORM / PIXELS**0.5, np.float32)  # only its length matters
    lengths = np.empty((3, adding.SHELL_DRAWS))
    for draw in range(adding.SHELL_DRAWS):
        noise, other = rng.standard_normal((2, PIXELS), np.float32)
        lengths[:, draw] = np.linalg.norm([noise, noise - other, picture + noise], axis=1)
    typical = float(chi_mean(np.array(PIXELS)))
    apart = {
        "radius": (1.0, lengths[0], adding.SHELL_RADII, adding.DRAWN_RADII),
        "pair": (2**0.5, lengths[1], adding.PAIR_DISTANCES, adding.DRAWN_PAIR_DISTANCES),
    }
    for name, (factor, unit, stated, drawn) in apart.items():
        for sigma in stated:
            scale, found = sigma * factor, sigma * unit
            yield Figure(name, stated[sigma], scale * PIXELS**0.5, _rms(found), sigma)
            yield Figure("drawn", drawn[sigma], scale * typical, _mean(found), sigma, "draw")
    for sigma, stated_thickness in adding.SHELL_THICKNESS.items():
        exact = sigma * (PIXELS - typical**2) ** 0.5
        yield Figure("thickness", stated_thickness, exact, _deviation(sigma * lengths[0]), sigma)
    exact = (adding.NORM**2 + PIXELS) ** 0.5
    yield Figure("norm", adding.NOISY_NORMS[1], exact, _rms(lengths[2]), 1, "picture")
    yield Figure("drawn", adding.DRAWN_NOISY_NORMS[1], exact, _rms(lengths[2]), 1, "draw")


def one_point(rng: Generator) -> Iterator[Figure]:
    """The book's sum over random points, made several times to learn its error."""
    x, exact = np.array([circle.POINT]), SphereDenoiser()
    noisy = random_sphere(circle.COMPARED, rng, 1)
    noisy += circle.SIGMA * rng.standard_normal(noisy.shape)

    def facts(f: Callable[[Array, float], Array]) -> list[float]:
        landed, gaps = f(x, circle.SIGMA)[0], f(noisy, circle.SIGMA) - exact(noisy, circle.SIGMA)
        return [*landed, np.hypot(*landed), np.hypot(*(landed - x[0])), np.hypot(*gaps.T).max()]

    angles = rng.uniform(0, 2 * np.pi, (12, circle.DATA_POINTS))
    trials = np.array([facts(Denoiser(on_circle(each))) for each in angles])
    names = ("landing_x", "landing_y", "landing_radius", "arrow", "gap")
    stated = (*circle.LANDING, circle.LANDING_RADIUS, circle.ARROW, circle.LARGEST_GAP)
    for name, book, truth, found in zip(names, stated, facts(exact), trials.T, strict=True):
        yield Figure(name, book, float(truth), _mean(found), caveat="draw" * (name == "gap"))


def _errors(rng: Generator, sigma: float, dimension: int) -> dict[str, Array]:
    """Each noisy point's squared errors ÷ σ² on a unit sphere, and the radius where it lands."""
    checkpoint()
    clean = random_sphere(DRAWS, rng, dimension)
    tangents = sphere_tangents(clean) if dimension == 2 else clean[:, None, ::-1] * (-1, 1)
    noisy = clean + sigma * rng.standard_normal(clean.shape)
    landed = SphereDenoiser(dimension)(noisy, sigma)
    names = ("normal_before", "tangent_before", "normal", "tangent")
    parts = (*split_errors(noisy, clean, tangents), *split_errors(landed, clean, tangents))
    errors = {name: part / sigma**2 for name, part in zip(names, parts, strict=True)}
    return errors | {"radius": np.linalg.norm(landed, axis=1)}


def two_errors(rng: Generator) -> Iterator[Figure]:
    for sigma in circle.BEFORE["normal"]:
        found, exact = _errors(rng, sigma, 1), sphere_errors([sigma])
        for name, stated in circle.BEFORE.items():
            yield Figure(f"{name}_before", stated[sigma], 1, _mean(found[f"{name}_before"]), sigma)
        for name, stated in circle.AFTER.items():
            if sigma in stated:
                truth = float(getattr(exact, name)[0])
                yield Figure(f"{name}_after", stated[sigma], truth, _mean(found[name]), sigma)


def road(rng: Generator) -> Iterator[Figure]:
    east, north = circle.GPS_SIGMA * rng.standard_normal((2, DRAWS))
    misses = {"before": (2, np.hypot(east, north)), "after": (1, east)}
    for index, (when, (axes, miss)) in enumerate(misses.items()):
        exact = axes * circle.GPS_SIGMA**2
        yield Figure(f"road_{when}", circle.GPS_SQUARED_ERROR[index], exact, _mean(miss**2))
        yield Figure(f"metres_{when}", circle.GPS_RMS_ERROR[index], exact**0.5, _rms(miss))


def readings(rng: Generator) -> Iterator[Figure]:
    noise = rng.standard_normal((DRAWS // 10, reading.COLUMNS))
    yield Figure("columns", reading.COLUMNS, reading.COLUMNS, _mean(np.square(noise).sum(axis=1)))
    shapes = {"sphere": (2, reading.SPHERE_READINGS), "circle": (1, reading.CIRCLE_READINGS)}
    for name, (dimension, stated) in shapes.items():
        for sigma, book in stated.items():
            found = _errors(rng, sigma, dimension)  # the exact denoiser zeroes the empty columns
            exact = float(sphere_errors([sigma], dimension).total[0])
            yield Figure(name, book, exact, _mean(found["normal"] + found["tangent"]), sigma)


GROUPS = {
    group.__name__: group
    for group in (two_noises, steps, shell, one_point, two_errors, road, readings)
}


def check(group: str, seed: int) -> tuple[Figure, ...]:
    return tuple(GROUPS[group](np.random.default_rng([seed, list(GROUPS).index(group)])))
