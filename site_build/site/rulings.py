"""The Rulings page: how we read each unclear rule, and the values that we had to invent."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from macros.markup import literal, slug
from rules_py.core.campaign import RULESETS, Campaign
from rules_py.core.catalogue import rules
from rules_py.core.rule import Origin, Rule, cells
from rules_py.core.words import listed, titled
from site_build.site.settings import RULEBOOK

_INTRODUCTION = """---
description: How we read each unclear rule, and the values that we supplied.
aliases: [Our rulings, Project defaults]
---

# Rulings

The rules that we started from can sometimes be read two ways, and some of their tables are lost. \
Here is every choice that we made, gathered from the rule pages. None of it is the authors' word, \
and your GM may rule otherwise."""

_HEADING = re.compile(r"^(#+) (.+?)(?: \{#(.+)\})?$")
_CALLOUT = re.compile(r"> \[!\w+\][+-]? Our ruling", re.IGNORECASE)
_LINK = re.compile(r"\]\((?![a-z]+:)([^)#]*)")
_MOST_CELLS_SHOWN = 3


class _Page(NamedTuple):
    path: str
    """From the rulebook's folder."""
    title: str
    rulings: list[str]


def rulings_page(campaign: Campaign) -> dict[str, str]:
    """The page, for the rulesets that are on."""
    blocks = []
    for ruleset in (name for name in RULESETS if name in campaign.rulesets):
        blocks.append(f"## {RULESETS[ruleset]}")
        for page in _pages(ruleset):
            anchor = slug(f"{ruleset} {page.title}")
            blocks += [f"### {page.title} {{#{anchor}}}", *page.rulings] if page.rulings else []
        named = (rule for name, rule in rules().items() if name.startswith(f"{ruleset}."))
        if rows := [row for rule in named for row in _default_row(rule)]:
            table = "\n".join(["| Rule | Our value |", "|---|---|", *rows])
            blocks += [f"### Project defaults {{#{ruleset}-project-defaults}}", table]
    return {"rules/rulings.md": "\n\n".join([_INTRODUCTION, *blocks]) + "\n"} if blocks else {}


@cache
def _pages(ruleset: str) -> list[_Page]:
    """A ruleset's pages, in the order that its index links to them."""
    texts = {file.name: file.read_text("utf-8") for file in (RULEBOOK / ruleset).glob("*.md")}
    order = ["index.md", *_LINK.findall(texts.get("index.md", "")), *sorted(texts)]
    return [_page(f"{ruleset}/{n}", texts[n]) for n in dict.fromkeys(order) if n in texts]


def _page(path: str, text: str) -> _Page:
    def from_rulebook(link: re.Match[str]) -> str:
        target = posixpath.join(posixpath.dirname(path), link[1]) if link[1] else path
        return f"]({posixpath.normpath(target)}"

    title, place, rulings = "", "", []
    for block in text.split("\n\n"):
        first, *rest = block.strip().split("\n")
        if heading := _HEADING.match(first):
            title = title or heading[2]
            anchor = f"#{heading[3] or slug(heading[2])}" if len(heading[1]) > 1 else ""
            place = f"**[{heading[2]}]({path}{anchor}).**"
        elif _CALLOUT.match(first):
            ruling = "\n".join(line[1:].removeprefix(" ") for line in rest)
            gap = " " if ruling[:1] not in "-|" else "\n\n"
            rulings.append(place + gap + _LINK.sub(from_rulebook, ruling))
    return _Page(path, title, rulings)


def _default_row(rule: Rule[Any]) -> Iterator[str]:
    """A row for a rule that has cells of ours which the GM has not replaced."""
    paths = [path for path, _, _ in cells(rule.default)]
    ours = [path for path in paths if rule.origin_of(path) is Origin.PROJECT_DEFAULT]
    if not ours:
        return
    if ours == [""]:
        value = f"`rule: {rule.name}` {literal(rule.unit) if rule.default is not None else ''}"
    elif len(ours) <= _MOST_CELLS_SHOWN:
        value = "; ".join(f"{_named(path)}: `rule: {rule.name}.{path}`" for path in ours)
    elif ours == paths:
        value = "The whole table"
    else:
        rows = list(dict.fromkeys(_named(path.partition(".")[0]) for path in ours))
        value = f"The marked values for {listed(rows)}" if len(rows) < 6 else "The marked values"
    page, mark, anchor = rule.page.partition("#")
    yield f"| [{literal(rule.label)}]({page}.md{mark}{anchor}) | {value} |"


def _named(path: str) -> str:
    return literal(titled(path.replace(".", ", ")))
