"""`compendium check`"""

from collections.abc import Iterable
from pathlib import Path

import click


@click.command("check")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@click.option("--strict", is_flag=True, help="Fail on warnings.")
def command(folder: Path, strict: bool) -> None:
    """List every problem in the campaign, and what players do not get."""
    from site_build.plugin import load_settings
    from site_build.site.build import read_site

    reading = read_site(load_settings(folder))
    publication, problems = reading.publication, sorted(set(reading.problems))
    hidden = [(file, line, reason) for file, line, reason, _ in publication.hidden]
    for file, line, cells in reading.findings.secrets:
        first_cell = cells.partition("\n")[0]
        hidden.append((file, line, f"a secret row, {first_cell}"))
    _section(
        "Hidden from players",
        (f"{file}:{line}: {why}" if line else f"{file}: {why}" for file, line, why in hidden),
    )
    _section(
        "Links to secrets, whose text players can read",
        (f"{m.file}:{m.line}: “{m.text}” leads to {m.secret_file}" for m in publication.mentions),
    )
    _section("Problems", map(str, problems))
    errors = sum(problem.level == "error" for problem in problems)
    counts = {"page": len(publication.pages), "error": errors, "warning": len(problems) - errors}
    click.echo(", ".join(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items()) + ".")
    if errors or (strict and problems):
        raise SystemExit(1)


def _section(title: str, lines: Iterable[str]) -> None:
    if text := "\n".join(lines):
        click.secho(f"{title}:", bold=True)
        click.echo(text + "\n")
