"""Publishing a few notes, and looking at the result as a reader would."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urljoin

from bs4 import BeautifulSoup

from rules_py.core.campaign import Campaign
from site_build.notes.model import Settings
from site_build.notes.notebook import Notebook

CAMPAIGN = Campaign()
CONFIG = """site_name: A
theme: material
docs_dir: public
plugins:
  - compendium: {notes: docs, rulesets: []}
"""
SECRET = "xyzzy"
"""The word that marks whatever players must not get."""


def write(folder, files):
    for path, content in files.items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())


def notebook(folder, **settings):
    return Notebook(Settings(folder, campaign_folder=folder, today=date(2030, 6, 15), **settings))


class Published:
    def __init__(self, book, campaign=CAMPAIGN, generated=None):
        self.front_matter = book.read()
        self.publication = book.publish(campaign, generated)
        self.pages = {page.path: page for page in self.publication.pages.values()}
        self.problems = self.publication.problems
        self.places = [(problem.file, problem.line) for problem in self.problems]

    def soup(self, path="Note.md"):
        """A page's body, without its backlinks."""
        soup = BeautifulSoup(self.pages[path].html, "html.parser")
        for backlinks in soup.select(".backlinks"):
            backlinks.decompose()
        return soup

    def texts(self, selector, path="Note.md"):
        return [" ".join(found.text.split()) for found in self.soup(path).select(selector)]

    def targets(self, path="Note.md", selector="a[href]", attribute="href"):
        """Where a page's links lead, from the root of a site under a sub-path."""
        root = "https://host/campaign/"
        here = root + self.pages[path].url
        found = self.soup(path).select(selector)
        return [unquote(urljoin(here, link[attribute])).removeprefix(root) for link in found]

    @property
    def everything(self):
        """All that the site is given."""
        public = [entry.properties for entry in self.front_matter if not entry.secret]
        return repr([self.publication.pages, list(self.publication.attachments), public]).lower()


def publish(files, campaign=CAMPAIGN, generated=None, **settings):
    """`files` is the content by path, or just the text of `Note.md`."""
    with TemporaryDirectory() as folder:
        write(Path(folder), files if isinstance(files, dict) else {"Note.md": files})
        return Published(notebook(Path(folder).resolve(), **settings), campaign, generated)
