"""Callouts, tabs and tables, in the markup that Material styles."""

from html import escape

from macros.markup import slug

_ALIASES = {
    "abstract": ("summary", "tldr"),
    "info": ("todo",),
    "tip": ("hint", "important"),
    "success": ("check", "done"),
    "question": ("help", "faq"),
    "warning": ("caution", "attention"),
    "failure": ("fail", "missing"),
    "danger": ("error",),
    "quote": ("cite", "recite", "readaloud", "read-aloud"),
    "bug": (),
    "example": (),
    "infobox": ("aside",),
    # From the themes and snippets that GMs lay their pages out with.
    "columns": ("multi-column", "column", "col", "cards", "grid"),
    "blank": ("blank-container", "col-md", "caption", "captions"),
}
_STYLES = {name: style for style, names in _ALIASES.items() for name in (style, *names)}


def _words(kind: str) -> list[str]:
    return kind.replace("|", " ").split() or ["note"]


def callout_style(kind: str) -> str:
    """`kind` is the type with its options, such as `infobox|left`. An unknown type is a note."""
    return _STYLES.get(_words(kind)[0].lower(), "note")


def callout_html(kind: str, fold: str, title: str, body: str) -> str:
    (name, *options), style = _words(kind), callout_style(kind)
    if style == "infobox":
        side = ' data-side="left"' if "left" in options else ""
        heading = f'<p class="infobox-title">{title}</p>' if title else ""
        return f'<div class="infobox"{side}>{heading}{body}</div>\n'
    if style in ("columns", "blank"):
        heading = f"<p><b>{title}</b></p>" if title and style == "columns" else ""
        return f'{heading}<div class="callout-{style}">{body}</div>\n'
    title = title or escape(name.replace("-", " ").capitalize())
    named = f'data-callout="{slug(name)}"'
    if fold:
        state = " open" if fold == "+" else ""
        return (
            f'<details class="{style}" {named}{state}><summary>{title}</summary>{body}</details>\n'
        )
    untitled = not {"no-title", "no-t", "nt"}.isdisjoint(options)
    heading = "" if untitled else f'<p class="admonition-title">{title}</p>'
    return f'<div class="admonition {style}" {named}>{heading}{body}</div>\n'


def tabs_html(group: int, tabs: list[tuple[str, str]]) -> str:
    """One set of tabs, each a title and a body. `group` is its number on the page."""
    name = f"__tabbed_{group}"
    inputs = labels = bodies = ""
    for number, (title, body) in enumerate(tabs, 1):
        state = " checked" if number == 1 else ""
        inputs += f'<input type="radio" name="{name}" id="{name}_{number}"{state}>'
        labels += f'<label for="{name}_{number}">{title}</label>'
        bodies += f'<div class="tabbed-block">{body}</div>'
    return (
        f'<div class="tabbed-set tabbed-alternate" data-tabs="{group}:{len(tabs)}">{inputs}'
        f'<div class="tabbed-labels">{labels}</div>'
        f'<div class="tabbed-content">{bodies}</div></div>\n'
    )


def table_html(head: str, rows: str, attributes: str = "") -> str:
    """A table that scrolls inside its own frame, so that a phone's page does not."""
    table = f"<table{attributes}>{head}<tbody>\n{rows}</tbody></table>"
    return f'<div class="table" tabindex="0">{table}</div>\n'
