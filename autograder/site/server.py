"""Serves a built site to this machine, as a plain static host would."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from autograder.errors import UserError


class StaticFiles(SimpleHTTPRequestHandler):
    # Windows takes these types from its registry, where they are often wrong.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A rebuild shows on the next reload.
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet: one page makes a hundred requests."""


class StaticServer(ThreadingHTTPServer):
    request_queue_size = 128


def open_server(
    folder: Path, port: int, handler: type[StaticFiles] = StaticFiles
) -> ThreadingHTTPServer:
    """Return a server for `folder` that listens on loopback only. Port 0 takes any free one."""
    try:
        return StaticServer(("127.0.0.1", port), partial(handler, directory=str(folder)))
    except OSError as error:
        raise UserError(
            f"Cannot serve on port {port}: {error.strerror}. Choose another with --port."
        ) from error
