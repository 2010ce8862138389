"""Turns notes into pages, and redoes only the pages that a change can have touched."""

from collections import defaultdict
from collections.abc import Iterable
from html import escape
from typing import Any, NamedTuple

from macros.fences import DIAGRAM
from macros.markup import plain_text, slug
from macros.rules import macro_html
from macros.slots import Macro, Query, Title
from rules_py.core.errors import RulesError
from site_build.notes.addresses import root_of
from site_build.notes.entries import Note, names_of, outline
from site_build.notes.index import ANY_NAME, NAMED, Index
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
    has_diagram: bool


class Press:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.proofs: dict[str, Proof] = {}
        self.macro_html: dict[tuple[Any, ...], str] = {}
        self._queries = Queries(NoteLibrary(index))
        self._pages: dict[str, Page] = {}
        self._listings: list[Page] = []
        self._sources: dict[str, set[str]] = defaultdict(set)

    def pages(self, index: Index, *, campaign_changed: bool) -> dict[str, Page]:
        """Every page by address, given the notes that are in this index now."""
        causes, relinked = self._move_to(index) if index is not self.index else (set(), set())
        entries, urls = index.entries, index.urls
        notes = {path: note for path in urls if isinstance(note := entries[path], Note)}
        changed = [
            (note, self.proofs[path].note if path in self.proofs else None)
            for path, note in notes.items()
            if path not in self.proofs or self.proofs[path].note is not note
        ]
        retitled = {new.path for new, old in changed if not old or old.title != new.title}
        retagged = any(old and old.reading.tags != new.reading.tags for new, old in changed)
        if causes or retitled or retagged or not notes:
            by_url = {urls[path]: note for path, note in notes.items()}
            self._listings = [*folder_pages(index, by_url), *tag_pages(by_url)]
        if campaign_changed:
            causes.add(_CAMPAIGN)
            self.macro_html.clear()
        stale = self._stale(changed, causes)
        relinked |= self._refill((note for path, note in notes.items() if path in stale), retitled)
        for path in (stale | relinked) & notes.keys():
            self._pages[urls[path]] = self._page(self.proofs[path])
        return {page.url: page for page in self._listings} | self._pages

    def _move_to(self, index: Index) -> tuple[set[str], set[str]]:
        """Forget the pages that have gone or moved. Returns what that may change, and where."""
        old, self.index = self.index, index
        causes, relinked = {ANY_NAME, EVERY_NOTE}, set[str]()
        for path in old.entries.keys() | index.entries.keys():
            before, after = old.entries.get(path), index.entries.get(path)
            same = before is after or outline(before) == outline(after)
            if same and old.urls.get(path) == index.urls.get(path):
                continue
            causes.add(path)
            causes.update(NAMED + name for e in (before, after) if e for name in names_of(e))
            if proof := self.proofs.pop(path, None):
                del self._pages[old.urls[path]]
                relinked |= proof.found.links
                for linked in proof.found.links:
                    self._sources[linked].discard(path)
        return causes, relinked

    def _stale(self, changed: list[tuple[Note, Note | None]], causes: set[str]) -> set[str]:
        paths = {new.path for new, _ in changed}
        causes |= paths | ({EVERY_SAVE} if paths else set())
        if any(old and _facts(old) != _facts(new) for new, old in changed):
            causes.add(EVERY_NOTE)
        if causes:
            self._queries = Queries(NoteLibrary(self.index))
        proofs = self.proofs.items()
        return paths | {path for path, proof in proofs if not proof.found.uses.isdisjoint(causes)}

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

        titles = (t for t in note.reading.draft.titles if not (t is note.own_title or t.in_card))
        contents = tuple(map(heading, titles))
        return Proof(note, _with_title(note, html), contents, filler.found, DIAGRAM in html)

    def _page(self, proof: Proof) -> Page:
        note, found, url = proof.note, proof.found, self.index.urls[proof.note.path]
        root, sources = root_of(url), self._sources[note.path] - {note.path}
        backlinks = in_order(
            Backlink(self.proofs[p].note.title, self.index.urls[p]) for p in sources
        )
        html = proof.html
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
            properties=self.index.public_properties(note, found.uses),
            has_calculators=found.calculators > 0,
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


def _with_title(note: Note, html: str) -> str:
    """The title leads the page, even if the note has it under a banner or an infobox."""
    own = note.own_title
    start = html.find(f'<h{own.level} id="{own.anchor}">') if own else -1
    if not own or start < 0:
        return f"<h1>{escape(note.title)}</h1>\n{html}"
    title, _, rest = html[start + len("<h1") :].partition(f"</h{own.level}>")
    return f"<h1{title}</h1>{html[:start]}{rest}"


def _facts(note: Note) -> tuple[Any, ...]:
    """What a query on another page can learn of a note."""
    return repr(note.reading.properties), note.reading.tags, written_links(note)
