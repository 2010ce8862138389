"""`compendium new`"""

import os
from importlib.resources import files
from pathlib import Path
from string import Template

import click

from rules_py.core.campaign import RULESETS
from site_build.deploy.workflow import WORKFLOW, add_workflow

_STARTER = Path(str(files("site_build") / "starter"))
_SAGA_GALAXY = ("data/worlds.csv", "data/lanes.csv")


def _rulesets(_context: click.Context, _option: click.Parameter, names: str) -> set[str]:
    chosen = set(names.lower().replace(",", " ").split()) - {"none"}
    if unknown := chosen - RULESETS.keys():
        raise click.BadParameter(f"{min(unknown)} is not one of {', '.join(RULESETS)} or none.")
    return chosen


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from",
    "vault",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Publish this folder of notes where it is. Nothing in it is copied or changed.",
)
@click.option(
    "--rulesets",
    metavar="NAMES",
    default=", ".join(RULESETS),
    show_default=True,
    callback=_rulesets,
    help="Those that you play by, with commas between, or `none` for any other game.",
)
@click.option("--workflow", is_flag=True, help="Add a workflow that publishes from GitHub.")
def command(folder: Path, vault: Path | None, rulesets: set[str], workflow: bool) -> None:
    """Start a campaign in the folder DIR, or add the workflow to one that is there."""
    place = folder.resolve()
    if workflow and (place / WORKFLOW).exists():
        raise click.ClickException(f"{folder} already has {WORKFLOW}, so nothing was changed.")
    if (place / "mkdocs.yml").exists():
        if workflow and not vault:
            add_workflow(place)
            click.echo(f"Added {folder / WORKFLOW}.")
            return
        raise click.ClickException(f"{folder} already has a mkdocs.yml, so nothing was changed.")
    _refuse_a_bad_place(folder, vault)
    try:
        _write(place, _starting_files(place, vault, rulesets))
        if workflow:
            add_workflow(place)
    except OSError as error:
        raise click.ClickException(f"The campaign could not be made: {error}") from error
    click.echo(f'Made a campaign in {folder}. To see it:\n\n    compendium serve "{folder}"')


def _refuse_a_bad_place(folder: Path, vault: Path | None) -> None:
    place = folder.resolve()
    if not vault and (place / ".obsidian").is_dir():
        raise click.ClickException(
            f"{folder} is an Obsidian vault. To publish it, make the campaign beside it:\n\n"
            f'    compendium new "{place}-site" --from "{folder}"'
        )
    if vault and place.is_relative_to(vault.resolve()):
        raise click.ClickException(
            f"{folder} is inside your notes, which we never write to. Choose a folder beside them."
        )
    if (place / "public").is_dir() and any((place / "public").glob("[!.]*")):
        raise click.ClickException(
            f"{folder / 'public'} has files, and a campaign publishes that folder as it is. "
            "Choose another folder for the campaign."
        )


def _starting_files(place: Path, vault: Path | None, rulesets: set[str]) -> dict[str, str]:
    texts = {
        file.relative_to(_STARTER).as_posix(): file.read_text(encoding="utf-8")
        for file in _STARTER.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    if vault or (place / "docs").exists():
        texts = {path: text for path, text in texts.items() if not path.startswith("docs/")}
    if "saga" not in rulesets:
        texts = {path: text for path, text in texts.items() if path not in _SAGA_GALAXY}
    name = place.name.replace("-", " ").replace("_", " ").strip() or "Our campaign"
    texts["mkdocs.yml"] = Template(texts["mkdocs.yml"]).substitute(
        name=_quoted(name.title() if name.islower() else name),
        notes=_quoted(_path_to(vault.resolve(), place) if vault else "docs"),
        rulesets="\n".join(
            f"        {'' if key in rulesets else '#'}- {key:<12} # {title}"
            for key, title in RULESETS.items()
        ),
    )
    # Packaged under another name, or it would hide the starter's own files from git.
    texts[".gitignore"] = texts.pop("gitignore")
    return texts | {"public/.gitkeep": ""}


def _path_to(vault: Path, place: Path) -> str:
    """Relative if the two are neighbours, which are likely to move together."""
    near = vault.is_relative_to(place.parent)
    return Path(os.path.relpath(vault, place) if near else vault).as_posix()


def _quoted(text: str) -> str:
    """In single quotes, where a Windows path that the GM pastes keeps its backslashes."""
    return "'" + text.replace("'", "''") + "'"


def _write(place: Path, texts: dict[str, str]) -> None:
    """The GM's files stay as they are, but git must come to ignore what holds secrets."""
    for path, text in texts.items():
        file = place / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            file.write_text(text, encoding="utf-8")
        elif path == ".gitignore":
            with file.open("a", encoding="utf-8") as ignored:
                ignored.write(f"\n{text}")
