"""Saves a screenshot of every step of some tours, with one server and one browser.

    python -m tests.browser.tour_shots FOLDER normal_tangent "pca?tab=bend" --lang ko --view phone

A step with a task gets a second picture, once the task is done or the right option is chosen.
"""

import argparse
import re
from itertools import product
from pathlib import Path

from pages.kit.recording import record
from tests.browser.reader import drag, point_in
from tests.serving import LAPTOP, chromium, serve, settle, visit

VIEWS = {"laptop": LAPTOP, "phone": {"width": 390, "height": 700}}


def _do(page, stage, step, staged):
    """Does a step's task, as a reader would."""
    task, stops = step["task"], staged.stops
    match task["kind"]:
        case "Predict":
            stage.locator(f'[data-option="{task["right"]}"]').click()
        case "Slide":
            rising = task["to"] >= step["value"]
            past = [k for k, stop in enumerate(stops) if (stop - task["to"]) * (rising - 0.5) >= 0]
            stage.get_by_test_id("stage-slider").fill(str(past[0 if rising else -1]))
        case "Play":
            stage.get_by_test_id("stage-play").click()
            stage.locator(".task.done").wait_for()
        case "Turn":
            x, y = point_in(stage.locator(".turner"))
            drag(page, (x + 30, y + 60), (x + 100, y + 40))
        case "MoveProbe":
            handle = stage.get_by_test_id("stage-probe")
            _move_probe(page, handle, staged.probe.setting.name, step["probe"], task["to"])


def _move_probe(page, handle, name, start, goal):
    """A first short drag shows how many pixels make a unit."""
    x, y = point_in(handle)
    drag(page, (x, y), (x - 40, y - 30))
    if goal and len(goal) == 2:
        moved = re.search(rf"{name}=(-?[\d.]+)", page.evaluate("location.search"))
        scale = 40 / (start[0] - float(moved[1]))
        end = x + scale * (goal[0] - start[0]), y - scale * (goal[1] - start[1])
        drag(page, point_in(handle), end)


def walk(page, address, link):
    """Opens a link's tour, and yields a name for each thing to see as it shows."""
    view = record(link)
    staged = view.stages[0]
    name = staged.scene.touring.setting.name
    visit(page, f"{address}/{link}{'&' if '?' in link else '?'}{name}=1")
    box = page.locator(f".st-key-stagebox-{view.name}")
    if name != "tour":
        box.evaluate("box => box.scrollIntoView({block: 'center'})")
    for number, step in enumerate(staged.cue["tour"]["steps"], 1):
        if number > 1:
            box.get_by_test_id("tour-next").click()
        page.locator(f'.st-key-stagebox-{view.name}[data-tour-step="{number}"]').wait_for()
        page.locator(f".st-key-stagebox-{view.name}:not([data-ahead])").wait_for()
        settle(page, calm=100)
        yield f"{number}-{step['name']}"
        if step["task"]:
            at_step = record(f"{link}{'&' if '?' in link else '?'}{name}={number}")
            _do(page, box, step, at_step.stages[0])
            settle(page, calm=200)
            yield f"{number}-{step['name']}_done"  # sorts after the step's first picture


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("links", nargs="+")
    parser.add_argument("--lang", nargs="+", default=["ko", "en"])
    parser.add_argument("--view", nargs="+", default=list(VIEWS), choices=VIEWS)
    parser.add_argument("--dark", action="store_true")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    runs = [(link, *each) for link in asked.links for each in product(asked.lang, asked.view)]
    with serve("--client.showErrorDetails=full") as server, chromium() as browser:
        for link, language, view in runs:
            theme = "dark" if asked.dark else "light"
            options = {"locale": language, "color_scheme": theme, "reduced_motion": "reduce"}
            with browser.new_page(viewport=VIEWS[view], **options) as page:
                page.set_default_timeout(90_000)
                page.on("pageerror", lambda error: print(error.stack))
                stem = "-".join([*re.findall(r"\w+", link), language, view])
                for sight in walk(page, server.url, link):
                    page.screenshot(path=(path := asked.folder / f"{stem}-{sight}.png"))
                    print(path)


if __name__ == "__main__":
    main()
