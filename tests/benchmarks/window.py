"""`WindowDenoiser` against the same sums in PyTorch: python -m tests.benchmarks.window

Needs the `models` extra. Both use every core, and the table gives processor time beside wall time.
"""

import time

import numpy as np
import torch

from core import WindowDenoiser
from pages.kit.recording import record

from .report import head, row

CASES = {"300 of 24 × 24": (300, 24, 24, 1), "60 of 32 × 32 × 3": (60, 32, 32, 3)}
QUERIES = 48


@torch.no_grad()
def in_torch(pictures, x, sigma, width, batch):
    """A separable blur as two matrix products, which is faster than convolving, then softmax."""
    places = torch.arange(x.shape[-1])
    window = torch.exp(-0.5 * ((places[:, None] - places) / width) ** 2)
    window[window < 1e-15] = 0  # subnormal numbers would slow it down
    means = []
    for some in x.split(batch):  # pictures: (N, C, H, W)
        squares = (some[:, None] - pictures).square_()
        squares = squares.sum(2) if x.shape[1] > 1 else squares[:, :, 0]
        weights = (window @ (squares @ (window * (-0.5 / sigma**2)))).softmax(1)
        means.append((weights[:, :, None] * pictures).sum(1))
    return torch.cat(means)


def quickest(function, *args):
    """(wall, processor) milliseconds."""
    times = []
    for _ in range(4):
        start = np.array([time.perf_counter(), time.process_time()])
        function(*args)
        times.append([time.perf_counter(), time.process_time()] - start)
    return 1000 * np.min(times, axis=0)


def main():
    rng = np.random.default_rng(0)
    head("Pictures", "Width", "Ours, ms", "PyTorch, ms", "Ratio", "In processor time", "Difference")
    for name, shape in CASES.items():
        pictures = rng.uniform(-1, 1, shape).astype(np.float32)
        x = pictures[:QUERIES] + 2 * rng.standard_normal((QUERIES, *shape[1:]), np.float32)
        tensors = [
            torch.from_numpy(each).permute(0, 3, 1, 2).contiguous() for each in (pictures, x)
        ]
        for width in (2, 6):
            f = WindowDenoiser(pictures, width)
            theirs = in_torch(*tensors, 2.0, width, 4).permute(0, 2, 3, 1).numpy()
            difference = np.abs(f(x, 2.0) - theirs).max()
            ours = quickest(f, x, 2.0)
            peer = np.min([quickest(in_torch, *tensors, 2.0, width, n) for n in (1, 4, 16)], axis=0)
            ratios = (f"{ratio:.1f}×" for ratio in peer / ours)
            row(name, width, f"{ours[0]:.1f}", f"{peer[0]:.1f}", *ratios, f"{difference:.0e}")
    head("Film", "Seconds", "Processor seconds")
    for link in ("iteration?tab=invent", "iteration?tab=invent&set=cast"):
        wall, processor = time.perf_counter(), time.process_time()
        record(link)
        row(link, f"{time.perf_counter() - wall:.1f}", f"{time.process_time() - processor:.1f}")


if __name__ == "__main__":
    main()
