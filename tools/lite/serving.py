"""Show a folder as a plain static host would, on loopback."""

import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tools.lite.commands import BuildError

HOST = "127.0.0.1"


class _Files(SimpleHTTPRequestHandler):
    # A browser runs these only under their own types, which Windows' registry may have wrong.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # a page asks for dozens of files at once
    allow_reuse_address = os.name == "posix"  # on Windows it would share a port that is in use


def server_of(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    try:
        return _Server((HOST, port), partial(_Files, directory=folder))
    except OSError as error:
        raise BuildError(f"Cannot use port {port}: {error.strerror}. Try another --port.") from None
