"""Deno, which fetches pinned npm packages and runs JavaScript with no Node on the GM's machine."""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

import click
from deno import find_deno_bin  # type: ignore[import-untyped]

from site_build.runtime.cache import cached


def npm_package(name: str, version: str, pinned: Mapping[str, str]) -> Path:
    """A folder with some files of a package, given with their SHA-256. It is downloaded once."""

    def download(folder: Path) -> None:
        click.echo(f"Downloading {name} {version} (first build only)...", err=True)
        with tempfile.TemporaryDirectory() as work:
            fetched = run_deno(["cache", f"npm:{name}@{version}"], Path(work), DENO_DIR=work)
            if fetched.returncode:
                raise click.ClickException(
                    f"Could not download {name}, which the site needs. "
                    f"The first build needs an internet connection.\n{fetched.stderr.strip()}"
                )
            copy_pinned(next(Path(work).glob(f"npm/**/{name}/{version}")), pinned, folder)

    return cached(f"{name.replace('/', '-')}-{version}", download)


def copy_pinned(package: Path, pinned: Mapping[str, str], folder: Path) -> None:
    """Take the files that we use from a package, unless one is not what we pinned."""
    for path, expected in pinned.items():
        content = (package / path).read_bytes()
        if hashlib.sha256(content).hexdigest() != expected:
            raise click.ClickException(f"The downloaded {path} is not the file that we expected.")
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def run_script(
    tool: str, arguments: list[str], folder: Path, given: str, timeout: float | None = None
) -> str:
    """What a script of ours prints when `deno run` runs it. `tool` is blamed if it fails."""
    ran = run_deno(["run", *arguments], folder, given, timeout)
    if ran.returncode:
        raise click.ClickException(f"{tool} failed under Deno:\n{ran.stderr.strip()[-2000:]}")
    return ran.stdout


def run_deno(
    arguments: list[str],
    folder: Path,
    given: str = "",
    timeout: float | None = None,
    **environment: str,
) -> subprocess.CompletedProcess[str]:
    """Run a Deno command in a folder, with `given` as its input."""
    command, *rest = arguments
    return subprocess.run(
        [find_deno_bin(), command, "--quiet", "--no-config", "--no-lock", *rest],
        input=given,
        cwd=folder,
        env=os.environ | {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        check=False,
    )
