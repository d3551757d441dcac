"""A real Chromium that reaches nothing but loopback."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.support.services import require

PATIENCE = 120_000  # milliseconds
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium(**options):
    program = shutil.which("chromium")
    require(program, "Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE, **options)
        try:
            yield browser
        finally:
            browser.close()


def leave_by(control):
    """Click a link or a form's button, and wait for the page that it leads to."""
    with control.page.expect_event("load"):
        control.click()


def press(within, name):
    leave_by(within.get_by_role("button", name=name).first)


def follow(within, name, exact=False):
    leave_by(within.get_by_role("link", name=name, exact=exact).first)


def serious_faults(page):
    found = Axe().run(page, options=WCAG).response["violations"]
    return [
        (page.url, fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]
