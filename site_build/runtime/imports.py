"""What a module imports, read from its source without running it."""

import ast
import importlib.util
import json
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from site_build.runtime.bytecode import Source
from site_build.runtime.cache import cached


class Import(NamedTuple):
    module: str
    members: list[str]
    """What `from module import ...` names. Some may be modules themselves."""
    line: int
    at_once: bool
    """It runs when the module is imported, not when a function is called."""
    optional: bool
    """It is in a `try`, so the module can do without it."""

    def names(self) -> list[str]:
        """All that it may load: the module, the packages above it and the members."""
        parts = self.module.split(".")
        above = [".".join(parts[: depth + 1]) for depth in range(len(parts))]
        return above + [f"{self.module}.{member}" for member in self.members]


@cache
def imports_of(source: Source) -> list[Import]:
    """Cached, as parsing all the rules would take most of a warm build's bundling."""
    entry = cached(
        f"imports-{source.key}",
        lambda path: path.write_bytes(json.dumps(_parse(source)).encode()),
    )
    return [Import(*found) for found in json.loads(entry.read_bytes())]


def _parse(source: Source) -> list[Import]:
    package = source.path.rpartition("/")[0].replace("/", ".")
    try:
        tree = ast.parse(source.text)
    except SyntaxError:
        return []  # compiling it will report the file and line
    return list(_walk(tree, package, at_once=True, optional=False))


def _walk(node: ast.AST, package: str, *, at_once: bool, optional: bool) -> Iterator[Import]:
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import(names):
            yield from (Import(name.name, [], node.lineno, at_once, optional) for name in names)
        case ast.ImportFrom(module, names, level):
            written = "." * level + (module or "")
            if level <= package.count(".") + 1:
                written = importlib.util.resolve_name(written, package)
            yield Import(written, [name.name for name in names], node.lineno, at_once, optional)
        case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
            children = list(node.orelse)
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            at_once = False
        case ast.Try(handlers=[_, *_]):
            optional = True
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _walk(child, package, at_once=at_once, optional=optional)
