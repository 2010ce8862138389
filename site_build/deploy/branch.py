"""A remote's `gh-pages` branch, worked on in a throwaway repository.

The one change to the remote is a single push, which git makes whole or not at all.
"""

from pathlib import Path

import click

from site_build.deploy.git import GitError, git, without_sign_in

_BRANCH = "refs/heads/gh-pages"
_MARKER = ".compendium"
_MOST_FOR_A_FILE = 100 * 2**20
_MOST_FOR_A_SITE = 2**30


class PagesBranch:
    """The branch as it stood when we looked."""

    def __init__(self, remote: str, scratch: Path) -> None:
        self._remote = remote
        self._scratch = scratch
        git(scratch, "init", "--quiet", "--bare", "--template=")
        # The GM's own settings must not change a byte: a file's name is the hash of its content.
        (scratch / "info").mkdir()
        (scratch / "info" / "attributes").write_bytes(b"* -text -filter -ident\n")
        self._git("config", "core.hooksPath", str(scratch / "no-hooks"))
        # Some releases of git fail with "HTTP 400" when they send a large push in pieces.
        self._git("config", "http.postBuffer", "150m")
        self._tip = ""
        self._names: list[str] = []
        if self._reach("ls-remote", "--", remote, _BRANCH):
            self._reach("fetch", "--quiet", "--no-tags", "--depth=1", "--", remote, _BRANCH)
            self._tip = self._git("rev-parse", "FETCH_HEAD")
            self._names = self._git("ls-tree", "--name-only", self._tip).splitlines()

    @property
    def custom_domain(self) -> str:
        """What GitHub writes to the branch when a domain is set in the repository's settings."""
        return self._git("cat-file", "blob", f"{self._tip}:CNAME") if "CNAME" in self._names else ""

    def keep_if_foreign(self, folder: Path) -> Path | None:
        """Save the branch, history and all, if it holds something other than one of our sites."""
        if _MARKER in self._names or set(self._names) <= {"CNAME", ".nojekyll"}:
            return None
        copy = folder.absolute() / f"gh-pages-{self._tip[:8]}.bundle"
        whole = ["--unshallow"] if (self._scratch / "shallow").exists() else []
        self._reach("fetch", "--quiet", *whole, "--", self._remote, f"{_BRANCH}:{_BRANCH}")
        self._git("bundle", "create", "--quiet", str(copy), _BRANCH)
        return copy

    def replace_with(self, site: Path) -> None:
        """Make a player site the branch's only commit, so that no withdrawn page is in its past."""
        _refuse_unless_publishable(site)
        (site / ".nojekyll").touch()  # or GitHub drops names that begin with an underscore
        self._git(f"--work-tree={site}", "add", "--all", "--force")
        tree = self._git("write-tree")
        commit = self._git("commit-tree", "--no-gpg-sign", "-m", "Publish the site", tree)
        lease = f"--force-with-lease={_BRANCH}:{self._tip}"
        self._reach("push", "--quiet", lease, "--", self._remote, f"{commit}:{_BRANCH}")

    def _git(self, *arguments: str) -> str:
        return git(self._scratch, f"--git-dir={self._scratch}", *arguments)

    def _reach(self, *arguments: str) -> str:
        try:
            return self._git(*arguments)
        except GitError as error:
            raise GitError(
                f"Nothing was published to {without_sign_in(self._remote)}. Check that the "
                f"repository exists and that you may write to it. Git said:\n{error.message}"
            ) from error


def _refuse_unless_publishable(site: Path) -> None:
    marker = site / _MARKER
    if not marker.is_file() or marker.read_text(encoding="utf-8").strip() != "player":
        raise click.ClickException("Only a player build can be published: this one is not.")
    sizes = {file: file.stat().st_size for file in site.rglob("*") if file.is_file()}
    if sizes[largest := max(sizes, key=sizes.__getitem__)] > _MOST_FOR_A_FILE:
        name = largest.relative_to(site).as_posix()
        raise click.ClickException(f"GitHub takes no file over 100 MB, and {name} is larger.")
    if sum(sizes.values()) > _MOST_FOR_A_SITE:
        raise click.ClickException("GitHub Pages takes no site over 1 GB, and this one is larger.")
