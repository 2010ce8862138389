"""`compendium import-galaxy`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from site_build.data.documents import Unreadable
from site_build.data.files import File, Findings, data_file, read_file
from site_build.data.tables import read_table
from site_build.galaxy.cells import LANE_COLUMNS, WORLD_COLUMNS
from site_build.galaxy.entries import lane_entries, starter_file, starter_worlds, world_entries
from site_build.galaxy.fan_lists import read_fan_lanes, read_fan_list
from site_build.galaxy.merging import Spreadsheet, merge_lanes, merge_worlds
from site_build.galaxy.report import Report

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("import-galaxy")
@click.argument("path", metavar="FILE", type=_FILE)
@click.option("--lanes", type=_FILE, help="A list of lanes, each with its worlds in order.")
@click.option(
    "--campaign",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The campaign to add to. By default, the one here.",
)
@click.option(
    "--square-width",
    metavar="UNITS",
    type=click.FloatRange(0.0001, 10**12),
    help="The width of a grid square in the file's units, where the file does not show it.",
)
def command(
    path: Path, lanes: Path | None, folder: Path | None, square_width: float | None
) -> None:
    """Add the worlds in a CSV or JSON list to data/worlds.csv. Your own values are kept."""
    if folder is None and not Path("mkdocs.yml").is_file():
        raise click.ClickException("This folder is not a campaign. Name one with --campaign.")
    folder, findings, report = folder or Path(), Findings(), Report()
    own_worlds = data_file(folder, "worlds", findings)
    own_lanes = data_file(folder, "lanes", findings)
    worlds_file = own_worlds or starter_file("worlds")
    lanes_file = own_lanes or (File("", "data/lanes.csv") if own_worlds else starter_file("lanes"))
    rows = read_table(worlds_file, WORLD_COLUMNS, findings)
    own = world_entries(rows, worlds_file.name, findings)

    with _reading(path, findings) as file:
        imported = read_fan_list(file, starter_worlds() | own, square_width, findings, report)
        if not any(world.place or key in own for key, world in imported.items()):
            raise Unreadable("No row has both a name and a position: a grid square, or x and y.")
    with _reading(worlds_file, findings):
        sheet = Spreadsheet(worlds_file, WORLD_COLUMNS)
    placed = merge_worlds(sheet, rows, own, imported, report)
    texts = {worlds_file.name: sheet.text()}

    if lanes:
        with _reading(lanes, findings) as file:
            new = read_fan_lanes(file, placed, findings)
        with _reading(lanes_file, findings):
            kept = lane_entries(
                read_table(lanes_file, LANE_COLUMNS, findings), lanes_file.name, findings
            )
            sheet = Spreadsheet(lanes_file, LANE_COLUMNS)
        merge_lanes(sheet, kept, new, placed, report)
        texts[lanes_file.name] = sheet.text()
    elif not own_worlds and not own_lanes:
        texts[lanes_file.name] = lanes_file.text

    _write(folder, texts)
    for problem in {problem.message: problem for problem in findings.problems}.values():
        click.echo(problem, err=True)
    click.echo(f"{report.text()}\nWrote {' and '.join(texts)}.".lstrip())


@contextmanager
def _reading(source: Path | File, findings: Findings) -> Iterator[File]:
    """A file to read. Any error so far stops the import before it has changed anything."""
    file = source if isinstance(source, File) else read_file(source, source.name, findings)
    try:
        if file:
            yield file
    except Unreadable as fault:
        findings.fault(source.name, fault.line, str(fault))
    if findings.errors:
        raise click.ClickException("\n".join(["Nothing was imported.", *map(str, findings.errors)]))


def _write(folder: Path, texts: dict[str, str]) -> None:
    """A file is replaced whole or not at all. Excel needs the mark to see that it is UTF-8."""
    try:
        (folder / "data").mkdir(exist_ok=True)
        for name, text in texts.items():
            fresh = folder / "data" / ".importing"
            fresh.write_text(text, encoding="utf-8" if text.isascii() else "utf-8-sig")
            fresh.replace(folder / name)
    except OSError as error:
        raise click.ClickException(f"{error}. Is the file open in a spreadsheet?") from error
