"""Turns a campaign into a site: read it, write its pages, index them, and check for leaks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from rules_py.core.campaign import Campaign
from rules_py.core.catalogue import calculators
from site_build.data.campaign import read_campaign
from site_build.data.files import Findings
from site_build.notes.leaks import LeakScan
from site_build.notes.model import Passage, Publication
from site_build.notes.notebook import Notebook
from site_build.offline.app import app_files, list_files, write_offline
from site_build.problems import Problem
from site_build.runtime.bundle import CODE_FOLDERS, Bundle, bundle
from site_build.site import search
from site_build.site.assets import Assets, gather_assets
from site_build.site.catalogue import Shelf, shelves
from site_build.site.generated import generated_pages
from site_build.site.layout import Layout
from site_build.site.output import MARKER, Content, Copy, Folder, staged
from site_build.site.progress import Stage, progress, silent
from site_build.site.public import public_files, public_problems
from site_build.site.settings import Settings
from site_build.site.tree import Tree

_MOST_WARNINGS_SHOWN = 20


class Reading(NamedTuple):
    """A campaign as its files now stand."""

    campaign: Campaign
    publication: Publication
    problems: list[Problem]
    findings: Findings
    """The secret and the public rows of its data."""


class Site:
    """Keeps a folder equal to a campaign's site, redoing only what a change makes necessary."""

    def __init__(self, settings: Settings, out: Path) -> None:
        self.settings = settings
        self._notebook = Notebook(settings.notebook)
        self._folder = Folder(out)
        self._edition: _Edition | None = None
        self._runtime_files: frozenset[str] = frozenset()
        self._tree = Tree({})

    def build(self, stage: Stage, *, strict: bool = False) -> Reading:
        """Every step, in order. A problem that stops it is a `ClickException`."""
        reading = self.read(stage)
        report(reading.problems, strict=strict)
        self.write(reading, stage)
        assert self._edition is not None
        site, scan = self._folder.path, None
        with self._indexing(stage, lambda: True):
            if not self.settings.gm:
                stage("Checking for leaked secrets")
                scan = self._leak_scan(reading.findings)
                report(scan.search(site, skip=[*CODE_FOLDERS, self._edition.assets.folder]))
        if scan:
            report(scan.search_index(site, search.FOLDER))
        return reading

    def read(self, stage: Stage = silent) -> Reading:
        """Read the campaign and render its pages."""
        settings = self.settings
        notes = self._notebook.read(stage("Reading notes"), meanwhile=self._import_the_rules)
        findings = Findings()
        campaign, problems = read_campaign(
            settings.folder,
            rulesets=settings.rulesets,
            notes=notes,
            gm=settings.gm,
            findings=findings,
        )
        # Work is remembered by campaign, so an unchanged one must stay the same object.
        if self._edition is None or vars(campaign) != vars(self._edition.campaign):
            self._edition = _Edition(campaign, settings, self._folder.path)
        campaign = self._edition.campaign
        # A GM's calculator is tried under a time limit before a page runs it without one.
        if campaign.own_calculators and (faults := self._edition.runtime.problems):
            problems = [*problems, *faults]
            campaign = replace(campaign, own_calculators=())
            generated = generated_pages(campaign, settings.name)
        else:
            generated = self._edition.generated
        stage("Rendering pages")
        publication = self._notebook.publish(campaign, generated=generated)
        problems = [*problems, *publication.problems, *public_problems(settings.public)]
        return Reading(campaign, publication, problems, findings)

    def write(self, reading: Reading, stage: Stage = silent) -> bool:
        """Write what `read` last gave, all but the indexes. True if anything has changed."""
        assert self._edition is not None
        stage("Preparing the calculators")
        runtime, assets = self._edition.runtime, self._edition.assets
        self._tree = Tree(reading.publication.pages)
        files: dict[str, Content] = {
            **(app_files(self.settings.name) if self.settings.offline else {}),
            **{url: Copy.of(file) for url, file in reading.publication.attachments.items()},
            **{assets.folder + name: data for name, data in assets.files.items()},
            **dict(self._edition.layout.files(self._tree)),
            **public_files(self.settings.public),
            MARKER: b"gm\n" if self.settings.gm else b"player\n",
            ".nojekyll": b"",
        }
        if self.settings.gm:  # wherever it is built, git must not take it
            files[".gitignore"] = b"*\n"
        changed = self._folder.update(files, stage("Writing pages"))
        for address in self._runtime_files - runtime.files:
            self._folder.remove(address)
        self._runtime_files = runtime.files
        return changed

    def index(self, wanted: Callable[[], bool]) -> None:
        """Bring up to date what is made from the finished pages, for as long as it is wanted."""
        with self._indexing(silent, wanted):
            pass

    def _import_the_rules(self) -> None:
        if self._edition is None:  # after the first reading, they are imported
            with Campaign(self.settings.rulesets).in_play():
                calculators()

    @contextmanager
    def _indexing(self, stage: Stage, wanted: Callable[[], bool]) -> Iterator[None]:
        site, offline = self._folder.path, self.settings.offline
        with search.indexing(site, self._tree.pages.values(), wanted):
            yield
            stage("Indexing for search")
            files = list_files(site, lambda top: top != search.FOLDER) if offline else {}
        if offline:
            write_offline(site, files | list_files(site, lambda top: top == search.FOLDER))

    def _leak_scan(self, findings: Findings) -> LeakScan:
        settings = self.settings
        return self._notebook.leak_scan(
            secrets=map(Passage._make, findings.secrets),
            public=[settings.name, settings.description, settings.frame.html, *findings.public],
        )


@dataclass
class _Edition:
    """What follows from one state of the rules and data, worked out when first needed."""

    campaign: Campaign
    settings: Settings
    out: Path

    @cached_property
    def generated(self) -> dict[str, str]:
        return generated_pages(self.campaign, self.settings.name)

    @cached_property
    def shelves(self) -> tuple[Shelf, ...]:
        return shelves(self.campaign)

    @cached_property
    def runtime(self) -> Bundle:
        chapters = (shelf.names for shelf in self.shelves)
        return bundle(self.campaign, self.settings.folder, self.out, chapters)

    @cached_property
    def assets(self) -> Assets:
        return gather_assets(self.settings.stylesheets)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.settings, self.assets, self.runtime, self.shelves)


def build_site(settings: Settings, out: Path, *, strict: bool = False) -> Reading:
    """Build a campaign into `out`, which is left as it was if the build fails."""
    with staged(out.resolve(), settings.sources) as folder, progress() as stage:
        return Site(settings, folder).build(stage, strict=strict)


def read_site(settings: Settings) -> Reading:
    """A campaign's pages and all its problems, with no site written."""
    with TemporaryDirectory() as scratch:
        return Site(settings, Path(scratch)).read()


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
