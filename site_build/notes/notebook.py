"""Reads a campaign's notes and publishes them as pages."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from site_build.notes.model import FrontMatter, Page, Passage, Publication, Settings
from site_build.notes.text import decode
from site_build.problems import Problem


class Notebook:
    """Call `read`, then `publish`; call both again after any file changes."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._texts: dict[str, str] = {}

    def read(self) -> tuple[FrontMatter, ...]:
        folders = {"rules/": self.settings.rulebook, "": self.settings.notes}
        self._texts = {
            prefix + file.relative_to(folder).as_posix(): decode(file.read_bytes())
            for prefix, folder in folders.items()
            if folder
            for file in sorted(folder.rglob("*.md"))
        }
        return ()

    def publish(self, campaign: Any, generated: Mapping[str, str] | None = None) -> Publication:
        markdown = MarkdownIt().enable("table")
        pages = {}
        for path, text in {"index.md": "# Home", **(generated or {}), **self._texts}.items():
            url = re.sub(r"[^\w/]+", "-", path[:-3].lower() + "/").removesuffix("index/")
            title = re.match(r"# (.*)", text)
            name = title[1] if title else Path(path).stem
            pages[url] = Page(path, url, "note", name, markdown.render(text))
        return Publication(pages, {}, (), (), ())

    def find_leaks(
        self,
        site: Path,
        *,
        secrets: Iterable[Passage] = (),
        public: Iterable[str] = (),
        skip: Iterable[str] = (),
    ) -> list[Problem]:
        return []
