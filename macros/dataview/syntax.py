"""Parses Dataview queries into trees of tuples, each led by the name of its kind."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from macros import limits

Tree = tuple[Any, ...]

_TOKEN = re.compile(
    r"""\s*(?:(?P<comment>//.*)|(?P<text>"(?:[^"\\]|\\.)*")|(?P<link>\[\[[^\[\]]*\]\])
    |(?P<tag>\#[\w/-]+)|(?P<date>\d{4}-\d\d-\d\d)|(?P<number>\d{1,15}(?:\.\d+)?)
    |(?P<name>\w[\w-]*)|(?P<sign>[!<>]=|\S))""",
    re.VERBOSE,
)
_PRECEDENCE = {
    **dict.fromkeys(("or", "|", "and", "&"), 1),  # Dataview gives `and` no priority over `or`
    **dict.fromkeys(("=", "!=", "<", "<=", ">", ">="), 2),
    **dict.fromkeys(("+", "-"), 3),
    **dict.fromkeys(("*", "/", "%"), 4),
}
_SPELLINGS = {"|": "or", "&": "and"}
_CONSTANTS = {"true": True, "false": False, "null": None}
_CLAUSES = ("from", "where", "sort", "limit", "group", "flatten", "")


class Unsupported(ValueError):
    """A query that we cannot answer as Dataview would."""


class Statement(NamedTuple):
    is_table: bool
    with_id: bool
    columns: tuple[tuple[str, Tree], ...]
    source: Tree | None
    steps: tuple[Tree, ...]
    """`where`, `sort` and `limit`, in the order written, which is the order in which they act."""


class _Token(NamedTuple):
    kind: str
    text: str
    start: int


@lru_cache(maxsize=1024)
def parse_query(text: str) -> Statement:
    return _Parser(text).statement()


@lru_cache(maxsize=4096)
def parse_expression(text: str) -> Tree:
    parser = _Parser(text)
    tree = parser.expression()
    parser.expect("")
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        if len(text) > limits.QUERY_CHARACTERS:
            raise Unsupported(f"it is longer than {limits.QUERY_CHARACTERS:,} characters")
        self.text, self.at, self.depth = text, 0, 0
        found = ((match, match.lastgroup or "") for match in _TOKEN.finditer(text))
        self.tokens = [_Token(k, match[k], match.start(k)) for match, k in found if k != "comment"]
        self.tokens.append(_Token("end", "", len(text)))

    def peek(self) -> str:
        return self.tokens[self.at].text.lower()

    def take(self) -> _Token:
        token = self.tokens[self.at]
        self.at += token.kind != "end"
        return token

    def accept(self, *words: str) -> bool:
        found = self.peek() in words
        if found:
            self.take()
        return found

    def expect(self, word: str) -> None:
        if not self.accept(word):
            raise _unexpected(self.take())

    def several(self, item: Callable[[], Any]) -> tuple[Any, ...]:
        items = [item()]
        while self.accept(","):
            items.append(item())
        return tuple(items)

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > 2 * limits.NESTING:
            raise Unsupported("it is nested too deeply")

    def statement(self) -> Statement:
        kind = self.take().text.upper()
        if kind not in ("LIST", "TABLE"):
            raise Unsupported("only LIST and TABLE queries are supported")
        with_id = not self.accept("without")
        if not with_id:
            self.expect("id")
        columns = () if self.peek() in _CLAUSES else self.several(self.column)
        source = self.source() if self.accept("from") else None
        steps = []
        while self.peek():
            steps.append(self.step())
        return Statement(kind == "TABLE", with_id, columns, source, tuple(steps))

    def column(self) -> tuple[str, Tree]:
        start = self.tokens[self.at].start
        tree = self.expression()
        if self.accept("as"):
            name = self.take()
            return _unquote(name.text) if name.kind == "text" else name.text, tree
        return self.text[start : self.tokens[self.at].start].strip(), tree

    def step(self) -> Tree:
        if self.accept("where"):
            return ("where", self.expression())
        if self.accept("sort"):
            return ("sort", self.several(self.sort_key))
        if self.accept("limit"):
            return ("limit", self.expression())
        raise _unexpected(self.take())

    def sort_key(self) -> tuple[Tree, bool]:
        tree = self.expression()
        return tree, not self.accept("asc", "ascending") and self.accept("desc", "descending")

    def source(self) -> Tree:
        depth, tree = self.depth, self.one_source()
        while _PRECEDENCE.get(self.peek()) == 1:
            word = self.take().text.lower()
            tree = (_SPELLINGS.get(word, word), tree, self.one_source())
        self.depth = depth
        return tree

    def one_source(self) -> Tree:
        self.deeper()
        token = self.take()
        if token.text in ("-", "!"):
            return ("not", self.one_source())
        if token.text == "(":
            tree = self.source()
            self.expect(")")
            return tree
        if token.text.lower() == "outgoing" and self.accept("("):
            tree = ("outgoing", self.take().text[2:-2])
            self.expect(")")
            return tree
        if token.kind == "tag":
            return ("tag", token.text)
        if token.kind == "text":
            return ("folder", _unquote(token.text))
        if token.kind == "link":
            return ("incoming", token.text[2:-2])
        raise _unexpected(token)

    def expression(self, above: int = 0) -> Tree:
        depth, tree = self.depth, self.operand()
        while (precedence := _PRECEDENCE.get(self.peek(), 0)) > above:
            self.deeper()
            word = self.take().text.lower()
            tree = (_SPELLINGS.get(word, word), tree, self.expression(precedence))
        self.depth = depth
        return tree

    def operand(self) -> Tree:
        self.deeper()
        if self.accept("!"):
            return ("not", self.operand())
        if self.accept("-"):
            return ("-", ("value", 0), self.operand())
        tree = self.atom()
        while self.peek() in (".", "["):
            self.deeper()
            if self.take().text == ".":
                tree = ("get", tree, ("value", self.take().text))
            else:
                tree = ("get", tree, self.expression())
                self.expect("]")
        return tree

    def arguments(self, closer: str) -> tuple[Tree, ...]:
        items = () if self.peek() == closer else self.several(self.expression)
        self.expect(closer)
        return items

    def atom(self) -> Tree:
        kind, text, _ = token = self.take()
        if text == "(":
            tree = self.expression()
            self.expect(")")
            return tree
        if text == "[":
            return ("call", "list", self.arguments("]"))
        if kind == "name":
            return self.named(text)
        if kind == "link":
            return ("link", text[2:-2])
        if kind == "number":
            return ("value", float(text) if "." in text else int(text))
        if kind in ("text", "date"):
            return ("value", _unquote(text) if kind == "text" else text)
        raise _unexpected(token)

    def named(self, name: str) -> Tree:
        if self.accept("("):
            if name == "dur" and self.tokens[self.at].kind == "number":  # as in dur(7 days)
                start = self.tokens[self.at].start
                while self.peek() not in (")", ""):
                    self.take()
                written = self.text[start : self.tokens[self.at].start]
                self.expect(")")
                return ("call", name, (("value", written),))
            return ("call", name.lower(), self.arguments(")"))
        if name in _CONSTANTS:
            return ("value", _CONSTANTS[name])
        return (name,) if name in ("this", "row") else ("get", ("row",), ("value", name))


def _unquote(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text[1:-1])


def _unexpected(token: _Token) -> Unsupported:
    return Unsupported(f"`{token.text}` is not supported here" if token.text else "it ends early")
