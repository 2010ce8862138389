"""Lists of pages, as HTML."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple
from urllib.parse import quote


class Entry(NamedTuple):
    """A page in a list."""

    url: str
    title: str
    summary: str = ""


def link(entry: Entry, root: str) -> str:
    """A link to a page. `root` leads from the page that shows it to the site's root."""
    return f'<a href="{root}{quote(entry.url)}">{escape(entry.title)}</a>'


def cards(entries: Iterable[Entry], root: str) -> str:
    """A grid of cards, each with a title and a summary."""
    items = "".join(
        f'<li><a href="{root}{quote(url)}"><strong>{escape(title)}</strong> '
        f"{escape(summary)}</a></li>"
        for url, title, summary in entries
    )
    return items and f'<ul class="cc-cards" data-pagefind-ignore>{items}</ul>'


def columns(entries: Iterable[Entry], root: str, *, chips: bool = False) -> str:
    """Titles alone: in columns, or as chips that fill each line."""
    items = "".join(f"<li>{link(entry, root)}</li>" for entry in entries)
    look = "cc-chips" if chips else "cc-entries"
    return items and f'<ul class="{look}" data-pagefind-ignore>{items}</ul>'
