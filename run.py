"""Set this checkout up and use it, on a machine that has only Python 3.11+ and git.

python run.py serve     serve the sample compendium
python run.py test      run every check and test; with arguments, only pytest
python run.py COMMAND   any other `compendium` command
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
CHECKS = (
    "ruff check",
    "ruff format --check",
    "mypy",
    "lint-imports",
    "deno fmt --check",
    "deno lint",
    "deno check site_build/**/*.js",
    "compendium build --strict",
    "pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal",
)


def call(tool: str, *arguments: str, folder: Path | None = ROOT) -> int:
    """Run one of the environment's programs."""
    environment = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.call([str(SCRIPTS / tool), *arguments], cwd=folder, env=environment)


def install(target: str) -> None:
    """Make the environment, unless it was made from these same requirements."""
    stamp = VENV / f"installed{target}"
    wanted = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv. This takes a minute, once.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if call("python", "-m", "pip", "install", "--quiet", "--editable", target):
        sys.exit("The packages could not be installed. Check the connection and try again.")
    stamp.write_bytes(wanted)


def test(arguments: list[str]) -> int:
    """Run every check, even after one fails, and name those that did."""
    install(".[dev]")
    if not shutil.which("chromium") and call("playwright", "install", "--with-deps", "chromium"):
        sys.exit("No browser could be installed. Put `chromium` on your PATH and try again.")
    if arguments:
        return call("pytest", *arguments)
    failed = []
    for check in CHECKS:
        print(f"\n> {check}", flush=True)
        if call(*check.split()):
            failed.append(check)
    if failed:
        print("\nFailed:", *failed, sep="\n  ")
    return len(failed)


def main() -> int:
    """Do what the command line asks."""
    if sys.version_info < (3, 11):  # noqa: UP036 - nothing has checked the version yet
        sys.exit("Campaign Compendium needs Python 3.11 or newer.")
    command, *arguments = sys.argv[1:] or ["--help"]
    if command == "test":
        return test(arguments)
    install(".")
    # Paths are the user's, but with none given the campaign is the sample.
    here = None if arguments or Path("mkdocs.yml").is_file() else ROOT
    return call("compendium", command, *arguments, folder=here)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
