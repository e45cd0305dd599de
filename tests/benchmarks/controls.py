"""Times the controls of pages, tabs and exercises in Chromium, beside a plain page.

    python -m tests.benchmarks.controls [--main] [--drags] [--all | page[?query] ...]

With no page named, it times the main scene of page 5. Each time runs from the reader's input to
the painted result. Every scene starts on a new seed, so no noisy film comes from the cache.
A drag is given in frames/s, with the number of messages to the server if it sent any.
"""

import argparse
import itertools
import sys
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import TimeoutError as Unreachable

from pages.host.browser import SLOTS
from pages.kit import catalog
from tests.benchmarks.report import head, row
from tests.serving import LAPTOP, chromium, serve, settle, visit

HERE = Path(__file__).parent
SEEDS = itertools.count(1000, 1000)
SEED_REPEATS = 3
COLUMNS = ("Slider, frames/s", "Probe, frames/s", "Median ms", "× plain", "Each control, ms")
WIDGETS = '[data-testid="stElementContainer"][class*="st-key-{}-"]'


def new_page(browser):
    page = browser.new_page(viewport=LAPTOP, locale="en")
    page.set_default_timeout(6000)
    page.add_init_script(path=HERE / "stopwatch.js")
    return page


def timed(page, box, act):
    box.evaluate("box => stopwatch.start(box)")
    act()
    page.wait_for_timeout(150)
    settle(page, calm=120)
    return page.evaluate("stopwatch.read()")


def plain_page(browser):
    """The median repaint of the plain page, on a server of its own with default settings."""
    command = [sys.executable, "-m", "streamlit", "run", "plain_page.py"]
    with serve("--browser.gatherUsageStats=false", command=command, folder=HERE) as server:
        page = new_page(browser)
        page.goto(server.url)
        page.locator(".vega-embed .marks").wait_for()
        slider, times = page.get_by_role("slider"), []
        for _ in range(15):
            page.locator("body").evaluate("box => stopwatch.start(box)")
            slider.press("ArrowRight")
            page.wait_for_timeout(700)
            times.append(page.evaluate("stopwatch.read()"))
        page.close()
    return median(times[3:])


def change(page, widget):
    """Gives one widget another value."""
    if (slider := widget.get_by_role("slider")).count():
        at_top = slider.evaluate("s => Number(s.value) >= Number(s.max)")
        slider.press("ArrowLeft" if at_top else "ArrowRight")
    elif widget.get_by_test_id("stNumberInput").count():
        widget.locator("input").press("ArrowUp")
    elif widget.get_by_role("combobox").count():
        widget.scroll_into_view_if_needed()
        page.wait_for_timeout(200)  # a scroll closes an open list
        widget.get_by_role("combobox").click()
        others = page.locator('[role="option"]:not([aria-selected="true"])')
        others.filter(has_not_text="Your").first.click()  # own data would open its editor
    elif (others := widget.locator('[role="radio"][aria-checked="false"]')).count():
        others.first.click()
    else:
        widget.locator("label, button").first.click()


def time_controls(page, key, slot, spared=()):
    """Each control's time, unless its name has a `spared` word. The data is changed late."""
    side, picture = (page.locator(f".st-key-{name}-{slot}") for name in ("side", "picture"))
    times = {}

    def short(name):
        return name.removeprefix(f"st-key-{key}-").removesuffix("-en")

    def names_in(holder):
        names = holder.locator(WIDGETS.format(key)).evaluate_all(
            "all => all.map((each) => each.className.match(/st-key-\\S+/)[0])"
        )
        return [name for name in names if short(name).split("-")[0] not in spared]

    def try_each(names):
        for name in names:
            if (widget := page.locator(f".{name}")).is_visible():
                repeats = SEED_REPEATS if name.endswith("-seed") else 1
                act = partial(change, page, widget)
                try:
                    runs = [timed(page, picture, act) for _ in range(repeats)]
                except Unreachable:
                    print(f"Not timed: {key} {short(name)}", file=sys.stderr)
                    page.keyboard.press("Escape")
                    continue
                if any(runs):
                    times[short(name)] = median(filter(None, runs))

    names = names_in(side)
    seeds, steps, data = ([n for n in names if mark in n] for mark in ("-seed", "-try-", "-data-"))
    try_each(seeds + [name for name in names if name not in seeds + steps + data])
    try_each(data)
    for fold in side.get_by_test_id("stPopoverButton").all():
        if fold.is_enabled():
            fold.click()
            page.get_by_test_id("stPopoverBody").locator(WIDGETS.format(key)).first.wait_for()
            settle(page, calm=120)
            try_each(names_in(page.get_by_test_id("stPopoverBody")))
            page.mouse.click(700, 8)  # outside it
            settle(page, calm=120)
    try_each(steps)
    return times


