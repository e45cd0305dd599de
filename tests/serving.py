"""A real server on loopback and a real browser, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LAPTOP = {"width": 1366, "height": 650}
PHONE = {"width": 390, "height": 800}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SKIP_TOURS = 'try { localStorage.setItem("spread-and-pull.tour.*", "skipped") } catch {}'
CLASSROOM = "classroom.test"  # loopback, under a name that is not trusted as localhost is

_SETTLED = """(wait) => {
    const find = (id) => document.querySelector(`[data-testid="${id}"]`);
    const filmed = (box) =>
        [...box.querySelectorAll("*")].some((e) => e.shadowRoot?.querySelector("[data-film]"));
    const calm = find("stApp")?.dataset.testScriptState === "notRunning"
        && document.querySelector("h1, .st-key-scene-main, .st-key-exercise-first")
        && !find("stSkeleton")
        && [...document.querySelectorAll('[class*="st-key-stagebox"]')].every(filmed);
    const broken = find("stException") || find("stAlertContentError");
    window.calmSince = calm || broken ? window.calmSince ?? performance.now() : null;
    if (window.calmSince === null || performance.now() - window.calmSince < wait) return false;
    window.calmSince = null;
    return true;
}"""


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(*flags, command=None, folder=ROOT, env=None, path=""):
    port = free_port()
    command = command or [sys.executable, "-m", "streamlit", "run", "app.py"]
    flags = [
        f"--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
        *flags,
    ]
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch) / "server.log"
        with log.open("wb") as out:
            process = subprocess.Popen(
                [*command, *flags], cwd=folder, env=os.environ | (env or {}), stdout=out, stderr=out
            )
        server = Server(f"http://127.0.0.1:{port}{path}", process, log)
        try:
            yield wait_for(server)
        finally:
            process.kill()
            process.wait()


def wait_for(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 120
    while server.process.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(f"{server.url}/_stcore/health", timeout=5).close()
            return server
        except OSError:
            time.sleep(0.05)
    raise RuntimeError(server.log.read_text(encoding="utf-8"))


def chromium_path():
    """The CHROMIUM variable, or a Chromium or Chrome on PATH."""
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        args = [*QUIET, f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=args)
        yield browser
        browser.close()


def settle(page, calm=400):
    """Waits until the script has run and stayed finished, and every stage has its film."""
    page.wait_for_function(
        _SETTLED,
        arg=calm,
        timeout=180_000,
        polling=50,
    )


def visit(page, url, tours=False):
    """Unless `tours`, the reader has skipped them all, and a bare link opens the whole stage."""
    if not tours and hasattr(page, "add_init_script"):
        page.add_init_script(SKIP_TOURS)
    page.goto(url)
    settle(page)
    return page
