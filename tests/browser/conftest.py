import os

import pytest
from playwright.sync_api import expect

from tests.browser.stage_file import write_page
from tests.serving import LAPTOP, chromium, chromium_path, serve, visit

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if chromium_path() is None:
        reason = "no Chromium or Chrome on PATH, and the CHROMIUM variable names none"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with serve("--client.showErrorDetails=full") as running:
        yield running


@pytest.fixture
def open_page(browser, server):
    """Opens a link as a new reader. The test fails if a script in the page throws."""
    contexts, errors = [], []

    def open_link(link, viewport=LAPTOP, tours=False, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error.stack))
        return visit(page, link if "://" in link else f"{server.url}/{link}", tours)

    yield open_link
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def open_file(browser, tmp_path):
    """Opens a stage from a file on disk, with no server and no network."""
    contexts, errors = [], []

    def open_stage(staged, viewport=LAPTOP, fit=False, script="", **options):
        options = {"reduced_motion": "reduce", "offline": True} | options
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.add_init_script(script or ";")
        page.goto(write_page(tmp_path / f"stage{len(contexts)}.html", staged, fit))
        return page

    yield open_stage
    for context in contexts:
        context.close()
    assert not errors
