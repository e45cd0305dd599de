"""The static edition beside the live app, on a phone at 10 Mbit/s and 150 ms.

    python -m tests.benchmarks.static [FOLDER]

FOLDER holds an edition. Without one, the two pages are exported first. The live app is warm, and
the browser's cache is empty at each visit. The edition's host compresses nothing.
"""

import sys
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from pages.export.markup import file_of
from pages.export.site import Site
from pages.kit import catalog
from tests.benchmarks.report import head, row
from tests.serving import PHONE, SKIP_TOURS, chromium, serve, visit

PAGES = (catalog.HOME, "normal_tangent")
NETWORK = {"latency": 150, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}
RUNS = 3

# The time of the first picture, from which on the slider moves it.
WATCH = """
    const attach = Element.prototype.attachShadow;
    Element.prototype.attachShadow = function (options) {
        const root = attach.call(this, options);
        const watcher = new MutationObserver(() => (window.firstStage ??= performance.now()));
        watcher.observe(root, { subtree: true, attributeFilter: ["data-draws"] });
        return root;
    };
"""


class _Quiet(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass


@contextmanager
def host(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def open_on_phone(browser, url):
    """Seconds until the first stage stands, and the frames/s of its slider."""
    with browser.new_page(viewport=PHONE, is_mobile=True, has_touch=True) as page:
        page.add_init_script(WATCH + SKIP_TOURS)
        page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", NETWORK | {"offline": False})
        page.goto(url, wait_until="commit")
        milliseconds = page.wait_for_function("window.firstStage", timeout=120_000).json_value()
        page.wait_for_load_state("networkidle")
        slider = page.get_by_test_id("stage-slider").first
        return milliseconds / 1000, slider.evaluate("slider => stopwatch.scrub(slider, 1)")


def compare(folder):
    head("Page", "Live app, s", "Static, s", "× sooner", "Live, frames/s", "Static, frames/s")
    with serve() as server, host(folder) as static, chromium() as browser:
        for page in PAGES:
            live = f"{server.url}/{'' if page == catalog.HOME else page}?lang=ko"
            with browser.new_page() as warming:
                visit(warming, live)
            urls = live, f"{static}/ko/{file_of(page)}"
            runs = [[open_on_phone(browser, url) for url in urls] for _ in range(RUNS)]
            waits, rates = ([median(run[i][k] for run in runs) for i in (0, 1)] for k in (0, 1))
            times = (f"{each:.2f}" for each in (*waits, waits[0] / waits[1]))
            row(page, *times, *(f"{rate:.0f}" for rate in rates))


def main(folder=None):
    if folder:
        return compare(folder)
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        for page in PAGES:
            site.write_page(page)
        return compare(scratch)


if __name__ == "__main__":
    main(*sys.argv[1:])
