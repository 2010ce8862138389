"""Answers the worker's requests, downloading each module and dataset when it is first needed."""

import gc
import json
import marshal
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import late_methods  # type: ignore[import-not-found]

manifest: dict[str, Any] = {}
downloaded: list[str] = []
_modules: dict[str, tuple[str, bytes]] = {}
_SITE = "/site/"


class DownloadFailed(BaseException):
    """Not an Exception, so that no calculator takes it for a fault in its own work."""


def _download(path: str) -> bytes:
    content = sys.modules["js"].download(path)
    if not content:
        raise DownloadFailed(path)
    downloaded.append(path)
    return bytes(content.to_bytes())


class Chunks:
    """Imports from the site's chunks, each of which holds the bytecode of some modules."""

    def __init__(self, folder: str) -> None:
        if not folder.startswith(_SITE):
            raise ImportError(folder)
        self.package = folder.removeprefix(_SITE)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in _modules:
            _open_chunk_of(name)
        if name not in _modules:
            return None
        path = _modules[name][0]
        spec = ModuleSpec(name, self, origin=path)  # type: ignore[arg-type]
        spec.has_location = True
        if path.endswith("__init__.py"):
            spec.submodule_search_locations = [_SITE + name]
        return spec

    def iter_modules(self, prefix: str = "") -> Iterator[tuple[str, bool]]:
        """What `pkgutil` asks, to list a package without downloading its modules."""
        names = sorted(manifest["chunks"])
        parents = {name.rpartition(".")[0] for name in names}
        for name in names:
            package, _, module = name.rpartition(".")
            if package == self.package:
                yield prefix + module, name in parents

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(_modules[module.__name__][1]), vars(module))


def _open_chunk_of(name: str) -> None:
    # The manifest lists each module of the rules, but only the top of most library packages.
    chunk = manifest["chunks"].get(name) or manifest["chunks"].get(name.partition(".")[0])
    if chunk and chunk not in downloaded:
        _modules.update(marshal.loads(zlib.decompress(_download(chunk))))


def install(manifest_json: str) -> None:
    """Import from the site from now on."""
    import_module("js")
    import_module("sitecustomize").finish()
    late_methods.install()
    manifest.update(json.loads(manifest_json))
    # All that is in the starting library has been imported, and a snapshot holds no files.
    sys.path.clear()
    sys.path_hooks.insert(0, Chunks)
    sys.meta_path.insert(2, Chunks(_SITE))  # after the built-in and the frozen modules


def answer(request: str) -> str | None:
    """The rules' reply to a request, or None if something that it needs did not download."""
    try:
        rules = _rules()
        while True:
            reply: str = rules.handle(request)
            if not reply.startswith('{"needs"'):
                return reply
            dataset = json.loads(reply)["needs"]
            path = manifest["datasets"].get(dataset)
            rules.give(dataset, _download(path).decode() if path else "null")
    except DownloadFailed:
        return None
    except (Exception, SystemExit) as error:  # noqa: BLE001 - the next request may well work
        steps = import_module("traceback").walk_tb(error.__traceback__)
        frames = [(frame.f_code.co_filename, line) for frame, line in steps]
        return json.dumps({"raised": f"{type(error).__name__}: {error}", "frames": frames})
    finally:
        if not gc.isenabled():
            gc.freeze()  # no later collection need look through all that has been imported
            gc.enable()


def rehearse(calculator: str) -> None:
    """Work a calculator ahead of its first request, which will report whatever goes wrong."""
    with suppress(BaseException):
        _rules().handle(json.dumps({"calculator": calculator}))


def _rules() -> Any:
    rules = import_module("rules_py.browser")
    if manifest["campaign"] not in downloaded:
        rules.start(_download(manifest["campaign"]).decode())
    return rules


def wake() -> str:
    """Carry on from a snapshot, and list what it has already downloaded."""
    if "random" in sys.modules:
        sys.modules["random"].seed()  # or every visit would draw the same numbers
    return json.dumps(downloaded)
