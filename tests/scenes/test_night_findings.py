"""Each claim of page 5's night photo, and of the denoiser that stands beside a stranger."""

import numpy as np
import pytest
from scipy.ndimage import gaussian_gradient_magnitude, laplace

from core import PatchDenoiser, example_picture
from core.data.pictures import Portrait, load_portrait
from core.data.source import OwnData, Source
from core.experiments.normal_tangent.faces import restore
from core.experiments.normal_tangent.night import SIZE, night, point_at
from pages.kit.recording import record
from pages.kit.tour import settled
from pages.lessons.normal_tangent.night import EYE, NOISE, TOUR, WALL
from tests.scenes.checks import at_each_stop, hinted

PHOTO, STEPS = Portrait("photo"), {step.name: step for step in settled(TOUR)}
LINK = "normal_tangent?tab=night"


def own(picture):
    return Portrait("picture", OwnData(picture[None].astype(np.float32)))


def kind_number(weights):
    """The mean place in the gallery, which runs from flat to busy."""
    return weights @ np.arange(weights.shape[-1])


def test_each_sentence_holds_and_each_is_met():
    rng, met = np.random.default_rng(0), set()
    chequers = (-1) ** np.indices((SIZE, SIZE, 1)).sum(axis=0)
    cases = [
        (PHOTO, NOISE.stops),
        (Portrait("face"), (0.035, 1.1)),
        (own(np.ones((SIZE, SIZE, 3))), (0.035, 1.1)),
        (own(rng.uniform(-0.3, 0.3, (SIZE, SIZE, 3))), (0.035, 0.2, 0.56)),
        (own(chequers * (0.5, -0.5, 0.5)), (0.035, 0.2, 0.4)),
    ]
    for portrait, sigmas in cases:
        run = night(portrait, sigmas, 0)
        fine = laplace(run.clean, axes=(0, 1))
        for k, (sigma, finding) in enumerate(zip(sigmas, run.findings, strict=True)):
            left = np.mean((run.denoised[k] - run.clean) ** 2) / sigma**2
            lost = np.square(laplace(run.denoised[k], axes=(0, 1)) - fine).sum()
            holds = {
                "cleans": left < 0.51,
                "blurs": left < 0.51 and lost > 0.5 * np.square(fine).sum(),
                "hesitates": 0.49 < left < 1.02,
                "harms": left > 0.98,
            }
            assert holds[finding], (finding, sigma)
            assert run.left[k] == pytest.approx(left, rel=0.02)
            met.add(finding)
    assert met == set(holds)


def test_it_opens_on_the_photo_and_takes_the_readers_own():
    assert record(LINK).stages[0].recipe.args[0] == PHOTO
    mine = own(example_picture("face", 64))
    stage = record(f"{LINK}&picture=picture", {"picture": mine.own}).stages[0]
    assert stage.recipe.args[0] == mine
    assert all(n["left"] < 0.5 for _, _, n in at_each_stop(stage))


def test_pointing_gives_the_patch_under_the_point():
    places = np.array([EYE, WALL, (0, 1), (0.97, 0.03)])
    at, run = point_at(PHOTO, (0.2,), 0, places), night(PHOTO, (0.2,), 0)
    assert ((at.boxes[:, :2] <= places) & (places <= at.boxes[:, 2:])).all()
    for k, (left, _, _, top) in enumerate(at.boxes * SIZE):
        patch = np.s_[round(SIZE - top) :, round(left) :]
        x = (run.clean + 0.2 * run.noise)[patch][:6, :6]
        assert at.clean[k] + 0.2 * at.noise[k] == pytest.approx(x)
        alone = PatchDenoiser().posterior(x[None], 0.2)
        assert at.weights[0, k] == pytest.approx(alone.weights.ravel(), abs=1e-3)
        assert at.trace[0, k] == pytest.approx(alone.trace.item(), abs=0.01)
    assert np.array_equal(point_at(PHOTO, (0.2,), 0, np.array([(-1, 2)])).boxes, at.boxes[2:3])


def test_the_hints():
    n = hinted("normal_tangent", "night")
    assert 2.9 < n["wall"]["here"] < 6
    assert kind_number(point_at(PHOTO, (0.2,), 0, np.array([WALL])).weights) < 3
    assert n["faint"]["here"] > 1.4 * n[None]["here"]
    assert n["dark"]["heaviest"] < 30 < 80 < n[None]["heaviest"]
    assert night(PHOTO, (0.8,), 0).findings == ["blurs"]


@pytest.mark.parametrize("seed", range(2))
def test_the_tour(seed):
    sigma, places = STEPS["guess"].value, np.array([WALL, EYE])
    wall, eye = kind_number(point_at(PHOTO, (STEPS["kinds"].value,), seed, places).weights[0])
    assert wall < 3 < 20 < eye
    wall, eye = point_at(PHOTO, (STEPS["trace"].value,), seed, places).trace[0]
    assert wall < 10 < 20 < eye

    run, clean = night(PHOTO, (sigma,), seed), load_portrait(PHOTO, SIZE)
    erased = (clean + sigma * run.noise - run.denoised[0]).ravel()
    assert run.likeness[0] > 0.95
    assert abs(np.corrcoef(erased, clean.ravel())[0, 1]) < 0.05
    error = np.square(run.denoised[0] - clean).mean(-1)
    steepness = gaussian_gradient_magnitude(clean.mean(-1), 1)
    assert STEPS["guess"].task.right == "eyes"
    assert error[47:55, 46:82].mean() > 4 * error[20:90, 108:].mean()
    assert error[steepness > np.quantile(steepness, 0.8)].mean() > 1.5 * error.mean()


@pytest.mark.parametrize("channels", [1, 3])
def test_beside_a_stranger_stands_a_denoiser_that_works(channels):
    photo = example_picture("photo", 256)[..., :channels]
    tiles = photo.reshape(8, 32, 8, 32, -1).swapaxes(1, 2).reshape(64, 32, 32, -1)
    for seed in range(3):
        run = restore(Source("pictures", own=OwnData(tiles)), (0.1, 0.3, 1.0), seed)
        assert (run.rival.error < 0.6 * run.error_before).all()
        assert run.rival.error[0] < run.denoised.error[0]
        assert run.rival.by_patches[0]
