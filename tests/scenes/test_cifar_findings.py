"""What pages 6 and 8 say of the recorded network is true of the recording."""

import subprocess
import sys

import numpy as np
import pytest

from core.experiments.cifar.recording import FILE, PHOTOS, PIXEL, SIGMAS, recorded
from core.experiments.dimension.cifar import study
from core.experiments.iteration.cifar import run
from pages.kit.recording import record
from tests.scenes.checks import at_each_stop, hinted


def stage_of(photo):
    return record(f"dimension?tab=cifar&cifar_photo={photo}").stages[0]


def test_the_recording_is_small_and_plays_without_its_libraries():
    assert FILE.stat().st_size <= 3_000_000
    program = (
        "import sys; sys.modules.update(torch=None, diffusers=None, skimage=None);"
        "from pages.kit.recording import record;"
        "assert all('ecorded' in record(p + '?tab=cifar&lang=en').remarks[0]"
        " for p in ('dimension', 'iteration'))"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=FILE.parents[1])


@pytest.mark.parametrize("photo", PHOTOS)
def test_each_sentence_over_sigma(photo):
    staged = stage_of(photo)
    for finding, sigma, shown in at_each_stop(staged):
        gap = abs(shown["error"] - shown["trace"])
        if finding == "flat":
            assert photo == "grey" and 1 < shown["error"] < 60
        elif finding == "apart":
            assert sigma > 0.2 and gap > 1  # so the rounded numbers differ too
        else:
            assert photo != "grey" and gap < 0.21 * max(shown["error"], shown["trace"])


@pytest.mark.parametrize("photo", PHOTOS[:3])
def test_a_photo_has_no_plateau_and_its_readings_agree_under_light_noise(photo):
    read = study(photo).read
    for curve in (read.error, read.trace):
        assert (curve[:-1] > 1.3 * curve[1:]).all()
    assert read.error[:3] == pytest.approx(read.trace[:3], rel=0.1)


@pytest.mark.parametrize("photo", PHOTOS)
def test_the_ring_is_the_least_that_holds_nine_tenths(photo):
    found = study(photo)
    distances = np.linalg.norm(np.moveaxis(np.indices((32, 32)), 0, -1) - PIXEL, axis=-1)
    for shares, radius in zip(found.shares, found.radii, strict=True):
        assert (
            shares[distances < radius - 1e-6].sum() < 0.9 <= shares[distances < radius + 1e-6].sum()
        )


@pytest.mark.parametrize("photo", PHOTOS[:3])
def test_the_window_is_small_under_light_noise_and_wide_under_heavy(photo):
    radii = dict(zip(SIGMAS, study(photo).radii, strict=True))
    assert radii[0.1] < 4 and radii[5] > 2 * radii[0.1]


def test_the_directions_are_orthonormal_and_in_order():
    rows = recorded("vectors").reshape(-1, 4, 3072)
    assert abs(rows @ rows.swapaxes(1, 2) - np.eye(4)).max() < 2e-3
    assert (np.diff(recorded("values")) <= 0).all()


def test_the_hints():
    shown = hinted("dimension", "cifar")
    assert 0.45 < shown["close"]["trace"] / 3072 < 0.55
    assert 24 < shown["far"]["trace"] < 100 and shown["far"]["radius"] > 2 * shown[None]["radius"]
    assert shown["grey"]["error"] < shown[None]["error"] / 10
    assert study("grey").read.trace.min() < 0  # as its remark says


def test_each_sentence_from_noise_to_pictures():
    made, staged = run(), record("iteration?tab=cifar").stages[0]
    assert made.states.shape[1] == 8
    for (finding, _, shown), x, guess in zip(
        at_each_stop(staged), made.states, made.guesses, strict=True
    ):
        likeness = np.corrcoef(guess.ravel(), made.states[-1].ravel())[0, 1]
        smoothness = np.corrcoef(x[:, 1:].ravel(), x[:, :-1].ravel())[0, 1]
        assert {
            "start": abs(smoothness) < 0.02 and abs(x.std() - 1) < 0.02,
            "forming": smoothness < 0.1 and likeness < 0.97,
            "settled": likeness > 0.97 and shown["sigma"] > 0,
            "done": smoothness > 0.8 and abs(x).max() < 1.1,
        }[finding], (finding, likeness, smoothness)
