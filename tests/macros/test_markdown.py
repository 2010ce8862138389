import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from macros.markup import literal
from tests.vaults import publish


def test_a_list_and_a_callout_inside_a_callout():
    site = publish("> [!info]\n> Text\n> - item\n> > [!tip]")
    assert site.texts(".info > ul > li") == ["item"]
    assert site.texts(".info > .tip") == ["Tip"]


@pytest.mark.parametrize(
    ("text", "selector", "expected"),
    [
        ("Text\n- a\n- b", "p + ul > li", ["a", "b"]),
        ("Text\n| a | b |\n|-|-|\n| 1 | 2 |", "p + div td", ["1", "2"]),
        ("- a\n\t- b\n\t\t- c", "ul ul ul", ["c"]),
        ("- a\n  - b\n    - c", "ul ul ul", ["c"]),
        ("1. a\n\t- b\n2. c", "ol > li", ["a b", "c"]),
        ("1. a\n  - b\n2. c", "ol > li", ["a b", "c"]),
        ("1. a\n  1. b\n2. c", "ol ol", ["b"]),
        (" 9. a\n10. b", "ol[start='9'] > li", ["a", "b"]),
        ("<br>\n**a**\n\n<hr/>\n## b", "strong, h2", ["a", "b"]),
        ("Ask <gm@example.com>", "a[href='mailto:gm@example.com']", ["gm@example.com"]),
        ("- [ ] a\n- [x] b", "li:has(input[checked])", ["b"]),
        ("==a== ~~b~~ a == b", "mark, del", ["a", "b"]),
        ("> [!WARNING]- Mind **it**\n> a", "details.warning:not([open]) summary strong", ["it"]),
        ("> [!faq]+\n> a", "details.question[open] p", ["a"]),
        ("> [!13A-Spell] Ray\nlazy", ".admonition.note p", ["Ray", "lazy"]),
        ("> [!infobox|left]\n> # A", ".infobox[data-side=left]", ["A"]),
        ('!!! tip "Hint"\n\n    - a\n\nb', ".tip li", ["a"]),
        ("!!! Danger ahead\n\n??? Who did it", "p", ["!!! Danger ahead", "??? Who did it"]),
        ("??? note\n    a", "details.note p", ["a"]),
        ('=== "A"\n    one\n\n=== "B"\n    two', ".tabbed-set .tabbed-block", ["one", "two"]),
        ("```ad-tip\ntitle: T\n**a**\n```", ".tip strong, .admonition-title", ["T", "a"]),
        ('<div class="grid" markdown>\n- a\n</div>', ".grid li", ["a"]),
        ("[a](https://a.example){ .md-button }", "p:has(a.md-button)", ["a"]),
        ("See https://a.example/b_c_d.", "a.external", ["https://a.example/b_c_d"]),
        ("[a][b]\n\n[B]: https://a.example", "a.external", ["a"]),
        (
            "#a/b #1984 #é, #🏰 #- c#d `#e` [#f](https://a.example/#g)",
            "a.tag",
            ["#a/b", "#é", "#🏰"],
        ),
        ("a[^x] b^[inline]\n\n[^x]: long\n[^y]: uncited", ".footnote li", ["long ↩", "inline ↩"]),
        ("$x^2$ costs $5 or $6", "math", ["x2"]),
        ("$$\n\\frac{a}{b}\n$$", "math[display=block] mfrac", ["ab"]),
        ("```python\nif a: pass\n```", ".highlight .k", ["if", "pass"]),
        ("[rank:: 3] (hush:: 4)", ".field", ["rank 3", "4"]),
        ("## Name {#chosen}", "#chosen", ["Name"]),
        ("## A\n## A", "#a, #a-1", ["A", "A"]),
        ("{{title}} <% tp.file.title %>", "p", ["{{title}} <% tp.file.title %>"]),
        (
            ":material-sword:{ .lg } a :FasSkull: :LiNoSuch:b",
            "p:has(.twemoji:nth-child(2))",
            ["a :LiNoSuch:b"],
        ),
        (
            ":game_die: :RaNoSuch: 1:100:5 a:b: :not-one: `:key:`",
            "p",
            ["🎲 1:100:5 a:b: :not-one: :key:"],
        ),
        (
            "> [!multi-column]\n>> [!tip] a\n>\n>> [!blank]\n>> b",
            ".callout-columns > div",
            ["a", "b"],
        ),
        ("````col\n```col-md\nflexGrow=2\n===\n*a*\n```\n````", ".callout-columns p", ["a"]),
        ("> [!note|no-t]\n> a", ".note p", ["a"]),
        ("[TOC]\n\n```table-of-contents\n```\n[a](www.a.example)", "p, pre, .external", ["a", "a"]),
        ('!!! note ""\n    a', ".note p", ["a"]),
        ("--- start-multi-column: a\n\nb\n\n--- end-multi-column", "p", ["b"]),
        ("$a<b>c$ [[Note|<i>d</i>]]", "math, a i", ["a<b>c", "d"]),
        ("The <ship name> waits", "p", ["The <ship name> waits"]),
        ("`` dice: d6 `` and `` rule: x ``", "code", ["dice: d6", "rule: x"]),
    ],
)
def test_reads_as_in_obsidian(text, selector, expected):
    site = publish(text)
    assert site.texts(selector) == expected
    assert not site.problems


