import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.accessibility import AXE
from tests.conftest import need

PATIENCE_MS = 60_000  # only ends a test that would otherwise hang

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running in this thread, under which Django's ORM and asyncio.run
# refuse to work. So it must stop when this package's tests do.
@pytest.fixture(scope="package")
def browser():
    need("chromium")
    need("axe-core (run `npm ci`)", AXE.exists())
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-quic"]
        )
        yield chromium
        chromium.close()
