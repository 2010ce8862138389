"""Code as it is shown, and which fences hold it."""

from functools import cache
from html import escape
from typing import Any

DATA_FENCES = frozenset({"statblock", "dataview", "calculator", "rule-table"})
"""Fences whose content is shown as something other than code."""

_PLAIN = frozenset({"", "code", "csv", "none", "plain", "plaintext", "text", "txt", "yml"})


def is_language(name: str) -> bool:
    """Any other name on a fence is a plugin's, which may show its content as prose."""
    return name in _PLAIN or name in _highlighted()


@cache
def _highlighted() -> frozenset[str]:
    from pygments.lexers import get_all_lexers  # few notes need it

    return frozenset(name for _, names, _, _ in get_all_lexers(plugins=False) for name in names)


@cache
def _lexer(language: str) -> Any:
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(language)


def code_html(code: str, language: str = "") -> str:
    html = escape(code, quote=False)
    if language not in _PLAIN and language in _highlighted():
        from pygments import highlight
        from pygments.formatters.html import HtmlFormatter

        html = highlight(code, _lexer(language), HtmlFormatter(nowrap=True))
    return f'<div class="highlight"><pre tabindex="0"><code>{html}</code></pre></div>\n'
