"""One Chromium and one JupyterLab for all the browser tests, which skip without a Chromium."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import new_page, serving
from tools.chromium import MISSING, find_chromium, launch


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            pytest.skip(MISSING)
        browser = launch(playwright, chromium)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lab")) as lab:
        yield lab
