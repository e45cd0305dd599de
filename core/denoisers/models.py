"""PyTorch and diffusers models as denoisers f(x, σ). Neither library loads until it is needed."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy import torch
lazy from diffusers import DDPMPipeline

from ..checks import as_count, as_numbers, as_points, as_row_sigmas, stack_of
from ..errors import InputError
from ..progress import checkpoint
from ..threads import slices
from ..types import Array

# Each gives x₀ from x = x₀ + σε and the network's output. v is (ε − σx₀) / √(1 + σ²), as in
# Salimans and Ho (2022).
TO_CLEAN: dict[str, Callable[[Array, Array, Array], Array]] = {
    "x0": lambda x, output, sigma: output,
    "noise": lambda x, output, sigma: x - sigma * output,
    "v": lambda x, output, sigma: (x / np.hypot(1, sigma) - sigma * output) / np.hypot(1, sigma),
}
DIFFUSERS_PREDICTIONS = {"sample": "x0", "epsilon": "noise", "v_prediction": "v"}
BATCH_NUMBERS = 2**16
"""The numbers in one batch of a network's input, unless the caller sets its size."""
SLACK = 0.01
"""A σ may pass the end of a schedule by this share, since people round 0.010001 to 0.01."""


class TorchDenoiser:
    """A network, called in batches on its own device. It takes and gives NumPy arrays.

    `sigmas` holds the rising noise level of each step of its schedule, or None if it has none.
    """

    def __init__(self, module: Any, predicts: str, sigmas: Array | None, batch: int | None) -> None:
        if not isinstance(module, torch.nn.Module):
            raise InputError("not_a_module", found=type(module).__name__)
        if not isinstance(predicts, str) or predicts not in TO_CLEAN:
            raise InputError("unknown_prediction", predicts=predicts, known=", ".join(TO_CLEAN))
        self.module, self.predicts, self.sigmas = module, predicts, sigmas
        self._batch = None if batch is None else as_count(batch, "batch")

    def __call__(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        points = as_points(x, "x")
        levels = as_row_sigmas(sigma, len(points))
        guess = points.copy()  # at σ = 0, x is clean already
        noisy = np.flatnonzero(levels > 0)
        self._check_range(levels[noisy])
        size = self._batch or BATCH_NUMBERS * len(points) // max(points.size, 1)
        with _evaluating(self.module):
            for part in slices(len(noisy), size):
                checkpoint()
                guess[noisy[part]] = self._denoise(points[noisy[part]], levels[noisy[part]])
        return guess

    def steps(self, levels: Array) -> Array:
        """What the network is told of each σ: its fractional step, or with no schedule σ itself."""
        if self.sigmas is None:
            return levels
        return np.interp(np.log(levels), np.log(self.sigmas), np.arange(len(self.sigmas)))

    def _check_range(self, levels: Array) -> None:
        if np.inf in levels:
            raise InputError("sigma_not_positive", sigma=np.inf)
        if self.sigmas is not None:
            low, high = self.sigmas[[0, -1]]
            outside = levels[(levels < low * (1 - SLACK)) | (levels > high * (1 + SLACK))]
            if len(outside):
                raise InputError("outside_schedule", sigma=outside[0], low=low, high=high)

    def _denoise(self, x: Array, levels: Array) -> Array:
        sigma = levels.reshape(-1, *[1] * (x.ndim - 1))
        # With a schedule, it was trained on x scaled to unit variance.
        output = self._run(x if self.sigmas is None else x / np.hypot(1, sigma), self.steps(levels))
        if output.shape != x.shape:
            raise InputError("guess_wrong_shape", found=output.shape, wanted=x.shape)
        return TO_CLEAN[self.predicts](x, output, sigma)

    def _run(self, x: Array, level: Array) -> Array:
        tensors = (*self.module.parameters(), *self.module.buffers())
        like = next((t for t in tensors if t.is_floating_point()), torch.from_numpy(x))
        # In half precision, the steps of a schedule would round to every second or fourth one.
        exact = like.dtype if self.sigmas is None else torch.promote_types(like.dtype, torch.float)
        with torch.no_grad():
            output = self._forward(
                torch.tensor(x, dtype=like.dtype, device=like.device),
                torch.tensor(level, dtype=exact, device=like.device),
            )
        if not isinstance(output, torch.Tensor):
            raise InputError("not_a_tensor", found=type(output).__name__)
        return output.detach().cpu().double().numpy()

    def _forward(self, x: Any, level: Any) -> Any:
        output = self.module(x, level)
        return getattr(output, "sample", output)  # diffusers wraps its tensor


class DiffusersDenoiser(TorchDenoiser):
    """A UNet2DModel. Pictures are (M, H, W, C) as elsewhere here, or PyTorch's (M, C, H, W)."""

    def __call__(self, x: ArrayLike, sigma: ArrayLike) -> Array:
        pictures, config = as_points(x, "x"), self.module.config
        height, width = np.broadcast_to(config.sample_size, 2).tolist()
        shape = (height, width, config.in_channels)
        if pictures.shape[1:] == shape:
            return super().__call__(pictures.transpose(0, 3, 1, 2), sigma).transpose(0, 2, 3, 1)
        if pictures.shape[1:] == (config.in_channels, height, width):
            return super().__call__(pictures, sigma)
        raise InputError("wrong_shape", name="x", found=pictures.shape, wanted=stack_of(shape))

    def _forward(self, x: Any, level: Any) -> Any:
        return super()._forward(x, level)[:, : x.shape[1]]  # further channels hold a variance


def from_torch(
    module: Any,
    predicts: str = "x0",
    *,
    alphas_cumprod: ArrayLike | None = None,
    batch: int | None = None,
) -> TorchDenoiser:
    """A module that predicts "x0", "noise" or "v", as f(x, σ).

    It is called as module(x, sigma), with x = x₀ + σε and a σ for each row. Given its DDPM-style
    schedule `alphas_cumprod`, it is called as module(√ᾱ·x, t), where the step t may be fractional.
    """
    sigmas = None if alphas_cumprod is None else _schedule_sigmas(alphas_cumprod)
    return TorchDenoiser(module, predicts, sigmas, batch)


def from_diffusers(name_or_folder: str | os.PathLike, *, batch: int | None = None) -> TorchDenoiser:
    """An unconditional diffusers pipeline on pixels, from the Hugging Face Hub or a folder."""
    name = os.fspath(name_or_folder)
    try:
        index: Any = DDPMPipeline.load_config(name)
        parts = {key: part[-1] for key, part in index.items() if isinstance(part, list)}
        if set(parts) != {"unet", "scheduler"} or parts["unet"] != "UNet2DModel":
            raise InputError("unsupported_model", name=name)  # before any weights are fetched
        pipeline = DDPMPipeline.from_pretrained(name)
    except OSError as error:
        raise InputError("model_not_loaded", name=name, reason=error) from error
    unet, scheduler = pipeline.unet, pipeline.scheduler
    predicts = DIFFUSERS_PREDICTIONS.get(scheduler.config.get("prediction_type", "epsilon"))
    takes_steps = unet.config.time_embedding_type == "positional" and unet.class_embedding is None
    if not (predicts and takes_steps and hasattr(scheduler, "alphas_cumprod")):
        raise InputError("unsupported_model", name=name)
    return DiffusersDenoiser(unet, predicts, _schedule_sigmas(scheduler.alphas_cumprod), batch)


def _schedule_sigmas(alphas_cumprod: ArrayLike) -> Array:
    """σ = √((1 − ᾱ) / ᾱ) at each step, without a last step that keeps no signal at all."""
    kept = as_numbers(alphas_cumprod, "alphas_cumprod").astype(np.float64)
    if kept.ndim != 1 or len(kept) < 2 or not (np.diff([1, *kept]) < 0).all() or kept[-1] < 0:
        raise InputError("bad_alphas_cumprod")
    return np.sqrt(1 / kept[kept > 0] - 1)


@contextmanager
def _evaluating(module: Any) -> Iterator[None]:
    """Turns dropout and batch statistics off, and then leaves each layer as it was."""
    training = [layer for layer in module.modules() if layer.training]
    module.eval()
    try:
        yield
    finally:
        for layer in training:
            layer.training = True
