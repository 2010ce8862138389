"""Which repository a campaign is published to, and the address that its site has there."""

import re
from pathlib import Path

import click

from site_build.deploy.git import GitError, git, without_sign_in

_REMEMBERED = Path(".cache", "deploy-remote.txt")
_GITHUB = re.compile(
    r"(?P<start>(?:[a-z+]+://)?(?:[^/@]+@)?(?:www\.|ssh\.)?github\.com(?::\d+/|[:/]+))"
    r"(?P<owner>[\w-]+)/(?P<repository>[\w.-]+?)(?:\.git)?(?:[/?#].*)?",
    re.IGNORECASE,
)


def find_remote(folder: Path, given: str | None) -> str:
    """The remote given, or else the last one deployed to, or else the campaign's `origin`."""
    if given:
        return remote_named(folder, given) or _as_git_wants_it(given.strip())
    if (folder / _REMEMBERED).is_file():
        return (folder / _REMEMBERED).read_text(encoding="utf-8")
    if origin := remote_named(folder, "origin"):
        return origin
    raise click.UsageError(
        "Say where to publish, the first time: --remote https://github.com/YOU/REPOSITORY"
    )


def remember_remote(folder: Path, remote: str) -> None:
    (folder / _REMEMBERED).parent.mkdir(exist_ok=True)
    (folder / _REMEMBERED).write_text(without_sign_in(remote), encoding="utf-8")


def remote_named(folder: Path, name: str) -> str | None:
    """A remote of the folder's own repository. One that only encloses it is another project's."""
    if not (folder / ".git").exists():
        return None
    try:
        url = git(folder, "remote", "get-url", "--push", "--", name)
    except GitError:
        return None
    return str((folder / url).resolve()) if ":" not in url else url


def site_address(remote: str, domain: str | None) -> str | None:
    """Where GitHub Pages will serve the site. Of any other host we know nothing."""
    if domain:
        return f"https://{domain}/"
    if not (github := _GITHUB.fullmatch(remote)):
        return None
    host = f"{github['owner'].lower()}.github.io"
    is_owners_site = github["repository"].lower() == host
    return f"https://{host}/" if is_owners_site else f"https://{host}/{github['repository']}/"


def _as_git_wants_it(remote: str) -> str:
    """Git runs in another folder, and a GM pastes whichever of the repository's pages is open."""
    if github := _GITHUB.fullmatch(remote):
        scheme = "https://" if re.fullmatch(r"[\w.]+/", github["start"]) else ""
        return f"{scheme}{github['start']}{github['owner']}/{github['repository']}.git"
    return str(Path(remote).resolve()) if ":" not in remote else remote
