"""A browser for the page's tests."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest

NAMES = "chromium", "chromium-browser", "google-chrome"
BROWSER = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
ORIGIN = r"\w+://[^/]+"


@pytest.fixture(scope="module")  # While Playwright runs, no other test can start an event loop.
def browser():
    if not BROWSER:
        pytest.skip("no browser: install Chromium, or set CHROMIUM to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=BROWSER, args=[only_loopback])


def new_profile(browser):
    """Its tabs accept every question, and wait long enough for a busy machine."""
    profile = browser.new_context(locale="en-GB", permissions=["clipboard-read"])
    profile.set_default_timeout(60_000)
    profile.on("dialog", lambda dialog: dialog.accept())
    return profile


@contextmanager
def watched(profile):
    """Yields a function that opens a tab, and the origins asked. The page must raise no error."""
    tabs, errors, origins = [], [], set()

    def new_tab():
        tab = profile.new_page()
        tab.on("pageerror", lambda error: errors.append(error))
        tab.on("request", lambda request: origins.update(re.findall(ORIGIN, request.url)[:1]))
        tabs.append(tab)
        return tab

    yield new_tab, origins
    for tab in tabs:
        tab.close()
    assert not errors
    assert all(origin.startswith("http://127.0.0.1:") for origin in origins)


@pytest.fixture(scope="module")
def shared_profile(browser):
    """A profile takes longer to make than most tests to run. Comes with a DevTools session."""
    profile = new_profile(browser)
    return profile, profile.new_cdp_session(profile.new_page())


@pytest.fixture
def new_tab(shared_profile):
    """Opens tabs of one profile, whose storage is empty at first."""
    profile, devtools = shared_profile
    with watched(profile) as (new_tab, origins):
        yield new_tab
    for origin in origins:  # A later server may get the same port.
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})


@pytest.fixture
def tab_with_clock(browser):
    """A tab whose time can be put forward. That lasts, so it has a profile of its own."""
    with new_profile(browser) as profile, watched(profile) as (new_tab, _):
        profile.clock.install()
        yield new_tab()
