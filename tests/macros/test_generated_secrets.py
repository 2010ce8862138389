"""A marked word, put anywhere inside any kind of secret, is never in the output."""

from hypothesis import given, settings
from hypothesis import strategies as st

from site_build.notes.reading import Mode, read_note
from tests.vaults import SECRET, publish

QUICK = settings(max_examples=250, derandomize=True, deadline=None, database=None)

BLOCKS = [
    "@", "@\n@", "**@** and `@`", "### @", "- @\n\t- @", "1. @\n  - @", "> @", "> [!tip] @\n> @",
    "| @ | @ |\n|-|-|\n| @ | @ |", "```\n@\n```", "~~~js\n@\n\n@\n~~~", "<b>@</b>", "#@", "@ ^@",
    "<div>\n@\n</div>", "[[@]] ![[@.png]]", "[@](https://@.example)", "key:: @", "$@$", "@^[@]",
    "```statblock\nname: @\n```", "!!! note\n    @", "- [ ] @", "`dice: 1d6` @",
]  # fmt: skip
BROKEN = [
    "```\n@", "`@", "@`", "``@`", "    @", "<div>@", "</div>", "<pre>@", "@\n---", "@\n===", "$$",
    "| @", "[[@", "[^1]: @", "[@]: @", "@\\", "> [!secret] @", "<script>@", "~~~", "-", ">", "@ ->",
    "`%%` @", "```\n%%\n@\n```",
]  # fmt: skip
COMMENTS = ["%% @ %%", "<!-- @ -->", "%%\n@\n%%", "<!-- gm-only -->@<!-- /gm-only -->"]
GAPS = st.sampled_from(["\n\n", "\n\n", "\n"])


def text_of(pieces):
    parts = st.lists(st.tuples(st.sampled_from(pieces), GAPS), min_size=1, max_size=4)
    return parts.map(lambda found: "".join(a + b for a, b in found).strip().replace("@", SECRET))


def under(first, rest):
    return lambda text: first + text.replace("\n", "\n" + rest)


def secrets(pieces):
    plain, mixed = text_of(pieces), text_of(pieces + COMMENTS)
    return st.one_of(
        mixed.map(under("> [!secret]\n> ", "> ")),
        mixed.map(under(f"> [!GM|left]- {SECRET}\n> ", "> ")),
        mixed.map(under("!!! secret\n    ", "    ")),
        mixed.map("`````ad-secret\n{}\n`````".format),
        mixed.map("<!-- gm-only -->\n{}\n<!-- /gm-only -->".format),
        plain.map("open <!-- spoiler -->\n{}\n<!-- /spoiler --> open".format),
        st.just(f"open <!-- spoiler -->{SECRET}<!-- /spoiler --> open"),
        mixed.map("<!--\n{}\n-->".format),
        mixed.map("# GM Notes\n{}\n\n# open".format),
        plain.map("%%\n{}\n%%".format),
        plain.map("open %% {} %% open".format),
        plain.map("%%{}%%".format),
        mixed.map('<section class="secret">\n\n{}\n\n</section>'.format),
    )


CONTAINERS = [
    str,
    str,
    under("- open\n\n  ", "  "),
    under("1. open\n\n\t", "\t"),
    under("> [!info]\n> ", "> "),
    under("> ", "> "),
    under("!!! note\n    ", "    "),
    under('=== "open"\n    ', "    "),
]


@st.composite
def notes(draw, pieces, gaps):
    text = ""
    for _ in range(draw(st.integers(1, 3))):
        secret = draw(secrets(pieces))
        for contain in draw(st.lists(st.sampled_from(CONTAINERS), max_size=2)):
            secret = contain(secret)
        public = draw(st.sampled_from(BLOCKS)).replace("@", "open")
        text += f"{public}{draw(gaps)}{secret}\n\n"
    return text + "The end."


def site_around(text):
    others = "![[Note]]\n```dataview\nTABLE key, file.tags, file.outlinks\n```"
    return publish({"Note.md": text, "index.md": others, f"{SECRET}.png": "."})


@QUICK
@given(notes(BLOCKS + BROKEN, GAPS))
def test_however_broken_the_secret_is(text):
    site = site_around(text)
    assert "Note.md" in site.pages
    assert SECRET not in site.everything


@QUICK
@given(notes(BLOCKS, st.just("\n\n")))
def test_a_tidy_secret_takes_nothing_public_with_it(text):
    site = site_around(text)
    assert SECRET not in site.everything
    assert "The end." in site.texts("p")


SOUP = [
    *"\n\n\n\t >-*_`[]()!#|^$<\\=~:\"'{}&@1aé\x00\x02\x0e", "%%", "<!--", "-->", "```",
    "[[", "]]", "---",
    "[!secret]", "[!tip]", "gm-only", "/gm-only", "GM Notes", "!!! ", "ad-", "statblock",
    "dataview",
    "calculator", "dice: ", "= ", "LIST ", "<div>", "</td>", "<a href=", "[^1]", "::", "1. ", "|-|",
    "Note", "https://a.b", '=== "a"', "secret: ", "    ",
]  # fmt: skip


@QUICK
@given(st.lists(st.sampled_from(SOUP), max_size=40).map("".join), st.booleans())
def test_any_text_gives_a_page_or_a_reason(text, gm):
    assert read_note(text.encode(), Mode(gm)).secret != "it could not be read"
    site = publish(text, gm=gm)
    assert "Note.md" in site.pages or site.publication.hidden
    assert not set("\x01\x02\x03\x0e\x0f") & set("".join(page.html for page in site.pages.values()))
