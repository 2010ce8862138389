"""Reads a campaign's notes and publishes them as pages, with the secrets left out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from itertools import chain
from pathlib import Path

from rules_py.core.campaign import RULESETS, Campaign
from site_build.notes import secrecy
from site_build.notes.collection import Collection
from site_build.notes.diagrams import mermaid_files
from site_build.notes.entries import Attachment, Entry, Note, outline
from site_build.notes.folder import Listing, Vault, list_folder, read_vault
from site_build.notes.index import Index, Surroundings
from site_build.notes.leaks import LeakScan
from site_build.notes.model import FrontMatter, Hidden, Page, Passage, Publication, Settings
from site_build.notes.press import Press
from site_build.notes.reading import Mode
from site_build.notes.shelf import Progress, Shelf
from site_build.problems import Problem


class Notebook:
    """Call `read`, then `publish`; call both again after any file changes.

    They are two steps because the campaign is made from the notes' front matter, and the
    pages' calculators from the campaign.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        cache = settings.cache and settings.cache / f"notes-{'gm' if settings.gm else 'players'}"
        self._shelf = Shelf(cache)
        self._notes = Collection("note", self._shelf, settings)
        self._rules = Collection("rule", self._shelf, settings)
        self._generated = Collection("generated", self._shelf, settings)
        self._ours = Mode(settings.gm, strict_line_breaks=True, trusted=True)
        self._listing, self._vault, self._today = Listing(), Vault(), date.today()
        self._own_index: Index | None = None
        self._press: Press | None = None
        self._campaign: Campaign | None = None
        self._pages: dict[str, Page] = {}

    def read(
        self, progress: Progress | None = None, meanwhile: Callable[[], object] = tuple
    ) -> tuple[FrontMatter, ...]:
        """Catch up with the disk, and give the front matter of the GM's notes.

        Most of a clean build's time goes here. `progress` hears how many of how many are done,
        and `meanwhile` is work that needs no notes, to be done as other cores start on them.
        """
        settings = self.settings
        self._today, self._vault = settings.today or date.today(), read_vault(settings.notes)
        others = filter(None, (settings.rulebook, settings.cache, settings.campaign_folder))
        exclude = {*settings.exclude, *others}
        self._listing = list_folder(settings.notes, exclude, self._vault.templates)
        strict = settings.strict_line_breaks or self._vault.strict_line_breaks
        mode = Mode(settings.gm, strict, only_marked=settings.only_marked)
        rulebook = list_folder(settings.rulebook, set()) if settings.rulebook else Listing()
        with (
            self._notes.following(self._listing, mode, self._today) as notes,
            self._rules.following(rulebook, self._ours, self._today, "rules/") as rules,
        ):
            self._shelf.stock(notes | rules, progress, meanwhile)
        around = self._surroundings(frozenset())
        index = self._own_index = _index(self._own_index, dict(self._notes.entries), around)
        return tuple(
            FrontMatter(n.file, n.path, n.name, index.public_properties(n), bool(n.secret))
            for _, n in sorted(self._notes.entries.items())
            if isinstance(n, Note)
        )

    def publish(
        self, campaign: Campaign, generated: Mapping[str, str] | None = None
    ) -> Publication:
        """`generated` is our own Markdown, by path. A public note at the same path replaces it."""
        self._generated.hold(dict(generated or {}), self._ours, self._today)
        collections = (self._generated, self._rules, self._notes)
        self._shelf.keep_only(key for each in collections for key in each.keys.values())
        self.save()
        turned_off = frozenset(RULESETS) - set(campaign.rulesets)
        around, press = self._surroundings(turned_off), self._press
        index = _index(press.index if press else None, self._entries(turned_off), around)
        if press is None or press.index.surroundings != around:
            press = Press(index)
        self._press = None  # should a page fail, the next call starts afresh
        with campaign.in_play():
            pages = press.pages(index, campaign_changed=campaign is not self._campaign)
        self._press, self._campaign = press, campaign
        known = self._pages
        self._pages = {
            url: old if (old := known.get(url)) and (old is page or old == page) else page
            for url, page in sorted(pages.items())
        }
        return self._publication(press)

    def save(self) -> None:
        """Spare the next notebook the reading that this one has done."""
        self._shelf.save()

    def _entries(self, turned_off: frozenset[str]) -> dict[str, Entry]:
        rules = self._rules.entries.items()
        entries = self._generated.entries | {
            p: e for p, e in rules if p.split("/")[1] not in turned_off
        }
        for path, entry in self._notes.entries.items():
            if self.settings.gm or not entry.secret:
                if path.lower() == "index.md":
                    entries.pop("index.md", None)
                entries[path] = entry
            else:
                entries.setdefault(path, entry)
        return entries

    def _surroundings(self, turned_off: frozenset[str]) -> Surroundings:
        home = self.settings.campaign_folder
        files = (home / "public").rglob("*") if home else ()
        served = frozenset(file.relative_to(home / "public").as_posix() for file in files if home)
        return Surroundings(self.settings.gm, self._today, self._vault.prefix, turned_off, served)

    def _publication(self, press: Press) -> Publication:
        index, label = press.index, self._notes.label
        findings = [proof.found for proof in press.proofs.values()]
        used = self._used(press)
        problems = {Problem(label(disk), 1, message) for disk, message in self._listing.warnings}
        problems.update(problem for found in findings for problem in found.problems)
        for note in (entry for entry in self._all_entries(index) if isinstance(entry, Note)):
            problems.update(Problem(note.file, *warning) for warning in note.reading.warnings)
        hidden = [Hidden(label(disk), 0, why, False) for disk, why in self._listing.skipped.items()]
        hidden += secrecy.hidden_things(self._notes.entries.values(), used)
        files = (index.entries[path] for path in sorted(used))
        attachments = {index.urls[f.path]: Path(f.disk) for f in files if isinstance(f, Attachment)}
        if drawn := [proof.note.file for proof in press.proofs.values() if proof.has_diagram]:
            attachments |= mermaid_files()
            if not mermaid_files():
                message = "Mermaid could not be downloaded, so diagrams are shown as their source."
                problems.add(Problem(min(drawn), 1, message))
        return Publication(
            pages=self._pages,
            attachments=attachments,
            problems=tuple(sorted(problems)),
            hidden=tuple(sorted(hidden)),
            mentions=tuple(sorted({mention for found in findings for mention in found.mentions})),
        )

    def _used(self, press: Press) -> set[str]:
        return {path for proof in press.proofs.values() for path in proof.found.attachments}

    def _all_entries(self, index: Index) -> Iterator[Entry]:
        """Those in the index, and secret ones that a page of ours stands in front of."""
        behind = (e for path, e in self._notes.entries.items() if index.entries[path] is not e)
        return chain(index.entries.values(), behind)

    def leak_scan(self, *, secrets: Iterable[Passage] = (), public: Iterable[str] = ()) -> LeakScan:
        """For the players' site that is made from the last `publish`.

        `secrets` and `public` add text that came from outside the notes.
        """
        if (press := self._press) is None:
            raise RuntimeError("Publish the notes before searching the site.")
        entries, macros = list(self._all_entries(press.index)), list(press.macro_html.values())
        macros += {answer for proof in press.proofs.values() for answer in proof.found.answers}
        used = self._used(press)
        return secrecy.Material(
            entries, press.index, used, macros, [*secrets], [*public]
        ).leak_scan()


def _index(last: Index | None, entries: dict[str, Entry], around: Surroundings) -> Index:
    """The last index again, if it would resolve every link the same way."""
    if last and last.surroundings == around and last.entries.keys() == entries.keys():
        pairs = ((last.entries[path], entry) for path, entry in entries.items())
        if all(old is new or outline(old) == outline(new) for old, new in pairs):
            last.entries = entries
            return last
    return Index(entries, around)
