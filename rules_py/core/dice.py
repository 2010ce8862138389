"""Dice expressions, and the seeded dice that roll them."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from rules_py.core.errors import Refusal, RulesError

K = TypeVar("K")

MOST_DICE = 1000
MOST_SIDES = 1_000_000
MOST_ROLLS = 100_000
"""The dice that one answer may roll, so that no loop runs forever."""
LONGEST_EXPRESSION = 200

OPERATORS: Mapping[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_TOKEN = re.compile(r"(\d*)d(\d+|%)(?:(kh|kl|k|dh|dl)(\d*))?|\d+|\S")
_SPELLINGS = str.maketrans("x×−–", "**--")


class Pool(NamedTuple):
    """Dice of one size, of which the highest or lowest few count."""

    number: int
    sides: int
    keep: int
    highest: bool


class Sum(NamedTuple):
    """Two parts of an expression and the operator between them."""

    left: "Term"
    sign: str
    right: "Term"


Term = int | Pool | Sum


class Roll:
    """An expression such as `2d6+1`, `d20`, `4d6kh3` or `(1d6+1)*10`. Division rounds down."""

    __slots__ = ("term", "text")

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        if len(self.text) > LONGEST_EXPRESSION:
            raise RulesError(f"A roll may be at most {LONGEST_EXPRESSION} characters long.")
        self.term = _Parser(self.text).whole()
        if sum(pool.number for pool in pools(self.term)) > MOST_DICE:
            raise RulesError(f"A roll may have at most {MOST_DICE:,} dice.")

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Roll({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roll) and self.term == other.term

    def __hash__(self) -> int:
        return hash(self.term)


def pools(term: Term) -> Iterator[Pool]:
    """The dice in an expression, from left to right."""
    if isinstance(term, Sum):
        yield from pools(term.left)
        yield from pools(term.right)
    elif isinstance(term, Pool):
        yield term


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text.lower().translate(_SPELLINGS)))[::-1]

    def whole(self) -> Term:
        term = self.sum()
        if self.tokens:
            raise self.unreadable()
        return term

    def unreadable(self) -> RulesError:
        return RulesError(f"“{self.text}” is not a roll such as 2d6+1, 4d6kh3 or 1d6*10.")

    def take(self, signs: str) -> str:
        return self.tokens.pop()[0] if self.tokens and self.tokens[-1][0] in set(signs) else ""

    def sum(self) -> Term:
        term = self.product()
        while sign := self.take("+-"):
            term = Sum(term, sign, self.product())
        return term

    def product(self) -> Term:
        term = self.atom()
        while sign := self.take("*/"):
            right = self.atom()
            if sign == "/" and not (isinstance(right, int) and right):
                raise RulesError("A roll can be divided only by a number above zero.")
            term = Sum(term, sign, right)
        return term

    def atom(self) -> Term:
        if sign := self.take("+-"):
            return Sum(0, sign, self.atom())
        if self.take("("):
            term = self.sum()
            if self.take(")"):
                return term
        elif self.tokens:
            token = self.tokens.pop()
            if token[2]:
                return _pool(*token.groups())
            if token[0].isdecimal() and len(token[0]) <= 12:
                return int(token[0])
        raise self.unreadable()


def _pool(count: str, size: str, mode: str | None, how_many: str | None) -> Pool:
    number, sides = int(count or 1), 100 if size == "%" else int(size)
    if not 1 <= sides <= MOST_SIDES:
        raise RulesError(f"A die has from 1 to {MOST_SIDES:,} sides.")
    chosen = int(how_many or 1) if mode else number
    if chosen > number:
        raise RulesError(f"There are only {number} dice to keep or drop.")
    keep = number - chosen if mode in ("dh", "dl") else chosen
    return Pool(number, sides, keep, highest=mode not in ("kl", "dh"))


class Throw(NamedTuple):
    """One die as it fell."""

    sides: int
    face: int
    purpose: str


class Rolled(NamedTuple):
    """A roll's total and its working, such as `[4, 2] + 1`. Dropped dice are in parentheses."""

    total: int
    working: str


