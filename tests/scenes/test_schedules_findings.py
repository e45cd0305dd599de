"""Page 4's sentences, against the two scales that its pictures are mixed with."""

import numpy as np
import pytest

from core.data.pictures import Portrait
from core.data.source import OwnData
from core.experiments.schedules.brightness import EDGES, histograms
from core.experiments.what_fades.subject import subject_of
from core.schedules import SCHEDULES
from pages.kit import catalog
from pages.kit.recording import record
from pages.lessons.schedules.settings import CHOSEN, TIME, tuned
from tests.scenes.checks import assert_sound, tried

LESSON = catalog.lesson("schedules")
STEPS = {step.name: step for step in LESSON.main.tour}
every_choice = pytest.mark.parametrize(
    "query",
    [
        "",
        "show=cosine",
        "show=geometric,sd,edm,flow",
        "show=flow,ddpm,cosine&zero_terminal=1",
        "show=cosine,flow",
        "show=geometric,book&geometric_sigma_min=0.5&geometric_sigma_max=1&book_diffusion=0.5",
        "show=sd,ddpm&sd_beta_start=1e-5&sd_beta_end=0.002&ddpm_beta_start=1e-5&ddpm_beta_end=0.002",
    ],
)


def chosen(view):
    return tuned(view, view.get(CHOSEN))


def columns(numbers, key):
    """One read-out of every schedule: (schedules, ...)."""
    return np.array([numbers[f"{key}{i}"] for i in range(5) if f"{key}{i}" in numbers])


def after(scene, step):
    return next(view for name, view in tried("schedules", scene) if name == step)


@every_choice
@pytest.mark.parametrize("match", ["time", "snr", "scale"])
def test_the_main_sentence_says_how_the_pictures_compare(query, match):
    view = record(f"schedules?match={match}&{query}")
    assert_sound(view)
    film = view.stages[0].film
    rows = (columns(film.numbers, key).T for key in ("a", "b", "t", "share"))
    for stop, key, a, b, t, share in zip(TIME.stops, film.findings, *rows, strict=True):
        angle = np.arctan2(b, a)  # how far the mix has turned from the picture to the noise
        alike = np.ptp(angle) < 1e-5
        claims = {
            "one": len(a) == 1,
            "clean": (b < 0.06 * a).all(),
            "pure": (a == 0).all(),
            "close": (t == stop).all() and np.ptp(angle) < 0.12,
            "apart": (t == stop).all() and not alike,
            "same_snr": alike,
            "same_pixels": np.ptp(a) + np.ptp(b) < 1e-5,
            "out_of_reach": set(t[np.abs(angle - angle[0]) > 1e-7]) in ({0}, {1}, {0, 1}),
        }
        assert claims[key.removeprefix("answer.")], (stop, key)
        assert share == pytest.approx(np.cos(angle) ** 2, abs=1e-12)


def test_alpha_bar_is_ddpms_product_and_the_cosines_end_is_its_own():
    shown = record("schedules?t=1").stages[0].readouts.numbers
    assert shown["share1"] == pytest.approx(np.prod(1 - np.linspace(1e-4, 0.02, 1000)))
    assert shown["log_snr2"] < shown["log_snr1"] - 9


@every_choice
def test_noise_catches_up_when_the_sentence_says(query):
    view, t = record(f"schedules?tab=curves&{query}"), np.linspace(0, 1, 20_001)
    times = [t[np.flatnonzero(np.subtract(*s.scales(t)) < 1e-9)[0]] for s in chosen(view)]
    said = [float(view.values[end]) for end in ("early", "late")]
    assert said == pytest.approx([min(times), max(times)], abs=1e-3)
    claims = {"one": len(times) == 1, "close": np.ptp(times) < 0.2, "apart": np.ptp(times) > 0.02}
    assert claims[view.finding.removeprefix("answer.")]


