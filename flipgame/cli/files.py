"""Write a file whole or not at all, whenever the process dies or the disk fills."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Put the content in place of whatever the file holds, in one step."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # Such as /dev/stdout, which is not ours to replace.
        return
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".flipgame-{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # There is no earlier file, or the drive keeps no permissions.
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
