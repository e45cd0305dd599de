"""The program that repeats the main scene."""

from textwrap import dedent

from core.experiments.dimension.subjects import MYSTERIES, Mystery, Subject, is_real

_AVERAGE = """
    from core import Denoiser, estimate_dimension, measure

    f = Denoiser(data)
"""
_KNOT = """
    import numpy as np
    from core import Denoiser, estimate_dimension, measure

    def knot(turn):  # in the first 3 of 50 columns
        angle = 2 * np.pi * turn
        radius = 2 + np.cos(3 * angle)
        shape = np.c_[radius * np.cos(2 * angle), radius * np.sin(2 * angle), np.sin(3 * angle)]
        return np.pad(0.4 * shape, ((0, 0), (0, 47)))

    fresh = knot(np.random.default_rng(0).random(2500))
    f = Denoiser(knot(np.arange(2400) / 2400))
"""
_SPHERES = """
    import numpy as np
    from core import Denoiser, estimate_dimension, example_data, measure

    shapes = {shapes}  # side by side, in the first of 50 columns
    parts = [example_data(shape, 2500, fresh=True, seed=k) for k, shape in enumerate(shapes)]
    denoisers = [Denoiser(example_data(shape, 100_000)) for shape in shapes]
    ends = np.cumsum([part.shape[1] for part in parts])
    fresh = np.pad(np.hstack(parts), ((0, 0), (0, 50 - ends[-1])))

    def f(x, sigma):  # denoises each part alone, and zeroes the other columns
        *pieces, rest = np.split(x, ends, axis=1)
        return np.hstack([*(g(piece, sigma) for g, piece in zip(denoisers, pieces)), 0 * rest])
"""
_MEASURE = """
    sigma = {sigma}
    for denoiser in (lambda x, sigma: x, f):  # before the denoiser, and after it
        read = measure(denoiser, fresh, [sigma])
        print("error / sigma^2:", read.error[0], " trace:", read.trace[0])
    estimate = estimate_dimension({points})
    print("dimension:", estimate.value, estimate.interval)
"""


def snippet(subject: Subject, sigma: float) -> str:
    """A mystery makes its own points. Any other subject's program gets `data` and `fresh`."""
    opening, points = _AVERAGE, "np.concatenate([data, fresh])" if is_real(subject) else "data"
    if isinstance(subject, Mystery):
        shapes = [{1: "circle", 2: "sphere"}[k] for k in MYSTERIES[subject.name]]
        opening, points = _SPHERES.format(shapes=shapes) if shapes else _KNOT, "fresh"
    return dedent(opening + _MEASURE.format(sigma=sigma, points=points))
