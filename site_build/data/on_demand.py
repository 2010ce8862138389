"""A campaign for the command line, which reads no more than one answer needs."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules_py.core.campaign import RULESETS, Campaign
from rules_py.core.dataset import Dataset
from rules_py.core.errors import RulesError
from site_build.data.campaign import house_rules_in, with_records
from site_build.data.files import Findings
from site_build.data.kept import kept
from site_build.problems import Problem
from site_build.runtime.own_calculators import load_own_calculators

if TYPE_CHECKING:
    from site_build.notes.model import FrontMatter, Settings

_DATA = (Path("data"), Path("calculators"))


def open_campaign(folder: Path | None) -> tuple[Campaign, list[Problem]]:
    """The players' campaign. A fault in a dataset is a `RulesError` when a rule asks for it."""
    if folder is None:
        return Campaign(data=_Datasets(None)), []
    own, faults = load_own_calculators(folder)
    findings = Findings(list(faults))
    house_rules = kept(
        folder, "house-rules", _DATA, lambda: house_rules_in(folder, findings), findings
    )
    campaign = Campaign(tuple(RULESETS), house_rules, _Datasets(folder), own_calculators=own)
    return with_records(campaign, folder, findings), findings.problems


class _Datasets(Mapping[str, Any]):
    """The datasets read so far. Asking for another reads it."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._data: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._data:
            folder, findings = self._folder, Findings()
            if "." not in name:  # a table's name starts with its module's
                data = _galaxy(folder, findings)
            else:
                data = folder and kept(
                    folder, name, _DATA, lambda: _table(folder, name, findings), findings
                )
            if findings.errors:
                raise RulesError("\n".join(map(str, findings.errors)))
            self._data[name] = data
        return self._data[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)


def _table(folder: Path, name: str, findings: Findings) -> Any:
    from site_build.data.datasets import read_dataset

    values = vars(sys.modules[name.rpartition(".")[0]]).values()
    found = next((v for v in values if isinstance(v, Dataset) and v.name == name), None)
    return found and read_dataset(found, folder, findings)


def _galaxy(folder: Path | None, findings: Findings) -> Any:
    """A campaign's galaxy, with the worlds in its notes. With no campaign, the starter galaxy."""

    def read(notes: "Sequence[FrontMatter]") -> Any:
        from site_build.galaxy.reading import read_galaxy

        return read_galaxy(folder, notes, findings)

    if folder is None or not (folder / "mkdocs.yml").is_file():
        return read(())
    settings = kept(folder, "settings", (), lambda: _settings(folder))
    sources = (*_DATA, settings.notes)
    return kept(folder, "galaxy", sources, lambda: read(_front_matter(folder, settings)), findings)


def _settings(folder: Path) -> "Settings":
    from site_build.plugin import load_settings

    return replace(load_settings(folder).notebook, rulebook=None)


def _front_matter(folder: Path, settings: "Settings") -> "Sequence[FrontMatter]":
    def read() -> "Sequence[FrontMatter]":
        from site_build.notes.notebook import Notebook

        notebook = Notebook(settings)
        front_matter = notebook.read()
        notebook.save()
        return front_matter

    return kept(folder, "notes", [settings.notes], read)
