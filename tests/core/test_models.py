"""PyTorch and diffusers models as f(x, σ), and the worked example of docs/core.md."""

import json
import os
import re
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from core import (
    InputError,
    example_picture,
    from_diffusers,
    from_torch,
    jacobian_spectrum,
    measure,
    sample,
)

need = import_module if os.environ.get("CI") else pytest.importorskip
torch, diffusers = need("torch"), need("diffusers")

X = np.random.default_rng(0).standard_normal((5, 2, 3))
ALPHAS = np.cumprod(1 - np.linspace(1e-4, 0.02, 1000))


class Gaussian(torch.nn.Module):
    """The best prediction for N(0, 0.5²), written from the definitions of ε and v."""

    def __init__(self, predicts, scheduled=False):
        super().__init__()
        self.predicts, self.scheduled, self.sizes = predicts, scheduled, []
        self.dropout = torch.nn.Dropout()

    def forward(self, x, level):
        self.sizes.append(len(x))
        sigma = level[:, None, None]
        if self.scheduled:
            kept = torch.tensor(ALPHAS)[sigma.round().long()]
            x, sigma = x / kept.sqrt(), (1 / kept - 1).sqrt()
        x0 = self.dropout(x) * 0.25 / (0.25 + sigma**2)
        noise, signal = (x - x0) / sigma, (1 + sigma**2) ** -0.5
        return {"x0": x0, "noise": noise, "v": signal * noise - signal * sigma * x0}[self.predicts]


@pytest.mark.parametrize("scheduled", [False, True])
@pytest.mark.parametrize("predicts", ["x0", "noise", "v"])
def test_every_prediction_gives_the_same_denoiser(predicts, scheduled):
    module = Gaussian(predicts, scheduled)
    f = from_torch(module, predicts, alphas_cumprod=ALPHAS if scheduled else None, batch=2)
    sigmas = np.r_[0, np.sqrt(1 / ALPHAS[[0, 100, 500, 999]] - 1)]
    assert f(X, sigmas) == pytest.approx(X * 0.25 / (0.25 + sigmas[:, None, None] ** 2))
    assert max(module.sizes) == 2 and module.dropout.training
    assert f(X.astype(np.float32), 1).dtype == np.float32 and f(X[:0], 1).shape == (0, 2, 3)


def test_the_instruments_agree_with_autograd():
    class Network(torch.nn.Module):
        """The gradient of a function, so its Jacobian is symmetric, as a good denoiser's is."""

        def __init__(self):
            super().__init__()
            self.weights = torch.nn.Parameter(torch.randn(30, 400) / 20)

        def forward(self, x, sigma):
            return torch.tanh(x @ self.weights.T) @ self.weights

    torch.manual_seed(0)
    network, x = Network(), torch.randn(400)
    jacobian = torch.func.jacrev(network)(x, None).detach().numpy()
    values, _ = jacobian_spectrum(from_torch(network), x, 0.1, 3)
    assert values == pytest.approx(np.linalg.eigvalsh(jacobian)[:-4:-1], rel=2e-3)
    read = measure(from_torch(network), x.repeat(500, 1), 0.01)
    assert abs(read.trace - jacobian.trace()) < 4 * read.trace_se < 1.5


def test_cifar10_follows_diffusers_own_scheduler():
    name = "google/ddpm-cifar10-32"
    f = from_diffusers(name)
    scheduler = diffusers.DDIMScheduler.from_pretrained(name, clip_sample=False)
    scheduler.set_timesteps(4)
    sigmas = [*f.sigmas[scheduler.timesteps], 0]
    clean = example_picture("photo")[None]
    x = clean + sigmas[0] * np.random.default_rng(0).standard_normal(clean.shape)
    theirs = torch.tensor(x).float().permute(0, 3, 1, 2) * scheduler.alphas_cumprod[750].sqrt()
    ours = sample(f, x, sigmas, "ddim")
    for t, sigma, found in zip(scheduler.timesteps, sigmas[1:], ours, strict=True):
        with torch.no_grad():
            theirs = scheduler.step(f.module(theirs, t).sample, t, theirs).prev_sample
        assert abs(found / np.hypot(1, sigma) - theirs.permute(0, 2, 3, 1).numpy()).max() < 1e-3
    assert f.sigmas[[0, -1]] == pytest.approx([0.01, 157.4], rel=1e-3)


