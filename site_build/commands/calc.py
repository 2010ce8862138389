"""`compendium calc`: any calculator from the command line."""

import json
import secrets
from pathlib import Path

import click

from rules_py.core.answer import Answer, answer
from rules_py.core.campaign import Campaign
from rules_py.core.catalogue import calculators, find_calculator
from rules_py.core.errors import RulesError
from rules_py.core.result import Step, walk
from rules_py.html.form import permalink
from site_build.data.on_demand import open_campaign
from site_build.terminal import answer_lines, input_lines


class BadInput(click.ClickException):
    """Input that a calculator refuses."""

    exit_code = 2


@click.command("calc")
@click.argument("name", required=False)
@click.argument("pairs", nargs=-1, metavar="[KEY=VALUE]...")
@click.option(
    "--campaign",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Use this campaign's house rules, data and calculators. By default, the one here.",
)
@click.option("--seed", type=click.IntRange(0, 2**53), help="Roll the same dice again.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--list", "listing", is_flag=True, help="List the calculators, or NAME's inputs.")
def command(
    name: str | None,
    pairs: tuple[str, ...],
    folder: Path | None,
    seed: int | None,
    as_json: bool,
    listing: bool,
) -> None:
    """Work a calculator, such as: calc hyperspace parsecs=900 route=minor."""
    if folder is None and Path("mkdocs.yml").is_file():
        folder = Path()
    try:
        with _campaign(folder).in_play():
            if name is None:
                lines = [f"{each.name:24} {each.summary}" for each in calculators()]
            elif listing:
                lines = list(input_lines(find_calculator(name)))
            else:
                drawn = secrets.randbits(32) if seed is None else seed
                worked = answer(find_calculator(name), _inputs(pairs), drawn)
                lines = _report(worked, as_json)
    except RulesError as error:
        raise BadInput(str(error)) from None
    click.echo("\n".join(lines))


def _campaign(folder: Path | None) -> Campaign:
    campaign, problems = open_campaign(folder)
    if errors := [str(problem) for problem in problems if problem.level == "error"]:
        raise BadInput("\n".join(errors))
    return campaign


def _inputs(pairs: tuple[str, ...]) -> dict[str, str]:
    inputs: dict[str, str] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise BadInput(f"Write “{pair}” as key=value, in quotes if it has spaces.")
        if inputs.setdefault(key.strip().lower().replace("-", "_"), text) != text:
            raise BadInput(f"{key}: it is given twice.")
    return inputs


def _report(worked: Answer, as_json: bool) -> list[str]:
    if worked.result is None:
        raise BadInput("\n".join(f"{r.field}: {r}" if r.field else str(r) for r in worked.refusals))
    if not as_json:
        return list(answer_lines(worked.result, worked.link.get("seed")))
    blocks = walk([*worked.result.blocks, *worked.result.working])
    report = {
        "calculator": worked.calculator.name,
        "values": worked.result.plain_values,
        "working": [block.text for block in blocks if isinstance(block, Step)],
        "seed": int(worked.link["seed"]) if "seed" in worked.link else None,
        "link": permalink(worked),
    }
    return [json.dumps(report, indent=2)]
