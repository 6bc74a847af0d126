"""Make the project's .venv and keep it in step with pyproject.toml. Standard library only."""

import hashlib
import json
import os
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, BinaryIO

NO_VENV = (
    "This Python cannot make virtual environments: its venv or ensurepip module is missing.\n"
    "On Debian or Ubuntu, run: sudo apt install python{}.{}-venv\n"
    "Elsewhere, get Python from https://www.python.org/downloads/"
).format(*sys.version_info)
PIP_FAILED = (
    "pip failed, for the reason above. Check your connection and free disk space, "
    "then run the same command again."
)
# Windows allows a path 259 characters by default, and JupyterLab's longest in .venv takes 162.
LONGEST_ROOT_ON_WINDOWS = 97
PATH_TOO_LONG = (
    "pip failed, for the reason above. The path of this folder has {} characters, and past "
    f"about {LONGEST_ROOT_ON_WINDOWS} Windows cannot install JupyterLab in it, unless long paths "
    "are turned on. Move it to a short path, such as C:\\flipgame, and run the command again."
)


class SetupError(Exception):
    """The environment could not be made. The message says what to do."""


class Environment:
    """The .venv of one checkout, with a record inside it of what was installed."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.record = self.folder / "installed.json"
        self.pyproject = root / "pyproject.toml"

    def offered_extras(self) -> set[str]:
        project = tomllib.loads(self.pyproject.read_text(encoding="utf-8"))["project"]
        return set(project["optional-dependencies"])

    def prepare(self, extras: set[str]) -> None:
        """Install what a reader needs and these extras, unless that is already done."""
        with self._one_at_a_time():
            record = self._read_record()
            if reason := self._reason_to_create(record):
                print(reason, flush=True)
                self._create()
                record = {"root": str(self.root)}
            requirements = hashlib.sha256(self.pyproject.read_bytes()).hexdigest()
            installed = set(record.get("extras", [])) & self.offered_extras()
            if record.get("requirements") != requirements:
                news = "Updating" if "requirements" in record else "Installing"
                print(f"{news} the packages that the course needs. This can take a few minutes.")
            elif not set(record.get("packages", [])) <= set(self._packages()):
                print("The packages in .venv have changed. Putting back any that are missing.")
            elif missing := extras - installed:
                print(f"Installing the extra packages for {', '.join(missing)}, this once.")
            else:
                return
            wanted = sorted(installed | extras)
            self._write_record({"unfinished": True})
            if not self._install(wanted):
                # A pip that gave up, offline say, has left what was there in working order.
                self._write_record(record)
                raise SetupError(self._why_pip_failed())
            record.update(root=str(self.root), requirements=requirements, extras=wanted)
            self._write_record(record | {"packages": self._packages()})

    def activate(self) -> None:
        """Let the programs that we start find the environment's commands first."""
        os.environ["VIRTUAL_ENV"] = str(self.folder)
        os.environ["PATH"] = os.pathsep.join([str(self.python.parent), *os.get_exec_path()])

    def _reason_to_create(self, record: dict[str, Any]) -> str | None:
        if not self.folder.exists():
            return "Making a private Python environment in .venv."
        if record.get("unfinished"):
            # Half-written packages can look installed to pip, so none of them is trusted.
            return "The last install was interrupted. Making .venv again."
        if record.get("root", str(self.root)) != str(self.root):
            return "The project has moved, and .venv holds its old path. Making .venv again."
        if not self._python_works():
            return "The Python in .venv is broken or too old. Making .venv again."
        return None

    def _python_works(self) -> bool:
        check = "import sys, pip; sys.exit(sys.version_info < (3, 11))"
        try:
            return not subprocess.run([self.python, "-c", check], capture_output=True).returncode
        except OSError:
            return False

    def _create(self) -> None:
        if not (find_spec("venv") and find_spec("ensurepip")):
            raise SetupError(NO_VENV)
        if self.folder.is_symlink():
            raise SetupError(f"{self.folder} is a link, and its target is not ours. Remove it.")
        import venv

        try:
            venv.create(self.folder, clear=True, symlinks=os.name != "nt")
            self._write_record({"unfinished": True})
            ensure_pip = [str(self.python), "-I", "-m", "ensurepip"]
            subprocess.run(ensure_pip, check=True, stdout=subprocess.DEVNULL)
        except subprocess.CalledProcessError as error:
            raise SetupError(NO_VENV) from error
        except ValueError as error:
            raise SetupError(str(error)) from error

    def _install(self, extras: list[str]) -> bool:
        command = [str(self.python), "-m", "pip", "install", "--disable-pip-version-check"]
        command += ["-e", f".[{','.join(extras)}]" if extras else "."]
        sys.stdout.flush()
        status = subprocess.call(command, cwd=self.root)
        if status < 0:
            raise SetupError("pip was killed. Run the same command again.")
        return status == 0

    def _why_pip_failed(self) -> str:
        length = len(str(self.root))
        too_long = sys.platform == "win32" and length > LONGEST_ROOT_ON_WINDOWS
        return PATH_TOO_LONG.format(length) if too_long else PIP_FAILED

    def _packages(self) -> list[str]:
        library = "Lib" if os.name == "nt" else "lib/python*"
        found = self.folder.glob(f"{library}/site-packages/*.dist-info")
        return sorted(path.name.partition("-")[0] for path in found)

    def _read_record(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.record.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return {}  # No .venv yet, or one that the reader made, which we add to.
        except (ValueError, TypeError):
            return {"unfinished": True}

    def _write_record(self, record: dict[str, Any]) -> None:
        self.record.write_text(json.dumps(record), encoding="utf-8")

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        """Keep a second terminal from taking a running install for an interrupted one."""
        with (self.root / "run.py").open("rb") as lock:
            if _is_held_by_another(lock):
                print("Waiting for another run.py to finish installing.", flush=True)
                while _is_held_by_another(lock):
                    time.sleep(0.1)
            yield


def _is_held_by_another(file: BinaryIO) -> bool:
    """Take the file's lock if it is free. It is then ours until the file is closed."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(1 << 30)  # Past the end: nobody else can read a locked byte.
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is from a network drive that has no locks.
        return isinstance(error, BlockingIOError | PermissionError)
    return False
