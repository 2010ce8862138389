"""Text as runs of five words, which is how the leak scan compares it."""

import html
import re
from collections.abc import Iterable, Iterator

from macros.markup import as_read
from site_build.notes.model import Passage

RUN = 5
Run = tuple[bytes, ...]
BREAK = " qzxq "
"""A word that no secret holds, so no run crosses it."""

_OTHER_MARKS = re.compile(r"[^\x00-\x7f](?<!\w)")
_ASCII_MARKS = bytes(c if c > 127 or chr(c).isalnum() else 32 for c in range(256))
_TAG = re.compile(r"<[^<>]*>")
_TAGS = re.compile(r"<[^<>]*+>(?:\s*+<[^<>]*+>)*+")
_ATTRIBUTE = re.compile(r' (?:alt|title|content|value|aria-label|data-[\w-]+)="([^"]{9,})"')
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_FORMATTING = re.compile(r"</?(?:a|b|i|u|s|em|strong|mark|del|code)\b[^<>]*>")
_SPANS = re.compile(r"</?(?:span|sub|sup|small|font|kbd|button)\b[^<>]*>")


def words_in(text: str) -> list[bytes]:
    if not text.isascii():
        text = _OTHER_MARKS.sub(" ", text)
    return text.lower().encode(errors="replace").translate(_ASCII_MARKS).split()


def runs_in(text: str) -> Iterator[Run]:
    words = words_in(text)
    return zip(*[words[start:] for start in range(RUN)], strict=False)


def secret_runs(secrets: Iterable[Passage]) -> dict[Run, Passage]:
    """Each run of words in a line of a secret, with the line's place."""
    runs: dict[Run, Passage] = {}
    for file, first, text in secrets:
        for number, line in enumerate(text.split("\n"), first):
            if len(line) > 2 * RUN:
                runs.update(dict.fromkeys(runs_in(as_read(line)), Passage(file, number, "")))
    return runs


def is_wording(run: Run) -> bool:
    """A row of figures is no evidence: any table or drawing may hold the same ones."""
    return sum(word.decode().isalpha() and len(word) > 1 for word in run) > RUN // 2


def running_text(markup: str) -> str:
    return html.unescape(_TAG.sub(" ", _FORMATTING.sub("", markup)))


def copied_text(markup: str) -> str:
    """As a browser copies it and search indexes it, with no gap at a span's edge."""
    return running_text(_SPANS.sub("", markup))


def page_text(markup: str) -> str:
    """All the wording in some HTML, seen or not, with a break after each block."""
    markup = markup.replace("</a><a ", "</a><br><a ")  # a row of buttons
    unseen = [text for text in _ATTRIBUTE.findall(markup) if " " in text]  # others are names
    pieces = [_TAGS.sub(BREAK, _FORMATTING.sub("", markup)), *unseen, *_COMMENT.findall(markup)]
    return html.unescape(BREAK.join(pieces)).replace("·", BREAK)  # the site joins names with it


def made_of(text: str, known: set[bytes]) -> str:
    """The text with a break in place of each word that is not known."""
    return " ".join(word.decode() if word in known else BREAK for word in words_in(text))


def strike_out(runs: set[Run], texts: Iterable[str]) -> None:
    """Take out the runs that these texts hold, reading no more of them than is needed."""
    for text in texts if runs else ():
        runs.difference_update(runs_in(text))
        if not runs:
            return
