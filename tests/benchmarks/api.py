"""Times every public function of `core` at a small size, a usual one, and ten times that.

    python -m tests.benchmarks.api [WORD ...]

With words, it times only the calls whose name has one of them. The shapes here are ones
that nothing was tuned on.
"""

import sys
import time
import zipfile

import numpy as np
import pandas as pd
from PIL import Image

from core import (
    Denoiser,
    LinearDenoiser,
    estimate_dimension,
    example_data,
    jacobian_spectrum,
    measure,
    nearest,
    read_picture,
    read_points,
    sample,
)
from core.readers.albums import read_album
from core.warmup import warm_up
from tests.benchmarks.report import head, row
from tests.benchmarks.uploads import written

RNG = np.random.default_rng(2027)
SIGMA = 0.15


def knot(count):
    t = RNG.uniform(0, 2 * np.pi, count)
    return np.column_stack(
        [np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), np.sin(3 * t)]
    )


def torus(count):
    """Flat, in four of 30 turned columns."""
    angles = RNG.uniform(0, 2 * np.pi, (count, 2))
    frame = np.linalg.qr(np.random.default_rng(0).standard_normal((30, 4)))[0]
    return np.hstack([np.cos(angles), np.sin(angles)]) @ frame.T


def on_a_denoiser(shape, call):
    def prepare(count):
        f, x = Denoiser(shape(count)), shape(1000)
        x += SIGMA * RNG.standard_normal(x.shape)
        return lambda: call(f, x)

    return prepare


def on_data(shape, call):
    return lambda count: (lambda data: lambda: call(data))(shape(count))


def textures(count):
    """8 × 8 × 3 pictures of full rank, whose variances fall slowly."""
    return RNG.standard_normal((count, 8, 8, 3), np.float32).cumsum(axis=1).cumsum(axis=2) / 8


def shrink(x, sigma):
    """A denoiser with no methods, and so cheap that an instrument's own cost shows."""
    return np.tanh(x) / (1 + sigma**2)


def table(kind):
    def content(rows):
        frame = pd.DataFrame(knot(rows).round(5), columns=["가로", "세로", "높이"])
        if kind == "xlsx":
            return written(frame.to_excel)
        return frame.to_csv(sep=";", decimal=",").encode("cp949")

    return on_data(content, lambda content: read_points(content, f"table.{kind}").values)


def photo(pixels, kind="JPEG"):
    side = round(pixels**0.5)
    small = Image.fromarray(RNG.integers(0, 256, (60, 60, 3), np.uint8))
    return written(lambda file: small.resize((side, side)).save(file, kind))


def album(count):
    def write(file):
        with zipfile.ZipFile(file, "w") as archive:
            for number in range(count):
                archive.writestr(f"{number}.jpg", photo(200**2))

    return [("album.zip", written(write))]


