"""Building HTML in which text stays text."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from rules_py.core.rule import Origin, Rule

_VOID = frozenset({"input", "br"})


class Html(str):
    """Markup that is safe as it is. Any other string is escaped."""

    __slots__ = ()


Child = str | Iterable["Child"] | None


def escape(text: str) -> str:
    """Text for an element or a quoted attribute. `html.escape` would load its entity tables."""
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def join(child: Child) -> Html:
    """Text, markup and lists of them as one piece of markup."""
    return Html(_markup(child))


def tag(element: str, /, *children: Child, **attributes: Any) -> Html:
    """An element. `class_` is `class`, `data_key` is `data-key`; None and False are left out."""
    opening = element
    for name, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else value if type(value) is int else escape(str(value))
            opening += f' {_attribute(name)}="{text}"'
    if element in _VOID:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{_markup(children) if children else ''}</{element}>")


def _markup(child: Child) -> str:
    if isinstance(child, str):
        return child if type(child) is Html else escape(child)
    return "".join([item if type(item) is Html else _markup(item) for item in child or ()])


@cache
def _attribute(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def rule_address(rule: Rule[Any] | str, root: str) -> str:
    """The address of a place in the rulebook, such as `saga/hyperspace#fuel`."""
    page, mark, anchor = (rule if isinstance(rule, str) else rule.page).partition("#")
    return f"{root}rules/{page}/{mark}{anchor}"


def scrolling(table: Html, label: str) -> Html:
    """A table that scrolls by itself on a narrow screen, by touch or by keyboard."""
    return tag("div", table, class_="calc-scroll", tabindex=0, role="group", aria_label=label)


def origin_mark(origin: Origin) -> Html:
    """Who chose a value, after a space, or search and screen readers would run the two together."""
    return join([" ", tag("span", origin.label, class_=f"rule-origin {origin}")])
