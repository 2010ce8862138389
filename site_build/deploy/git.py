"""Running git, the one tool that deploying needs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import click

# Set inside a git hook, these would turn our commands on the GM's own repository.
_REPOSITORY_VARIABLES = re.compile(r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|\w*OBJECT\w*)")
_SIGN_IN = re.compile(r"(https?://)[^/\s]+@")
_AUTHOR = {
    f"GIT_{role}_{detail}": value
    for role in ("AUTHOR", "COMMITTER")
    for detail, value in (("NAME", "Campaign Compendium"), ("EMAIL", "compendium@localhost"))
}
"""A GM who has never used git has no name set in it, and one who has may not want it public."""


class GitError(click.ClickException):
    """Git is missing, or said no."""


def git(folder: Path, *arguments: str) -> str:
    """Run a git command in a folder and return what it printed."""
    program = shutil.which("git")
    if program is None:
        raise GitError("Publishing needs git. Install it from https://git-scm.com/downloads.")
    inherited = {k: v for k, v in os.environ.items() if not _REPOSITORY_VARIABLES.fullmatch(k)}
    ran = subprocess.run(
        [program, "-c", "core.longpaths=true", *arguments],
        cwd=folder,
        env=inherited | _AUTHOR | {"GIT_DEFAULT_HASH": "sha1"},  # the kind that GitHub keeps
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if ran.returncode:
        raise GitError(without_sign_in(ran.stderr.strip()))
    return ran.stdout.strip()


def without_sign_in(text: str) -> str:
    """Text fit to show or store: an address may have a password or token in it."""
    return _SIGN_IN.sub(r"\1", text)
