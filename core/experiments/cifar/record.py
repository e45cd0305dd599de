"""Writes assets/cifar.npz again, in about eight minutes of one core:

    pip install ".[models,photos]"
    python -m core.experiments.cifar.record FOLDER

FOLDER keeps each finished part, so a run that was stopped goes on where it was.
"""

import sys
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
lazy import torch

from ... import example_picture, from_diffusers, jacobian_spectrum, measure, sample
from ...denoisers.models import TorchDenoiser
from ...types import Array
from .recording import DRAWS, FILE, KEPT_STEPS, LEVELS, MODEL, PHOTOS, PIXEL, SIDE, SIGMAS

IN_SCIKIT_IMAGE = {
    "cat": "chelsea.png",  # Stefan van der Walt, CC0
    "coffee": "coffee.png",  # Rachel Michetti, CC0
}
DIRECTIONS, ROUNDS = 4, 8
GRADIENT_DRAWS = 4
SAMPLES = 8
Part = dict[str, Array]


def photo(name: str) -> Array:
    """(32, 32, 3) in [−1, 1]."""
    if name == "grey":
        return np.zeros((SIDE, SIDE, 3), np.float32)
    if name == "portrait":
        return example_picture("photo", SIDE)
    with Image.open(Path(str(files("skimage"))) / "data" / IN_SCIKIT_IMAGE[name]) as whole:
        small = ImageOps.fit(whole.convert("RGB"), (SIDE, SIDE), Image.Resampling.LANCZOS)
    return np.asarray(small, np.float32) / 127.5 - 1


def noise(count: int, seed: int = 0) -> Array:
    return np.random.default_rng(seed).standard_normal((count, SIDE, SIDE, 3))


def readings(f: TorchDenoiser, clean: Array, sigma: float, draws: int = DRAWS) -> Part:
    """The error and the trace under each draw of noise, and the guess under the first."""
    read = measure(f, np.stack([clean] * draws), [sigma], noise=noise(draws))
    guess = f(clean + sigma * noise(1), sigma)[0]
    return {"errors": read.errors[0], "traces": read.traces[0], "guesses": guess}


def directions(f: TorchDenoiser, clean: Array, sigma: float) -> Part:
    """The Jacobian's leading eigenvalues and eigenvectors, under the first draw."""
    x = clean + sigma * noise(1)[0]
    values, vectors = jacobian_spectrum(f, x, sigma, DIRECTIONS, rounds=ROUNDS)
    return {"values": values, "vectors": vectors}


def gradient(f: TorchDenoiser, x: Array, sigma: float) -> Array:
    """How the brightness of the output at PIXEL changes with each number of x, (M, 32, 32, 3).

    These are rows of the Jacobian. Finite differences give only columns, so PyTorch takes them.
    """
    given = torch.tensor(x, dtype=torch.float32).permute(0, 3, 1, 2).requires_grad_()
    step = torch.tensor(f.steps(np.full(len(x), sigma)), dtype=torch.float32)
    guess = given - sigma * f.module(given / np.hypot(1, sigma), step).sample
    (slopes,) = torch.autograd.grad(guess[:, :, *PIXEL].mean(dim=1).sum(), given)
    return slopes.permute(0, 2, 3, 1).numpy()


def sensitivity(f: TorchDenoiser, clean: Array, sigma: float) -> Part:
    """Each input pixel's share of the squared gradient, over a few draws."""
    squares = (gradient(f, clean + sigma * noise(GRADIENT_DRAWS), sigma) ** 2).sum(axis=(0, 3))
    return {"shares": squares / squares.sum()}


def samples(f: TorchDenoiser) -> Part:
    """Every state of DDIM from pure noise, (levels, samples, 32, 32, 3). None is picked out."""
    start = LEVELS[0] * noise(SAMPLES, seed=1)
    return {"states": np.stack([start, *sample(f, start, LEVELS, "ddim")])}


def at_kept_steps(states: Array) -> Part:
    """A step from a to b gives x′ = f + (b/a)(x − f), so the states also tell each guess f."""
    ratios = np.divide(LEVELS[1:], LEVELS[:-1]).reshape(-1, 1, 1, 1, 1)
    guesses = np.concatenate([(states[1:] - ratios * states[:-1]) / (1 - ratios), states[-1:]])
    return {"states": states[list(KEPT_STEPS)], "sample_guesses": guesses[list(KEPT_STEPS)]}


def saved(path: Path, make: Callable[..., Part], *args: object) -> Part:
    """`make(*args)`, or what an earlier run saved at `path`."""
    if not path.exists():
        unfinished = path.with_name("unfinished.npz")
        np.savez(unfinished, allow_pickle=False, **make(*args))
        unfinished.replace(path)
        print(path.stem, flush=True)
    with np.load(path) as arrays:
        return dict(arrays)


def assemble(f: TorchDenoiser, folder: Path) -> Part:
    photos = np.stack([photo(name) for name in PHOTOS])
    arrays = {"photos": photos, "noise": noise(1)[0]}
    arrays |= at_kept_steps(saved(folder / "samples.npz", samples, f)["states"])
    for make in (readings, sensitivity, directions):
        parts = [
            [saved(folder / f"{make.__name__}-{name}-{s}.npz", make, f, clean, s) for s in SIGMAS]
            for name, clean in zip(PHOTOS, photos, strict=True)
        ]
        arrays |= {key: np.array([[p[key] for p in row] for row in parts]) for key in parts[0][0]}
    return {name: array.astype(np.float16) for name, array in arrays.items()}


if __name__ == "__main__":
    import torch

    torch.set_num_threads(1)
    network = from_diffusers(MODEL, batch=8)
    network.module.eval().requires_grad_(False).to(memory_format=torch.channels_last)
    parts_folder = Path(sys.argv[1])
    parts_folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(FILE, allow_pickle=False, **assemble(network, parts_folder))
