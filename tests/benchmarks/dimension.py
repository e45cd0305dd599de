"""`estimate_dimension` against TwoNN, on shapes whose dimension is known.

python -m tests.benchmarks.dimension [--points 100 2500 20000] [--seeds 1] [--each] [group ...]

The group "skdim" is scikit-dimension's 24 manifolds, beside its own TwoNN. Install it first.
"""

import argparse
import time
from importlib.util import find_spec

import numpy as np
from sklearn.neighbors import NearestNeighbors

from core import estimate_dimension

from . import dimension_shapes as shapes

GROUPS = {
    "tuned": shapes.TUNED,
    "tuned-high": shapes.TUNED_HIGH,
    "hard": shapes.HARD,
    "awkward": shapes.AWKWARD,
    "unseen": shapes.UNSEEN,
    "unseen-high": shapes.UNSEEN_HIGH,
    "narrow": shapes.family("sphere", shapes.sphere),  # where TwoNN is at its quickest
}


def two_nn(points):
    """Facco et al. (2017): the slope of -log(1 - F) on log(r2 / r1), without the top tenth."""
    points = np.unique(points, axis=0)
    distances = NearestNeighbors(n_neighbors=3).fit(points).kneighbors(points)[0]
    x = np.sort(np.log(distances[:, 2] / distances[:, 1]))[: int(0.9 * len(points))]
    y = -np.log1p(-np.arange(len(x)) / len(points))
    return x @ y / max(x @ x, 1e-12)


def samples(group, count, seed):
    """(name, dimension, points) for each shape of the group."""
    if group == "skdim":
        from skdim.datasets import BenchmarkManifolds

        manifolds = BenchmarkManifolds(random_state=seed)
        truths = manifolds.truth["Intrinsic Dimension"]
        return [(name, truths[name], data) for name, data in manifolds.generate(n=count).items()]
    rng = np.random.default_rng(seed)
    return ((name, truth, make(rng, count)) for name, (truth, make) in GROUPS[group].items())


def skdim_two_nn(points):
    from skdim.id import TwoNN

    return TwoNN().fit(points).dimension_


def timed(function, points):
    start = time.process_time()
    return function(points), time.process_time() - start


def compare(group, count, seeds, each):
    rows = []
    for seed in range(seeds):
        for name, truth, points in samples(group, count, seed):
            found, seconds = timed(estimate_dimension, points)
            peer, peer_seconds = timed(skdim_two_nn if group == "skdim" else two_nn, points)
            value, (low, high) = found.value or 0, found.interval or (0, 0)
            errors = abs(value / truth - 1), abs(peer / truth - 1)
            rows.append(
                [*errors, low <= truth <= high, (high - low) / truth, seconds, peer_seconds]
            )
            if each:
                print(
                    f"  {name:<36}{truth:>3}{value:>7.2f} ({low:.2f}, {high:.2f})",
                    f"{found.reason}, {found.doubt}; TwoNN {peer:.2f}",
                    "" if low <= truth <= high else "MISSED",
                )
    error, peer_error, held, width, seconds, peer_seconds = np.mean(rows, axis=0)
    print(
        f"{group:<12}{count:>7}{len(rows):>8}{error:>8.1%}{peer_error:>8.1%}{held:>8.0%}{width:>7.0%}"
        f"{1000 * seconds:>7.0f}{1000 * peer_seconds:>9.0f}"
    )


if __name__ == "__main__":
    usual = [
        "unseen",
        "unseen-high",
        "awkward",
        "narrow",
        *(["skdim"] if find_spec("skdim") else []),
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=usual, help=f"skdim, {', '.join(GROUPS)}")
    parser.add_argument("--points", type=int, nargs="+", default=[100, 2500])
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--each", action="store_true", help="print every sample")
    options = parser.parse_args()
    estimate_dimension(shapes.grid(400, 2))  # imports and tables are not timed
    print("shapes       points samples   error   TwoNN    held  width     ms TwoNN ms")
    for group in options.groups:
        for count in options.points:
            compare(group, count, options.seeds, options.each)
