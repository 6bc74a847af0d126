"""The Python that runs in the tab: Pyodide, and a lock file that adds the course to it.

Pyodide installs what its lock file lists as the kernel starts, so no lesson installs anything.
"""

import json
import shutil
import sys
import tarfile
from collections.abc import Iterable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name, parse_wheel_filename

from tools.lite.commands import ROOT, BuildError, run

PYODIDE = "314.0.8"  # the one that the pinned jupyterlite-pyodide-kernel is made for
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
LOCK = "pyodide-lock.json"
CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
COMPILED = ["matplotlib", "numpy", "pillow"]  # only Pyodide builds these for a browser
PURE = ["ipython", "jedi", "micropip", "networkx"]
WIDGETS = ["comm", "ipywidgets"]  # not in Pyodide; taken at the versions installed here
AT_START = [*PURE, *WIDGETS, "flipgame", *COMPILED]
STARTUP = "flipgame/startup.py"
# Options of loadPyodide.
OPTIONS = {
    "packages": AT_START,
    "env": {"PYTHONSTARTUP": f"/lib/python3.14/site-packages/{STARTUP}"},
}

Packages = dict[str, dict[str, Any]]


def gather(folder: Path, distribution: Path | str, scratch: Path) -> None:
    """Fill `folder` with the runtime. What is compiled comes from `distribution`."""
    core = distribution if isinstance(distribution, Path) else _from_npm(scratch)
    _require(core, [*CORE, LOCK])
    if f'"{PYODIDE}"' not in (core / CORE[0]).read_text(encoding="utf-8"):
        raise BuildError(f"{core} holds another Pyodide. JupyterLite needs version {PYODIDE}.")
    folder.mkdir(parents=True)
    for name in CORE:
        shutil.copyfile(core / name, folder / name)
    lock = json.loads((core / LOCK).read_bytes())
    offered = lock["packages"]
    offered["networkx"]["depends"] = []  # Pyodide lists its optional ones, Matplotlib among them
    pure = with_dependencies(PURE, offered)
    compiled = {k: v for k, v in with_dependencies(COMPILED, offered).items() if k not in pure}
    take(compiled, distribution, folder)

    pins = [f"{name}=={package['version']}" for name, package in pure.items()]
    pins += [f"{name}=={version(name)}" for name in WIDGETS]
    wheels = scratch / "wheels"
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    target = ["--platform=any", f"--python-version={lock['info']['python']}", f"--dest={wheels}"]
    run("download the Python packages", *pip, *target, *pins, cwd=scratch)
    _build_the_package(wheels, scratch / "package")
    lock["packages"] = compiled | dict(_add(wheel, folder, pure) for wheel in wheels.iterdir())
    (folder / LOCK).write_text(json.dumps(lock, sort_keys=True), encoding="utf-8")


def with_dependencies(names: Iterable[str], offered: Packages) -> Packages:
    found: Packages = {}
    for name in map(canonicalize_name, names):
        found |= {name: offered[name]} | with_dependencies(offered[name]["depends"], offered)
    return found


def take(packages: Packages, distribution: Path | str, folder: Path) -> None:
    """Copy the packages from a folder, or else send the browser to their address."""
    for package in packages.values():
        name = package["file_name"]
        if isinstance(distribution, str):
            package["file_name"] = distribution + name
            continue
        _require(distribution, [name])
        if _digest(distribution / name) != package["sha256"]:
            raise BuildError(f"{distribution / name} is damaged: {LOCK} has another SHA-256.")
        shutil.copyfile(distribution / name, folder / name)


def _require(folder: Path, names: list[str]) -> None:
    for name in names:
        if not (folder / name).is_file():
            raise BuildError(
                f"There is no {name} in {folder}. Give --pyodide the folder that "
                f"pyodide-{PYODIDE}.tar.bz2 unpacks to, from Pyodide's releases."
            )


def _from_npm(scratch: Path) -> Path:
    if not (npm := shutil.which("npm")):
        raise BuildError(
            "Pyodide is fetched with npm, which comes with Node.js. Install that, or give "
            "--pyodide the folder of Pyodide's full distribution: see docs/browser.md."
        )
    run("download Pyodide", npm, "pack", f"pyodide@{PYODIDE}", cwd=scratch)
    with tarfile.open(scratch / f"pyodide-{PYODIDE}.tgz") as archive:
        for name in [*CORE, LOCK]:
            if content := archive.extractfile(f"package/{name}"):
                (scratch / name).write_bytes(content.read())
    return scratch


def _build_the_package(wheels: Path, source: Path) -> None:
    """From a copy with no notebooks, which every kernel would download and never read."""
    shutil.copytree(ROOT / "flipgame", source / "flipgame", ignore=shutil.ignore_patterns("*.pyc"))
    for name in ["pyproject.toml", "README.md"]:
        shutil.copyfile(ROOT / name, source / name)
    shutil.copyfile(Path(__file__).with_name("startup.py"), source / STARTUP)
    hatchling = [sys.executable, "-m", "hatchling", "build", "--target=wheel"]
    run("build the package", *hatchling, "--directory", wheels, cwd=source)


def _add(wheel: Path, folder: Path, known: Packages) -> tuple[str, dict[str, Any]]:
    """Copy in a wheel, and give its entry for the lock file."""
    name, release, *_ = parse_wheel_filename(wheel.name)
    digest = _digest(wheel)
    # A new edition's wheel has a new address, so that no browser takes the old from its cache.
    place = f"{digest[:8]}/{wheel.name}"
    (folder / place).parent.mkdir()
    shutil.copyfile(wheel, folder / place)
    new = {"depends": [], "imports": [name], "install_dir": "site", "package_type": "package"}
    entry = {"name": name, "version": str(release), "file_name": place, "sha256": digest}
    return name, known.get(name, new) | entry


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
