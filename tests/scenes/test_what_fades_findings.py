"""Page 3's sentences, against spectra that are measured here with NumPy alone."""

import numpy as np
import pytest

from core.data.pictures import Portrait, resized
from core.data.source import OwnData
from core.experiments.what_fades.bands import BANDS
from core.experiments.what_fades.subject import SIDE, noise_of, subject_of
from core.experiments.what_fades.waves import parts_of, picture_shares
from core.experiments.what_fades.wiener import fading
from pages.kit import catalog
from pages.kit.recording import record
from pages.lessons.what_fades.shared import SIGMA
from tests.scenes.checks import assert_sound, tried

K = np.fft.fftfreq(SIDE, 1 / SIDE)
RADIUS = np.hypot(K[:, None], K)
RING = np.rint(RADIUS).astype(int)
FACE, LESSON = Portrait(), catalog.lesson("what_fades")
STEPS = {step.name: step for step in LESSON.main.tour}
OWN = {
    "stripes": np.cos(2 * np.pi * 20 * np.arange(SIDE) / SIDE)[:, None, None] * np.ones((SIDE, 3)),
    "static": np.random.default_rng(5).uniform(-1, 1, (SIDE, SIDE, 3)),
    "blank": np.full((SIDE, SIDE, 3), 0.5),
}
every_picture = pytest.mark.parametrize("name", ["face", "photo", *OWN])
flat_or_not = pytest.mark.parametrize("flat", [0, 1])


def powers(picture):
    return np.mean(np.abs(np.fft.fft2(picture, axes=(0, 1), norm="ortho")) ** 2, axis=-1)


def spectrum(picture):
    """Rings 1 to 64."""
    return (np.bincount(RING.ravel(), powers(picture).ravel()) / np.bincount(RING.ravel()))[1:65]


def swept(scene, name, flat):
    """The clean picture, and at each stop sigma, the finding and the read-outs."""
    own = OwnData(OWN[name][None]) if name in OWN else None
    portrait = Portrait("picture" if own else name, own)
    view = record(f"what_fades?scene={scene}&picture={portrait.name}&flat={flat}", {"picture": own})
    assert_sound(view)
    film = view.stages[0].film
    rows = [{key: row[at] for key, row in film.numbers.items()} for at in range(len(SIGMA.stops))]
    findings = [key.removeprefix("answer.") for key in film.findings]
    clean = subject_of(portrait, bool(flat)).picture.astype(float)
    return clean, list(zip(SIGMA.stops, findings, rows, strict=True))


def after(scene, step, **query):
    return dict(tried("what_fades", scene, **query))[step].stages[0].readouts.numbers


@every_picture
@flat_or_not
def test_the_main_sentence_says_which_waves_have_drowned(name, flat):
    clean, stops = swept("fade", name, flat)
    power = spectrum(clean)
    level = power.std() < 0.01 * power.mean()
    for sigma, finding, shown in stops:
        up, last = power > sigma**2, int(shown["last"])
        falls = power[:8].mean() > 3 * power[32:].mean()
        claims = {
            "blank": np.ptp(clean, axis=(0, 1)).max() < 1e-4,
            "flat_none": level and up.all(),
            "flat_all": level and not up.any(),
            "none": up.all(),
            "all": not up.any(),
            "fine": falls and up[0] and not up[-1],
            "all_but_broad": up[0] and last <= 4 and not up[last:].any(),
            "uneven": (up[1:] & ~up[:-1]).any(),
        }
        assert claims[finding], (sigma, finding)
        assert last == max(np.flatnonzero(up) + 1, default=0)


@every_picture
@flat_or_not
def test_the_bands_sentence_agrees_with_its_bars_and_with_the_spectrum(name, flat):
    clean, stops = swept("bands", name, flat)
    means = np.array([powers(clean)[np.isin(RING, range(a, b + 1))].mean() for a, b in BANDS])
    strongest = spectrum(clean).max()
    for sigma, finding, shown in stops:
        up = (means > sigma**2).tolist()
        claims = {
            "level": np.ptp(means) < 0.01 * means.mean() + 1e-9,
            "all": all(up),
            "coarse": up[0] and not up[-1] and up == sorted(up, reverse=True),
            "uneven": up != sorted(up, reverse=True),
            "single_waves": not any(up) and strongest > sigma**2,
            "none": strongest < sigma**2,
        }
        assert claims[finding] and shown["standing"] == sum(up), (sigma, finding)


@every_picture
@flat_or_not
def test_the_likeness_sentence_agrees_with_its_curves(name, flat):
    for sigma, finding, shown in swept("likeness", name, flat)[1]:
        noisy, own, borrowed = (shown[key] for key in ("noisy", "estimate", "borrowed"))
        claims = {
            "either": round(own, 2) > round(noisy, 2) and own - borrowed < (borrowed - noisy) / 3,
            "mainly_own": round(own, 2) > round(noisy, 2) and borrowed < own,
            "little": own < noisy + 0.03,
        }
        assert claims[finding], (sigma, finding)


@every_picture
def test_noise_adds_power_and_the_filter_only_takes_it_away(name):
    clean, stops = swept("floor", name, 0)
    for sigma, _, shown in stops[::9]:
        assert spectrum(clean + sigma * noise_of(0)).sum() > 0.99 * spectrum(clean).sum()
        finest = spectrum(clean)[-1]
        assert shown["gain"] == pytest.approx(100 * finest / (finest + sigma**2), abs=0.01)


