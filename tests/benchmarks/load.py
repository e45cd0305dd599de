"""A class at once: readers with settings of their own go through all eight pages.

    python -m tests.benchmarks.load [--readers 40] [--seconds 60] [--rest 0]

Each reader acts about every ten seconds: it changes a control, or goes on to the next page. The
lone reader takes the same kind of walk on a server of its own, with no pauses. Waits are given as
the median and the 95th percentile, and memory as RssAnon. Linux only.
"""

import argparse
import asyncio
import random
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from pages.kit import catalog
from tests.benchmarks import memory
from tests.benchmarks.fresh import processor_time
from tests.benchmarks.report import head, row
from tests.benchmarks.socket_reader import reader
from tests.serving import serve

PAUSE = 10
CHANGES_PER_PAGE = 3
HEAVY_DATA = ["data=faces&size=128", "data=sphere&columns=200&count=20000&spacing=random"]
TRAINING = "normal_tangent", "present=1&scene=learning"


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


async def every_scene(url, page, query, errors):
    for scene in catalog.lesson(page).scenes():
        await visit(url, page, f"{query}&present=1&scene={scene}", errors)


async def warm(url, errors):
    for page in catalog.PAGES:
        await visit(url, page, "", errors)


async def behind_trainings(url, errors):
    """Seconds for a short job that is marked slow: alone, and behind eight trainings."""

    def short(seed):
        return visit(url, "pca", f"present=1&scene=bend&seed={seed}", errors)

    alone = min([await short(1), await short(2)])
    page, query = TRAINING
    eight = asyncio.gather(*(visit(url, page, f"{query}&seed={n}", errors) for n in range(1, 9)))
    await asyncio.sleep(1)
    behind = await short(3)
    return alone, behind, max(await eight)


async def upload_at_once(url, count, megabytes):
    """Large tables that arrive together. Their editor is open, and never reads them."""
    heading = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    body = heading + b"1,2\n" * (megabytes * 250_000) + b"\r\n--x--\r\n"
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(number):
        address = f"{url}/_stcore/upload_file/{me.session}/{number}"
        direct.open(urllib.request.Request(address, body, form, method="PUT")).close()

    async with reader(url) as me:
        await me.open("spreading", "data=table&lang=en")
        await me.press("own-edit")
        with ThreadPoolExecutor(count) as senders:
            await asyncio.to_thread(list, senders.map(send, range(count)))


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
    with (
        tempfile.TemporaryDirectory() as empty,
        serve("--server.enableXsrfProtection=false", env={"NUMBA_CACHE_DIR": empty}) as server,
    ):
        await warm(server.url, errors)  # compiling leaves memory behind, as on a host
        pid = server.process.pid
        row("Memory, warm", f"{memory.now(pid):.0f} MB, after a peak of {memory.peak(pid):.0f}")
        before = processor_time(server)
        crowd = await classroom(server.url, options.readers, options.seconds, PAUSE, errors)
        say_waits(f"{options.readers} readers", crowd)
        each = (processor_time(server) - before) / sum(map(len, crowd.values()))
        row("Processor time for an action in class", f"{1000 * each:.0f} ms")
        ratio = np.divide(*(np.percentile(run["control"], 95, axis=0) for run in (crowd, lone)))
        row(
            "95th percentile against a lone reader's",
            "picture {:.2f}×, page {:.2f}×".format(*ratio),
        )
        row("Memory in class", f"peak {memory.peak(pid):.0f} MB, at the end {memory.now(pid):.0f}")

        told = "{:.2f} s alone, {:.2f} s behind eight trainings, of which the last took {:.1f} s"
        row("A short job", told.format(*await behind_trainings(server.url, errors)))

        links = [(page, data) for page in catalog.PARTS["pull"] for data in HEAVY_DATA]
        heavy = asyncio.gather(*(every_scene(server.url, *link, errors) for link in links))
        beside = await classroom(server.url, 5, 15, 2, errors)
        await heavy
        say_waits("Beside every scene of pages 5-8 on the heaviest data", beside)
        row("Memory with them", f"peak {memory.peak(pid):.0f} MB, at the end {memory.now(pid):.0f}")

        await upload_at_once(server.url, 16, 48)
        row("Sixteen uploads of 48 MB at once", f"peak {memory.peak(pid):.0f} MB")

        await asyncio.sleep(options.rest)
        row(f"Memory {options.rest} s after all have left", f"{memory.now(pid):.0f} MB")
        log = server.log.read_text(encoding="utf-8")
        row(
            "Errors",
            f"{len(errors)} on pages, {log.count('Traceback')} in the log {set(errors) or ''}",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readers", type=int, default=40)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--rest", type=int, default=0, help="70 shows the clearing up")
    asyncio.run(main(parser.parse_args()))
