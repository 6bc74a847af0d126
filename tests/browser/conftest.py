"""One Chromium and one JupyterLab for all the browser tests, which skip without a Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import new_page, serving

COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
MACOS_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"]
WINDOWS_PROGRAMS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"]
WINDOWS_FOLDERS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find_chromium(playwright):
    places = [shutil.which(command) for command in COMMANDS]
    places += [f"/Applications/{app}.app/Contents/MacOS/{app}" for app in MACOS_APPS]
    for folder in filter(None, map(os.environ.get, WINDOWS_FOLDERS)):
        places += [Path(folder, program) for program in WINDOWS_PROGRAMS]
    places.append(playwright.chromium.executable_path)
    return next((str(place) for place in places if place and Path(place).is_file()), None)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            pytest.skip("No Chromium found: install one, or run `playwright install chromium`.")
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        browser = playwright.chromium.launch(
            executable_path=chromium,
            args=NO_BACKGROUND_NETWORKING,
            chromium_sandbox=not is_root,  # Chromium refuses to sandbox itself as root
        )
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
