"""Packs the rules into the files that they travel in, and says which each calculator needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from site_build.runtime import rules
from site_build.runtime.bytecode import Source, compile_all, pack, pack_together
from site_build.runtime.cache import cached, digest
from site_build.runtime.library import Library

_MANY = 6
_SMALL = 4000
"""A module under this many characters costs less to carry than to ask for."""


class Chunks:
    """`publish` takes a chunk's name and content, and gives its path in the site."""

    def __init__(
        self,
        shipped: Mapping[str, Source],
        calculators: Iterable[str],
        library: Library,
        publish: Callable[[str, bytes], str],
    ) -> None:
        self._shipped, self._library = shipped, library
        self.paths = {name: f"{library.address}lib/{name}.bin" for name in library.chunks}
        """By module, or by the top of a library's package."""
        common = sorted(library.chunks_for(rules.imported_at_once([rules.ENTRY], shipped)))
        self.paths |= dict.fromkeys(common, publish("library", _together(library, common)))
        code = compile_all(shipped.values(), library.start_zip)
        for name, members in _grouped(shipped, calculators).items():
            path = publish(name, _packed({source: code[source] for source in members}))
            self.paths |= {source.name: path for source in members}

    def needed_by(self, modules: Iterable[str]) -> set[str]:
        """The paths that importing some modules is sure to ask for."""
        names = rules.imported_at_once(modules, self._shipped)
        wanted = self._library.chunks_for(names) | (names & self._shipped.keys())
        return {self.paths[name] for name in wanted}


def _grouped(sources: Mapping[str, Source], calculators: Iterable[str]) -> dict[str, list[Source]]:
    """Modules travel together if the same calculators import them: few requests, none wasted.

    The GM's code is one chunk. The core has what every answer needs, small modules that many need,
    and the rulesets' packages, as the catalogue looks for a calculator in each.
    """
    users = defaultdict(list)
    for calculator in calculators:
        for name in rules.imported_at_once([calculator], sources):
            users[name].append(calculator)
    names: dict[object, str] = {}
    chunks = defaultdict(list)
    for name, source in sources.items():
        common = len(users[name]) >= _MANY and len(source.text) < _SMALL
        if not name.startswith("rules_py"):
            chunk = "own"
        elif common or rules.is_core(name) or source.path.endswith("__init__.py"):
            chunk = "core"
        else:
            chunk = names.setdefault(tuple(users[name]) or name, name.removeprefix("rules_py."))
        chunks[chunk].append(source)
    return chunks


def _packed(modules: Mapping[Source, bytes]) -> bytes:
    name = f"chunk-{digest(*(source.key for source in modules))}"
    return cached(name, lambda path: path.write_bytes(pack(modules))).read_bytes()


def _together(library: Library, names: list[str]) -> bytes:
    chunks = ((library.published / "lib" / f"{name}.bin").read_bytes() for name in names)
    name = f"chunk-{digest(library.version, *names)}"
    return cached(name, lambda path: path.write_bytes(pack_together(chunks))).read_bytes()
