"""The memory of every scene on the widest, the longest and the largest data, with no server.

    python -m tests.benchmarks.scenes [input or page ...]

A scene's work is its peak beyond the results that it leaves in the cache. The budget reserves
`memory.for_job` for that. Scenes that take more are listed.
"""

import sys
import time

import numpy as np

from core.data.source import OwnData
from core.readers import limits
from core.readers.units import flattened
from core.warmup import warm_up
from pages.kit import catalog
from pages.kit.link import LinkState
from pages.kit.recording import Recording
from pages.runtime import jobs, memory, process, results, startup
from tests.benchmarks import memory as measured
from tests.benchmarks.report import head, row

RNG = np.random.default_rng(0)


def table(rows, columns):
    own = OwnData(RNG.standard_normal((rows, columns)) / columns**0.5)
    return {"table": own, "flat_table": flattened(own)}


def pictures(count):
    return {"pictures": OwnData(RNG.uniform(-1, 1, (count, 32, 32, 3)).astype(np.float32))}


TABLE = {"data": "table", "count": "20000"}
INPUTS = {
    "default": ({}, dict),
    "wide": (TABLE, lambda: table(20, limits.COLUMNS)),
    "widest": (TABLE, lambda: table(limits.CELLS // limits.COLUMNS, limits.COLUMNS)),
    "between": (TABLE, lambda: table(10_000, 50)),  # the largest that does not count as large
    "square": (TABLE, lambda: table(20_000, limits.CELLS // 20_000)),
    "longest": (TABLE, lambda: table(limits.ROWS, limits.CELLS // limits.ROWS)),
    "pictures": ({"data": "pictures"}, lambda: pictures(limits.ZIPPED_PICTURES)),
    "faces": ({"data": "faces", "size": "128"}, dict),
    "sphere": ({"data": "sphere", "count": "20000", "columns": "200"}, dict),
    "plane": ({"data": "mixture", "count": "20000", "spacing": "random"}, dict),
}


class Weighed(Recording):
    """Notes the job whose work comes nearest to, or furthest past, what is reserved for it."""

    work, reserved = 0.0, 1.0

    def compute(self, function, *args, slow=False):
        process.return_free_memory()
        measured.peak()
        before = measured.now()
        result = function(*args)
        process.return_free_memory()
        work = measured.peak() - max(before, measured.now())
        reserved = memory.for_job(slow, bool(jobs.large_data(args))) / memory.MB
        if work / reserved > self.work / self.reserved:
            self.work, self.reserved = work, reserved
        return result

    def show_stage(self, staged):
        staged.later()  # the films that follow the first


def weigh(label, scenes):
    """Gives the scenes that take data."""
    query, make = INPUTS[label]
    own, start, views = make(), time.process_time(), {}
    results.forget()
    for page, scene in scenes:
        state = LinkState.opening(page, query)
        scene.play(view := Weighed(state, scene.name, own), state)
        views[page, scene.name] = view
        if view.work > view.reserved:
            row(label, f"{page} {scene.name}", f"**{view.work:.0f}**", f"{view.reserved:.0f}", "")
    (page, name), most = max(views.items(), key=lambda pair: pair[1].work)
    cells = f"{most.work:.0f}", f"{most.reserved:.0f}", f"{time.process_time() - start:.0f}"
    row(label, f"the most of {len(views)}: {page} {name}", *cells)
    return [(p, s) for p, s in scenes if "data" in views[p, s.name].state.read_by[s.name]]


def main(names):
    startup.prepare()
    warm_up()
    pages = [page for page in catalog.PAGES if page in names] or catalog.PAGES
    scenes = [(page, scene) for page in pages for scene in catalog.lesson(page).scenes().values()]
    head("Data", "Scene", "Work, MB", "Reserved, MB", "Processor time, s")
    scenes = weigh("default", scenes)
    for label in [label for label in INPUTS if label in names] or list(INPUTS)[1:]:
        weigh(label, scenes)


if __name__ == "__main__":
    main(sys.argv[1:])
