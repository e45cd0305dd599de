"""A picture noised step by step, beside the same picture noised in one jump."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...cache import cached
from ...data.pictures import Portrait, load_portrait
from ...types import Array, Stops
from ..brownian import brownian, sigma_at, subdivided
from ..histograms import densities, normal_density

# With D = 4, sigma is 0.1, 0.3, 0.5, 1 and 2 at t = 0.00125, 0.01125, 0.03125, 0.125 and 0.5.
TIMES: Stops = (
    *(0.0, 0.0002, 0.0005, 0.00125, 0.0025, 0.005, 0.008, 0.01125, 0.015, 0.02, 0.025, 0.03125),
    *(0.04, 0.05, 0.06, 0.07, 0.08, 0.1, 0.125, 0.15, 0.175, 0.2, 0.225, 0.25, 0.28, 0.32, 0.36),
    *(step / 20 for step in range(8, 21)),
)
PATH_TIMES: Stops = subdivided(TIMES, 8)
SIZE = 56
MARKED = (18, 11, 0)
"""Row, column and channel of the one number whose paths are drawn."""
RUNS = 2000
SHOWN = 16


@cached
def _motions(seed: int, stops: Stops) -> tuple[Array, Array, Array, Array]:
    """Standard Brownian motion of the picture (S, d), and of the marked number in every run
    (S, RUNS) and along its paths (SHOWN, P). Last, the jump's one noise (d,)."""
    picture = brownian(TIMES, stops, SIZE * SIZE * 3, (seed, 1))
    times = tuple(sorted({*PATH_TIMES, *stops}))
    runs = brownian(PATH_TIMES, times, RUNS, (seed, 2))
    at_stops = runs[np.searchsorted(times, stops)]
    jump = np.random.default_rng([seed, 3]).standard_normal((SIZE * SIZE * 3,), np.float32)
    marked = np.ravel_multi_index(MARKED, (SIZE, SIZE, 3))
    picture[:, marked] = at_stops[:, 0]  # run 0 is the picture's own
    return picture, at_stops, runs[np.searchsorted(times, PATH_TIMES), :SHOWN].T, jump


class Progress(StrEnum):
    CLEAN = auto()
    FIRST = auto()  # one step has been taken
    MANY = auto()


@dataclass(frozen=True)
class Walk:
    findings: list[Progress]
    sigma: Array  # (S,)
    variance: Array  # (S,)
    steps: Array  # (S,) increments summed so far
    clean: Array  # (H, W, 3)
    walked: Array  # (S, H, W, 3)
    noise: Array  # (H, W, 3): the jump is clean + sigma * noise
    walked_deviation: Array  # (S,) over the picture's numbers
    jumped_deviation: Array  # (S,)
    correlation: Array  # (S,) of the two pictures' noises, number by number
    start: float  # the marked number
    close_up: Array  # (3, 3, 3) the clean pixels around it
    jump_path: Array  # (P,) where the jump's one noise puts it, at PATH_TIMES
    jump_head: Array  # (S,)
    band: Array  # (P,) sigma at PATH_TIMES
    paths: Array  # (SHOWN, P) the marked number; path 0 is that of `walked`
    heads: Array  # (S, SHOWN) where the paths are
    inside: Array  # (S,) share of the runs within sigma of the start
    edges: Array  # (S, B + 1) brightness
    histogram: Array  # (S, B) density times sigma, so that its height stays put
    bell: Array  # (B + 1,) likewise, the normal law at the edges


def walk_and_jump(portrait: Portrait, diffusion: float, seed: int, stops: Stops) -> Walk:
    """Sums a fresh noise of variance 2 D dt per step, and adds one noise of variance 2 D t."""
    clean = load_portrait(portrait, SIZE).astype(np.float32)
    motion, runs, paths, noise = _motions(seed, stops)
    jump = noise.reshape(clean.shape)[MARKED]
    speed, sigma, start = float(np.sqrt(2 * diffusion)), sigma_at(stops, diffusion), clean[MARKED]

    walked = speed * motion  # (S, d)
    deviation, unit = _rms(walked), _rms(noise[None])
    standard = speed * runs / np.where(sigma > 0, sigma, 1)[:, None]  # (S, RUNS)
    edges = np.linspace(-3.5, 3.5, 29)
    steps, (row, column, _) = np.searchsorted(TIMES, stops), MARKED
    return Walk(
        findings=[{0: Progress.CLEAN, 1: Progress.FIRST}.get(n, Progress.MANY) for n in steps],
        sigma=sigma,
        variance=sigma**2,
        steps=steps,
        clean=clean,
        walked=clean + walked.reshape(-1, *clean.shape),
        noise=noise.reshape(clean.shape),
        walked_deviation=deviation,
        jumped_deviation=sigma * unit,
        correlation=walked @ noise / (noise.size * unit * np.where(sigma > 0, deviation, 1)),
        start=float(start),
        close_up=clean[row - 1 : row + 2, column - 1 : column + 2],
        jump_path=start + sigma_at(PATH_TIMES, diffusion) * jump,
        jump_head=start + sigma * jump,
        band=sigma_at(PATH_TIMES, diffusion),
        paths=start + speed * paths,
        heads=start + speed * runs[:, :SHOWN],
        inside=(np.abs(standard) <= 1).mean(axis=1),
        edges=start + sigma[:, None] * edges,
        histogram=densities(standard, edges) * (sigma > 0)[:, None],
        bell=normal_density(edges),
    )


def _rms(rows: Array) -> Array:
    return np.sqrt(np.einsum("sd,sd->s", rows, rows) / rows.shape[1])