def _drag_rate(page, held, script):
    """Frames/s while `script` drags the stage's part `held`. The server should hear nothing."""
    session, sent = page.context.new_cdp_session(page), []
    session.send("Network.enable")
    session.on("Network.webSocketFrameSent", lambda frame: sent.append(frame))
    rate = held.evaluate(script)
    session.detach()
    return f"{rate:.0f}" + f" ({len(sent)} messages)" * bool(sent)


def frame_rates(page, slot):
    """Of the slider and of the probe, where the scene has them."""
    picture, rates = page.locator(f".st-key-picture-{slot}"), ["", ""]
    if (slider := picture.get_by_test_id("stage-slider")).is_visible():
        slider.scroll_into_view_if_needed()
        rates[0] = _drag_rate(page, slider, "slider => stopwatch.scrub(slider, 1)")
    if (probe := picture.get_by_test_id("stage-probe")).is_visible():
        probe.hover()
        page.mouse.down()
        rates[1] = _drag_rate(page, probe, "handle => stopwatch.circle(handle, 1)")
        page.mouse.up()
        settle(page)
    return rates


def time_exercise(page, url, name, exercise, slot):
    visit(page, f"{url}/{name}?guess_{exercise.name}={exercise.right}&seed={next(SEEDS)}")
    run = page.locator(f".st-key-{name}-{exercise.name}-run")
    return timed(page, page.locator(f".st-key-exercise-{slot}"), partial(change, page, run))


def summary(times, plain):
    """The median, its ratio to the plain page, and every time."""
    if not times:
        return "", "", ""
    middle = median(times.values())
    each = ", ".join(f"{control} {ms:.0f}" for control, ms in times.items())
    return f"{middle:.0f}", f"{plain / middle:.1f}", each


def time_page(page, url, link, plain, whole):
    """With no time of the `plain` page, only the drags are measured."""
    name, _, query = link.partition("?")
    lesson = catalog.lesson(name)
    for scene in lesson.scenes().values() if whole else [lesson.main]:
        slot, tab = ("main", "") if scene is lesson.main else ("tab", f"&tab={scene.name}")
        visit(page, f"{url}/{name}?{query}{tab}&seed={next(SEEDS)}")
        rates = frame_rates(page, slot)
        times = time_controls(page, f"{name}-{scene.name}", slot) if plain else {}
        row(link, scene.name, *rates, *summary(times, plain))
    if whole and plain:
        for exercise, slot in zip(lesson.exercises, SLOTS[2:], strict=False):
            times = {"run": time_exercise(page, url, name, exercise, slot)}
            row(name, f"exercise {exercise.name}", "", "", *summary(times, plain))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", nargs="*")
    parser.add_argument("--all", action="store_true", help="every page")
    parser.add_argument("--main", action="store_true", help="leave out tabs and exercises")
    parser.add_argument("--drags", action="store_true", help="only sliders and probes")
    options = parser.parse_args()
    links = catalog.QUESTIONS if options.all else options.links
    with chromium() as browser:
        print("Aims: a drag at 50 frames/s with no message, any other control 1.5 × plain.")
        if plain := not options.drags and plain_page(browser):
            print(f"The plain page takes {plain:.0f} ms.")
        with serve() as server:
            page = new_page(browser)
            head("Page", "Scene", *COLUMNS)
            for link in links or ["normal_tangent"]:
                time_page(page, server.url, link, plain, whole=links and not options.main)


if __name__ == "__main__":
    main()
