"""Answers parsed queries from a library of pages."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import Any, Protocol

from macros.dataview import dates
from macros.dataview.syntax import Statement, Tree, Unsupported, parse_expression
from macros.dataview.values import FUNCTIONS, OPERATORS, NoteLink, order
from macros.markup import slug

Fields = dict[str, Any]

_FILE_LINK = parse_expression("file.link")
_NEAR_DAYS = {
    tree: days
    for name, days in {"yesterday": -1, "today": 0, "now": 0, "tomorrow": 1}.items()
    for tree in (("value", name), ("get", ("row",), ("value", name)))
}


class Library(Protocol):
    """The pages that a query may see, by path."""

    today: str

    @property
    def paths(self) -> Collection[str]: ...
    def fields(self, path: str) -> Fields: ...
    def file(self, path: str, name: str) -> Any: ...
    def link(self, written: str, source: str) -> NoteLink | None: ...
    def group(self, kind: str, name: str) -> set[str]: ...


class _Page(str):
    """A page as a value: `this`, or the row in hand."""


class _File(str):
    """A page's `file`."""


class Runner:
    """Keeps what one query works out for the next, so that a query on every page stays cheap."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._indexes: dict[Tree, dict[Any, set[str]]] = {}
        self._answers: dict[Statement, list[str]] = {}

    def rows(self, statement: Statement, this: str) -> list[str]:
        """The paths of the pages that a query lists, in order."""
        shared = not any(map(_needs_this, (statement.source, statement.steps)))
        if shared and statement in self._answers:
            return self._answers[statement]
        paths = sorted(self._candidates(statement, this))
        for kind, detail in statement.steps:
            if kind == "where":
                paths = [path for path in paths if self.value(detail, path, this)]
            elif kind == "limit":
                limit = self.value(detail, this, this)
                if not isinstance(limit, int | float):
                    raise Unsupported("LIMIT needs a number")
                paths = paths[: int(min(limit, len(paths)))]
            else:
                for key, descending in reversed(detail):
                    keys = {path: order(self.value(key, path, this)) for path in paths}
                    paths.sort(key=keys.__getitem__, reverse=descending)
        if shared:
            self._answers[statement] = paths
        return paths

    def _candidates(self, statement: Statement, this: str) -> Collection[str]:
        filters = takewhile(lambda step: step[0] == "where", statement.steps)
        found = [self._passing(condition, this) for _, condition in filters]
        source = self._source(statement.source, this) if statement.source else None
        common = _common([source, *found])
        return self.library.paths if common is None else common

    def _passing(self, condition: Tree, this: str) -> set[str] | None:
        """At least the pages that meet a condition, from an index; or None if none helps."""
        kind, sides = condition[0], condition[1:]
        if kind in ("and", "or"):
            left, right = (self._passing(side, this) for side in sides)
            if kind == "and":
                return _common([left, right])
            return None if left is None or right is None else left | right
        kind, sides = sides if kind == "call" else (kind, sides)
        if kind not in ("=", "contains", "econtains") or len(sides) != 2:
            return None
        if sides[1] == _FILE_LINK and kind != "=" and not mentions(sides[0], "row"):
            links = _leaves(self.value(sides[0], this, this))
            paths = (link.path for link in links if isinstance(link, NoteLink))
            return {path for path in paths if path in self.library.paths}
        field, other = sides[::-1] if kind == "=" and _needs_this(sides[0]) else sides
        if _needs_this(field) or mentions(other, "row"):
            return None
        return self._having(field, self.value(other, this, this), partly=kind != "=")

    def _having(self, field: Tree, wanted: Any, *, partly: bool) -> set[str] | None:
        if not isinstance(wanted, str | int | float | NoteLink):
            return None
        index = self._index(field)
        keys = [wanted, dict]
        if partly and isinstance(wanted, str):
            keys += [key for key in index if isinstance(key, str) and wanted in key]
        return set[str]().union(*(index.get(key, ()) for key in keys))

    def _index(self, field: Tree) -> dict[Any, set[str]]:
        """Pages by each value that they have in a field. Mappings are all under `dict`."""
        if field not in self._indexes:
            index = defaultdict(set)
            for path in self.library.paths:
                for leaf in _leaves(self.value(field, path, path)):
                    index[dict if isinstance(leaf, dict) else leaf].add(path)
                    if isinstance(leaf, NoteLink):
                        index[leaf.label].add(path)
            self._indexes[field] = dict(index)
        return self._indexes[field]

    def _source(self, tree: Tree, this: str) -> set[str]:
        kind, first = tree[:2]
        if kind == "not":
            return set(self.library.paths) - self._source(first, this)
        if kind == "and" and tree[2][0] == "not":
            return self._source(first, this) - self._source(tree[2][1], this)
        if kind in ("and", "or"):
            left, right = self._source(first, this), self._source(tree[2], this)
            return left & right if kind == "and" else left | right
        if kind in ("tag", "folder"):
            return self.library.group(kind, first)
        link = self.library.link(first, this)
        return self.library.group(kind, link.path) if link else set()

    def value(self, tree: Tree, row: str, this: str) -> Any:
        try:
            value = self._value(tree, row, this)
        except Unsupported:
            raise
        except (TypeError, ValueError, AttributeError, ArithmeticError, IndexError) as error:
            raise Unsupported(f"it cannot be worked out from the values in “{row}”") from error
        return self.library.file(value, "link") if isinstance(value, _Page | _File) else value

    def _value(self, tree: Tree, row: str, this: str) -> Any:
        kind = tree[0]
        if kind == "value":
            return tree[1]
        if kind == "get":
            return self._get(self._value(tree[1], row, this), self._value(tree[2], row, this))
        if kind in ("row", "this"):
            return _Page(row if kind == "row" else this)
        if kind == "link":
            return self.library.link(tree[1], this)
        if kind == "call":
            return self._call(tree[1], tree[2], row, this)
        left = self._value(tree[1], row, this)
        if kind == "not":
            return not left
        if kind in ("and", "or"):
            return bool(left if bool(left) == (kind == "or") else self._value(tree[2], row, this))
        return OPERATORS[kind](left, self._value(tree[2], row, this))

    def _get(self, owner: Any, key: Any) -> Any:
        if isinstance(owner, NoteLink):
            owner = _Page(owner.path)
        if isinstance(owner, _File):
            return self.library.file(owner, key)
        if isinstance(owner, _Page):
            if key == "file":
                return _File(owner)
            fields = self.library.fields(owner)
            return fields[key] if key in fields else fields.get(slug(key))
        if isinstance(owner, list):
            if isinstance(key, int | float):
                return owner[int(key)] if 0 <= key < len(owner) else None
            return [self._get(item, key) for item in owner]
        return owner.get(key) if isinstance(owner, dict) else dates.part_of(owner, key)

    def _call(self, name: str, trees: tuple[Tree, ...], row: str, this: str) -> Any:
        if name == "date" and trees and trees[0] in _NEAR_DAYS:
            return dates.combine(self.library.today, dates.Duration(0, _NEAR_DAYS[trees[0]]), 1)
        arguments = [self._value(tree, row, this) for tree in trees]
        if name == "date":
            day = arguments[0]
            day = self.library.file(day.path, "day") if isinstance(day, NoteLink) else day
            return day if dates.moment(day) else None
        if name == "link":
            target = arguments[0]
            if isinstance(target, NoteLink):
                target = target.written or target.path
            return target and self.library.link("|".join([target, *arguments[1:]]), this)
        if name not in FUNCTIONS:
            raise Unsupported(f"the function `{name}` is not supported")
        return FUNCTIONS[name](*arguments)


def mentions(tree: Any, *kinds: str) -> bool:
    """Whether any node in a tree is of one of these kinds, or calls a function so named."""
    if not isinstance(tree, tuple) or not tree:
        return False
    kind = tree[1] if tree[0] == "call" else tree[0]
    return kind in kinds or any(mentions(branch, *kinds) for branch in tree)


def _needs_this(tree: Any) -> bool:
    return mentions(tree, "this", "link", "incoming", "outgoing")


def _common(groups: list[set[str] | None]) -> set[str] | None:
    known = sorted((group for group in groups if group is not None), key=len)
    return known[0].intersection(*known[1:]) if known else None


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from _leaves(item)
    else:
        yield value
