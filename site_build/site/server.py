"""The preview's web server. Pages that it serves reload when the site changes."""

import ipaddress
import json
import os
import re
import sys
import threading
import time
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from site_build.site.assets import MEDIA_TYPES

_LIVE = "__live"
_LONGEST_WAIT_SECONDS = 30
_SCRIPT = (Path(__file__).parent / "live.js").read_text(encoding="utf-8")


class Server(ThreadingHTTPServer):
    """Serves a folder under a base path, as GitHub Pages would."""

    # On Windows, reuse would let two previews take the same port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, host: str, port: int) -> None:
        super().__init__((host, port), _Handler)
        self.base_path = "/"
        self.site = Path()
        self.news = {"edition": "", "error": ""}
        self.changed = threading.Condition()

    @property
    def url(self) -> str:
        return f"http://{self.server_address[0]!s}:{self.server_port}{self.base_path}"

    def announce(self, error: str = "") -> None:
        """Tell the open pages to reload, and show why the site is out of date if it is."""
        with self.changed:
            self.news = {"edition": str(time.time_ns()), "error": error}
            self.changed.notify_all()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a page left; nothing is wrong
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map = MEDIA_TYPES

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # Another site can point its own name at this machine, and so read a GM's preview.
        host = urlsplit(f"//{self.headers.get('Host', '')}").hostname or ""
        if not _is_address(host) and host != "localhost" and not host.endswith(".local"):
            self.send_error(HTTPStatus.FORBIDDEN, "Open the preview by the address that it printed")
            return False
        return True

    def do_GET(self) -> None:
        base, path = self.server.base_path, urlsplit(self.path).path
        news = self.server.news  # before the page is read, so that no change is missed
        file = Path(self.translate_path(self.path))
        page = file / "index.html"
        if path in ("/", base[:-1]) and base != "/":
            self._send(HTTPStatus.FOUND, b"", Location=base)
        elif not path.startswith(base) or not (os.path.isfile(file) or os.path.isfile(page)):  # noqa: PTH113
            self._send_page(HTTPStatus.NOT_FOUND, self.server.site / "404.html", news)
        elif path.endswith("/") and page.is_file():
            self._send_page(HTTPStatus.OK, page, news)
        else:
            super().do_GET()

    def do_POST(self) -> None:
        """Answer when the site is no longer the edition that a page shows."""
        path, _, edition = self.path.partition("?")
        if path != self.server.base_path + _LIVE:
            return self.send_error(HTTPStatus.NOT_FOUND)
        with self.server.changed:
            self.server.changed.wait_for(
                lambda: self.server.news["edition"] != edition, _LONGEST_WAIT_SECONDS
            )
        return self._send(HTTPStatus.OK, self.server.news["edition"].encode())

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.site)
        return super().translate_path("/" + path.removeprefix(self.server.base_path))

    def send_head(self) -> Any:
        # Dates count whole seconds, so a file saved twice in one would seem unchanged.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:  # noqa: A002
        """Requests would bury the warnings that the GM needs to see."""

    def _send_page(self, status: HTTPStatus, file: Path, news: dict[str, str]) -> None:
        details = json.dumps({**news, "address": self.server.base_path + _LIVE})
        details = details.replace("<", "\\u003c")
        script = f'<script type="module">{_SCRIPT}watch({details})</script></body>'
        before, _, after = file.read_bytes().rpartition(b"</body>")
        # With no manifest the page starts no service worker, which would outlive the preview.
        before = re.sub(rb'<link rel="manifest"[^>]*>', b"", before, count=1)
        headers = {"Content-Type": "text/html; charset=utf-8"}
        self._send(status, before + script.encode() + after, **headers)

    def _send(self, status: HTTPStatus, body: bytes, **headers: str) -> None:
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