def saved(folder, scheduler, **options):
    unet = diffusers.UNet2DModel(
        sample_size=4,
        block_out_channels=[8],
        norm_num_groups=4,
        down_block_types=["DownBlock2D"],
        up_block_types=["UpBlock2D"],
        **options,
    )
    diffusers.DDPMPipeline(unet, scheduler).save_pretrained(folder)
    return unet


@pytest.mark.parametrize(
    "settings",
    [
        {"prediction_type": "sample", "beta_schedule": "squaredcos_cap_v2"},
        {"prediction_type": "v_prediction", "rescale_betas_zero_snr": True},
        {"prediction_type": "epsilon", "variance_type": "learned_range"},
    ],
)
def test_a_saved_pipeline_gives_its_schedulers_clean_picture(settings, tmp_path):
    scheduler = diffusers.DDPMScheduler(clip_sample=False, **settings)
    unet = saved(tmp_path, scheduler, out_channels=6 if "variance_type" in settings else 3)
    f, noisy, t = from_diffusers(tmp_path), torch.randn(2, 3, 4, 4), 300
    with torch.no_grad():
        theirs = scheduler.step(unet(noisy, t).sample, t, noisy).pred_original_sample.numpy()
    x = (noisy / scheduler.alphas_cumprod[t].sqrt()).numpy()
    assert f(x, f.sigmas[t]) == pytest.approx(theirs, abs=1e-4)
    assert f(np.moveaxis(x, 1, 3), f.sigmas[t]) == pytest.approx(
        np.moveaxis(theirs, 1, 3), abs=1e-4
    )


def latent(folder):
    index = {part: ["diffusers", "UNet2DModel"] for part in ("unet", "scheduler", "vqvae")}
    (folder / "model_index.json").write_text(json.dumps(index), encoding="utf-8")
    return folder


def pipeline(folder, scheduler=diffusers.DDPMScheduler, **options):
    saved(folder, scheduler(), **options)
    return from_diffusers(folder)


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        ("not_a_module", lambda _: from_torch(print)),
        ("unknown_prediction", lambda _: from_torch(Gaussian("x0"), "epsilon")),
        ("bad_alphas_cumprod", lambda _: from_torch(Gaussian("x0"), alphas_cumprod=ALPHAS[::-1])),
        ("outside_schedule", lambda _: from_torch(Gaussian("x0"), alphas_cumprod=ALPHAS)(X, 200)),
        ("masked", lambda _: from_torch(Gaussian("x0"))(np.ma.masked_less(X, 0), 1)),
        ("model_not_loaded", from_diffusers),
        ("unsupported_model", lambda folder: from_diffusers(latent(folder))),
        ("unsupported_model", lambda folder: pipeline(folder, num_class_embeds=10)),
        ("unsupported_model", lambda folder: pipeline(folder, diffusers.ScoreSdeVeScheduler)),
        ("wrong_shape", lambda folder: pipeline(folder)(np.ones((1, 8, 8, 3)), 1)),
    ],
)
def test_bad_input_names_its_cause(cause, call, tmp_path):
    with pytest.raises(InputError) as caught:
        call(tmp_path)
    assert caught.value.cause == cause
    assert caught.value.message("en") != caught.value.message("ko")


def test_the_worked_example_shows_what_the_docs_say():
    manual = (Path(__file__).resolve().parents[2] / "docs/core.md").read_text(encoding="utf-8")
    code = re.search(r"## A worked example.*?```python\n(.*?)```", manual, re.S)[1]
    names = {}
    exec(code.replace("spread_and_pull.core", "core"), names)
    network, average, linear = (names["reads"][n] for n in ("network", "average", "linear"))
    assert average.error[0] > 64 > 1.5 * max(network.error[0], linear.error[0])
    assert average.trace[0] < average.error[0] / 10
    assert network.trace == pytest.approx(network.error, rel=0.1)
    assert (average.error < np.minimum(network.error, linear.error))[2:].all()
    assert names["copies"] == {"network": 0, "average": 1, "linear": 0}
