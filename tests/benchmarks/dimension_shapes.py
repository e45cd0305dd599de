"""Shapes whose dimension is known, for the tests and the benchmark of `estimate_dimension`."""

import numpy as np

TAU = 2 * np.pi


def columns(*parts):
    return np.column_stack(parts)


def ring(angle):
    return columns(np.cos(angle), np.sin(angle))


def sphere(rng, n, k):
    points = rng.standard_normal((n, k + 1))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def helix(rng, n, turns, height):
    t = rng.random(n)
    return columns(ring(TAU * turns * t), height * t)


def spiral(rng, n, turns):
    t = rng.uniform(0.1, 1, n)
    return t[:, None] * ring(TAU * turns * t)


def roll(rng, n, k):
    t = 1.5 * np.pi * (1 + 2 * rng.random(n))
    return columns(t[:, None] * ring(t), 21 * rng.random((n, k - 1)))


def doughnut(rng, n, tube):
    u, v = TAU * rng.random((2, n))
    return columns((1 + tube * np.cos(v))[:, None] * ring(u), tube * np.sin(v))


def flat_torus(rng, n, k):
    return columns(*map(ring, TAU * rng.random((k, n))))


def bowl(u):
    return columns(u, (u**2).sum(1))


def waves(rng, u, frequency, width=20):
    """A random smooth embedding of the coordinates `u`."""
    phases = u @ rng.normal(0, frequency, (u.shape[1], width)) + TAU * rng.random(width)
    return np.sin(phases)


def mobius(rng, n):
    u, v = TAU * rng.random(n), rng.uniform(-0.4, 0.4, n)
    return columns((1 + v * np.cos(u / 2))[:, None] * ring(u), v * np.sin(u / 2))


def klein(rng, n):
    u, v = TAU * rng.random((2, n))
    return columns((2 + np.cos(v))[:, None] * ring(u), np.sin(v)[:, None] * ring(u / 2))


def trefoil(rng, n):
    t = TAU * rng.random(n)
    return columns((2 + np.cos(3 * t))[:, None] * ring(2 * t), np.sin(3 * t))


def squares(u):
    """Every product of two coordinates: on a sphere, this embeds projective space."""
    return (u[:, :, None] * u[:, None]).reshape(len(u), -1)


def network(rng, u):
    return np.tanh(
        np.tanh(u @ rng.normal(0, 0.8, (u.shape[1], 30))) @ rng.normal(0, 0.3, (30, 200))
    )


def by_angles(rng, n):
    u, v = TAU * rng.random(n), np.pi * rng.random(n)
    return columns(np.sin(v)[:, None] * ring(u), np.cos(v))


def graph(u):
    return columns(u, np.sin(3 * u), np.cos(2 * u.sum(1)))


def hyperboloid(u):
    return columns(u, np.sqrt(1 + (u**2).sum(1)))


def blobs(rng, n, k, centres, spread=1.0):
    return rng.uniform(-10, 10, (centres, k))[rng.integers(centres, size=n)] + rng.normal(
        0, spread, (n, k)
    )


def grid(n, k):
    return np.indices([round(n ** (1 / k))] * k).reshape(k, -1).T.astype(float)


def with_copies(points, share, copy):
    return np.vstack([points, copy(points[: max(int(share * len(points)), 4)])])


def rotations(rng, n, size):
    return np.linalg.qr(rng.standard_normal((n, size, size)))[0].reshape(n, -1)


def products(rng, n, size):
    """Square matrices of rank 1, which have 2 size - 1 dimensions."""
    return (rng.normal(1, 0.5, (n, size, 1)) * rng.normal(1, 0.5, (n, 1, size))).reshape(n, -1)


def arm(rng, n, joints):
    """Where the joints of an arm in a plane are, when each bends at random."""
    angles = np.cumsum(rng.uniform(-1, 1, (n, joints)), axis=1)
    return columns(np.cumsum(np.cos(angles), axis=1), np.cumsum(np.sin(angles), axis=1))


def softplus(rng, u):
    return np.logaddexp(0, u @ rng.normal(0, u.shape[1] ** -0.5, (u.shape[1], 400)))


def family(name, make, dimensions=(1, 2, 3, 4)):
    return {f"{name} {k}": (k, lambda r, n, k=k: make(r, n, k)) for k in dimensions}


# Each entry is name: (dimension, maker). No threshold or width was chosen on an UNSEEN shape.
TUNED = {
    **family("sphere", sphere),
    **family("flat torus", flat_torus, (2, 3, 4)),
    **family("bowl", lambda r, n, k: bowl(r.uniform(-1, 1, (n, k)))),
    **family("waves", lambda r, n, k: waves(r, r.random((n, k)), 2)),
    **family("Gaussian waves", lambda r, n, k: waves(r, r.standard_normal((n, k)), 0.6)),
    **family("Swiss roll", roll, (2, 3, 4)),
    **family("network", lambda r, n, k: network(r, r.uniform(-1, 1, (n, k)))),
    **family("graph", lambda r, n, k: graph(r.uniform(-1, 1, (n, k)))),
    "helix": (1, lambda r, n: helix(r, n, 8, 3)),
    "spiral": (1, lambda r, n: spiral(r, n, 6)),
    "doughnut": (2, lambda r, n: doughnut(r, n, 0.3)),
}


