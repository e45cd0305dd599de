"""Times the controls of every scene that takes data, on small, large and uploaded data.

    python -m tests.benchmarks.inputs [input ...]

The reader chooses the data once and goes from scene to scene, so the first picture includes
preparing it. Controls that would replace the data are left alone.
"""

import sys
import time
from functools import cache

from pages.kit import catalog
from pages.kit.text import entries
from tests.app.harness import open_link
from tests.benchmarks import controls, uploads
from tests.benchmarks.report import head, row
from tests.serving import chromium, serve, settle, visit

REPLACE_DATA = ("data", "picture", "try", "own", "count", "spacing", "columns", "knobs", "size")
PLANE = ("spreading", *catalog.PARTS["pull"])
SOLID = catalog.PARTS["pull"]
PORTRAIT = ("adding_noise", "what_fades", "schedules")

INPUTS = {
    "moons-100": (PLANE, "data=moons&count=100"),
    "moons-20000": (PLANE, "data=moons&count=20000"),
    "sphere-20000x200": (SOLID, "data=sphere&count=20000&columns=200"),
    "faces-128": (SOLID, "data=faces&size=128&knobs=2"),
    "table-200000x20": (PLANE, uploads.TABLE, lambda: uploads.table(200_000, 20)),
    "zip-2000": (SOLID, uploads.SET, lambda: uploads.written(uploads.archive, count=2000)),
    "photo-50": (PORTRAIT, uploads.PICTURE, lambda: uploads.photo((8192, 6144), format="JPEG")),
}


@cache
def scenes_with_data(name):
    """The main scene, and the tabs that read the choice of data."""

    def reads_data(tab):
        read = open_link(f"{name}?tab={tab.name}").session_state["state"].read_by[tab.name]
        return read & {"data", "picture"}

    return catalog.lesson(name).main, *filter(reads_data, catalog.lesson(name).tabs)


def first_picture(page, name, scene):
    """Goes to a scene as a reader does, so that an upload stays. Milliseconds until it is there."""
    if scene is catalog.lesson(name).tabs[0]:
        return ""  # it came with the page
    start = time.perf_counter()
    if scene is catalog.lesson(name).main:
        page.get_by_test_id("stSidebar").locator(f'a[href^="{name}"]').click()
    else:
        page.get_by_role("tab", name=entries(name)[f"{name}.{scene.name}.title"]["en"]).click()
    page.locator(f'[class*="st-key-{name}-{scene.name}"]').first.wait_for(timeout=120_000)
    settle(page, calm=0)
    return f"{1000 * (time.perf_counter() - start):.0f}"


def time_input(browser, server, label, plain):
    names, given, *content = INPUTS[label]
    with controls.new_page(browser) as page:
        if content:
            uploads.measure(server, page, given, [content[0]()])
            page.get_by_test_id("stSidebar").get_by_role("link").first.click()  # home
            settle(page)
        else:
            visit(page, f"{server.url}/?{given}")
        for name in names:
            for scene in scenes_with_data(name):
                slot = "main" if scene is catalog.lesson(name).main else "tab"
                first = first_picture(page, name, scene)
                settle(page)
                rates = controls.frame_rates(page, slot)
                times = controls.time_controls(page, f"{name}-{scene.name}", slot, REPLACE_DATA)
                cells = controls.summary(times, plain)
                row(label, name, scene.name, first, *rates, *cells)


def main():
    for name in catalog.QUESTIONS:
        scenes_with_data(name)  # before anything is timed
    with chromium() as browser:
        plain = controls.plain_page(browser)
        print(f"Plain page: {plain:.0f} ms.")
        with serve() as server:
            with controls.new_page(browser) as page:
                for name in catalog.QUESTIONS:
                    visit(page, f"{server.url}/{name}")
            head("Input", "Page", "Scene", "First, ms", *controls.COLUMNS)
            for label in sys.argv[1:] or INPUTS:
                time_input(browser, server, label, plain)


if __name__ == "__main__":
    main()
