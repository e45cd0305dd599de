"""The line in which jobs wait, and the rules for whose turn it is.

A reader waits for one job at a time, so going by arrival takes turns between readers. Short jobs
pass long ones, but only those that came a little earlier, so every job's turn comes.
"""

import re
import time
from concurrent.futures import Future
from typing import Any

from cachetools import LRUCache

PLACES = 3  # for one long job, one that may prove long, and quick ones
LONG = 0.5  # seconds of processor time
PASSING = 10  # a job that is shorter by a second passes those that came up to this many earlier
PATIENCE = 1.5  # seconds that a job outlives its last reader, who may only be rerunning the page


class Job(Future[Any]):
    def __init__(self, key: str, slow: bool = False, large: bool = False) -> None:
        super().__init__()
        self.key, self.slow, self.large = key, slow or large, large
        self.kind = re.sub(r"<private \w+>|[\d.]+", "", key)  # the same work at other numbers
        self.came = self.wanted_at = time.monotonic()
        self.readers = 0  # who wait for it now
        self.seconds = 0.0  # of processor time so far
        self.share = 0.0  # that is finished

    @property
    def abandoned(self) -> bool:
        return not self.readers and time.monotonic() - self.wanted_at > PATIENCE


class Line:
    """It only decides. The caller holds a lock around it, and runs the jobs."""

    def __init__(self) -> None:
        self.waiting: list[Job] = []
        self.running: list[Job] = []
        self._usual: LRUCache[str, float] = LRUCache(1000)  # seconds, by kind of job

    def _expected(self, job: Job) -> float:
        return max(job.seconds, self._usual.get(job.kind, LONG if job.slow else 0.0))

    def _is_long(self, job: Job) -> bool:
        return self._expected(job) > LONG

    def _may_be_long(self, job: Job) -> bool:
        return job.slow or self._is_long(job)

    def _excludes(self, one: Job, other: Job) -> bool:
        untimed_twins = one.slow and one.kind == other.kind and one.kind not in self._usual
        both_long = self._is_long(one) and self._is_long(other)
        return untimed_twins or both_long or (one.large and other.large)

    def _has_place(self, job: Job) -> bool:
        if self._may_be_long(job) and sum(map(self._may_be_long, self.running)) >= PLACES - 1:
            return False
        return len(self.running) < PLACES and not any(self._excludes(job, j) for j in self.running)

    def _in_order(self) -> list[Job]:
        wanted = [job for job in self.waiting if job.readers]
        return sorted(wanted, key=lambda job: job.came + PASSING * self._expected(job))

    def start_next(self) -> Job | None:
        """The first job that may run now, which counts as running from here on."""
        job = next(filter(self._has_place, self._in_order()), None)
        if job:
            self.waiting.remove(job)
            self.running.append(job)
        return job

    def finish(self, job: Job, completed: bool = True) -> None:
        self.running.remove(job)
        if completed:
            self._usual[job.kind] = (self._usual.get(job.kind, job.seconds) + job.seconds) / 2

    def place_of(self, job: Job) -> int:
        """1 for the next in line, and 0 for a job that is not waiting."""
        order = self._in_order()
        return order.index(job) + 1 if job in order else 0
