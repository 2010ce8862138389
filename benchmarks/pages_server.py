"""A local server that behaves as GitHub Pages does, over a link that can be made slow.

It gzips on request, lets a browser reuse any file for ten minutes, answers a revalidation with
304, and serves each site under its own path.
"""

import gzip
import hashlib
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

_GZIPPED = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
_PACKET = 16_384


class PagesServer(ThreadingHTTPServer):
    """Serves `sites`, which maps a path such as `/campaign/` to a folder. Use it in a `with`."""

    request_queue_size = 64

    def __init__(self, sites: dict[str, Path]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.sites = sites
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.latency = 0.0
        """Seconds added to each request."""
        self.bits_per_second: float | None = None
        """Shared by all connections."""
        self.drops: Callable[[str], bool] = lambda _: False
        """Whether the connection is cut partway through the answer for a path."""
        self.requested: list[str] = []
        self.bytes_sent = 0
        self._link = threading.Lock()
        self._link_free_at = 0.0

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: Any) -> None:
        """A browser hanging up is no news."""

    def carry(self, size: int) -> None:
        """Wait for as long as the link takes to send this many bytes."""
        with self._link:
            self.bytes_sent += size
            if not self.bits_per_second:
                return
            # A sender that overslept a little has not left the link idle.
            start = max(self._link_free_at, time.perf_counter() - 0.005)
            done = self._link_free_at = start + size * 8 / self.bits_per_second
        time.sleep(max(0, done - time.perf_counter()))

    def find(self, path: str) -> tuple[int, Path | None]:
        for prefix, folder in self.sites.items():
            if path.startswith(prefix) and ".." not in path.split("/"):
                file = folder / (path.removeprefix(prefix) + "index.html" * path.endswith("/"))
                if file.is_file():
                    return 200, file
                return 404, folder / "404.html" if (folder / "404.html").is_file() else None
        return 404, None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: PagesServer

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        self.server.requested.append(path)
        status, file = self.server.find(path)
        body, tag = _encoded(file, file.stat().st_mtime_ns) if file else (b"", '""')
        suffix = file.suffix if file else ""
        dropped = self.server.drops(path)
        if dropped and len(body) < 100_000:
            self.close_connection = True
            return
        if status == 200 and self.headers["If-None-Match"] == tag and not dropped:
            status, body = 304, b""
        time.sleep(self.server.latency)
        self.send_response(status)
        self.send_header("Content-Type", _GZIPPED.get(suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", tag)
        if status != 404:
            self.send_header("Cache-Control", "max-age=600")
        if suffix in _GZIPPED:
            self.send_header("Content-Encoding", "gzip")
        self.server.carry(250)  # the headers
        self.end_headers()
        self.close_connection |= dropped
        for start in range(0, len(body) // 2 if dropped else len(body), _PACKET):
            packet = body[start : start + _PACKET]
            self.server.carry(len(packet))
            self.wfile.write(packet)

    def log_message(self, *_: Any) -> None:
        """Keep quiet."""


@lru_cache(maxsize=4096)
def _encoded(file: Path, _changed: int) -> tuple[bytes, str]:
    """Remembered, as GitHub's edge does, so that compressing is not part of any timing."""
    content = file.read_bytes()
    tag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    return _gzipped(content) if file.suffix in _GZIPPED else content, tag


@lru_cache(maxsize=256)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)
