"""The shared workers, the line that they serve, and the cache of results."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.cache import cached
from core.progress import checkpoint
from pages.runtime import jobs, line, results, sessions
from pages.runtime.line import Job, Line


def at_once(count, act):
    with ThreadPoolExecutor(count) as readers:
        return list(readers.map(act, range(count)))


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(results, "POLL", 0.01)
    monkeypatch.setattr(line, "PATIENCE", 0.05)


@pytest.mark.parametrize("ask", [jobs.compute, lambda work, name: cached(work)(name)])
def test_forty_equal_requests_are_one_computation(ask):
    results.forget("same")
    calls = []

    def work(name):
        calls.append(name)
        time.sleep(0.05)
        return object()

    assert len(set(at_once(40, lambda _: ask(work, "same")))) == len(calls) == 1


def test_an_error_reaches_the_reader_and_is_not_kept():
    answers = iter([0, 2])

    def work():
        return 4 / next(answers)

    with pytest.raises(ZeroDivisionError):
        jobs.compute(work)
    assert jobs.compute(work) == 2


def test_a_short_job_passes_eight_trainings_whose_readers_are_told_their_places():
    finish, told = threading.Event(), {}

    def train(seed):
        assert finish.wait(30)

    def read(seed):
        if seed < 8:
            return jobs.compute(
                train, seed, slow=True, on_wait=lambda p: told.update({seed: p.place})
            )
        deadline = time.monotonic() + 30
        while sorted(told.values()) != [*range(8)] and time.monotonic() < deadline:
            time.sleep(0.01)
        seen = sorted(told.values()), jobs.compute(abs, -3, slow=True)
        finish.set()
        return seen

    assert at_once(9, read)[8] == ([*range(8)], 3)


def test_work_stops_when_its_reader_has_moved_on():
    stopped = threading.Event()

    def endless():
        try:
            for _ in range(3000):
                checkpoint()
                time.sleep(0.01)
        except Exception:
            stopped.set()
            raise

    def interrupt(progress):
        raise KeyboardInterrupt  # as Streamlit stops a script in its next call

    with pytest.raises(KeyboardInterrupt):
        jobs.compute(endless, on_wait=interrupt)
    assert stopped.wait(20)


def timed_line(**seconds):
    queue = Line()
    for name, taken in seconds.items():
        queue.running.append(job := Job(name))
        job.seconds = taken
        queue.finish(job)
    return queue


def join(queue, key, came=0, readers=1, **options):
    queue.waiting.append(job := Job(key, **options))
    job.came, job.readers = came, readers
    return job


def started(queue):
    return [job.key for job in iter(queue.start_next, None)]


def test_long_jobs_run_one_at_a_time_in_order_of_arrival():
    queue = timed_line(train=2, sweep=2)
    first, _, last = (join(queue, key, n) for n, key in enumerate(["train1", "sweep", "train2"]))
    assert started(queue) == ["train1"] and queue.place_of(last) == 2
    queue.finish(first, completed=False)
    join(queue, "train3", came=3)  # the first reader again
    assert started(queue) == ["sweep"] and queue.place_of(last) == 1


def test_slow_jobs_leave_a_place_for_quick_ones():
    queue = Line()
    for key in "abc":
        join(queue, key, slow=True)
    assert started(queue) == ["a", "b"]
    join(queue, "quick1")
    join(queue, "quick2")
    assert started(queue) == ["quick1"]


@pytest.mark.parametrize(("later", "first"), [(5, "short"), (60, "long")])
def test_a_short_job_passes_only_a_long_one_that_has_not_waited_long(later, first):
    queue = timed_line(long=2, short=0.1)
    join(queue, "long", large=True)
    join(queue, "short", came=later, large=True)
    assert started(queue) == [first]


def test_a_job_that_nobody_waits_for_takes_no_turn():
    queue = Line()
    job = join(queue, "left", readers=0)
    assert started(queue) == []
    job.readers = 1
    assert started(queue) == ["left"]


def test_the_cache_is_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(results, "_limit", 10**6)
    made = []

    @cached
    def block(number):
        made.append(number)
        return np.empty(10**6 // 3, np.uint8)

    for number in (0, 1, 1, 2, 3, 0):
        block(number)
    assert made == [0, 1, 2, 3, 0]


def test_results_go_once_the_last_reader_has_gone(monkeypatch):
    monkeypatch.setattr(sessions, "on_sweep", [])
    monkeypatch.setattr(sessions, "_last_connected", {"stays": 0, "leaves": 0})
    results.remember("film", lambda: "result")
    sessions.sweep(lambda session: session == "stays", 2 * sessions.GRACE)
    sessions.sweep(lambda session: False, 2.5 * sessions.GRACE)
    assert results.peek("film") == "result"
    sessions.sweep(lambda session: False, 4 * sessions.GRACE)
    assert results.peek("film") is results.MISSING