@every_choice
def test_totals_differ_only_where_the_ends_do(query):
    view, z = record(f"schedules?tab=information&{query}"), np.linspace(-9, 9, 2001)

    def held(snr):
        """The information about a fair coin that is left at this SNR."""
        snr, weights = min(snr, 1e4), np.exp(-z * z / 2)
        return np.log(2) - np.average(np.logaddexp(0, -2 * (snr + snr**0.5 * z)), weights=weights)

    lost = [held(each.snr(0)) - held(each.snr(1)) for each in chosen(view)]
    claims = {
        "one": len(lost) == 1,
        "same": np.ptp(lost) < 0.007,
        "different": np.ptp(lost) > 0.003,
    }
    assert claims[view.finding.removeprefix("answer.")]
    assert float(view.values["total"]) == pytest.approx(lost[0], abs=2e-3)


@pytest.mark.parametrize("query", ["", "picture=photo&edm_rho=1&zero_terminal=1", "steps=7"])
def test_steps_are_counted_where_the_bands_drown(query):
    view = record(f"schedules?tab=steps&{query}")
    bands = record(f"what_fades?tab=bands&{query}").stages[0].readouts.numbers
    staged, schedules = view.stages[0], tuned(view, tuple(SCHEDULES))
    film, stops = (staged.typed_frame, [7]) if staged.typed_frame else (staged.film, staged.stops)
    for at, n in enumerate(map(int, stops)):
        levels = [each.sigma(np.linspace(0, 1, n + 1)[1:]) for each in schedules]
        counts = [sum(bands["sigma5"] < s < bands["sigma0"] for s in row) for row in levels]
        assert [film.numbers[end][at] for end in ("least", "most")] == [min(counts), max(counts)]
        assert (film.findings[at] == "answer.equal") == (len(set(counts)) == 1)


def test_the_last_pictures_follow_the_readers_parameters():
    query = "ddpm_beta_end=0.0104&book_diffusion=50&sd_beta_end=0.03&t=1&show=book,sd,ddpm"
    above, below = record(f"schedules?{query}"), record(f"schedules?{query}&tab=terminal")
    for i, name in enumerate(("book", "sd", "ddpm")):
        sigma = above.stages[0].readouts.numbers[f"sigma{i}"]
        assert below.stages[0].readouts.numbers[f"sigma_{name}"] == sigma
        assert f"<td>{sigma:.4g}</td>" in below.tables[0] or sigma > 1000


@pytest.mark.parametrize("name", ["face", "photo", "picture"])
def test_what_is_left_at_the_end(name):
    own = OwnData(np.random.default_rng(0).uniform(-0.2, 1, (1, 128, 128, 3)))
    film = record(f"schedules?tab=terminal&picture={name}", {"picture": own}).stages[0].film
    clean = subject_of(Portrait(name, own), False).picture
    power = np.mean(np.abs(np.fft.fft2(clean, axes=(0, 1), norm="ortho")) ** 2, axis=-1).ravel()
    for key, sigma in zip(film.findings, film.numbers["sigma_book"], strict=True):
        shapes, colour = power[1:].max() / sigma**2, power[0] / sigma**2
        # One wave may be stronger than its ring's mean, which is what the filter goes by.
        claims = {"shapes": shapes > 1, "colour": colour > 1 and shapes < 8, "trace": colour < 1}
        assert claims[key.removeprefix("answer.")], (sigma, key)
    assert np.isinf(film.numbers["sigma_zero"]).all()


@pytest.mark.parametrize("ratio", [2, 4, 8])
def test_a_wider_picture_needs_as_many_times_the_sigma(ratio):
    staged = record(f"schedules?tab=resolution&ratio={ratio}").stages[0]
    assert staged.film.numbers["raised"] == pytest.approx(ratio * np.array(staged.stops))
    assert staged.film.numbers["measured_raised"] == pytest.approx(staged.stops, rel=0.1)


