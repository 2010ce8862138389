"""Pyodide as a site carries it: the engine, the modules that start it, and the rest in chunks.

It is the same for every campaign, so it is prepared once for each user.
"""

import importlib.metadata
import importlib.util
import json
import re
import shutil
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click

from site_build.runtime.bytecode import Source, compile_all, pack
from site_build.runtime.cache import cached, digest
from site_build.runtime.pyodide import ENGINE, INSIDE, VERSION, run_in_pyodide, stock_pyodide

_HERE = Path(__file__).parent
_OUR_MODULES = ("sitecustomize.py", "compendium.py", "late_methods.py")
_PYC_HEADER = bytes.fromhex("2b0e0d0a") + bytes(12)
"""Python 3.14's magic number, and no source to compare with."""
_NO_DOCSTRINGS = 2
_PLAIN_IMPORT = re.compile(r"^(?:import|from) ([\w.]+)", re.MULTILINE)


@dataclass(frozen=True)
class Library:
    """The prepared runtime in the cache."""

    folder: Path
    version: str
    modules: frozenset[str]
    """All that a calculator can import, other than the rules."""
    chunks: list[str]
    needs: Mapping[str, list[str]]
    """The chunks that importing a module will ask for."""

    def chunks_for(self, modules: Iterable[str]) -> set[str]:
        return {chunk for module in modules for chunk in self.needs.get(module, ())}

    @property
    def address(self) -> str:
        """Of its published folder, from the site's root."""
        return f"assets/python/{self.version}/"

    @property
    def published(self) -> Path:
        return self.folder / "published"

    @property
    def start_zip(self) -> Path:
        return self.folder / "start.zip"


def prepared_library() -> Library:
    recipe = [Path(__file__), _HERE / "bytecode.py", *sorted((_HERE / "notices").iterdir())]
    recipe += sorted(INSIDE.glob("*.py"))
    key = digest(VERSION, importlib.metadata.version("icepool"), *map(Path.read_bytes, recipe))
    return _open(cached(f"library-{key}", _prepare))


@cache
def _open(folder: Path) -> Library:
    index = json.loads((folder / "index.json").read_bytes())
    modules = frozenset(index["modules"])
    return Library(folder, index["version"], modules, index["chunks"], index["needs"])


def _prepare(folder: Path) -> None:
    stock = stock_pyodide()
    click.echo("Preparing Python for the browser (first build only)...", err=True)
    published = folder / "published"
    published.mkdir(parents=True)
    code = compile_all(_sources(stock), stock / "python_stdlib.zip")

    start_zip = folder / "start.zip"
    _write_zip(start_zip, code)
    census = run_in_pyodide("census", None, engine=stock, library=start_zip, folder=folder)
    zipped = set(census["zipped"])
    _write_zip(start_zip, {source: code[source] for source in code if source.name in zipped})
    (published / "start.bin").write_bytes(zlib.compress(start_zip.read_bytes(), 9))

    starting = {*census["starting"], *census["built_in"], *census["frozen"]}
    packages: dict[str, dict[Source, bytes]] = defaultdict(dict)
    for source in code:
        if source.name not in starting:
            packages[_chunk_of(source.name)][source] = code[source]
    (published / "lib").mkdir()
    for name, modules in packages.items():
        (published / "lib" / f"{name}.bin").write_bytes(pack(modules))

    for name in ENGINE:
        shutil.copyfile(stock / name, published / name)
    _write_notices(published)
    files = sorted(file for file in published.rglob("*") if file.is_file())
    index = {
        "version": digest(*map(Path.read_bytes, files)),
        "modules": sorted(starting.union(source.name for source in code)),
        "chunks": sorted(packages),
        "needs": _needs(code, starting),
    }
    (folder / "index.json").write_text(json.dumps(index), encoding="utf-8")


def _sources(stock: Path) -> list[Source]:
    with zipfile.ZipFile(stock / "python_stdlib.zip") as archive:
        texts = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    for file in importlib.metadata.files("icepool") or ():
        if file.suffix == ".py":
            texts[file.as_posix()] = file.read_binary()
    texts |= {name: (INSIDE / name).read_bytes() for name in _OUR_MODULES}
    return [
        Source(path, importlib.util.decode_source(text), _NO_DOCSTRINGS)
        for path, text in sorted(texts.items())
    ]


def _chunk_of(module: str) -> str:
    """A package is one chunk, but for urllib, of which every answer needs a small part."""
    package = module.partition(".")[0]
    return module if package == "urllib" else package


def _write_zip(path: Path, code: Mapping[Source, bytes]) -> None:
    """Stored, not deflated: the browser inflates the whole far faster than Python would."""
    with zipfile.ZipFile(path, "w") as archive:
        for source, marshalled in code.items():
            archive.writestr(zipfile.ZipInfo(source.path + "c"), _PYC_HEADER + marshalled)


def _needs(sources: Iterable[Source], starting: set[str]) -> dict[str, list[str]]:
    """A reading of the plainest imports is enough: a chunk that it misses loads on demand."""
    imports = {}
    for source in sources:
        if source.name not in starting:
            package = source.path.rpartition("/")[0].replace("/", ".")
            written = _PLAIN_IMPORT.findall(source.text)
            imports[source.name] = [package, *(package + n if n[0] == "." else n for n in written)]
    needs = {}
    for module in imports:
        reached = [module]
        for name in reached:
            reached += {each for each in imports[name] if each in imports}.difference(reached)
        needs[module] = sorted(set(map(_chunk_of, reached)))
    return needs


def _write_notices(published: Path) -> None:
    texts = [file.read_text(encoding="utf-8") for file in sorted((_HERE / "notices").iterdir())]
    icepool = importlib.metadata.distribution("icepool").read_text("licenses/LICENSE.md")
    notices = "\n\n".join([*texts, f"icepool\n=======\n\n{icepool}"])
    (published / "NOTICES.txt").write_bytes(notices.replace("{version}", VERSION).encode())
