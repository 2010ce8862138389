"""Writes all that the browser's Python needs into a site, each file under a content hash."""

import json
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from rules_py.core.campaign import Campaign
from rules_py.core.catalogue import calculators
from site_build.problems import Problem
from site_build.runtime import rules
from site_build.runtime.cache import digest
from site_build.runtime.chunks import Chunks
from site_build.runtime.library import prepared_library
from site_build.runtime.own_calculators import PACKAGE
from site_build.runtime.trial import failed_defaults, missing_imports

CODE_FOLDERS = ("assets/python/", "assets/rules/")
"""Where the bundle puts code. The campaign's own values and datasets go in `assets/data/`."""
_MOST_FETCHED_ON_A_GUESS = 200_000  # bytes, for one calculator


@dataclass(frozen=True)
class Bundle:
    """What was written. Paths are from the site's root."""

    version: str
    """Changes with the runtime, the rules and the data."""
    files: frozenset[str]
    manifest: str
    engine: str
    engine_size: int
    problems: list[Problem]
    """What in the GM's own calculators cannot work in a browser."""

    def head(self) -> str:
        """For the head of every page: where runtime.js finds its files."""
        return f"<meta name=\"compendium-runtime\" content='{self._whereabouts}'>"

    def early_start(self, web: str) -> str:
        """For the head of a page with a calculator. `web` leads to the scripts and ends in `/`."""
        return (
            f'<script>self.earlyPython=new Worker("{web}worker.js",'
            f"{{type:'module',name:'{self._whereabouts}'}});"
            "earlyPython.onerror=()=>delete self.earlyPython</script>"
        )

    @property
    def _whereabouts(self) -> str:
        found = {"manifest": self.manifest, "engine": self.engine, "size": self.engine_size}
        return _json(found).decode()


def bundle(
    campaign: Campaign, campaign_folder: Path, out: Path, chapters: Iterable[Iterable[str]] = ()
) -> Bundle:
    """Write the runtime, the rules in play and the datasets. Files already there are kept.

    A player at one calculator is likely to go on to others in the same one of the `chapters`.
    """
    library = prepared_library()
    engine = library.address
    files: dict[str, bytes | Path] = {
        engine + file.relative_to(library.published).as_posix(): file
        for file in library.published.rglob("*.*")
    }

    def add(stem: str, suffix: str, content: bytes) -> str:
        path = f"assets/{stem}.{digest(content)}{suffix}"
        files[path] = content
        return path

    sources = rules.our_sources()
    if campaign.own_calculators:
        sources |= rules.read_package(campaign_folder / PACKAGE)
    roots = [*rules.in_play(campaign.rulesets, sources), *campaign.own_calculators]
    shipped = rules.reachable(roots, sources)
    with campaign.in_play():
        modules = {calculator.name: calculator.module for calculator in calculators()}
    chunks = Chunks(
        shipped, modules.values(), library, lambda name, code: add(f"rules/{name}", ".bin", code)
    )
    sections = (f"rules_py.{name}" for name in campaign.records)
    always = chunks.needed_by([rules.ENTRY, *campaign.own_calculators, *sections])
    needs = {name: sorted(chunks.needed_by([modules[name]]) - always) for name in modules}
    settings = {name: value for name, value in vars(campaign).items() if name != "data"}
    weights = {name: sum(_size(files[path]) for path in needs[name]) for name in modules}
    manifest = {
        "chunks": chunks.paths,
        "always": sorted(always),
        "needs": needs,
        "chapters": [sorted(chapter, key=weights.__getitem__) for chapter in chapters],
        "heavy": [name for name in modules if weights[name] > _MOST_FETCHED_ON_A_GUESS],
        "campaign": add("data/campaign", ".json", _json(settings)),
        "datasets": {
            name: add(f"data/{name}", ".json", _json(data))
            for name, data in sorted(campaign.data.items())
        },
    }
    manifest_path = add("rules/manifest", ".json", _json(manifest))
    _write(files, out)
    problems = list(missing_imports(shipped))
    own = {name: module for name, module in modules.items() if module in campaign.own_calculators}
    if own and not problems:
        problems = failed_defaults(out, manifest_path, own)
    size = (library.published / "pyodide.asm.wasm").stat().st_size
    return Bundle(digest(manifest_path), frozenset(files), manifest_path, engine, size, problems)


def _size(content: bytes | Path) -> int:
    return content.stat().st_size if isinstance(content, Path) else len(content)


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _write(files: Mapping[str, bytes | Path], out: Path) -> None:
    for folder in {path.rpartition("/")[0] for path in files}:
        (out / folder).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        if (out / path).exists():
            continue
        if isinstance(content, Path):
            shutil.copyfile(content, out / path)
        else:
            (out / path).write_bytes(content)
