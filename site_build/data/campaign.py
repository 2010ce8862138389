"""From a campaign's folder to the checked `Campaign` that the rules read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules_py.core.campaign import RULESETS, Campaign
from rules_py.core.errors import RulesError
from rules_py.core.records import read_records
from rules_py.core.words import slug
from site_build.problems import Problem
from site_build.runtime.own_calculators import load_own_calculators

if TYPE_CHECKING:
    from site_build.notes.model import FrontMatter

LARGEST_FILE = 20_000_000


def read_campaign(
    folder: Path,
    *,
    rulesets: Iterable[str] = RULESETS,
    notes: "Sequence[FrontMatter]" = (),
    gm: bool = False,
) -> tuple[Campaign, list[Problem]]:
    """The campaign in a folder, and everything that is wrong in its data and calculators."""
    own, faults = load_own_calculators(folder)
    problems = list(faults)
    campaign = Campaign(tuple(rulesets), own_calculators=tuple(own))
    if found := _read(folder, "house-rules", (".yml", ".yaml"), problems):
        from site_build.data.house_rules import read_house_rules  # YAML is slow to import

        house_rules, faults = read_house_rules(*found)
        campaign = replace(campaign, house_rules=house_rules)
        problems += faults
    if found := _read(folder, "records", (".json",), problems):
        campaign = replace(campaign, records=_starting_records(campaign, *found, problems))
    return campaign, problems


def _read(
    folder: Path, name: str, suffixes: tuple[str, ...], problems: list[Problem]
) -> tuple[str, str] | None:
    """The text and name of a data file, however its name is cased or spaced."""
    paths = sorted(
        path
        for path in (folder / "data").glob("*")
        if slug(path.stem) == name and path.suffix.lower() in suffixes and path.name[0] != "."
    )
    if not paths:
        return None
    file = f"data/{paths[0].name}"
    if len(paths) > 1:
        problems.append(Problem(file, 1, f"{paths[1].name} is here too. Keep only one.", "error"))
    if paths[0].stat().st_size > LARGEST_FILE:
        problems.append(Problem(file, 1, f"It is over {LARGEST_FILE // 10**6} MB.", "error"))
        return None
    from site_build.notes.text import decode

    return decode(paths[0].read_bytes()), file


def _starting_records(
    campaign: Campaign, text: str, file: str, problems: list[Problem]
) -> dict[str, Any]:
    try:
        with campaign.in_play():
            records = read_records(text)
            for section in records.known():
                records[section]
    except RulesError as error:
        problems.append(Problem(file, 1, str(error), "error"))
        return {}
    return dict(records.sections)
