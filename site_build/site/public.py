"""The files in a campaign's `public/` folder, which are published as they are."""

from collections.abc import Iterator
from pathlib import Path

from site_build.problems import Problem
from site_build.site import search
from site_build.site.output import Copy


def public_files(public: Path) -> dict[str, Copy]:
    """By address. One at the address of a page of ours, such as `404.html`, replaces it."""
    return {address: Copy.of(file) for address, file in _files(public) if not _fault(address)}


def public_problems(public: Path) -> list[Problem]:
    """A warning for each file that is left out."""
    faults = ((address, _fault(address)) for address, _ in _files(public))
    return [Problem(f"{public.name}/{address}", 1, fault) for address, fault in faults if fault]


def _files(public: Path) -> Iterator[tuple[str, Path]]:
    for file in public.rglob("*"):
        place = file.relative_to(public)
        if file.is_file() and not any(part.startswith(".") for part in place.parts):
            yield place.as_posix(), file


def _fault(address: str) -> str:
    if address.lower().endswith((".md", ".markdown")):
        return "Not published, as it would keep its secrets here. Move it among the notes."
    if address.lower().split("/")[0] == search.FOLDER:
        return f"Not published: the site's search is kept in {search.FOLDER}/. Rename the folder."
    return ""
