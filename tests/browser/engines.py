"""Firefox and WebKit, as the system installs them. Playwright drives only its own builds of them.

python -m tests.browser.engines webkit "normal_tangent?lang=ko" picture.png [width height]
"""

import os
import shutil
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.remote.command import Command
from xvfbwrapper import Xvfb

from tests.serving import LAPTOP, free_port, serve, visit

PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "Xvfb"]}

_OFFLINE_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # no name resolves, and the tests' servers need none
    "nimbus.rollouts.enabled": False,
    "toolkit.telemetry.enabled": False,
}


# WebKit's driver cannot read the console.
_COLLECT_ERRORS = """
    const errors = (window.errors = []), log = console.error;
    console.error = (...parts) => { errors.push(parts.join(" ")); log(...parts); };
    addEventListener("error", (e) => errors.push(e.message ?? e.target.outerHTML), true);
    addEventListener("unhandledrejection", (e) => errors.push(String(e.reason)));
"""


class Page:
    """The part of Playwright's page that `settle` needs, and a mouse, for any WebDriver client."""

    def __init__(self, client):
        self.client, self.scripts = client, {_COLLECT_ERRORS}

    def add_init_script(self, script):
        self.scripts.add(script)

    def goto(self, url):
        """The scripts run once the page has loaded, which is before the app starts to draw."""
        self.load(url)
        for script in self.scripts:
            self.evaluate(f"() => {{ {script} }}")

    def wait_for_function(self, function, arg=None, timeout=60_000, polling=50):
        deadline = time.monotonic() + timeout / 1000
        while not self.evaluate(function, arg):
            assert time.monotonic() < deadline, (function, self.errors())
            time.sleep(polling / 1000)

    def set_viewport_size(self, size):
        frame = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.client.set_window_rect(
            width=size["width"] + frame[0], height=size["height"] + frame[1]
        )

    def drag(self, start, end):
        begin, finish = ({"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in (start, end))
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.perform([{"type": "pointer", "id": "mouse", "actions": [begin, down, finish, up]}])

    def errors(self):
        """The errors in the console so far."""
        return self.evaluate("() => window.errors")


class FirefoxPage(Page):
    def load(self, url):
        self.client.navigate(url)

    def evaluate(self, function, arg=None):
        return self.client.execute_script(f"return ({function})(arguments[0])", [arg], sandbox=None)

    def perform(self, actions):
        self.client.actions.perform(actions)

    def screenshot(self, path):
        Path(path).write_bytes(self.client.screenshot(format="binary", full=False))


class WebKitPage(Page):
    def load(self, url):
        self.client.get(url)

    def evaluate(self, function, arg=None):
        return self.client.execute_script(f"return ({function})(arguments[0])", arg)

    def perform(self, actions):
        self.client.execute(Command.W3C_ACTIONS, {"actions": actions})

    def screenshot(self, path):
        self.client.save_screenshot(path)


@contextmanager
def firefox():
    with tempfile.TemporaryDirectory() as scratch:
        client = Marionette(
            bin=shutil.which("firefox-esr"),
            app="fxdesktop",
            port=free_port(),
            headless=True,
            prefs=_OFFLINE_FIREFOX,
            gecko_log=str(Path(scratch) / "gecko.log"),  # Marionette deletes what is at this path
        )
        try:
            client.start_session()
            yield FirefoxPage(client)
        finally:
            client.cleanup()


@contextmanager
def webkit():
    env, options = dict(os.environ), webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with Xvfb(2000, 1300, environ=env):
        driver = shutil.which("WebKitWebDriver")
        service = webdriver.WebKitGTKService(driver, env=env)
        with webdriver.WebKitGTK(options, service) as client:
            yield WebKitPage(client)


@contextmanager
def open_engine(name, viewport=LAPTOP):
    with {"firefox": firefox, "webkit": webkit}[name]() as page:
        page.set_viewport_size(viewport)
        yield page


def take_screenshot(name, link, path, width=LAPTOP["width"], height=LAPTOP["height"]):
    viewport = {"width": int(width), "height": int(height)}
    with serve() as server, open_engine(name, viewport) as page:
        visit(page, f"{server.url}/{link}").screenshot(path)
        print(*page.errors(), sep="\n")


if __name__ == "__main__":
    take_screenshot(*sys.argv[1:])
