"""JupyterHub for a class on one Linux server. See jupyterhub.md."""

import os
import sys
from pathlib import Path

c = get_config()  # noqa: F821

# Students sign in with their account on this machine, if it is in this Unix group.
c.PAMAuthenticator.allowed_groups = {"flipgame"}

# Reachable from this machine only: put an HTTPS proxy in front before a class signs in.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# The copy is made by the student's own process, so it is theirs, and root never writes into a
# folder that a student controls. If it fails, on a full disk say, their server still starts.
c.Spawner.cmd = [
    "/bin/sh",
    "-c",
    'flipgame copy "$HOME/my-lessons"; exec jupyterhub-singleuser "$@"',
    "sh",
]
c.Spawner.default_url = "/lab/tree/my-lessons/00_the_game.ipynb"
c.Spawner.environment = {
    "PATH": os.pathsep.join([str(Path(sys.executable).parent), "/usr/local/bin", os.defpath]),
    # Or NumPy starts a thread per core in every kernel.
    "OPENBLAS_NUM_THREADS": "1",
}

# A whole class signs in within the same minute. By default the hub turns away anyone
# who arrives while 100 servers are starting.
c.JupyterHub.concurrent_spawn_limit = 0
c.Spawner.http_timeout = 300