def test_the_hints():
    shown = {step: view.stages[0].readouts.numbers for step, view in tried("schedules", "compare")}
    book, ddpm, cosine = columns(shown["half"], "sigma")
    assert ddpm > book and cosine < 1.1
    assert np.ptp(columns(shown["align"], "log_snr")) < 1e-6 < np.ptp(columns(shown["align"], "a"))
    assert np.ptp(columns(shown["same"], "a")) < 1e-6 < np.ptp(columns(shown["same"], "t"))
    assert (columns(shown["others"], "a") == 1).tolist() == [True, False, True, False]
    fast = after("terminal", "fast").stages[0].readouts
    assert fast.value == 250 * 4 and fast.numbers["sigma_book"] < fast.numbers["sigma_ddpm"]
    assert after("information", "ends").finding == "answer.same"
    t, coarsest = np.arange(1, 18) / 18, record("what_fades?tab=bands").stages[0].readouts
    (edm,) = tuned(after("steps", "rho"), ("edm",))
    assert np.mean(edm.sigma(t) > coarsest.numbers["sigma0"]) > 0.8
    (flow,) = tuned(after("steps", "shift"), ("flow",))
    assert flow.sigma(t) == pytest.approx(3 * SCHEDULES["flow"].sigma(t))


def test_the_exercises_keys():
    halfway, pure, bigger = (record(f"schedules?scene={e.name}").values for e in LESSON.exercises)
    first, second, third = (exercise.right for exercise in LESSON.exercises)
    left = float(halfway["ddpm"].removesuffix("%"))
    assert {"most": left > 65, "half": 40 < left < 60, "little": left < 10}[first]
    leak = pure["leak"]
    assert {"zero": leak == 0, "small": 0 < leak < 1, "large": 24 < leak < 100}[second]
    assert min(bigger, key=lambda option: abs(bigger[option] - 1)) == third


def test_the_tours_claims_and_keys():
    def widths(name):
        bars = histograms(Portrait(), 0, *SCHEDULES[name].scales(TIME.stops))
        return np.sqrt(bars @ ((EDGES[1:] + EDGES[:-1]) / 2) ** 2 / bars.sum(axis=1))

    def at(step, t=None):
        settings = "".join(f"&{name}={value}" for name, value in STEPS[step].settings.items())
        return record(f"schedules?t={t or STEPS[step].value}{settings}").stages[0].readouts.numbers

    piled, shrunk = widths("book"), widths("ddpm")
    assert piled[-1] > 3 * piled[0] and (np.diff(piled) > 0).all() and shrunk.max() < 1.05
    shares = columns(at("share", STEPS["share"].task.to), "share")
    assert shares[:2] == pytest.approx([1 / 3, 1 / 2], abs=0.03)
    assert at("ratio", STEPS["ratio"].task.to)["log_snr1"] == pytest.approx(0, abs=0.15)
    sigma, task = columns(at("third"), "sigma"), STEPS["third"].task
    assert (task.options[sigma.argmin()], task.options[sigma.argmax()]) == (task.right, "ddpm")
    matched = at("match")
    assert np.ptp(columns(matched, "a")) + np.ptp(columns(matched, "b")) < 1e-6
    assert np.ptp(columns(matched, "t")) > 0.2 and STEPS["match"].task.right == "same"


@pytest.mark.parametrize("match", ["time", "snr", "scale"])
def test_the_snippet_prints_what_the_page_shows(match, capsys):
    view = record(f"schedules?match={match}&ddpm_beta_end=0.0104")
    exec(view.code, {})
    printed, shown = capsys.readouterr().out, view.stages[0].readouts.texts
    for i in range(3):
        t, a, b, sigma, share = (shown[f"{key}{i}"] for key in ("t", "a", "b", "sigma", "share"))
        assert f"t = {t}: {a} x0 + {b} eps\n  sigma = {sigma}, alpha bar = {share}\n" in printed
