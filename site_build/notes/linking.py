"""Fills a draft's slots: links, embeds, queries and macros."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from typing import Protocol
from urllib.parse import quote

from macros import limits
from macros.markup import plain_text
from macros.media import media_html, media_kind
from macros.raw_html import balanced
from macros.render import draft_value
from macros.slots import Address, Embed, Item, Link, Macro, Part, Query, Tag
from site_build.notes.addresses import href, root_of, tag_url
from site_build.notes.attachments import refusal
from site_build.notes.entries import Attachment, Note, Place
from site_build.notes.index import Destination, Index, nearest
from site_build.notes.model import Mention
from site_build.problems import Problem

_IDS = re.compile(r'(<[a-z][^<>]*?) id="(?!__tabbed)[^"]*"|<a class="footnote-backref".*?</a>')
_value_draft = lru_cache(maxsize=20_000)(draft_value)


class Services(Protocol):
    """What a page needs beyond the other notes."""

    def query(self, query: Query, note: Note, filler: "Filler") -> str: ...
    def macro(self, macro: Macro, note: Note, filler: "Filler") -> str: ...


@dataclass
class Findings:
    """What came to light while one page was filled."""

    uses: set[str] = field(default_factory=set)
    """The paths on whose content the page depends, and the names that it looked up."""
    links: set[str] = field(default_factory=set)
    attachments: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    """The HTML of what queries gave, which may put public words in an order that nobody typed."""
    calculators: int = 0


class Filler:
    """Writes one page. Links resolve from the note that holds them, and lead from the page."""

    def __init__(self, page: Note, index: Index, services: Services) -> None:
        self.page, self.index, self.services = page, index, services
        self.url = index.urls[page.path]
        self.root = root_of(self.url)
        self.found = Findings()
        self._open = [(page.path, "")]
        self._embeds = self._embedded_size = 0
        self._value_line = 0

    def fill(self, note: Note, parts: tuple[Part, ...], start: int, end: int) -> str:
        pieces = []
        while start < end:
            part = parts[start]
            start += 1
            if isinstance(part, str):
                pieces.append(part if len(self._open) == 1 else self._as_embedded(part))
            elif isinstance(part, Link):
                stop = min(start + part.size, end)
                pieces.append(self._link(part, note, self.fill(note, parts, start, stop)))
                start = stop
            elif isinstance(part, Item):
                start += part.size * self._is_dropped(part, note, parts[start : start + part.size])
            else:
                pieces.append(self._slot(part, note))
        return "".join(pieces)

    def value(self, text: str, note: Note, line: int) -> str:
        """A query's result that is Markdown. It runs no further queries."""
        draft = _value_draft(text)
        return self.result(
            tuple("" if isinstance(p, Query) else p for p in draft.parts), note, line
        )

    def result(self, parts: tuple[Part, ...], note: Note, line: int) -> str:
        """Fill what the query on this line gave. Its links are not backlinks."""
        outer, self._value_line = self._value_line, line
        html = self.fill(note, parts, 0, len(parts))
        self._value_line = outer
        self._embedded_size += len(html)
        return html

    @property
    def is_full(self) -> bool:
        return self._embedded_size > limits.EMBEDDED_CHARACTERS

    def report(self, note: Note, line: int, message: str) -> None:
        """A fault in an embedded note is reported by that note's own page."""
        if self._value_line and len(self._open) == 1:
            note, line = self.page, self._value_line
        if note is self.page:
            self.found.problems.append(Problem(note.file, line, message))

    def _slot(self, slot: Embed | Address | Tag | Macro | Query, note: Note) -> str:
        if isinstance(slot, Embed):
            return self._embed(slot, note)
        if isinstance(slot, Address):
            address = self._address(slot, note, self._resolve(slot, note))
            return f' {slot.attribute}="{address}"' if address else ""
        if isinstance(slot, Tag):
            return tag_link(slot.name, self.root, self._value_line == 0)
        if isinstance(slot, Query):
            return self.services.query(slot, note, self)
        return self.services.macro(slot, note, self)

    def _resolve(self, slot: Link | Embed | Address, note: Note) -> Destination:
        return self.index.resolve(slot.target, note, wiki=slot.wiki, uses=self.found.uses)

    def _leads_to_secret(self, link: Link | Embed, note: Note) -> bool:
        """To a secret file, to a heading in a secret passage, or into a secret folder."""
        entry, anchor, _ = self._resolve(link, note)
        if self.index.withholds(entry, link.target):
            return True
        if self.index.gm or not (anchor and isinstance(entry, Note)):
            return False
        self.found.uses.add(entry.path)
        return entry.anchor(anchor, wiki=link.wiki) is None and entry.hides(anchor)

    def _is_dropped(self, item: Item, note: Note, parts: tuple[Part, ...]) -> bool:
        links = [part for part in parts if isinstance(part, Link | Embed)]
        hidden = [self._leads_to_secret(link, note) for link in links]
        own = hidden[: item.links]
        if not own:
            return bool(hidden) and all(hidden)  # a folder's name, over nothing but secrets
        if item.generated:
            return any(own)
        if all(own) and (item.has_more or not all(hidden)):
            message = "This item only links to a secret, so all that is under it is hidden too."
            self.report(note, links[0].line, message)
        return all(own)

    def _address(self, slot: Link | Embed | Address, note: Note, to: Destination) -> str | None:
        """Where a link leads from this page, or None with the reason reported."""
        entry, ending = to.entry, escape(f"?{to.query}") if to.query else ""
        if entry is None:
            hint = self.index.suggestion(slot.target)
            self.report(note, slot.line, f"Nothing is called “{slot.target}”.{hint}")
            return None
        if isinstance(entry, Place):
            return None if entry.url is None else href(self.root, entry.url) + ending
        if isinstance(entry, Attachment):
            return self._attachment(slot, note, entry, to.anchor)
        if not self.index.shows(entry):
            return None
        if len(self._open) == 1 and not self._value_line:
            self.found.links.add(entry.path)
        if anchor := self._anchor(slot, note, entry, to.anchor):
            ending += "#" + quote(anchor, safe=":")
            if entry is self.page and not to.query:
                return ending
        return href(self.root, self.index.urls[entry.path]) + ending

    def _attachment(
        self, slot: Link | Embed | Address, note: Note, file: Attachment, anchor: str
    ) -> str | None:
        reason = "" if self.index.gm else file.secret or refusal(file)
        if reason:
            self.report(note, slot.line, f"“{file.path}” is not published: {reason}.")
            return None
        self.found.attachments.add(file.path)
        page = f"#{anchor}" if re.fullmatch(r"(?:page|t)=\d+", anchor) else ""
        return href(self.root, self.index.urls[file.path]) + page

    def _anchor(self, slot: Link | Embed | Address, note: Note, to: Note, name: str) -> str | None:
        if not name:
            return None
        self.found.uses.add(to.path)
        anchor = to.anchor(name, wiki=slot.wiki)
        if anchor is None and to.kind == "generated":
            return name  # calculators keep their inputs there
        if anchor is None and not to.hides(name):
            hint = nearest(name, to.headings)
            self.report(note, slot.line, f"“{to.name}” has no heading or block “{name}”.{hint}")
        return anchor

    def _link(self, link: Link, note: Note, text: str) -> str:
        entry, anchor, _ = to = self._resolve(link, note)
        address = self._address(link, note, to)
        if entry is None:
            return _missing(text)
        if address is None:
            if not isinstance(entry, Place) and entry.secret and note is self.page:
                line = self._value_line or link.line
                self.found.mentions.append(Mention(note.file, line, plain_text(text), entry.file))
            return text
        if link.unnamed and anchor and isinstance(entry, Note):
            # A heading that the page lacks may be in one of its secrets.
            if "#" in address or not (text or entry.reading.cuts):
                text = " &gt; ".join(filter(None, [text, *map(escape, anchor.split("#"))]))
            text = text or escape(entry.title)
        elif link.unnamed and "#" in link.target and isinstance(entry, Note):
            text = escape(entry.name)
        secret = " secret" if not isinstance(entry, Place) and entry.secret else ""
        classes = escape(link.classes) or ("internal" if isinstance(entry, Note) else "file")
        title = f' title="{escape(link.title)}"' if link.title else ""
        return f'<a class="{classes}{secret}" href="{address}"{title}>{text}</a>'

    def _embed(self, embed: Embed, note: Note) -> str:
        entry = (to := self._resolve(embed, note)).entry
        address = self._address(embed, note, to)
        name = embed.target.partition("#")[0].rpartition("/")[2]
        if entry is None and not self.index.withholds(None, embed.target):
            return _missing(escape(name))
        if address is None:
            return ""
        if not isinstance(entry, Note):
            kind = media_kind(address)
            html = media_html(kind, address, name.rpartition(".")[0], embed.label, embed.attributes)
            secret = isinstance(entry, Attachment) and entry.secret
            return f'<span class="secret">{html}</span>' if secret else html
        self.found.uses.add(entry.path)
        anchor = entry.anchor(to.anchor, wiki=embed.wiki) if to.anchor else ""
        source = f'<div class="embed-source"><a href="{address}">{escape(entry.title)}</a></div>'
        if anchor is None:
            return "" if entry.hides(to.anchor) else f'<div class="embed">{source}</div>'
        body = self._embedded(entry, anchor, note, embed.line)
        return f'<div class="embed{" secret" * bool(entry.secret)}">{source}{body}</div>'

    def _embedded(self, entry: Note, anchor: str, note: Note, line: int) -> str:
        self._embeds += 1
        if fault := self._embed_fault(entry, anchor):
            self.found.problems.append(Problem(note.file, line, f"Shown as a link: {fault}."))
            return ""
        draft = entry.reading.draft
        start, end = draft.ranges[anchor] if anchor else (0, len(draft.parts))
        self._open.append((entry.path, anchor))
        outer, self._value_line = self._value_line, 0
        html = self.fill(entry, draft.parts, start, end)
        html = balanced(html) if anchor else html
        self._value_line = outer
        self._open.pop()
        # Tabs are radio buttons, whose names must differ from those of any other copy.
        return html.replace('"__tabbed_', f'"__tabbed_e{self._embeds}_')

    def _embed_fault(self, entry: Note, anchor: str) -> str:
        if (entry.path, anchor) in self._open:
            return f"“{entry.name}” would be embedded in itself"
        if len(self._open) > limits.EMBED_DEPTH:
            return f"embeds are nested more than {limits.EMBED_DEPTH} deep"
        if self._embeds > limits.EMBEDS or self.is_full:
            return f"“{self.page.name}” embeds more than one page can hold"
        return ""

    def _as_embedded(self, html: str) -> str:
        """The page keeps its one title, and its anchors for itself."""
        self._embedded_size += len(html)
        if ' id="' in html or "footnote-backref" in html:
            html = _IDS.sub(lambda match: match[1] or "", html)
        return html.replace("<h1", "<h2").replace("</h1>", "</h2>")


def _missing(html: str) -> str:
    return f'<span class="missing" title="Not written yet">{html}</span>'


def tag_link(tag: str, root: str, has_page: bool = True) -> str:
    if not has_page:
        return f'<span class="tag">#{escape(tag)}</span>'
    return f'<a class="tag" href="{href(root, tag_url(tag))}">#{escape(tag)}</a>'