@pytest.mark.parametrize(
    ("files", "options", "breaks"),
    [
        ({}, {}, 3),
        ({}, {"strict_line_breaks": True}, 2),
        ({".obsidian/app.json": '{"strictLineBreaks": true}'}, {}, 2),
    ],
)
def test_line_breaks(files, options, breaks):
    site = publish({"Note.md": "a\nb  \nc\\\nd", **files}, **options)
    assert len(site.soup().select("br")) == breaks
    assert site.texts("p") == ["a b c d"]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        '<a href="javascript:alert(1)">a</a>',
        "[a](javascript:alert(1))",
        "[a](https://a.example){ onclick=alert(1) }",
        "$\\text{<img src=x onerror=alert(1)>}$",
        '![[a.png|" onerror="alert(1)]]',
        '> [!x" onclick="alert(1)]',
        "<svg onload=alert(1)></svg>",
        '---\ntitle: <script>alert(1)</script>\nx: "<img src=x onerror=alert(1)>"\n---\n`= this.x`',
        "```statblock\n<script>a</script>: <img src=x onerror=alert(1)>\n```",
    ],
)
def test_a_note_runs_no_script(text):
    for element in publish({"Note.md": text, "a.png": "."}).soup().find_all():
        assert element.name != "script"
        assert not any(name.startswith("on") for name in element.attrs)
        assert not element.get("href", "").startswith("javascript")


def test_stray_html_cannot_break_the_page_around_it():
    html = publish("</div></div>\n\n<details>\n\n| [[Note]] |\n|-|\n| a |").pages["Note.md"].html
    for tag in ("div", "details", "table"):
        assert html.count(f"<{tag}") == html.count(f"</{tag}>") == 1


@pytest.mark.parametrize("tag", ['<div style="color: red>', "<div title='a>", "<div", "<p>\n</ a"])
def test_a_broken_tag_swallows_nothing(tag):
    site = publish({"B.md": f"{tag}\nfirst\n\n## Two\nsecond", "Note.md": "![[B#Two]]"})
    assert "first" in site.soup("B.md").text
    assert site.texts(".embed p") == ["second"]


def test_a_frame_holds_none_of_the_page():
    site = publish('An <iframe>:\n\n<iframe src="https://a.example"/>\n\nb\n\n</iframe></div>')
    assert site.texts("p, iframe") == ["An <iframe>:", "", "b"]


def test_embedding_a_section_whose_end_html_has_swallowed_is_only_a_warning():
    site = publish({"B.md": "## A\na <style>\n## B\nb </style>", "Note.md": "![[B#A]]"})
    assert site.places == [("B.md", 2), ("Note.md", 1)]


def test_literal_text_stays_text():
    text = "# *a* [[b]] %% c %% <b> `dice: d6` $x$ &amp; | \\"
    assert publish(literal(text)).texts("p") == [text]


INLINE = st.lists(
    st.sampled_from(
        ["word", "*a*", "**b**", "***c***", "**d *e* f**", "g_h_i", "_j_", "`k*`", "\\*", "2 * 3",
         "&amp;", "a < b", "[l *m*](https://a.example/n_o_p)", "**q**r", "~~s~~", "(**t:**)"]
    ),
    min_size=1,
    max_size=4,
).map(" ".join)  # fmt: skip
LINE = st.tuples(
    st.sampled_from(["", "", "- ", "  - ", "\t- ", "> ", "> - ", "## ", "\n", "\n    ", "\n\n1. "]),
    INLINE,
).map("".join)


def outline(html):
    """Each piece of text with the elements that hold it."""
    same = {"s": "del"}
    return [
        (
            sorted(same.get(p.name, p.name) for p in text.parents if p.name != "div"),
            " ".join(text.split()),
        )
        for text in BeautifulSoup(html, "html.parser").find_all(string=re.compile(r"\S"))
    ]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(LINE, min_size=1, max_size=7).map("\n".join))
def test_the_page_agrees_with_commonmark(text):
    if "1. " in text:  # where Obsidian nests and CommonMark does not
        text = text.replace("  - ", "   - ").replace("\n   - ", "\n\n\n- ")
    ours = publish("# Note\n\n" + text, strict_line_breaks=True).pages["Note.md"].html
    reference = MarkdownIt().enable("strikethrough").render("# Note\n\n" + text)
    assert outline(ours) == outline(reference)


def test_a_cell_past_the_last_column_is_reported():
    site = publish("| a | b |\n|-|-|\n| [[Note|c]] | d\\|e | |\n| f | g | lost |")
    assert site.texts("td") == ["c", "d|e", "f", "g"]
    assert site.places == [("Note.md", 4)]
    assert "lost" in site.problems[0].message
