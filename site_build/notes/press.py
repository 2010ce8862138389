"""Turns notes into pages, and redoes only the pages that a change can have touched."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from html import escape
from typing import Any, NamedTuple

from macros.markup import plain_text, slug
from macros.rules import macro_html
from macros.slots import Macro, Query, Title
from rules_py.core.errors import RulesError
from site_build.notes.addresses import root_of
from site_build.notes.entries import Note
from site_build.notes.index import Index
from site_build.notes.library import NoteLibrary, written_links
from site_build.notes.linking import Filler, Findings, tag_link
from site_build.notes.listings import folder_pages, in_order, link_list, tag_pages
from site_build.notes.model import Backlink, Heading, Page
from site_build.notes.queries import EVERY_NOTE, EVERY_SAVE, Queries

_CAMPAIGN = "/campaign"


class Proof(NamedTuple):
    """A note with its slots filled, before the rest of the site has added its backlinks."""

    note: Note
    html: str
    contents: tuple[Heading, ...]
    found: Findings


class Press:
    """Lasts as long as its index does."""

    def __init__(self, index: Index, today: date, prefix: str) -> None:
        self.index, self._today, self._prefix = index, today, prefix
        self.proofs: dict[str, Proof] = {}
        self.macro_html: dict[tuple[Any, ...], str] = {}
        self._queries = Queries(NoteLibrary(index, today, prefix))
        self._pages: dict[str, Page] = {}
        self._listings: list[Page] = []
        self._backlinks: dict[str, tuple[Backlink, ...]] = {}
        self._sources: dict[str, set[str]] = defaultdict(set)

    def pages(self, *, campaign_changed: bool) -> dict[str, Page]:
        """Every page by address, given the notes that are in the index now."""
        entries, urls = self.index.entries, self.index.urls
        notes = {path: note for path in urls if isinstance(note := entries[path], Note)}
        changed = [
            (note, self.proofs[path].note if path in self.proofs else None)
            for path, note in notes.items()
            if path not in self.proofs or self.proofs[path].note is not note
        ]
        stale = self._stale(changed, campaign_changed)
        retitled = {new.path for new, old in changed if not old or old.title != new.title}
        relinked = self._refill((notes[path] for path in notes if path in stale), retitled)
        for path in relinked:
            sources = self._sources[path] - {path}
            self._backlinks[path] = in_order(Backlink(notes[p].title, urls[p]) for p in sources)
        for path in stale | relinked:
            self._pages[urls[path]] = self._page(self.proofs[path])
        if not notes or retitled or any(o and o.reading.tags != n.reading.tags for n, o in changed):
            by_url = {urls[path]: note for path, note in notes.items()}
            self._listings = [*folder_pages(self.index, by_url), *tag_pages(by_url)]
        return {page.url: page for page in self._listings} | self._pages

    def _stale(self, changed: list[tuple[Note, Note | None]], campaign_changed: bool) -> set[str]:
        paths = {new.path for new, _ in changed}
        causes = paths | ({EVERY_SAVE} if paths else set())
        if campaign_changed:
            causes.add(_CAMPAIGN)
            self.macro_html.clear()
        if any(old and _facts(old) != _facts(new) for new, old in changed):
            causes.add(EVERY_NOTE)
        if paths:
            self._queries = Queries(NoteLibrary(self.index, self._today, self._prefix))
        return paths | {p for p, proof in self.proofs.items() if proof.found.uses & causes}

    def _refill(self, notes: Iterable[Note], retitled: set[str]) -> set[str]:
        """Returns the paths whose backlinks have changed."""
        relinked: set[str] = set()
        for note in notes:
            before = self.proofs[note.path].found.links if note.path in self.proofs else set()
            self.proofs[note.path] = self._proof(note)
            links = self.proofs[note.path].found.links
            for path in before - links:
                self._sources[path].discard(note.path)
            for path in links - before:
                self._sources[path].add(note.path)
            relinked |= before | links if note.path in retitled else before ^ links
        return relinked

    def _proof(self, note: Note) -> Proof:
        filler, parts = Filler(note, self.index, self), note.reading.draft.parts
        html = filler.fill(note, parts, 0, len(parts))

        def heading(title: Title) -> Heading:
            text = title.text
            if title.end - title.start > 1 or not text:  # it has slots
                inner = Filler(note, self.index, self).fill(note, parts, title.start, title.end)
                text = plain_text(inner)
            return Heading(title.level, text, title.anchor)

        titles = (title for title in note.reading.draft.titles if title is not note.own_title)
        return Proof(note, html, tuple(map(heading, titles)), filler.found)

    def _page(self, proof: Proof) -> Page:
        note, found, url = proof.note, proof.found, self.index.urls[proof.note.path]
        root, backlinks = root_of(url), self._backlinks.get(note.path, ())
        html = proof.html if note.own_title else f"<h1>{escape(note.title)}</h1>\n{proof.html}"
        if note.secret:
            why = f"Players do not get this page: {escape(note.secret)}."
            html = f'<p class="secret secret-page" data-pagefind-ignore>{why}</p>\n{html}'
        if tags := [tag for tag in note.reading.tags if tag not in note.reading.draft.tags]:
            html += f'<p class="tags">{" ".join(tag_link(tag, root) for tag in tags)}</p>\n'
        if backlinks:
            html += (
                '<nav class="backlinks" aria-label="Pages that link here" data-pagefind-ignore>'
                f"<p>Linked from</p>{link_list(backlinks, root)}</nav>\n"
            )
        renamed = note.kind == "note" and note.name.lower() not in (note.title.lower(), "index")
        return Page(
            path=note.path,
            url=url,
            kind=note.kind,
            title=note.title,
            html=html,
            contents=proof.contents,
            aliases=(*note.reading.aliases, *[note.name] * renamed),
            tags=note.reading.tags,
            backlinks=backlinks,
            properties=self.index.public_properties(note),
            has_calculators=found.calculators > 0,
            has_dice=found.has_dice,
            secret=bool(note.secret),
        )

    def query(self, query: Query, note: Note, filler: Filler) -> str:
        return self._queries.html(query, note, filler)

    def macro(self, macro: Macro, note: Note, filler: Filler) -> str:
        filler.found.uses.add(_CAMPAIGN)
        number = filler.found.calculators + 1 if macro.kind == "calculator" else 0
        own_page = number == 1 and filler.url == f"calculators/{slug(macro.name)}/"
        key = macro._replace(line=0), filler.root, number, own_page
        try:
            if key not in self.macro_html:
                self.macro_html[key] = macro_html(macro, filler.root, number, own_page=own_page)
        except RulesError as error:
            filler.report(note, macro.line, str(error))
            return f'<span class="missing">{escape(macro.name or macro.kind)}</span>'
        filler.found.calculators += bool(number)
        return self.macro_html[key]


def _facts(note: Note) -> tuple[Any, ...]:
    """What a query on another page can learn of a note."""
    return repr(note.reading.properties), note.reading.tags, written_links(note)
