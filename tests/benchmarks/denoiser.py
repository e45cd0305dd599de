"""Times `Denoiser` beside its peers: `python -m tests.benchmarks.denoiser`.

The peers need `pip install torch pykeops`. Every contender gets the same float32 arrays and
prepares once. They take turns, and each keeps its best time.
"""

import argparse
import contextlib
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from core import Denoiser
from core.data.faces import draw_faces
from core.denoisers.tools import along
from core.threads import cores
from core.warmup import warm_up
from tests.benchmarks.denoiser_peers import PEERS
from tests.naive import NaiveDenoiser

OURS = "Denoiser"
FILM = tuple(np.geomspace(0.05, 20, 40).tolist())
PAUSE = 0.12  # seconds for the last contender's idle threads to stop spinning


def sphere(count, rng, dimension, columns=None):
    points = rng.standard_normal((count, dimension + 1))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    if columns is None:
        return points
    return points @ np.linalg.qr(rng.standard_normal((columns, dimension + 1)))[0].T


def faces(count, rng, size=32, knobs=3):
    return draw_faces(rng.uniform(-1, 1, (count, knobs)), size).reshape(count, -1)


def full_rank(count, rng, columns):
    return rng.standard_normal((count, columns)) / np.sqrt(columns)


@dataclass(frozen=True)
class Case:
    name: str
    draw: Callable
    count: int
    queries: int
    sigmas: tuple[float, ...]
    target: float

    @property
    def title(self):
        levels = f"σ = {self.sigmas[0]}" if len(self.sigmas) == 1 else f"{len(self.sigmas)} σ"
        return f"{self.name}, {self.count:,} × {self.queries:,}, {levels}"


def full_rank_case(columns, count, queries, sigma):
    """The data's spread is 1. At σ = 1 every point has weight, so nothing can be skipped."""
    draw = partial(full_rank, columns=columns)
    return Case(f"Full rank, {columns:,} columns", draw, count, queries, (sigma,), 0.9)


circle = partial(sphere, dimension=1)
CASES = [
    Case("Circle", circle, 20_000, 2_000, (0.3,), 40),
    Case("Circle", circle, 20_000, 2_000, (0.05,), 40),
    Case(
        "Sphere in 50 columns", partial(sphere, dimension=2, columns=50), 20_000, 2_000, (0.3,), 8
    ),
    Case("Faces 32×32×3", faces, 2_000, 256, (0.3,), 3),
    Case("Faces 32×32×3", faces, 2_000, 256, (2.0,), 3),
    Case("Faces 32×32×3", faces, 2_000, 256, FILM, 5),
    full_rank_case(20, 20_000, 2_000, 1.0),
    full_rank_case(64, 5_000, 1_000, 1.0),
    full_rank_case(512, 4_000, 512, 1.0),
    full_rank_case(3_072, 2_000, 256, 1.0),
    full_rank_case(3_072, 2_000, 256, 0.05),
    # Other sizes, held to the target of the row that they resemble.
    Case("Circle", circle, 3_333, 7_001, (0.17,), 5),
    Case("Circle", circle, 200_000, 500, (0.3,), 5),
    Case(
        "Sphere in 137 columns", partial(sphere, dimension=2, columns=137), 7_777, 901, (0.12,), 5
    ),
    Case("Faces 48×48×3", partial(faces, size=48), 1_500, 150, (1.0,), 2),
    full_rank_case(7, 9_000, 1_100, 1.0),
    full_rank_case(33, 100_000, 300, 1.0),
    full_rank_case(200, 700, 3_000, 1.0),
    full_rank_case(1_111, 3_001, 77, 0.3),
]


def seconds(run):
    """The best of a few runs in a row, after a pause. The first may pay for fresh memory."""
    time.sleep(PAUSE)
    times = []
    while len(times) < 2 or (len(times) < 5 and sum(times) < 0.1):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def contenders(data, clean, noise, sigmas):
    """A run of the whole case for each contender that is installed and keeps up."""
    f = Denoiser(data)
    noisy = [clean + np.float32(sigma) * noise for sigma in sigmas]
    if len(sigmas) == 1:
        runs = {OURS: lambda: [f(noisy[0], sigmas[0])]}
    else:
        runs = {OURS: lambda: along(f, clean, noise, sigmas)}
    for name, prepare in PEERS.items():
        with contextlib.suppress(ImportError):
            peer = prepare(data)
            peer(noisy[0][:2], sigmas[0])  # compiles
            runs[name] = lambda peer=peer, levels=None: list(
                map(peer, noisy[:levels], sigmas, strict=False)
            )
    return runs


def error(frames, data, clean, noise, sigmas):
    """The worst distance from the float64 sum on a sample, as a share of min(σ, spread)."""
    twin = NaiveDenoiser(data)
    spread = np.sqrt(twin.data.var(axis=0).sum())
    sample = slice(0, 2 if len(sigmas) > 1 else max(8, 2**22 // data.size))
    worst = 0.0
    for frame, sigma in list(zip(frames, sigmas, strict=True))[::3]:
        exact = twin(clean[sample] + np.float32(sigma) * noise[sample], sigma)
        worst = max(worst, np.linalg.norm(frame[sample] - exact, axis=1).max() / min(sigma, spread))
    return worst


def measure(case, rounds):
    """The cells of the case's row, and whether it meets its targets."""
    rng = np.random.default_rng(0)
    data = case.draw(case.count, rng).astype(np.float32)
    clean = data[rng.integers(case.count, size=case.queries)]
    work = (data, clean, rng.standard_normal(clean.shape, np.float32), case.sigmas)
    runs = contenders(*work)
    peers = [name for name in PEERS if name in runs]
    # A peer that is far behind on the first level is not run again. Its time is marked with ≈.
    best = {name: seconds(partial(runs[name], levels=1)) * len(case.sigmas) for name in peers}
    close = [name for name in peers if best[name] < 2.5 * min(best.values())]
    times = {name: [] for name in [OURS, *close]}
    for _ in range(rounds):
        for name in times:
            times[name].append(seconds(runs[name]))
    best |= {name: min(found) for name, found in times.items()}
    ratio = min(best[name] for name in peers) / best[OURS]
    worst = error(runs[OURS](), *work)
    met = ratio >= case.target and worst <= 0.01
    shown = {name: f"{'' if name in times else '≈ '}{best[name] * 1e3:,.1f}" for name in best}
    cells = [case.title, *(shown.get(name, "missing") for name in [OURS, *PEERS])]
    return [*cells, f"{ratio:.2f}×", f"{case.target}×", f"{worst:.0e}", "yes" if met else "NO"], met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run the rows whose title contains this")
    parser.add_argument("--rounds", type=int, default=3, help="turns that each contender takes")
    options = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    warm_up()
    heads = ["Work (data × queries)", OURS, *PEERS, "Ratio", "Target", "Error", "Met"]
    print(f"Milliseconds on {cores()} cores. The error is a share of min(σ, spread).\n")
    print("| " + " | ".join(heads) + " |\n|---" + "|--:" * (len(heads) - 1) + "|")
    missed = 0
    for case in (case for case in CASES if options.only in case.title):
        with contextlib.redirect_stdout(sys.stderr):  # PyKeOps reports its compiling
            cells, met = measure(case, options.rounds)
        print("| " + " | ".join(cells) + " |", flush=True)
        missed += not met
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
