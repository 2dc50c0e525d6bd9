"""A browser for the page's tests."""

import os
import shutil

import pytest

NAMES = "chromium", "chromium-browser", "google-chrome"
BROWSER = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@pytest.fixture(scope="module")  # While Playwright runs, no other test can start an event loop.
def browser():
    if not BROWSER:
        pytest.skip("no browser: install Chromium, or set CHROMIUM to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=BROWSER, args=[only_loopback])


@pytest.fixture
def new_tab(browser):
    """Opens tabs of one profile. They accept every question, and must run without an error."""
    with browser.new_context(locale="en-GB", permissions=["clipboard-read"]) as context:
        errors, requested = [], []
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("dialog", lambda dialog: dialog.accept())
        context.on("request", lambda request: requested.append(request.url.removeprefix("blob:")))
        yield context.new_page
        assert not errors
        assert all(url.startswith("http://127.0.0.1:") for url in requested)
