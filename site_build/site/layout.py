"""Puts each page in the frame, with its trail, contents list and what its head must load."""

import hashlib
import re
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from rules_py.core.campaign import RULESETS
from site_build.notes.model import Heading, Page
from site_build.offline.app import offline_head
from site_build.runtime.bundle import Bundle
from site_build.site.assets import Assets
from site_build.site.catalogue import Shelf
from site_build.site.home import home_html
from site_build.site.listings import Entry, columns, link
from site_build.site.output import Content, Made
from site_build.site.settings import Settings
from site_build.site.tree import Tree, parent

_FEWEST_HEADINGS_LISTED = 2
# Pagefind would run the last word of one of these into the first of the next.
_UNSPACED = re.compile(r"</(?:th|caption|dt|dd|summary|figcaption|label)>")
_GM_BANNER = '<div class="cc-gm">GM’s copy, with secrets. Do not share it.</div>'
# To the leak scan, a span's words do not run on into others.
_CREDIT = "<span>Made with Campaign Compendium, an unofficial fan tool.</span> "
_RULES_CREDIT = (
    "<span>Star Wars belongs to Lucasfilm, which does not endorse it.</span> "
    '<span>The rules are fan works:</span> <a href="{root}rules/">see their authors</a>.'
)
_NOT_FOUND = Page(
    path="404.md",
    url="404/",
    kind="generated",
    title="Off the charts",
    html="<h1>Off the charts</h1><p>There is no page at this address. It may have been renamed, "
    "or not yet revealed. Try the search, or the menu.</p>",
)


class Layout:
    """The look of one build. A new one means that every page must be written again."""

    def __init__(
        self, settings: Settings, assets: Assets, runtime: Bundle, shelves: tuple[Shelf, ...]
    ) -> None:
        self._settings = settings
        self._assets = assets
        self._runtime = runtime
        self._shelves = shelves
        self._badges = {
            calculator.url: Entry(f"rules/{shelf.ruleset}/", RULESETS[shelf.ruleset])
            for shelf in shelves
            if shelf.ruleset in RULESETS
            for calculator in shelf.calculators
        }
        needed = ("calculators.js", *assets.imports("calculators.js"))
        self._calculator_scripts = [name for name in needed if name != "main.js"]
        # Pages that share this may replace one another in a browser without a reload.
        parts = settings.frame.html, assets.folder, runtime.version, settings.gm
        self.build = hashlib.sha256(repr(parts).encode()).hexdigest()[:12]

    def files(self, tree: Tree) -> Iterator[tuple[str, Content]]:
        """The navigation, and every page, to be written if anything that it shows has changed."""
        yield from tree.files()
        trails: dict[str, tuple[Entry, ...]] = {}
        for url, page in tree.pages.items():
            if (folder := parent(url)) not in trails:
                trails[folder] = tuple(Entry(above.url, above.title) for above in tree.trail(url))
            root = "../" * url.count("/") or "./"
            article = self._article(page, tree, root)
            yield f"{url}index.html", Made(self._html, (page, article, trails[folder], root))
        # A host serves this one at any depth, so its links cannot be relative.
        root = self._settings.base_path
        yield "404.html", Made(self._html, (_NOT_FOUND, _NOT_FOUND.html, (), root))

    def _article(self, page: Page, tree: Tree, root: str) -> str:
        if not page.url:
            return home_html(tree, self._settings, self._shelves)
        if page.url in tree.folders and (unlisted := tree.unlisted(page)):
            listing = columns((Entry(entry.url, entry.title) for entry in unlisted), root)
            return f"{page.html}<h2 data-pagefind-ignore>In this section</h2>{listing}"
        return page.html

    def _html(self, page: Page, article: str, trail: tuple[Entry, ...], root: str) -> str:
        settings = self._settings
        spaced = _UNSPACED.sub(lambda end: f"{end[0]} ", article)
        searched = "" if page.kind in ("folder", "tag") else " data-pagefind-body"
        return settings.frame.fill(
            root=root,
            assets=root + self._assets.folder,
            title=escape(f"{page.title} · {settings.name}" if page.url else settings.name),
            head=self._head(page, root),
            banner=_GM_BANNER if settings.gm else "",
            page=f"{_contents(page.contents) if page.url else ''}"
            f"{_trail(trail, root) if page.url else ''}"
            f'<article class="md-content__inner md-typeset"{searched}>'
            f"{self._badge(page.url, root)}{spaced}</article>",
            credit=_CREDIT + _RULES_CREDIT.format(root=root) * bool(settings.rulesets),
        )

    def _head(self, page: Page, root: str) -> str:
        web = root + self._assets.folder
        parts = [f'<meta name="compendium-build" content="{self.build}">', self._runtime.head()]
        if self._settings.offline:
            parts.append(offline_head(root))
        if self._settings.gm:
            parts.append('<meta name="robots" content="noindex">')
        if not page.url and self._settings.description:
            parts.append(
                f'<meta name="description" content="{escape(self._settings.description)}">'
            )
        if page.has_calculators:
            parts.append(self._runtime.early_start(web))
            parts += [
                f'<link rel="modulepreload" href="{web}{name}">'
                for name in self._calculator_scripts
            ]
        parts.append(f'<script type="module" src="{web}main.js"></script>')
        return "".join(parts)

    def _badge(self, url: str, root: str) -> str:
        """The ruleset that a rule page or a calculator belongs to."""
        ruleset = url.split("/")[1] if url.startswith("rules/") else ""
        if ruleset in self._settings.rulesets:
            badge = Entry(f"rules/{ruleset}/", RULESETS[ruleset])
        elif url in self._badges:
            badge = self._badges[url]
        else:
            return ""
        return f'<p class="cc-badge" data-pagefind-ignore>{link(badge, root)}</p>'


def _trail(trail: tuple[Entry, ...], root: str) -> str:
    links = "".join(link(entry, root) for entry in (Entry("", "Home"), *trail))
    return f'<nav class="cc-trail" aria-label="Breadcrumb">{links}</nav>'


def _contents(headings: tuple[Heading, ...]) -> str:
    """The top two levels of a page's headings."""
    levels = sorted({heading.level for heading in headings})[:2]
    listed = [heading for heading in headings if heading.level in levels]
    if len(listed) < _FEWEST_HEADINGS_LISTED:
        return ""
    items = "".join(
        ("<li>" if level == levels[0] else '<li class="cc-sub">')
        + f'<a href="#{quote(anchor)}">{escape(title)}</a></li>'
        for level, title, anchor in listed
    )
    return (
        '<nav class="cc-contents" aria-label="On this page"><details id="cc-contents">'
        f"<summary>On this page</summary><ul>{items}</ul></details></nav>"
    )
