"""Which of our modules and the GM's a site carries, and the chunks that they travel in."""

import importlib.util
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import rules_py
from site_build.runtime.bytecode import Source
from site_build.runtime.imports import imports_of

ENTRY = "rules_py.browser"
_WHOLE = ("rules_py.core", "rules_py.html")
"""Nearly every answer needs nearly all of these."""
_MANY = 6
_SMALL = 4000
"""A module under this many characters costs less to carry than to ask for."""


def read_package(folder: Path) -> dict[str, Source]:
    """The modules of a package by name. A folder with no `__init__.py` is given an empty one."""
    texts = {}
    for file in sorted(folder.rglob("*.py")):
        path = file.relative_to(folder.parent)
        if not any("." in part for part in path.with_suffix("").parts):
            with suppress(SyntaxError, UnicodeError):  # loading the campaign has reported it
                texts[path.as_posix()] = importlib.util.decode_source(file.read_bytes())
            for package in path.parents[:-1]:
                texts.setdefault(f"{package.as_posix()}/__init__.py", "")
    sources = [Source(path, text) for path, text in texts.items()]
    return {source.name: source for source in sources}


def our_sources() -> dict[str, Source]:
    return read_package(Path(rules_py.__file__).parent)


def reachable(roots: Iterable[str], sources: Mapping[str, Source]) -> dict[str, Source]:
    """These modules and all that they may import, now or later."""
    found: dict[str, Source] = {}
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name in sources and name not in found:
            found[name] = sources[name]
            waiting.append(name.rpartition(".")[0])
            waiting += [each for entry in imports_of(sources[name]) for each in entry.names()]
    return dict(sorted(found.items()))


def in_play(rulesets: Iterable[str], sources: Mapping[str, Source]) -> list[str]:
    """The modules that the catalogue may import by name, which no reading of imports finds."""
    packages = (*_WHOLE, "rules_py.general", *(f"rules_py.{name}" for name in rulesets))
    return [ENTRY, *(name for name in sources if _within(name, packages))]


def into_chunks(
    sources: Mapping[str, Source], entries: Iterable[set[str]]
) -> dict[str, list[Source]]:
    """Modules travel together if the same `entries` hold them: few requests, and none wasted.

    The GM's code is one chunk. The core has what every answer needs, small modules that many need,
    and the rulesets' packages, as the catalogue looks for a calculator in each.
    """
    holders = defaultdict(list)
    for number, modules in enumerate(entries):
        for name in modules:
            holders[name].append(number)
    names: dict[object, str] = {}
    chunks = defaultdict(list)
    for name, source in sources.items():
        common = len(holders[name]) >= _MANY and len(source.text) < _SMALL
        if not name.startswith("rules_py"):
            chunk = "own"
        elif (
            common or name == ENTRY or _within(name, _WHOLE) or source.path.endswith("__init__.py")
        ):
            chunk = "core"
        else:
            chunk = names.setdefault(tuple(holders[name]) or name, name.removeprefix("rules_py."))
        chunks[chunk].append(source)
    return chunks


def imported_at_once(roots: Iterable[str], sources: Mapping[str, Source]) -> set[str]:
    """What importing these modules will import, and so is worth fetching along with them."""
    found = set(roots)
    waiting = list(found & sources.keys())
    while waiting:
        new = _named_at_once(sources[waiting.pop()]) - found
        found |= new
        waiting += new & sources.keys()
    return found


@cache
def _named_at_once(source: Source) -> set[str]:
    names = {source.name.rpartition(".")[0]}
    return names.union(*(entry.names() for entry in imports_of(source) if entry.at_once))


def _within(module: str, packages: Iterable[str]) -> bool:
    return any(f"{module}.".startswith(f"{name}.") for name in packages)