class HasFaces(Protocol):
    """A row of a table that is rolled on."""

    @property
    def faces(self) -> int:
        """How many of the die's faces lead here. The rows' faces add up to the die."""


class Dice:
    """The dice of one answer: first those that the table typed in, then those from the seed."""

    def __init__(self, seed: int, typed: Sequence[int] = ()) -> None:
        self.seed = seed
        self.throws: list[Throw] = []
        self.typed = typed
        self._random = Random(seed)

    def branch(self, part: int, again: int = 0) -> None:
        """Go on with the seed's dice for one numbered part, whatever was rolled before it.

        Each count of `again` gives that part other dice, and no other part's dice change.
        """
        self._random = Random(self.seed + ((part + 1) << 64) + (again << 96))

    def die(self, sides: int, purpose: str = "") -> int:
        """Roll one die."""
        at = len(self.throws)
        if at >= MOST_ROLLS:
            raise Refusal(f"That takes more than {MOST_ROLLS:,} rolls. Try something smaller.")
        # Of the generator's methods, only `random` is promised to agree across Python versions.
        face = int(self._random.random() * sides) + 1
        if at < len(self.typed) and not 1 <= (face := self.typed[at]) <= sides:
            what = f"a d{sides} ({purpose})" if purpose else f"a d{sides}"
            raise Refusal(f"Die {at + 1} is {what}, so it takes 1 to {sides}.", field="rolls")
        self.throws.append(Throw(sides, face, purpose))
        return face

    def roll(self, roll: Roll, purpose: str = "") -> Rolled:
        """Roll an expression."""
        return self._evaluate(roll.term, purpose)

    def pick(self, table: Mapping[K, HasFaces], purpose: str = "", sides: int = 0) -> tuple[int, K]:
        """Roll on a table, giving the face and its row's key. A smaller die reads the top rows."""
        whole_die = sum(row.faces for row in table.values())
        if whole_die < 1:
            raise Refusal("This campaign's house rules leave a table with no faces to roll.")
        left = face = self.die(min(sides or whole_die, whole_die), purpose)
        return face, next(key for key, row in table.items() if (left := left - row.faces) <= 0)

    def _evaluate(self, term: Term, purpose: str) -> Rolled:
        if isinstance(term, int):
            return Rolled(term, str(term))
        if isinstance(term, Pool):
            faces = [self.die(term.sides, purpose) for _ in range(term.number)]
            if term.keep == term.number:
                return Rolled(sum(faces), str(faces))
            ranked = sorted(range(term.number), key=faces.__getitem__, reverse=term.highest)
            kept = set(ranked[: term.keep])
            shown = (str(face) if at in kept else f"({face})" for at, face in enumerate(faces))
            return Rolled(sum(faces[at] for at in kept), f"[{', '.join(shown)}]")
        left, right = self._evaluate(term.left, purpose), self._evaluate(term.right, purpose)
        first, second = left.working, right.working
        if term.sign in "*/" and isinstance(term.left, Sum):
            first = f"({first})"
        if isinstance(term.right, Sum):
            second = f"({second})"
        sign = {"*": "×", "-": "−"}.get(term.sign, term.sign)
        return Rolled(OPERATORS[term.sign](left.total, right.total), f"{first} {sign} {second}")


def roll_on(
    table: Mapping[K, HasFaces], dice: Dice, purpose: str, *, twice: K, sides: int = 0
) -> Iterator[tuple[int, K]]:
    """Each roll on a table that has a "roll twice more" row, which may come up again."""
    owed = 1
    for _ in range(MOST_DICE):
        face, key = dice.pick(table, purpose, sides)
        yield face, key
        if not (owed := owed + (1 if key == twice else -1)):
            return
    raise Refusal(f"The {purpose} table was still saying “twice more” after {MOST_DICE:,} rolls.")