UNSEEN = {
    **family("projective", lambda r, n, k: squares(sphere(r, n, k))),
    **family("ellipsoid", lambda r, n, k: sphere(r, n, k) * np.linspace(1, 3, k + 1)),
    **family("uneven", lambda r, n, k: bowl(r.beta(2, 5, (n, k)))),
    **family("cap", lambda r, n, k: np.abs(sphere(r, n, k))),
    **family("quadric", lambda r, n, k: squares(columns(r.uniform(-1, 1, (n, k)), np.ones(n)))),
    **family("hyperboloid", lambda r, n, k: hyperboloid(r.standard_normal((n, k)))),
    "trefoil": (1, trefoil),
    "Moebius band": (2, mobius),
    "Klein bottle": (2, klein),
    "sphere by angles": (2, by_angles),
    "two spheres": (2, lambda r, n: sphere(r, n, 2) * r.choice([1, 3], (n, 1))),
    "circle x sphere": (3, lambda r, n: columns(sphere(r, n, 1), sphere(r, n, 2))),
    "sphere x sphere": (4, lambda r, n: columns(sphere(r, n, 2), sphere(r, n, 2))),
    "roll x doughnut": (4, lambda r, n: columns(roll(r, n, 2) / 10, doughnut(r, n, 0.5))),
}

# No plateau, or one that misleads.
HARD = {
    **{
        f"helix, {turns} turns": (1, lambda r, n, turns=turns: helix(r, n, turns, 2))
        for turns in (30, 60, 100, 200)
    },
    **{
        f"spiral, {turns} turns": (1, lambda r, n, turns=turns: spiral(r, n, turns))
        for turns in (30, 60, 100)
    },
    **family("cube", lambda r, n, k: r.random((n, k)), (5, 6, 8, 12, 20)),
    **family("Gaussian", lambda r, n, k: r.standard_normal((n, k)), (5, 7, 10, 50)),
    **family("high sphere", sphere, (6, 9)),
    **family("crumpled", lambda r, n, k: waves(r, r.random((n, k)), 12, 8), (2, 3, 4)),
    "noisy circle": (1, lambda r, n: sphere(r, n, 1) + r.normal(0, 0.01, (n, 2))),
    "noisy sphere": (2, lambda r, n: sphere(r, n, 2) + r.normal(0, 0.01, (n, 3))),
}


HIGH = (6, 10, 20)
TUNED_HIGH = {
    **family("flat torus", flat_torus, HIGH),
    **family("bowl", lambda r, n, k: bowl(r.uniform(-1, 1, (n, k))), HIGH),
    **family("waves", lambda r, n, k: waves(r, r.random((n, k)), 1, 4 * k), HIGH),
    **family("bell", lambda r, n, k: waves(r, r.standard_normal((n, k)), k**-0.5, 4 * k), HIGH),
    **family("network", lambda r, n, k: network(r, r.uniform(-2, 2, (n, k)) / k**0.5), HIGH),
    **family("graph", lambda r, n, k: graph(r.uniform(-1, 1, (n, k))), HIGH),
    **family("skewed", lambda r, n, k: graph(r.exponential(0.3, (n, k))), HIGH),
    **family("long tails", lambda r, n, k: bowl(r.standard_t(4, (n, k)) / 4), HIGH),
}

UNSEEN_HIGH = {
    **family("projective", lambda r, n, k: squares(sphere(r, n, k)), (6, 10)),
    **family("ellipsoid", lambda r, n, k: sphere(r, n, k) * np.linspace(1, 3, k + 1), HIGH),
    **family("cap", lambda r, n, k: np.abs(sphere(r, n, k)), HIGH),
    **family("hyperboloid", lambda r, n, k: hyperboloid(r.standard_normal((n, k))), HIGH),
    **family("simplex", lambda r, n, k: r.dirichlet(np.ones(k + 1), n), HIGH),
    **family("softplus", lambda r, n, k: softplus(r, r.standard_normal((n, k))), HIGH),
    **family("rank one", lambda r, n, k: products(r, n, (k + 1) // 2), (5, 9, 15)),
    **family("arm", arm, (5, 8)),
    "rotations 6": (6, lambda r, n: rotations(r, n, 4)),
    "rotations 10": (10, lambda r, n: rotations(r, n, 5)),
}

# What real tables do to a sample.
AWKWARD = {
    **family("5 clusters", lambda r, n, k: blobs(r, n, k, 5), (2, 3, 8)),
    **family("15 clusters", lambda r, n, k: blobs(r, n, k, 15, 0.5), (2, 3)),
    **family("grid", lambda r, n, k: grid(n, k)),
    **family("bent grid", lambda r, n, k: bowl(grid(n, k) / n ** (1 / k)), (2, 3)),
    **family("whole numbers", lambda r, n, k: r.integers(30, size=(n, k)), (2, 3, 5)),
    **family("answers 1 to 5", lambda r, n, k: r.integers(1, 6, (n, k)), (4, 6, 12)),
    **family("yes or no", lambda r, n, k: r.integers(2, size=(n, k)), (8, 16)),
    **family("rounded bell", lambda r, n, k: r.standard_normal((n, k)).round(1), (1, 2, 3)),
    **family("rounded sphere", lambda r, n, k: sphere(r, n, k).round(1), (1, 2, 3)),
    **{
        f"sphere {k}, {share:.0%} copied to {digits} places": (
            k,
            lambda r, n, k=k, share=share, digits=digits: with_copies(
                sphere(r, n, k), share, lambda points: points.round(digits)
            ),
        )
        for k, digits in ((1, 4), (2, 2), (2, 3), (8, 1))
        for share in (0.01, 1)
    },
}
