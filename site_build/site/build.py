"""Turns a campaign into a site: read it, write its pages, index them, and check for leaks."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from rules_py.core.campaign import Campaign
from site_build.data.campaign import read_campaign
from site_build.notes.model import Publication
from site_build.notes.notebook import Notebook
from site_build.problems import Problem
from site_build.runtime.bundle import CODE_FOLDERS, Bundle, bundle
from site_build.site.assets import gather_assets
from site_build.site.catalogue import shelves
from site_build.site.generated import generated_pages
from site_build.site.layout import Layout
from site_build.site.output import MARKER, Content, Copy, Folder, staged
from site_build.site.progress import Stage, progress, silent
from site_build.site.search import index_site
from site_build.site.settings import Settings
from site_build.site.tree import Tree

_MOST_WARNINGS_SHOWN = 20


class Reading(NamedTuple):
    """A campaign as its files now stand."""

    campaign: Campaign
    publication: Publication
    problems: list[Problem]


class Reader:
    """Reads a campaign, again and again, redoing only what a change makes necessary."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.notebook = Notebook(settings.notebook)
        self._campaign: Campaign | None = None
        self._generated: dict[str, str] = {}

    def read(self, stage: Stage = silent) -> Reading:
        settings = self.settings
        stage("Reading notes")
        campaign, problems = read_campaign(
            settings.folder, rulesets=settings.rulesets, notes=self.notebook.read(), gm=settings.gm
        )
        # Work is remembered by campaign, so an unchanged one must stay the same object.
        if self._campaign is None or vars(campaign) != vars(self._campaign):
            self._generated = generated_pages(campaign, settings.name)
            self._campaign = campaign
        stage("Rendering pages")
        publication = self.notebook.publish(self._campaign, generated=self._generated)
        return Reading(self._campaign, publication, [*problems, *publication.problems])


class Writer:
    """Keeps a folder equal to the site of a campaign."""

    def __init__(self, settings: Settings, out: Path) -> None:
        self._settings = settings
        self._folder = Folder(out)
        self._assets = gather_assets(settings.stylesheets)
        self._prepared: tuple[Campaign, Bundle, Layout] | None = None
        self._tree = Tree({})

    def write(self, reading: Reading, stage: Stage = silent) -> bool:
        """Write all but the indexes. True if anything has changed."""
        stage("Preparing the calculators")
        layout = self._layout(reading.campaign)
        self._tree = Tree(reading.publication.pages)
        files: dict[str, Content] = {
            **dict(_public_files(self._settings.public)),
            **{url: Copy.of(file) for url, file in reading.publication.attachments.items()},
            **{self._assets.folder + name: data for name, data in self._assets.files.items()},
            **dict(self._tree.files()),
            **dict(layout.files(self._tree)),
            MARKER: b"gm\n" if self._settings.gm else b"player\n",
            ".nojekyll": b"",
        }
        return self._folder.update(files, stage("Writing pages"))

    def index(self, stage: Stage = silent) -> None:
        """Bring up to date what is made from the finished pages."""
        stage("Indexing for search")
        index_site(self._folder.path, self._tree)

    def leaks(self, reader: Reader) -> list[Problem]:
        """Secret text and files that have reached the site all the same."""
        if self._settings.gm:
            return []
        return reader.notebook.find_leaks(
            self._folder.path,
            public=[self._settings.name, self._settings.description],
            skip=[*CODE_FOLDERS, self._assets.folder],
        )

    def _layout(self, campaign: Campaign) -> Layout:
        if self._prepared is None or self._prepared[0] is not campaign:
            runtime = bundle(campaign, self._settings.folder, self._folder.path)
            for address in self._prepared[1].files - runtime.files if self._prepared else ():
                self._folder.remove(address)
            layout = Layout(self._settings, self._assets, runtime, shelves(campaign))
            self._prepared = campaign, runtime, layout
        return self._prepared[2]


def build_site(settings: Settings, out: Path, *, strict: bool = False) -> Reading:
    """Build a campaign into `out`, which is left as it was if the build fails."""
    with staged(out.resolve(), settings.sources) as folder, progress() as stage:
        return build(Reader(settings), Writer(settings, folder), stage, strict=strict)


def build(reader: Reader, writer: Writer, stage: Stage, *, strict: bool = False) -> Reading:
    """Every step of a build, in order."""
    reading = reader.read(stage)
    report(reading.problems, strict=strict)
    writer.write(reading, stage)
    writer.index(stage)
    stage("Checking for leaked secrets")
    report(writer.leaks(reader), strict=strict)
    return reading


def report(problems: Iterable[Problem], *, strict: bool = False) -> None:
    """Show the warnings, and stop at errors. A strict build takes warnings for errors."""
    found = sorted(set(problems))
    errors = [problem for problem in found if strict or problem.level == "error"]
    warnings = [] if strict else [problem for problem in found if problem.level == "warning"]
    for warning in warnings[:_MOST_WARNINGS_SHOWN]:
        click.echo(warning, err=True)
    if more := warnings[_MOST_WARNINGS_SHOWN:]:
        click.echo(f"...and {len(more):,} more warnings. `compendium check` lists all.", err=True)
    if errors:
        raise click.ClickException("\n".join(["The site was not built.", *map(str, errors)]))


def _public_files(public: Path) -> Iterator[tuple[str, Copy]]:
    """What the GM has put in `public/`, less dot-files, as MkDocs would copy it."""
    for file in public.rglob("*"):
        place = file.relative_to(public)
        if file.is_file() and not any(part.startswith(".") for part in place.parts):
            yield place.as_posix(), Copy.of(file)
