"""The shared workers and the cache."""

import gc
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core import cache
from core.data.datasets import load
from core.data.source import OwnData, Source
from core.progress import checkpoint
from pages.runtime import janitor, jobs


def at_once(count, act):
    with ThreadPoolExecutor(count) as readers:
        return list(readers.map(act, range(count)))


def test_forty_equal_requests_are_one_computation():
    calls = []

    def work(name):
        calls.append(name)
        time.sleep(0.1)
        return object()

    assert len(set(at_once(40, lambda _: jobs.compute(work, "same")))) == len(calls) == 1


@pytest.mark.parametrize(("slow", "most"), [(False, 2), (True, 1)])
def test_few_jobs_run_together(slow, most):
    running, counts = set(), []

    def work(number, slow):
        running.add(number)
        time.sleep(0.03)
        counts.append(len(running))
        running.remove(number)

    at_once(10, lambda number: jobs.compute(work, number, slow, slow=slow))
    assert len(counts) == 10
    assert max(counts) <= most


def test_work_stops_when_its_reader_has_moved_on(monkeypatch):
    stopped = threading.Event()

    def endless():
        try:
            for _ in range(3000):
                checkpoint()
                time.sleep(0.01)
        except Exception:
            stopped.set()
            raise

    def interrupt():
        raise KeyboardInterrupt  # as Streamlit stops a script in its next call

    monkeypatch.setattr(jobs.startup, "waiting_for", interrupt)
    with pytest.raises(KeyboardInterrupt):
        jobs.compute(endless)
    assert stopped.wait(20)


def test_the_cache_is_bounded_in_bytes():
    made = []

    @cache.cached
    def block(number):
        made.append(number)
        return np.empty(cache.BUDGET // 3, np.uint8)

    for number in (0, 1, 1, 2, 3, 0):
        block(number)
    assert made == [0, 1, 2, 3, 0]


def test_the_cache_gives_way_to_large_work_and_to_own_data(monkeypatch):
    monkeypatch.setattr(cache, "aside", 0)
    cache.forget()

    def fill():
        for key in "abcd":
            cache.remember(key, lambda: np.empty(cache.BUDGET // 5, np.uint8))

    def kept():
        return "".join(key for key in "abcd" if cache.peek(key) is not cache.MISSING)

    fill()
    assert kept() == "abcd"
    assert jobs.compute(lambda source: kept(), Source("faces", size=128)) == "bcd"
    cache.make_room(cache.ROOM)
    assert kept() == ""
    cache.set_aside(cache.ROOM)
    fill()
    assert kept() == "cd"


@pytest.mark.parametrize(
    ("shape", "count", "stays"),
    [((200_000, 20), None, True), ((20_000, 50), 20_000, False), ((2000, 1000), None, False)],
)
def test_work_on_a_few_rows_of_a_long_table_leaves_others_their_results(
    monkeypatch, shape, count, stays
):
    cache.forget()
    monkeypatch.setattr(cache, "aside", cache.ROOM // 2)
    cache.remember("other data", lambda: np.empty(cache.BUDGET // 5, np.uint8))
    jobs.compute(lambda source: None, Source("table", count, own=OwnData(np.ones(shape))))
    assert (cache.peek("other data") is not cache.MISSING) == stays


def test_large_work_keeps_its_own_data_and_the_latest_films(monkeypatch):
    cache.forget()
    monkeypatch.setattr(cache, "aside", cache.ROOM // 2)
    source = Source("faces", size=128, seed=3)
    data = load(source)
    cache.remember("other data", lambda: np.empty(cache.BUDGET // 5, np.uint8))
    cache.remember("latest", lambda: np.empty(10**6, np.uint8))
    assert jobs.compute(lambda source: load(source) is data, source)
    assert cache.peek("latest") is not cache.MISSING
    assert cache.peek("other data") is cache.MISSING


def test_results_of_private_data_go_with_it():
    own = cache.Private()
    key = cache.key_of(len, own)
    cache.remember(key, lambda: "result")
    assert cache.peek(key) == "result"
    del own
    gc.collect()
    assert cache.peek(key) is cache.MISSING


def test_results_go_once_the_last_reader_has_gone(monkeypatch):
    monkeypatch.setattr(janitor, "chores", [])
    monkeypatch.setattr(janitor, "_last_seen", {"stays": 0, "leaves": 0})
    cache.remember("film", lambda: "result")
    janitor.sweep(lambda session: session == "stays", 2 * janitor.GRACE)
    janitor.sweep(lambda session: False, 2.5 * janitor.GRACE)
    assert cache.peek("film") == "result"
    janitor.sweep(lambda session: False, 4 * janitor.GRACE)
    assert cache.peek("film") is cache.MISSING