POINTS, LEVELS = (2000, 20_000, 200_000), [*np.geomspace(20, 0.02, 18), 0]
FEWER = (200, 2000, 20_000)
CASES = {
    "`Denoiser(data)`, a knot in 3 columns": (POINTS, on_data(knot, Denoiser)),
    "`Denoiser(data)`, a torus in 30 columns": (POINTS, on_data(torus, Denoiser)),
    "`f(x, σ)`, knot": (POINTS, on_a_denoiser(knot, lambda f, x: f(x, SIGMA))),
    "`f(x, σ)`, torus": (POINTS, on_a_denoiser(torus, lambda f, x: f(x, SIGMA))),
    "`jacobian_trace`, torus": (
        POINTS,
        on_a_denoiser(torus, lambda f, x: f.jacobian_trace(x, SIGMA)),
    ),
    "`log_density`, torus": (POINTS, on_a_denoiser(torus, lambda f, x: f.log_density(x, SIGMA))),
    "`effective_neighbours`, torus": (
        POINTS,
        on_a_denoiser(torus, lambda f, x: f.effective_neighbours(x, SIGMA)),
    ),
    "`weights`, one point, torus": (
        POINTS,
        on_a_denoiser(torus, lambda f, x: f.weights(x[0], SIGMA)),
    ),
    "`jacobian_spectrum`, one point, torus": (
        POINTS,
        on_a_denoiser(torus, lambda f, x: f.jacobian_spectrum(x[0], SIGMA, 8)),
    ),
    "`film`, 18 σ, knot": (POINTS, on_a_denoiser(knot, lambda f, x: f.film(x, None, LEVELS[:-1]))),
    "`sample`, 18 Heun steps, knot": (
        POINTS,
        on_a_denoiser(knot, lambda f, x: list(sample(f, x, LEVELS))),
    ),
    "`f(x, σ)`, a σ for each point, torus": (
        POINTS,
        on_a_denoiser(torus, lambda f, x: f(x, SIGMA * np.linspace(0.9, 1.1, len(x)))),
    ),
    "`f(x, σ)`, 8 × 8 pictures": (FEWER, on_a_denoiser(textures, lambda f, x: f(x, 1))),
    "`f(x, σ)`, a σ for each, 8 × 8 pictures": (
        FEWER,
        on_a_denoiser(textures, lambda f, x: f(x, np.linspace(0.9, 1.1, len(x)))),
    ),
    "`LinearDenoiser(data)`, 8 × 8 pictures": (FEWER, on_data(textures, LinearDenoiser)),
    "`measure` of a `Denoiser`, 18 σ, knot": (
        POINTS,
        on_a_denoiser(knot, lambda f, x: measure(f, x, LEVELS[:-1])),
    ),
    "`measure` of a function, 4 σ, 8 × 8 pictures": (
        FEWER,
        on_data(textures, lambda x: measure(shrink, x, LEVELS[:4])),
    ),
    "`jacobian_spectrum` of a function, 8 values, columns": (
        (300, 3000, 30_000),
        on_data(RNG.standard_normal, lambda x: jacobian_spectrum(shrink, x, SIGMA, 8)),
    ),
    **{
        f"`nearest`, 1,000 samples, {name}": (
            sizes,
            on_data(lambda n, shape=shape: (shape(1000), shape(n)), lambda pair: nearest(*pair)),
        )
        for name, shape, sizes in [
            ("knot", knot, POINTS),
            ("torus", torus, POINTS),
            ("8 × 8 pictures", textures, FEWER),
        ]
    },
    "`example_data`, fresh faces": (
        (20, 200, 2000),
        on_data(int, lambda count: example_data("faces", count, fresh=True)),
    ),
    "`estimate_dimension`, torus": (POINTS, on_data(torus, estimate_dimension)),
    "`read_points`, CP949 with decimal commas": (POINTS, table("csv")),
    "`read_points`, xlsx": (POINTS, table("xlsx")),
    "`read_picture`, JPEG, pixels": (
        (5e5, 5e6, 5e7),
        on_data(photo, lambda c: read_picture(c, 128)),
    ),
    "`read_picture`, PNG, pixels": (
        (16e4, 16e5, 16e6),
        on_data(lambda pixels: photo(pixels, "PNG"), lambda c: read_picture(c, 128)),
    ),
    "A ZIP of pictures": ((20, 200, 2000), on_data(album, lambda files: read_album(files, 32))),
}


def best_time(call):
    times = []
    while len(times) < 7 and sum(times) < 1.5:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


if __name__ == "__main__":
    warm_up()
    head("Call", "Sizes", "Small, ms", "Usual, ms", "Ten times, ms")
    for name, (sizes, prepare) in CASES.items():
        if not any(word in name for word in sys.argv[1:] or [""]):
            continue
        times = [f"{1000 * best_time(prepare(int(size))):,.1f}" for size in sizes]
        row(name, " / ".join(f"{size:,.0f}" for size in sizes), *times)
