"""The search index: Pagefind's for the text, and a list of titles and aliases for names."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import click
from pagefind_bin import get_executable  # type: ignore[import-untyped]

from site_build.site.tree import Tree, compact_json

_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js", "wasm.unknown.pagefind")


def index_site(site: Path, tree: Tree) -> None:
    """Replace `search/`. It starts empty, as Pagefind would keep the text of deleted pages."""
    with tempfile.TemporaryDirectory(".building", ".search.", site.parent) as work:
        fresh = Path(work, "search")
        command = [
            *(get_executable(), "--silent", "--site", site, "--output-path", fresh),
            *("--glob", "**/index.html", "--force-language", "en"),
            *("--exclude-selectors", "form[data-calculator], .headerlink"),
        ]
        # Pagefind would also obey a settings file in the folder that it is run from.
        run = subprocess.run(command, capture_output=True, cwd=work, check=False)
        if run.returncode:
            raise click.ClickException(f"Search failed: {run.stderr.decode(errors='replace')}")
        for pattern in _UNUSED:
            for file in fresh.glob(pattern):
                file.unlink()
        (fresh / "names.json").write_bytes(_names(tree))
        if (site / "search").exists():
            (site / "search").rename(Path(work, "old"))
        shutil.move(fresh, site / "search")


def _names(tree: Tree) -> bytes:
    trails = {
        url: " › ".join(page.title for page in [*tree.trail(url), tree.pages[url]])
        for url in sorted(tree.folders)
        if url and url in tree.pages
    }
    pages = [[url, page.title, *page.aliases] for url, page in sorted(tree.pages.items())]
    return compact_json({"folders": trails, "pages": pages})
