"""From a campaign's folder to the checked `Campaign` that the rules read."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules_py.core.campaign import RULESETS, Campaign
from rules_py.core.catalogue import defined
from rules_py.core.dataset import Dataset
from rules_py.core.errors import RulesError
from rules_py.core.records import read_records
from site_build.data.files import File, Findings, data_file
from site_build.problems import Problem
from site_build.runtime.own_calculators import load_own_calculators

if TYPE_CHECKING:
    from site_build.notes.model import FrontMatter


def read_campaign(
    folder: Path,
    *,
    rulesets: Iterable[str] = RULESETS,
    notes: "Sequence[FrontMatter]" = (),
    gm: bool = False,
    findings: Findings | None = None,
) -> tuple[Campaign, list[Problem]]:
    """The campaign in a folder, and everything that is wrong in its data and calculators.

    Secret rows are left out unless it is for the `gm`, and go to the `findings` for the leak scan.
    """
    from site_build.data.datasets import read_dataset
    from site_build.galaxy.reading import GALAXY, USED_BY, read_galaxy

    findings = findings or Findings()
    own, faults = load_own_calculators(folder)
    findings.problems += faults
    campaign = Campaign(tuple(rulesets), house_rules_in(folder, findings), own_calculators=own)
    data: dict[str, Any] = {}
    with replace(campaign, data=data).in_play():
        for dataset in sorted(defined(Dataset), key=lambda dataset: dataset.check is not None):
            data[dataset.name] = read_dataset(dataset, folder, findings, gm=gm)
    if any(ruleset in USED_BY for ruleset in campaign.rulesets):
        data[GALAXY] = read_galaxy(folder, notes, findings, gm=gm)
    campaign = replace(campaign, data={name: rows for name, rows in data.items() if rows})
    return with_records(campaign, folder, findings), findings.problems


def house_rules_in(folder: Path, findings: Findings) -> dict[str, dict[str, Any]]:
    """A campaign's overrides, by rule and cell."""
    if not (file := data_file(folder, "house-rules", findings, (".yml", ".yaml"))):
        return {}
    from site_build.data.house_rules import read_house_rules  # YAML is slow to import

    house_rules, faults = read_house_rules(*file)
    findings.problems += faults
    return house_rules


def with_records(campaign: Campaign, folder: Path, findings: Findings) -> Campaign:
    """A campaign with the party's starting records, if the GM has published any."""
    file = data_file(folder, "records", findings, (".json",))
    return replace(campaign, records=_records(campaign, file, findings)) if file else campaign


def _records(campaign: Campaign, file: File, findings: Findings) -> dict[str, Any]:
    try:
        with campaign.in_play():
            records = read_records(file.text).checked()
    except RulesError as error:
        findings.fault(file.name, 1, str(error))
        return {}
    text = json.dumps(records.sections, ensure_ascii=False)
    for name in findings.secret_worlds:  # as when they were exported from the GM's own site
        if name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text):
            message = f"These records name {name}, a secret world. Take it out of them."
            findings.fault(file.name, 1, message)
            return {}
    return dict(records.sections)
