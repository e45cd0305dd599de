"""`PatchDenoiser` against scikit-image's non-local means: python -m tests.benchmarks.patch

Non-local means is tuned for each photo and each σ, with the clean photo in hand. The bank has seen
none of these photos. Times are processor time for each σ of a film.
"""

import itertools
import time
from importlib.resources import files

import numpy as np
from scipy.optimize import minimize_scalar
from skimage.restoration import denoise_nl_means

from core import PatchDenoiser, example_picture, read_picture

from .report import head, row

SIZE = 128
SIGMAS = (0.05, 0.1, 0.2, 0.4, 0.8)
PHOTOS = {
    "skimage": ("data/astronaut.png", "data/motorcycle_left.png", "data/ihc.png"),
    "sklearn": ("datasets/images/china.jpg", "datasets/images/flower.jpg"),
}
PATCH_SIZES, REACHES = (3, 5, 7), (2, 4, 7)


def photos():
    yield "portrait", example_picture("photo", SIZE)
    for package, names in PHOTOS.items():
        for path in (files(package) / name for name in names):
            yield path.stem, read_picture(path.read_bytes(), SIZE).astype(np.float32)


def psnr(guess, clean):
    return 10 * np.log10(4 / np.mean((guess - clean) ** 2))


def timed(work, *args):
    start = time.process_time()
    return work(*args), time.process_time() - start


def tuned_peer(x, clean, sigma):
    """The best PSNR of non-local means, and its time at those settings."""

    def run(strength, size, reach):
        return denoise_nl_means(x, size, reach, strength * sigma, sigma=sigma, channel_axis=-1)

    def loss(*settings):
        return -psnr(run(*settings), clean)

    trials = []
    for shape in itertools.product(PATCH_SIZES, REACHES):
        best = minimize_scalar(loss, bounds=(0.2, 1.2), args=shape, options={"xatol": 0.1})
        trials.append((-best.fun, best.x, *shape))
    quality, *settings = max(trials)
    return quality, timed(run, *settings)[1]


def main():
    f, rng, sigmas = PatchDenoiser(), np.random.default_rng(0), np.float32(SIGMAS)
    f(np.zeros((1, 8, 8, 3)), 0.1)  # compiles
    head("Photo", *(f"dB gained, σ = {sigma}" for sigma in SIGMAS), "Ours, ms", "Peer, ms", "Ratio")
    table = []

    def report(name, figures):
        *gains, ours, theirs = figures
        times = f"{1000 * ours:.0f}", f"{1000 * theirs:.0f}", f"{ours / theirs:.1f}"
        row(name, *(f"{gain:.2f}" for gain in gains), *times)

    for name, clean in photos():
        film = clean + sigmas[:, None, None, None] * rng.standard_normal(clean.shape, np.float32)
        guesses, seconds = timed(f, film, sigmas)
        peer = np.array([tuned_peer(x, clean, s) for x, s in zip(film, SIGMAS, strict=True)])
        gains = [psnr(guess, clean) for guess in guesses] - peer[:, 0]
        table.append([*gains, seconds / len(SIGMAS), peer[:, 1].mean()])
        report(name, table[-1])
    report("**mean**", np.mean(table, axis=0))


if __name__ == "__main__":
    main()
