"""Chromium, driven by Playwright. A console error on any page fails the test."""

import os
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.machine import missing, program

# The shell draws pages with the same engine, and builds no browser window for each device.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 15_000


# A test clicks faster than anybody means to, and a page would take two presses for a double tap.
UNHURRIED = """{
    const taps = Object.getOwnPropertyDescriptor(UIEvent.prototype, "detail").get;
    Object.defineProperty(MouseEvent.prototype, "detail", {
        get() { return window.hurried ? taps.call(this) : 0; },
    });
}"""


def hurry(page):
    """From now on, clicks on this page are as quick as they seem."""
    page.evaluate("window.hurried = true")


def intercept(page, address, handler, **options):
    """`page.route`, and wait until it holds: Chromium lets a request past just after it is set."""
    page.route(address, handler, **options)
    page.route("**/healthz?routed", lambda route: route.fulfill(body="routed"))
    page.evaluate(
        "async () => { while (await (await fetch('/healthz?routed')).text() !== 'routed'); }"
    )


class Devices:
    """Each page is on a device of its own, with its own cookies. Options go to `new_context`."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._allowed = []
        self._errors = []

    def laptop(self, server, session=None, **options):
        return self._page(server, session, LAPTOP | options)

    def phone(self, server, session=None, **options):
        return self._page(server, session, PHONE | options)

    def allow(self, pattern):
        """Expect console errors that match, such as "status of 422" for a refused form."""
        self._allowed.append(pattern)

    def close(self):
        """Close every device, and give the errors that nobody expected."""
        errors = [e for e in self._errors if not any(re.search(p, e) for p in self._allowed)]
        for context in self._contexts:
            context.close()
        self._contexts, self._errors = [], []
        return errors

    def _page(self, server, session, options):
        context = self._browser.new_context(base_url=server.url, **options)
        if session:
            context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        context.add_init_script(UNHURRIED)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._note)
        context.on("weberror", lambda problem: self._errors.append(str(problem.error)))
        self._contexts.append(context)
        return context.new_page()

    def _note(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location.get('url')})")


def launch_chromium(playwright):
    path = os.environ.get("FOURTHDIE_CHROMIUM") or program(*CHROMIUMS)
    if not path:
        missing(
            "Chromium",
            "Install it (`sudo apt install chromium-headless-shell`), "
            "or set FOURTHDIE_CHROMIUM to its path.",
        )
    expect.set_options(timeout=PATIENCE_MS)
    return playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def chromium():
    # Not for the whole session: while Playwright's event loop runs, Django refuses ORM calls.
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture
def devices(chromium, make_server):
    """Asks for `make_server` only so that pages close before their servers do."""
    devices = Devices(chromium)
    yield devices
    errors = devices.close()
    assert not errors, "The browser's console showed errors:\n" + "\n".join(errors)
