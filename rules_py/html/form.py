"""A whole calculator as HTML: its lead values, inputs, result and working."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from rules_py.core.answer import Answer
from rules_py.core.campaign import in_play
from rules_py.core.dice import Dice
from rules_py.core.filling import Entry
from rules_py.core.result import Block, Part, Table, Value, walk
from rules_py.core.rule import Origin
from rules_py.html.blocks import blocks_html, rule_link, value_html
from rules_py.html.controls import Controls
from rules_py.html.markup import Child, Html, join, origin_mark, rule_address, tag

_MOST_DICE_LISTED = 60


def form_inside(answer: Answer, form_id: str, root: str) -> Html:
    """All of a form that changes from one answer to the next."""
    leads = _leads(answer)
    if answer.result is None:
        top = tag("p", "No answer yet. ", str(answer.refusals[0]), class_="calc-waiting")
    else:
        top = tag("dl", map(value_html, leads))
    return join(
        [
            tag("div", top, class_="calc-lead", hidden=bool(answer.result) and not leads),
            tag("div", Controls(answer, form_id, root).html(), class_="calc-inputs"),
            tag("div", _output(answer, root), class_="calc-output"),
        ]
    )


def permalink(answer: Answer) -> str:
    """The address, from the site's root, that gives anyone this result."""
    query = urlencode(answer.link, safe=",")
    return f"calculators/{answer.calculator.name}/{'?' if query else ''}{query}"


def spoken(answer: Answer) -> str:
    """The answer in a sentence or two, for a screen reader."""
    if answer.result is None:
        return " ".join(map(str, answer.refusals))
    values = _leads(answer) or [b for b in walk(answer.result.blocks) if isinstance(b, Value)][:4]
    return " ".join(f"{v.label}: {v.text} {v.suffix}".rstrip() + "." for v in values) or "Updated."


def _leads(answer: Answer) -> list[Value]:
    blocks = walk(answer.result.blocks) if answer.result else ()
    return [block for block in blocks if isinstance(block, Value) and block.lead]


def _controls(entries: Sequence[Entry]) -> Iterator[str]:
    for entry in entries:
        if not entry.field.about.hidden:
            yield entry.name
        for row in (entry.rows or {}).values():
            yield from _controls(row)


def _output(answer: Answer, root: str) -> Iterator[Child]:
    placed = set(_controls(answer.entries))
    for refusal in answer.refusals:
        if refusal.field not in placed:
            yield tag("p", str(refusal), rule_link(refusal.rule, root), class_="calc-note warning")
    if result := answer.result:
        closing: list[Block] = [Part("Working", result.working)] if result.working else []
        if answer.throws:
            throws = answer.throws[:_MOST_DICE_LISTED]
            rows = [(at, f"d{t.sides}", t.face, t.purpose) for at, t in enumerate(throws, 1)]
            first = f"The first {len(rows)}" if len(rows) < len(answer.throws) else ""
            table = Table(first, ("Order", "Die", "Face", "For"), rows)
            closing.append(Part("List of dice", [table], folded=True))
        yield blocks_html([*result.blocks, *closing], root)
        yield _provenance(answer, root)
    rolls = answer.throws and answer.calculator.parameter_for(Dice)
    yield tag(
        "p",
        tag("button", "Roll again", type="button", data_command="roll") if rolls else None,
        tag("a", "Copy link", href=root + permalink(answer), data_command="copy-link"),
        tag("button", "Reset", type="button", data_command="reset"),
        class_="calc-buttons calc-foot",
        data_key="foot",
    )


def _provenance(answer: Answer, root: str) -> Iterator[Html]:
    """Which of the rules used are not the authors'."""
    house = [rule for rule in answer.consulted if rule.name in in_play().house_rules]
    ours = [
        rule
        for rule in answer.consulted
        if Origin.PROJECT_DEFAULT in (rule.origin, *rule.origins.values())
        and rule.origin_of() is not Origin.HOUSE_RULE
    ]
    for origin, rules in ((Origin.HOUSE_RULE, house), (Origin.PROJECT_DEFAULT, ours)):
        if rules:
            links = [
                (", " if at else " ", tag("a", rule.label, href=rule_address(rule, root)))
                for at, rule in enumerate(rules)
            ]
            yield tag("p", origin_mark(origin), links, class_="calc-provenance")
