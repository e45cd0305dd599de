"""The weighted sum in a few dimensions, over a k-d tree whose every node holds a small block.

A leaf's block is its points, and an inner node's is a summary of all the points below it. A query
skips the nodes whose weight vanishes, and takes the summary of those that are small beside sigma.
"""

import math

import numpy as np

from ...jit import is_compiled, kernel, step
from ...threads import for_each, slices
from ...types import Array
from .simd import LANES, LOG2_E, aligned_zeros, exp2, fill, least, load, minimum, store, total
from .summaries import HIGHEST_DEGREE, SLOTS, monomials, summarise

Axes = tuple[int, ...]

WIDEST = 3  # beyond this many coordinates, boxes exclude too little
_NEGLIGIBLE = 11.5  # a node is skipped when it holds under e^-11.5 = 1e-5 of the weight
_TOLERANCE = 0.3  # sets how large a summarised node may be: see `_reach`
_RADIUS, _VARIANCE, _LOG_MASS, _ORDER, _REACH = range(5)  # the columns of `Tree.facts`


def _reach(degree: int) -> float:
    """The largest t at which the best polynomial of this degree follows e^(tz) on [-1, 1]."""
    return (_TOLERANCE * 2**degree * math.factorial(degree + 1)) ** (1 / (degree + 1))


def is_ready() -> bool:
    """Whether a tree can be built and asked without seconds of compiling."""
    return is_compiled(summarise) and is_compiled(_average)


