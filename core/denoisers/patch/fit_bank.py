"""Writes bank.npz again, in under a minute. It needs scikit-image and Debian's libjxl-testdata:

    python -m core.denoisers.patch.fit_bank [the folder that holds libjxl-testdata]

The portrait, and the photographs of the benchmark, are not among those below.
"""

import sys
from dataclasses import asdict, replace
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from ...types import Array
from .bank import DETAIL, FILE, SIDE, WIDTH, Bank, without_colour

IN_SCIKIT_IMAGE = (
    "camera.png",  # Lav Varshney, CC0
    "chelsea.png",  # Stefan van der Walt, CC0
    "coffee.png",  # Rachel Michetti, CC0
    "rocket.jpg",  # SpaceX, public domain
)
IN_LIBJXL = (  # from wesaturate.com, CC0, by the photographers in their names
    "cvo9xd_keong_macan_srgb8.png",
    "tmshre_riaphotographs_srgb8.png",
    "u76c0g_bliznaca_srgb8.png",
)
REDUCTIONS = (2, 3, 5)  # a reduced photograph has lost its own noise and its JPEG blocks
KINDS, RANK = 40, 48
RAREST = 0.002  # the least share of patches that a kind may have
SIGMA = 0.05  # patches are sorted by what shows through this much noise
ROUNDS = [(30_000, 0.2)] * 40 + [(100_000, 0.8)] * 8
"""For each round: how many new patches, and the share of the earlier sums that stays."""


def photographs(shared: Path) -> list[Array]:
    """Each photograph at each size, in its eight turns and reflections."""
    paths = [Path(str(files("skimage"))) / "data" / name for name in IN_SCIKIT_IMAGE]
    paths += [shared / "libjxl-testdata/external/wesaturate/500px" / name for name in IN_LIBJXL]
    views = []
    for path in paths:
        with Image.open(path) as photo:
            for factor in REDUCTIONS:
                size = photo.width // factor, photo.height // factor
                small = photo.convert("RGB").resize(size, Image.Resampling.LANCZOS)
                pixels = np.asarray(small, np.float32) / 127.5 - 1
                views += [np.rot90(side, k) for side in (pixels, pixels[::-1]) for k in range(4)]
    return views


def cut(photo: Array, count: int, rng: np.random.Generator) -> Array:
    patches = sliding_window_view(photo, (SIDE, SIDE, 3))[:, :, 0]
    rows, columns = rng.integers(patches.shape[:2], size=(count, 2)).T
    return patches[rows, columns]


def varied_details(photos: list[Array], count: int, rng: np.random.Generator) -> Array:
    """Other colours and contrasts stand in for the photographs that we lack."""
    recoloured = (p[..., rng.permutation(3)] if rng.random() < 0.25 else p for p in photos)
    patches = np.vstack([cut(photo, count // len(photos), rng) for photo in recoloured])
    return without_colour(patches)[0] * rng.uniform(0.8, 1.6, (len(patches), 1)).astype(np.float32)


def likeliest_kinds(bank: Bank, details: Array) -> Array:
    """By each kind's log-likelihood, averaged over the noise that might be added."""
    noisy = bank.spectrum() + SIGMA**2
    base = np.log(bank.shares) - (np.log(noisy) + SIGMA**2 / noisy).sum(axis=1) / 2
    extra = (1 / noisy[:, :RANK] - 1 / noisy[:, -1:]).astype(np.float32)
    kinds = []
    for block in np.array_split(details, len(details) // 200):
        scores = (block @ bank.axes.reshape(-1, WIDTH).T).reshape(-1, KINDS, RANK)
        distances = np.einsum("nkr,kr->nk", scores**2, extra)
        distances += (block**2).sum(axis=1, keepdims=True) / noisy[:, -1]
        kinds.append((base - distances / 2).argmax(axis=1))
    return np.hstack(kinds)


def first_kinds(details: Array, rng: np.random.Generator) -> Array:
    """The flatter half is sorted by contrast into a few kinds, and the rest at random."""
    rank = (details**2).sum(axis=1).argsort().argsort() / len(details)
    flat_kinds = 5
    by_contrast = (2 * rank * flat_kinds).astype(int)
    return np.where(rank < 0.5, by_contrast, rng.integers(flat_kinds, KINDS, len(details)))


def revived(kinds: Array, details: Array) -> Array:
    """A kind that has nearly died out takes over half of the kind with the most contrast in all."""
    kinds, lengths = kinds.copy(), (details**2).sum(axis=1)
    for dying in np.flatnonzero(np.bincount(kinds, minlength=KINDS) < RAREST * len(kinds)):
        members = kinds == np.bincount(kinds, np.sqrt(lengths)).argmax()
        kinds[members & (lengths > np.median(lengths[members]))] = dying
    return kinds


def bank_from(sums: Array, counts: Array) -> Bank:
    """From each kind's sum of x xᵀ, and its number of patches."""
    values, vectors = np.linalg.eigh(sums / (counts[:, None, None] + 1))
    values = np.maximum(values[:, ::-1], 1e-6)
    return Bank(
        shares=(counts + 1) / (counts + 1).sum(),
        axes=np.ascontiguousarray(vectors[:, :, ::-1][:, :, :RANK].swapaxes(1, 2), np.float32),
        variances=values[:, :RANK],
        rest=values[:, RANK:DETAIL].mean(axis=1),
        examples=np.empty(0),
    )


def examples(bank: Bank, photos: list[Array], rng: np.random.Generator) -> Array:
    """For each kind, the real patch of it that has most of its contrast along the leading axis."""
    patches = np.vstack([cut(photo, 1000, rng) for photo in photos])
    details = without_colour(patches)[0]
    kinds, lengths = likeliest_kinds(bank, details), (details**2).sum(axis=1)
    chosen = []
    for kind, axes in enumerate(bank.axes):
        members = np.flatnonzero(kinds == kind)
        members = members[lengths[members] >= np.median(lengths[members])]
        chosen.append(members[((details[members] @ axes[0]) ** 2 / lengths[members]).argmax()])
    return patches[chosen]


def fit(photos: list[Array], rng: np.random.Generator) -> Bank:
    """Expectation-maximisation with hard assignments, on new patches in every round."""
    sums, counts = np.zeros((KINDS, WIDTH, WIDTH)), np.zeros(KINDS)
    for count, stays in ROUNDS:
        details = varied_details(photos, count, rng)
        if counts.any():
            kinds = revived(likeliest_kinds(bank_from(sums, counts), details), details)
        else:
            kinds = first_kinds(details, rng)
        for kind in range(KINDS):
            members = details[kinds == kind]
            sums[kind] = stays * sums[kind] + members.T @ members
            counts[kind] = stays * counts[kind] + len(members)
    order = np.argsort(np.trace(sums, axis1=1, axis2=2) / counts)
    bank = bank_from(sums[order], counts[order])
    return replace(bank, examples=examples(bank, photos, rng))


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share")
    np.savez_compressed(FILE, **asdict(fit(photographs(folder), np.random.default_rng(0))))
