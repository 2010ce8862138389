"""The GitHub Actions workflow for a campaign whose source is kept on GitHub."""

import importlib.metadata
import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import click

from site_build.deploy.git import without_sign_in
from site_build.deploy.remote import remote_named

WORKFLOW = Path(".github", "workflows", "pages.yml")


def workflow_text(source: str) -> str:
    """The workflow, installing this program from `source`, which is anything that pip takes."""
    template = (Path(__file__).parent / "pages.yml").read_text(encoding="utf-8")
    return template.replace('"{source}"', json.dumps(source))


def add_workflow(folder: Path) -> None:
    """Write a workflow that installs this program from where this copy came from."""
    (folder / WORKFLOW).parent.mkdir(parents=True, exist_ok=True)
    record = importlib.metadata.distribution("campaign-compendium").read_text("direct_url.json")
    source = without_sign_in(source_of(json.loads(record or "{}"), folder))
    (folder / WORKFLOW).write_bytes(workflow_text(source).encode())
    if not source:
        click.echo(f"In {WORKFLOW}, set SOURCE to the git address of Campaign Compendium.")


def source_of(installed: dict[str, object], folder: Path) -> str:
    """What to install, from pip's record. Never the bare name: on an index it could be anyone's."""
    match installed:
        case {"url": str(url), "vcs_info": {"commit_id": commit}} if not url.startswith("file:"):
            return f"git+{url}@{commit}"
        case {"url": str(url)} if url.startswith("file:"):
            path = Path(url2pathname(urlsplit(url).path))
            if path.is_file():
                shutil.copyfile(path, folder / ".github" / path.name)
                return f"./.github/{path.name}"
            origin = remote_named(path, "origin") or ""
            origin = origin.replace("git@github.com:", "https://github.com/")
            return f"git+{origin}" if origin.startswith("https://") else ""
        case {"url": str(url)}:
            return url
    return ""