class Tree:
    """Nodes are numbered as in a heap: the root is 1, and n has the children 2n and 2n + 1."""

    def __init__(self, points: Array) -> None:
        count, width = points.shape
        depth = max(0, math.ceil(math.log2(count / SLOTS)))
        leaves = 2**depth
        leaf = -(-count // leaves)
        # Some points enter twice, at half their mass, so that all leaves have the same size.
        rows = np.ones((width + 1, leaves * leaf))
        rows[:width, :count] = points.T
        rows[width, : leaves * leaf - count] = 0.5
        rows[:, count:] = rows[:, : leaves * leaf - count]

        self.boxes = np.zeros((2 * leaves, 3, width))  # lowest corner, highest corner, centroid
        self.facts = np.zeros((2 * leaves, 5))
        for level in range(depth + 1):
            rows = self._describe_and_split(rows.reshape(width + 1, 2**level, -1))

        self.blocks = aligned_zeros((2 * leaves, width + 1, SLOTS))
        self.blocks[leaves:, :width] = rows[:width, :, :1].swapaxes(0, 1)  # spare slots, no mass
        self.blocks[leaves:, :, :leaf] = rows.swapaxes(0, 1)
        self.sizes = np.full(2 * leaves, leaf, np.int64)
        self._axes = tuple(range(width))  # its length is part of its type, so loops unroll
        self._summarise(depth)
        self.nbytes = sum(a.nbytes for a in (self.boxes, self.facts, self.blocks, self.sizes))

    def _describe_and_split(self, rows: Array) -> Array:
        """Records one level, (width + 1, nodes, points), and halves each node's longest side."""
        points, mass = rows[:-1], rows[-1]
        nodes, size = mass.shape
        low, high, masses = points.min(axis=2), points.max(axis=2), mass.sum(axis=1)
        centre = np.clip(np.einsum("knp,np->kn", points, mass) / masses, low, high)
        offsets = points - centre[..., None]
        squares = np.einsum("knp,knp->np", offsets, offsets)
        self.boxes[nodes : 2 * nodes] = np.transpose([low, high, centre], (2, 0, 1))
        facts = self.facts[nodes : 2 * nodes]
        facts[:, _RADIUS] = np.sqrt(squares.max(axis=1))
        facts[:, _VARIANCE] = np.einsum("np,np->n", squares, mass) / masses
        facts[:, _LOG_MASS] = np.log(masses)
        order = np.argpartition(points[(high - low).argmax(axis=0), np.arange(nodes)], size // 2)
        order += size * np.arange(nodes)[:, None]
        return rows.reshape(len(rows), -1).take(order, axis=1)

    def _summarise(self, depth: int) -> None:
        degrees = np.full(len(self.sizes), HIGHEST_DEGREE, np.int64)
        centres, radii = self.boxes[:, 2].copy(), self.facts[:, _RADIUS].copy()
        shared = (self.blocks, self.sizes, degrees, centres, radii, monomials(centres.shape[1]))
        for first in (2**level for level in reversed(range(depth))):
            runs = [(first + part.start, first + part.stop) for part in slices(first, 32)]
            for_each(lambda run: summarise(*shared, *run), runs)
        self.facts[:, _ORDER] = degrees + 1
        self.facts[:, _REACH] = np.array([_reach(p) for p in range(HIGHEST_DEGREE + 1)])[degrees]
        self.facts[:16, _REACH] *= 0.55  # a query sums few top nodes, so their errors do not cancel

    def average(
        self, clean: Array, noise: Array, sigmas: Array, sharpness: Array, detailed: bool
    ) -> tuple[Array, Array]:
        """(S, M, width) means at clean + sigma * noise, and if `detailed`, (S, M, 4) statistics.

        `sharpness` is (S, M): each query's 1 / 2 sigma^2.
        """
        means = np.empty((len(sigmas), *clean.shape))
        stats = np.empty((len(sigmas) if detailed else 0, len(clean), 4))
        tree = (self._axes, self.blocks, self.sizes, self.boxes, self.facts)
        _average(*tree, clean, noise, sigmas, sharpness, means, stats)
        return means, stats


@step
def _gap(axes: Axes, boxes: Array, node: int, x: Array) -> float:
    """The squared distance from x to a node's box."""
    square = 0.0
    for k in range(len(axes)):
        below, above = boxes[node, 0, k] - x[k], x[k] - boxes[node, 1, k]
        side = below if below > above else above
        side += abs(side)
        square += side * side
    return square / 4


@step
def _gather(
    axes: Axes,
    blocks: Array,
    sizes: Array,
    boxes: Array,
    facts: Array,
    x: Array,
    sharp: float,
    stack: Array,
    gaps: Array,
    chosen: Array,
    squares: Array,
) -> tuple[int, float]:
    """Walks the tree, nearer child first, for the vectors of points that matter to x.

    Notes their places in `chosen` and their squared distances in `squares`. Gives their number
    and the least squared distance.
    """
    nodes = len(sizes)
    nearest = np.inf
    floor = -np.inf  # a lower bound on the log of the total weight
    count, height = 0, 1
    stack[0], gaps[0] = 1, 0.0
    while height:
        height -= 1
        node, gap = stack[height], gaps[height]
        minor = floor + gap * sharp - facts[node, _LOG_MASS]  # its share is below e^-minor
        if minor > _NEGLIGIBLE and gap > nearest:
            continue
        if 2 * node < nodes:
            square = 0.0
            for k in range(len(axes)):
                square += (x[k] - boxes[node, 2, k]) * (x[k] - boxes[node, 2, k])
            jensen = facts[node, _LOG_MASS] - (square + facts[node, _VARIANCE]) * sharp
            floor = jensen if jensen > floor else floor
            # Across the node, the weight varies about as e^(tz) does on [-1, 1].
            radius, order = facts[node, _RADIUS], facts[node, _ORDER]
            t_squared = 2 * sharp * radius * radius * (2 * sharp * square + order)
            growth = 1 + (minor / (2 * order) if 0 < minor < 99 else 0.0)
            allowed = facts[node, _REACH] * growth * growth  # a node of little weight may err more
            if t_squared > allowed * allowed:
                left, right = _gap(axes, boxes, 2 * node, x), _gap(axes, boxes, 2 * node + 1, x)
                near = 2 * node + (right < left)
                stack[height], gaps[height] = near ^ 1, left if right < left else right
                stack[height + 1], gaps[height + 1] = near, right if right < left else left
                height += 2
                continue
        closest = fill(nearest)
        start = node * (len(axes) + 1) * SLOTS
        for at in range(start, start + sizes[node], LANES):
            distance = fill(0.0)
            for k in range(len(axes)):
                offset = load(blocks, at + k * SLOTS) - x[k]
                distance = distance + offset * offset
            closest = minimum(closest, distance)
            store(squares, count * LANES, distance)
            chosen[count] = at
            count += 1
        nearest = least(closest)
        single = -nearest * sharp - 1  # a point's mass is at least 1/2
        floor = single if single > floor else floor
    return count, nearest


@kernel
def _average(
    axes: Axes,
    blocks: Array,
    sizes: Array,
    boxes: Array,
    facts: Array,
    clean: Array,
    noise: Array,
    sigmas: Array,
    sharpness: Array,
    means: Array,
    stats: Array,
) -> None:
    width, room = len(axes), len(sizes) * SLOTS // 2
    x, gaps, stack = np.empty(width), np.empty(64), np.empty(64, np.int64)
    chosen, weights = np.empty(room // LANES, np.int64), np.empty(room)
    for m in range(len(clean)):
        for s in range(len(sigmas)):
            for k in range(width):
                x[k] = clean[m, k] + sigmas[s] * noise[m, k] if len(noise) else clean[m, k]
            sharp = sharpness[s, m]
            count, nearest = _gather(
                axes, blocks, sizes, boxes, facts, x, sharp, stack, gaps, chosen, weights
            )

            sums, squared = fill(0.0), fill(0.0)
            for i in range(count):
                each = exp2((load(weights, i * LANES) - nearest) * (-sharp * LOG2_E))
                weight = each * load(blocks, chosen[i] + width * SLOTS)
                store(weights, i * LANES, weight)
                sums = sums + weight
                if len(stats):
                    squared = squared + weight * each
            mass = total(sums)
            for k in range(width):
                sums = fill(0.0)
                for i in range(count):
                    sums = sums + load(weights, i * LANES) * load(blocks, chosen[i] + k * SLOTS)
                means[s, m, k] = total(sums) / mass

            if len(stats):
                variance = 0.0
                for k in range(width):
                    first, second = fill(0.0), fill(0.0)
                    for i in range(count):
                        offset = load(blocks, chosen[i] + k * SLOTS) - means[s, m, k]
                        moment = offset * load(weights, i * LANES)
                        first, second = first + moment, second + moment * offset
                    drift = total(first) / mass  # the rounding of the mean
                    variance += total(second) / mass - drift * drift
                stats[s, m, 0], stats[s, m, 1] = variance, nearest
                stats[s, m, 2], stats[s, m, 3] = mass, total(squared)
