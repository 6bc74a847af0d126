"""Find and start a Chromium, for the tests and the benchmark."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright

MISSING = "No Chromium found: install one, or run `playwright install chromium`."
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


def find_chromium(playwright: Playwright) -> str | None:
    if chosen := os.environ.get("FLIPGAME_CHROMIUM"):
        return shutil.which(chosen)
    places: list[str | Path | None] = [shutil.which(command) for command in COMMANDS]
    places += [f"/Applications/{app}.app/Contents/MacOS/{app}" for app in MACOS_APPS]
    for folder in filter(None, map(os.environ.get, WINDOWS_FOLDERS)):
        places += [Path(folder, program) for program in WINDOWS_PROGRAMS]
    places.append(playwright.chromium.executable_path)
    return next((str(place) for place in places if place and Path(place).is_file()), None)


def launch(playwright: Playwright, chromium: str) -> Browser:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return playwright.chromium.launch(
        executable_path=chromium,
        args=NO_BACKGROUND_NETWORKING,
        chromium_sandbox=not is_root,  # Chromium refuses to sandbox itself as root
    )
