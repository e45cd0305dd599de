"""A class at once: readers with settings of their own go through all eight pages.

    python -m tests.benchmarks.load [--readers 40] [--seconds 300]

Each reader acts about every ten seconds: it changes a control, or goes on to the next page. The
lone reader takes the same kind of walk on a server of its own, with no pauses. Waits are given as
the median and the 95th percentile.
"""

import argparse
import asyncio
import random
import tempfile
import time

import numpy as np
import psutil

from pages.kit import catalog
from tests.benchmarks.report import head, row
from tests.benchmarks.socket_reader import reader
from tests.serving import serve

PAUSE = 10
CHANGES_PER_PAGE = 3
HEAVIEST = [
    ("normal_tangent", "data=faces&size=128"),
    ("dimension", "data=faces&size=128"),
    ("pca", "data=faces&size=96"),
    ("iteration", "data=faces&size=128"),
    ("dimension", "data=sphere&columns=200&count=20000&spacing=random"),
    ("iteration", "data=faces&size=96&tab=samplers"),
    ("spreading", "data=mixture&count=20000&spacing=random"),
]


async def walk(url, number, seconds, pause, waits, errors):
    rng = random.Random(number)
    end = time.monotonic() + seconds
    await asyncio.sleep(rng.uniform(0, pause))
    async with reader(url) as me:
        for step in range(10**6):
            if time.monotonic() > end:
                break
            turn, change = divmod(step, CHANGES_PER_PAGE + 1)
            if change:
                waits["control"].append(wait := await me.change(rng))
            else:
                page = catalog.QUESTIONS[(number + turn) % len(catalog.QUESTIONS)]
                query = f"lang={rng.choice(['ko', 'en'])}&seed={rng.randrange(10**6)}"
                waits["page"].append(wait := await me.open(page, query))
            await asyncio.sleep(max(0, pause * rng.uniform(0.5, 1.5) - wait[1]))
        errors += me.errors


async def visit(url, page, query, errors):
    async with reader(url) as me:
        wait = await me.open(page, query)
        errors += me.errors
    return wait[1]


class Gauge:
    """Samples the server's resident memory, in MB."""

    def __init__(self, server):
        self.process, self.samples = psutil.Process(server.process.pid), []
        self.task = asyncio.create_task(self._sample())

    def now(self):
        return self.process.memory_info().rss / 1e6

    def cpu(self):
        return sum(self.process.cpu_times()[:2])

    async def _sample(self):
        while self.process.is_running():
            self.samples.append(self.now())
            await asyncio.sleep(0.05)

    def take(self):
        samples, self.samples = self.samples, []
        return np.array(samples)


async def warm(url, errors):
    for page in catalog.QUESTIONS:
        await visit(url, page, "", errors)


async def classroom(url, readers, seconds, pause, errors):
    waits = {"control": [], "page": []}
    await asyncio.gather(*(walk(url, k, seconds, pause, waits, errors) for k in range(readers)))
    return waits


def say_waits(name, waits):
    for kind, each in waits.items():
        middle, tail = 1000 * np.percentile(each, [50, 95], axis=0)
        times = [f"{middle[k]:.0f} / {tail[k]:.0f} ms" for k in range(2)]
        row(f"{name}, {len(each)} {kind}s", f"picture {times[0]}, whole page {times[1]}")


async def main(options):
    errors = []
    head("Measure", "Result")
    with serve() as server:
        await warm(server.url, errors)
        lone = await classroom(server.url, 1, options.seconds / 5, 0, errors)
        say_waits("Lone reader", lone)
    with tempfile.TemporaryDirectory() as empty, serve(env={"NUMBA_CACHE_DIR": empty}) as server:
        await warm(server.url, errors)  # compiling leaves memory behind, as on a host
        gauge = Gauge(server)
        row("Memory, warm", f"{gauge.now():.0f} MB")
        crowd = await classroom(server.url, options.readers, options.seconds, PAUSE, errors)
        say_waits(f"{options.readers} readers", crowd)
        ratio = np.divide(*(np.percentile(run["control"], 95, axis=0) for run in (crowd, lone)))
        row(
            "95th percentile against a lone reader's",
            "picture {:.2f}×, page {:.2f}×".format(*ratio),
        )
        memory = gauge.take()
        fifths = ", ".join(f"{np.median(part):.0f}" for part in np.array_split(memory, 5))
        row("Memory in class", f"peak {memory.max():.0f} MB; by fifths of the run {fifths}")

        for count, seed in ((1, 11), (options.readers, 12)):
            before = gauge.cpu()
            link = ("normal_tangent", f"present=1&scene=learning&seed={seed}", errors)
            await asyncio.gather(*(visit(server.url, *link) for _ in range(count)))
            row(
                f"Processor time for {count} on one new link that trains a network",
                f"{gauge.cpu() - before:.2f} s",
            )

        heavy = asyncio.gather(*(visit(server.url, *link, errors) for link in HEAVIEST))
        beside = await classroom(server.url, 5, 15, 2, errors)
        row("The heaviest links, all at once", f"the last took {max(await heavy):.1f} s")
        say_waits("Beside them", {"control": beside["control"]})
        row("Memory with them", f"peak {gauge.take().max():.0f} MB")

        await asyncio.sleep(options.rest)
        row(f"Memory {options.rest} s after all have left", f"{gauge.now():.0f} MB")
        log = server.log.read_text(encoding="utf-8")
        row(
            "Errors",
            f"{len(errors)} on pages, {log.count('Traceback')} in the log {set(errors) or ''}",
        )
        gauge.task.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readers", type=int, default=40)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--rest", type=int, default=70)
    asyncio.run(main(parser.parse_args()))
