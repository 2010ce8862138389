"""Source modules, and their bytecode for Pyodide. Only what has changed is compiled."""

import marshal
import tempfile
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from site_build.runtime.cache import cache_folder, digest
from site_build.runtime.pyodide import VERSION, PyodideError, run_in_pyodide, stock_pyodide


@dataclass(frozen=True)
class Source:
    """A module's text. `path` is relative to the top of the import path, with forward slashes."""

    path: str
    text: str
    optimize: int = 0

    @property
    def name(self) -> str:
        return self.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")

    @cached_property
    def key(self) -> str:
        return digest(VERSION, self.path, self.text, str(self.optimize))


def compile_all(sources: Iterable[Source], library: Path) -> dict[Source, bytes]:
    """Each source's marshalled code. Pyodide starts, on `library`, only if some is not cached."""
    folder = cache_folder() / "bytecode"
    folder.mkdir(exist_ok=True)
    files = {source: folder / source.key for source in sources}
    job = {s.key: [s.path, s.text, s.optimize] for s, file in files.items() if not file.exists()}
    if job:
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix="unfinished-") as work:
            errors = run_in_pyodide(
                "compiler", job, engine=stock_pyodide(), library=library, folder=Path(work)
            )
            for file in Path(work).iterdir():
                file.replace(folder / file.name)
        if errors:
            raise PyodideError("\n".join("{}:{}: error: {}".format(*error) for error in errors))
    return {source: file.read_bytes() for source, file in files.items()}


def pack(modules: Mapping[Source, bytes]) -> bytes:
    """A chunk: some modules' bytecode, compressed here as GitHub Pages does not promise to."""
    return _compressed({source.name: (source.path, code) for source, code in modules.items()})


def pack_together(chunks: Iterable[bytes]) -> bytes:
    """One chunk with the modules of several."""
    tables = (marshal.loads(zlib.decompress(chunk)) for chunk in chunks)
    return _compressed({name: entry for table in tables for name, entry in table.items()})


def _compressed(table: Mapping[str, tuple[str, bytes]]) -> bytes:
    # Every Python reads version 2, and it gives the same bytes for the same table.
    return zlib.compress(marshal.dumps(dict(sorted(table.items())), 2), 9)
