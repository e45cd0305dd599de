"""Processor time on a server that has just started, until readers have their first page.

    python -m tests.benchmarks.fresh

Both targets are ratios or small totals, so each figure is the least of three runs.
"""

import asyncio
import tempfile

import psutil

from tests.benchmarks.report import head, row
from tests.benchmarks.socket_reader import reader
from tests.serving import serve

PAGE = "normal_tangent"
RUNS = 3


def processor_time(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


async def arrive(server, readers):
    """Seconds at the launch, at the first reader's first stage, and when all have the page."""
    times = [processor_time(server)]

    async def visit():
        async with reader(server.url) as me:
            me.on_picture = lambda: times.append(processor_time(server))
            await me.open(PAGE, "lang=en&tab=errors")
            assert not me.errors, me.errors

    await asyncio.gather(*(visit() for _ in range(readers)))
    return times[0], times[1], processor_time(server)


def fresh(readers, **environment):
    with serve(env=environment) as server:
        return asyncio.run(arrive(server, readers))


def main():
    from core.warmup import warm_up

    warm_up()  # fills the usual cache
    empty, full, crowd = [], [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            empty.append(fresh(1, NUMBA_CACHE_DIR=folder)[1])
        full.append(fresh(1)[1])
        launched, _, served = fresh(40)
        crowd.append(served - launched)
    head("Processor time", "Seconds", "Aim")
    row("From launch to page 5's first stage, Numba cache full", f"{min(full):.2f}", "")
    row("The same, cache empty", f"{min(empty):.2f}, {min(empty) / min(full):.2f}×", "2×")
    row("Forty readers open page 5 at once, after launch", f"{min(crowd):.2f}", "3")


if __name__ == "__main__":
    main()
