"""LaTeX as MathML, which browsers draw with no script or font to download."""

from html import escape

import nh3

from macros.slots import Sheet

_TAGS = {
    "math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow",
    "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr",
    "munder", "munderover",
}  # fmt: skip
_ATTRIBUTES = {"*": {"display", "mathvariant", "stretchy", "fence", "width", "linethickness"}}


def formula_html(latex: str, sheet: Sheet, *, block: bool) -> str:
    """A formula that cannot be read is shown as it was typed."""
    from latex2mathml.converter import convert  # its symbol table is slow to load

    try:
        markup = convert(latex, display="block" if block else "inline")
    except Exception:  # noqa: BLE001 - the library's errors share no base class
        return f"<code>{escape(latex)}</code>"
    # The converter copies `\text{...}` into its output unescaped.
    return sheet.put(nh3.clean(markup, tags=_TAGS, attributes=_ATTRIBUTES))
