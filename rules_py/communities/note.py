"""A community as Markdown, for the GM's vault."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

from rules_py import Block, Export, Note, Part, Table, Value
from rules_py.core.result import text_of

_MARKUP = re.compile(r"[\\`*_\[\]<>|#$%~=^&{}]")
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|#^\[\]\x00-\x1f]')


def vault_note(name: str, blocks: Iterable[Block]) -> Export:
    """A note that says what the blocks say. Its file's name is its title."""
    pieces = ["---\ntags: [community]\n---", *_markdown(blocks)]
    title = " ".join(_NOT_IN_FILE_NAMES.sub(" ", name).split()).strip(".") or "Community"
    return Export("A note for your vault", f"{title}.md", "\n\n".join(pieces) + "\n")


def fence(inputs: Mapping[str, str]) -> Export:
    """The block that puts the generator in a page with these inputs."""
    lines = (f"{key}: {_yaml(text)}\n" for key, text in inputs.items())
    text = f"```calculator\nname: community\n{''.join(lines)}```\n"
    return Export("A block that fixes it in a page", "Block.md", text)


def _yaml(text: str) -> str:
    """Quoted, unless it is a plain number: YAML would read `No` or `012` as something else."""
    return text if re.fullmatch(r"[1-9][0-9]*", text) else json.dumps(text, ensure_ascii=False)


def _markdown(blocks: Iterable[Block]) -> Iterator[str]:
    values = []
    for block in (*blocks, None):
        if isinstance(block, Value):
            values.append(f"- **{block.label}:** {_literal(block.text)} {block.suffix}".rstrip())
            continue
        if values:
            yield "\n".join(values)
            values = []
        if isinstance(block, Note):
            yield _literal(block.text)
        elif isinstance(block, Table):
            head, *rows = (
                f"| {' | '.join(_literal(text_of(cell)) for cell in row)} |"
                for row in (block.headings, *block.rows)
            )
            yield "\n".join([head, "|---" * len(block.headings) + "|", *rows])
        elif isinstance(block, Part):
            yield f"## {block.title}"
            yield from _markdown(block.blocks)


def _literal(text: str) -> str:
    """Character references, as a backslash does not stop every Markdown extension."""
    return _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))