@pytest.mark.parametrize("slope", [0, 0.25, 2, 4])
def test_the_crossing_lies_inside_the_picture(slope):
    film = record(f"what_fades?tab=field&slope={slope}").stages[0].film
    radius = RADIUS[RADIUS > 0]
    power = film.numbers["constant"][0] / radius**slope
    for sigma, key, cutoff in zip(SIGMA.stops, film.findings, film.numbers["cutoff"], strict=True):
        up = power > sigma**2
        assert key == f"answer.{'all' if up.all() else 'some' if up.any() else 'none'}"
        assert cutoff <= radius.max() and (up == (radius <= cutoff)).all()


def test_the_formula_gives_no_crossing_where_there_is_none():
    for sigma, given in (0.02, False), (1, True), (30, False):
        ((tex, _),) = record(f"what_fades?tab=field&sigma={sigma}").formulas
        assert (r"k_\ast" in tex) == given


@pytest.mark.parametrize("seed", ["0", "1", "2"])
def test_the_hints(seed):
    for scene in "fade", "likeness":
        lost = after(scene, "lost", seed=seed)
        assert lost["noisy"] < 0.25 and lost["estimate"] > 0.7
    light, photo, flat = (
        fading(Portrait(name), flat, False, int(seed), (sigma,))
        for name, flat, sigma in [("face", False, 0.3), ("photo", False, 3), ("face", True, 0.3)]
    )
    assert (light.estimate_power[0] < light.power / 2)[40:].all()
    assert (light.noisy_power[0] > light.power)[40:].all()
    assert photo.slope < -2 and photo.findings == ["all_but_broad"]
    assert np.ptp(flat.gain) < 1e-3
    early = after("bands", "early", seed=seed)
    assert early["snr5"] < 0.5 and early["standing"] == 5 and round(0.3**2 / 8, 3) == 0.011
    level = after("bands", "flat", seed=seed)
    assert level["sigma0"] == pytest.approx(level["sigma5"], rel=1e-3)
    usual, steep = (after("field", step, seed=seed)["error"] for step in (None, "steep"))
    assert steep < usual / 2


def test_the_exercises_keys():
    blur, triple, blocks = (record(f"what_fades?scene={e.name}").values for e in LESSON.exercises)
    change = {"falls": -1, "stays": 0, "rises": 1}
    ratio = {"ninth": 1 / 9, "third": 1 / 3, "same": 1, "eighth": 1 / 8, "tiny": 1 / 64}
    first, second, third = (exercise.right for exercise in LESSON.exercises)
    assert np.sign(blur["noisy"] - blur["clean"]) == change[first]
    assert triple["after"] / triple["before"] == pytest.approx(ratio[second], rel=0.01)
    assert triple["few"] / triple["many"] == pytest.approx(1 / 9, rel=0.2)
    assert blocks["measured"] / 3 == pytest.approx(ratio[third], rel=0.1)


def test_the_tours_waves_repeat_as_often_as_they_say_and_add_up_to_the_face():
    parts, clean = parts_of(FACE, False), subject_of(FACE).picture
    for wave, k in zip(parts.single, parts.frequencies, strict=True):
        assert RADIUS.ravel()[powers(resized(wave, SIDE)).argmax()] == k
    misses = [
        np.std(part - clean[:: SIDE // len(part), :: SIDE // len(part)]) for part in parts.sums
    ]
    assert misses == sorted(misses, reverse=True) and misses[1] < 0.7 * clean.std()
    assert parts.counts.tolist() == [np.sum(np.isin(RING, range(1, k))) for k in (2, 5, 17, 99)]


def test_the_tours_claims_and_keys():
    face, noise = spectrum(subject_of(FACE).picture), spectrum(noise_of(0))
    assert face[0] > 2000 * face[-1]
    assert noise[:8].mean() / noise[32:].mean() == pytest.approx(1, abs=0.3)
    assert STEPS["floor"].task.right == "equal"
    start, end = picture_shares(FACE, False, (STEPS["drown"].value, STEPS["drown"].task.to))
    assert start.min() > 0.9 and end[0] > 0.5 > end[1] > end[2]
    result = fading(FACE, False, False, 0, (STEPS["filter"].value,))
    assert result.noisy_correlation[0] < 0.25 and result.estimate_correlation[0] > 0.7
    assert result.gain[0, 16:].max() < 0.1 and STEPS["filter"].task.right == "blurred"


@pytest.mark.parametrize(
    "query", ["sigma=10", "picture=photo&borrowed=1&seed=3", "flat=1&sigma=.3"]
)
def test_the_snippet_prints_what_the_page_shows(query, capsys):
    view = record(f"what_fades?{query}")
    exec(view.code, {})
    shown = view.stages[0].readouts.texts
    assert capsys.readouterr().out.replace("-", "−").splitlines() == [
        f"highest frequency above the noise: {shown['last']}",
        f"likeness: noisy {shown['noisy']}, estimate {shown['estimate']}",
        f"slope of the spectrum: {shown['slope']}",
    ]
