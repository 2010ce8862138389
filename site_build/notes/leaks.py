"""The second line of defence: searches a finished site for what occurs only in secrets."""

import gzip
import hashlib
import html
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from macros.yaml_values import strings_in
from site_build.notes.model import Passage
from site_build.problems import Problem

RUN = 5
Run = tuple[bytes, ...]

_TEXT = (".html", ".htm", ".json", ".xml", ".txt", ".md", ".csv", ".yml", ".yaml", ".js", ".svg")
_PACKED = (".pf_fragment", ".gz")
_OTHER_MARKS = re.compile(r"[^\x00-\x7f](?<!\w)")
_ASCII_MARKS = bytes(c if c > 127 or chr(c).isalnum() else 32 for c in range(256))
_BETWEEN = " qzxqzxqzx "  # a word that no secret holds, so no run crosses it
_TAG = re.compile(r"<[^<>]*>")
_FORMATTING = re.compile(r"</?(?:a|b|i|u|s|em|strong|mark|del|code)\b[^<>]*>")
_TEXT_ATTRIBUTE = re.compile(r' (?:alt|title|content|value|aria-label|data-[\w-]+)="([^"]{9,})"')
_UNSEEN = re.compile(
    r"\[\[[^\[\]|]*\||\[\[[^\[\]|]*/|\]\([^()\n]*\)|\w+://\S+|</?\w[^<>\n]*>|dice:|\*+"
)


def _words(text: str) -> list[bytes]:
    if not text.isascii():
        text = _OTHER_MARKS.sub(" ", text)
    return text.lower().encode(errors="replace").translate(_ASCII_MARKS).split()


def _runs(text: str) -> Iterator[Run]:
    words = _words(text)
    return zip(*(words[start:] for start in range(RUN)), strict=False)


def _as_read(markdown: str) -> str:
    """Roughly the words that a reader would see."""
    return html.unescape(_UNSEEN.sub(lambda mark: "" if mark[0][0] in "*<" else " ", markdown))


def secret_runs(secrets: Iterable[Passage]) -> dict[Run, Passage]:
    """Each run of words in a line of a secret, with the line's place."""
    runs: dict[Run, Passage] = {}
    for file, first, text in secrets:
        for number, line in enumerate(text.split("\n"), first):
            if len(line) > 2 * RUN:
                runs.update(dict.fromkeys(_runs(_as_read(line)), Passage(file, number, "")))
    return runs


def _is_wording(run: Run) -> bool:
    """A row of figures is no evidence: any table or drawing may hold the same ones."""
    return sum(word.decode().isalpha() and len(word) > 1 for word in run) > RUN // 2


def as_rendered(markup: str, source: str) -> str:
    """A public note's words in the order shown, which in a stat block is not the order typed.

    Words that its public Markdown lacks are left out, so that the renderer cannot excuse itself.
    """
    typed = {*_words(source), *_words(_as_read(source))}
    shown = (word.decode() if word in typed else _BETWEEN for word in _words(_running_text(markup)))
    return " ".join(shown)


def _running_text(markup: str) -> str:
    return html.unescape(_TAG.sub(" ", _FORMATTING.sub("", markup)))


def site_files(site: Path, skip: tuple[str, ...]) -> dict[str, Path]:
    files = {}
    for folder, _, names in os.walk(site):
        prefix = Path(folder).relative_to(site).as_posix().removeprefix(".") + "/"
        for name in names:
            if not (address := (prefix + name).lstrip("/")).startswith(skip):
                files[address] = Path(folder, name)
    return dict(sorted(files.items()))


def leaked_words(
    files: dict[str, Path], runs: dict[Run, Passage], public: Iterable[str]
) -> list[Problem]:
    if not runs:
        return []
    wanted = set(runs)
    in_pages: dict[str, set[Run]] = {}
    elsewhere: dict[str, set[Run]] = {}
    for address, file in files.items():
        if address.endswith(_TEXT + _PACKED):
            page, others = _texts(file)
            in_pages[address] = wanted.intersection(_runs(page))
            elsewhere[address] = wanted.intersection(_runs(_BETWEEN.join(others)))
    # Search data and summaries join a page's blocks, which makes runs that nobody wrote.
    joined = set[Run]().union(*in_pages.values())
    suspects = set(filter(_is_wording, joined.union(*elsewhere.values())))
    for text in public if suspects else ():
        suspects.difference_update(_runs(text), _runs(_as_read(text)))
        if not suspects:
            break
    found: dict[Passage, Problem] = {}
    for address, hits in in_pages.items():
        leaked = _within_blocks(files[address], hits & suspects)
        for run in sorted(leaked | (elsewhere[address] & suspects) - joined):
            message = (
                f"The secret words “{b' '.join(run).decode()}” are in the site, in {address}. "
                "Take them out of there, or reword the secret."
            )
            place = runs[run]
            found.setdefault(place, Problem(place.file, place.line, message, "error"))
    return sorted(found.values())


def _texts(file: Path) -> tuple[str, list[str]]:
    """A page's running text, and any other strings in the file."""
    data = file.read_bytes()
    if file.name.endswith(_PACKED):
        with suppress(OSError, EOFError):
            data = gzip.decompress(data).removeprefix(b"pagefind_dcd")
    text = data.decode(errors="replace")
    if file.suffix in (".html", ".htm"):
        hidden = _TEXT_ATTRIBUTE.findall(text) + re.findall(r"(?s)<!--(.*?)-->", text)
        return _running_text(text), [html.unescape(string) for string in hidden]
    with suppress(ValueError, RecursionError):
        return "", [string for string in strings_in(json.loads(text)) if len(string) > 2 * RUN]
    return "", text.split("\n")


def _within_blocks(file: Path, runs: set[Run]) -> set[Run]:
    if not runs:
        return runs
    blocks = _TAG.split(_FORMATTING.sub("", file.read_bytes().decode(errors="replace")))
    return {run for block in blocks for run in runs.intersection(_runs(html.unescape(block)))}


def leaked_files(
    files: dict[str, Path], secrets: dict[str, Path], public: Iterable[Path]
) -> list[Problem]:
    """`secrets` are by their names in messages. A copy of a public file is no secret."""
    sizes = {_size(file) for file in secrets.values()} - {0}
    alike = {address: file for address, file in files.items() if sizes and _size(file) in sizes}
    if not alike:
        return []
    sizes = set(map(_size, alike.values()))
    names = {_digest(file): name for name, file in secrets.items() if _size(file) in sizes}
    for file in public:
        if _size(file) in sizes:
            names.pop(_digest(file), None)
    return [
        Problem(names[digest], 1, f"This secret file is in the site, as {address}.", "error")
        for address, file in alike.items()
        if (digest := _digest(file)) in names
    ]


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def own_wording(attachments: Iterable[Path]) -> Iterator[str]:
    """Public text from outside the notes: published handouts, and this program's own labels."""
    package = Path(__file__).parent.parent
    ours = (package, package.parent / "rules_py", package.parent / "macros")
    sources = (file for folder in ours for file in folder.rglob("*"))
    for file in (*attachments, *sources):
        if file.name.endswith((*_TEXT, ".py")) and file.is_file():
            yield file.read_bytes().decode(errors="replace")
