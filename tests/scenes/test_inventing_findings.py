"""The claims of page 8's tabs on copying, inventing and guidance."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from core.data.catalogues import CATALOGUES, catalogue
from core.data.source import Source
from core.experiments.iteration import guidance, inventing, memory
from pages.kit.link import LinkState
from pages.kit.recording import record, record_part
from pages.lessons.iteration import LESSON
from pages.lessons.iteration.invent import STORED, WIDTH
from tests.scenes.checks import at_each_stop, hinted, tried


def syllable(letter):
    return catalogue("hangul").pictures(np.array([ord(letter) - ord("가")]))


def verdict(sample, stored):
    indices = np.array([ord(letter) - ord("가") for letter in stored])
    return inventing.judge(sample, catalogue("hangul"), indices)[0][0]


def test_the_judge_knows_copies_new_syllables_and_flaws():
    assert len(catalogue("hangul")) == 11172
    assert verdict(syllable("각"), "각문") == "copy"
    assert verdict(syllable("간"), "각문") == "new"
    assert verdict(syllable("갹"), "각문") == "new"  # one short stroke more
    assert verdict(np.minimum(syllable("각"), syllable("문")), "각문") == "broken"
    stray = syllable("이")
    stray[0, 22, 2:6] = -1
    assert verdict(stray, "이") == verdict(stray, "각") == "broken"


@pytest.mark.parametrize("name", CATALOGUES)
def test_members_are_told_apart_and_noise_is_none_of_them(name):
    members = catalogue(name)
    stored, unseen = np.split(members.chosen(120), 2)
    assert np.array_equal(members.closest(members.pictures(unseen)), unseen)
    assert set(inventing.judge(members.pictures(stored), members, stored)[0]) == {"copy"}
    assert np.mean(inventing.judge(members.pictures(unseen), members, stored)[0] == "new") > 0.95
    noise = np.random.default_rng(0).uniform(-1, 1, (5, *members.levels.shape[1:]))
    assert set(inventing.judge(noise, members, stored)[0]) == {"broken"}


def test_traits_name_the_right_members():
    firsts = np.array([ord(letter) - ord("가") for letter in "글맘숲"])
    wanted = [kind for _, kind in guidance.LABELS["hangul"].values()]
    assert catalogue("hangul").kind_of(firsts, 0).tolist() == wanted
    faces, (trait, kind) = catalogue("cast"), guidance.LABELS["cast"]["crown"]
    is_golden = np.abs(faces.levels[:, 4, 16] - np.array([255, 210, 31])).max(axis=1) < 20
    assert np.array_equal(is_golden, faces.kind_of(np.arange(len(faces)), trait) == kind)


def test_inventing_says_what_it_shows():
    for step, view in tried("iteration", "invent"):
        staged = view.stages[0]
        name, count, _, seed = staged.recipe.args
        for finding, width, n in at_each_stop(staged):
            assert n["copy"] + n["new"] + n["broken"] == pytest.approx(1)
            assert {
                "only_copies": n["new"] == n["broken"] == 0,
                "invents": n["new"] > 0.1,
                "copies": n["copy"] > n["new"] + n["broken"] and n["new"] < 0.2,
                "breaks": n["broken"] > n["new"] + n["copy"] and n["new"] < 0.2,
                "mixed": min(n["copy"], n["broken"]) > 2 * n["new"],
            }[finding], (step, width)
            found = inventing.batch(name, count, width, seed)
            for each in inventing.Verdict:
                assert abs(np.mean(found.shown == each) - n[each]) <= 1 / inventing.SHOWN
        at = staged.readouts.numbers
        shown = inventing.batch(name, count, staged.readouts.value, seed)
        new = shown.regions[shown.shown == "new"]
        assert {
            None: at["new"] > 0.15 and at["broken"] > 0,
            "colour": len(new) and all(len(np.unique(ranks)) > 1 for ranks in new),
            "narrow": at["broken"] > 0.95,
            "few": at["copy"] > 0.5,
            "faces": at["new"] > 0.15 and at["broken"] > 0.15,
        }[step], step


def test_the_tour_goes_from_copies_through_new_syllables_to_nonsense():
    count, members = STORED["hangul"].default, catalogue("hangul")
    widths = (inventing.WIDTHS[-1], WIDTH.default, 2)
    wide, middle, narrow = inventing.batches("hangul", count, widths, 0)
    assert wide.share("copy") == 1 and np.abs(wide.samples - wide.nearest).max() < 0.02
    assert min(map(middle.share, inventing.Verdict)) > 0.1
    assert narrow.share("new") < middle.share("new") / 4
    result, *sources = middle.example
    assert members.closest(result[None])[0] not in members.chosen(count)
    for rank, source in enumerate(sources):
        part = middle.example_regions == rank
        assert part.mean() > 0.2 and np.abs(result - source)[part].mean() < 0.05


@pytest.mark.parametrize(
    "query",
    [f"cluster={name}" for name in guidance.CLUSTERS]
    + ["steer=cast&trait=crown", "steer=hangul&initial=giyeok"],
)
def test_guidance_trades_variety_for_obedience(query):
    staged = record(f"iteration?tab=guidance&{query}").stages[0]
    obeying, variety = (staged.film.numbers[name] for name in ("obeying", "variety"))
    assert stats.spearmanr(staged.stops, obeying).statistic > 0.9
    assert stats.spearmanr(staged.stops, variety).statistic < -0.9
    for finding, w, n in at_each_stop(staged):
        assert {
            "ignored": w == 0 and n["obeying"] < 0.45,
            "partly": 0 < w < 1 and obeying[0] < n["obeying"] < 1,
            "plain": w == 1 and n["obeying"] < 0.97,
            "narrows": w > 1 and n["variety"] < variety[staged.stops.index(1)],
            "pushed": w > 1,
        }[finding], w


def test_the_hints_and_the_tour_of_guidance():
    at = hinted("iteration", "guidance")
    assert at["faces"]["obeying"] > 0.9 and at["faces"]["variety"] < 0.8
    assert at["hangul"]["obeying"] > 0.7 and at["hangul"]["variety"] < 0.5
    plain, pushed = (guidance.steer("points", "top", w, 0).results for w in (1.0, 6.0))
    labelled = guidance.clusters()[0]
    assert all(stats.ks_2samp(plain[:, k], labelled[:, k]).statistic < 0.1 for k in (0, 1))
    assert at["plain"]["obeying"] < 1
    assert np.quantile(pushed[:, 1], 0.05) > np.quantile(labelled[:, 1], 0.75)
    has_trait = np.arange(100) < 20
    assert has_trait[guidance.carelessly_labelled(has_trait)].mean() == pytest.approx(2 / 3)


def test_the_plain_average_only_copies():
    at = hinted("iteration", "copies")
    assert at["three"]["different"] == 3 and at["points"]["copies"] == memory.RESULTS
    found = memory.recall(Source("spiral"), 0, (3, 30))
    assert found.findings() == ["all", "all"]
    for results, data in zip(found.results, found.data, strict=True):
        assert np.nanmin(cdist(results, data), axis=1).max() < 1e-4
    values = record_part(LinkState.opening("iteration", {}), LESSON.parts()["novelty"]).values
    assert values["copies"] == values["results"] > values["different"]


def test_the_network_fills_only_narrow_gaps():
    wanted = {None: "partly", "few": "recalls", "many": "fills"}
    for step, view in tried("iteration", "new"):
        *before, (finding, _, n) = at_each_stop(view.stages[0])
        assert {each[0] for each in before} == {"running"} and n["new_weighted"] == 0
        assert finding == wanted.get(step, finding)
        assert {
            "fills": n["new_learned"] > 0.8 * n["truly"] and n["on_learned"] > 0.7,
            "partly": 0.2 < n["new_learned"] < n["truly"],
            "recalls": n["new_learned"] < n["truly"] / 3,
        }[finding], step
