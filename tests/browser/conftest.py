import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import LAPTOP, launch
from tests.harness import find_chromium


@pytest.fixture(scope="module")
def browser():
    # Module scope: Playwright's event loop must be gone before other tests use Django's ORM.
    if not find_chromium():
        pytest.skip("needs Chromium on PATH, or REWARDLAB_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser profile of its own. A script error or a blocked request fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": LAPTOP, **options}))
        contexts[-1].on("weberror", lambda error: faults.append(error.error))
        contexts[-1].on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        contexts[-1].on(
            "request", lambda sent: not sent.url.startswith(("http://127.0.0.1:", "data:")) and faults.append(sent.url)
        )
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
