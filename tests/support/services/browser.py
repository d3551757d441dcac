"""A real Chromium that reaches nothing but loopback."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.services import require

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
