import pytest

from tests.vaults import SECRET, publish

EXACT = [
    "> [!secret]\n> xyzzy",
    "> [!GM]- xyzzy\n> xyzzy",
    ">[!dm] xyzzy",
    "> [!secret|left]\n> xyzzy",
    "> [!secret]: xyzzy",
    "> [!secret]\n> xyzzy\nxyzzy",
    "> [!secret] title\nxyzzy",
    "> [!secret]\n> ## xyzzy\n> #xyzzy [[xyzzy]]\n^xyzzy",
    "- item\n  > [!secret]\n  > xyzzy\n- after",
    "1. item\n\t> [!secret]\n\t> xyzzy",
    "- > [!secret] xyzzy",
    "<br>\n> [!secret]\n> xyzzy",
    "> [!secret] a\n> %% Begin Waypoint %%\n> - xyzzy\n> %% End Waypoint %%\n> xyzzy",
    "> [!secret] a\n%% Begin Waypoint %%\n> - xyzzy\n%% End Waypoint %%\n> xyzzy",
    "> [!info]\n> a\n> > [!secret]\n> > xyzzy\n> xyzzy\n>\n> after",
    "!!! secret\n    xyzzy\n\n    xyzzy",
    '??? gm "xyzzy"\n\n  xyzzy',
    '=== "Tab"\n    > [!secret]\n    > xyzzy',
    "```ad-secret\ntitle: xyzzy\nxyzzy\n```\nafter",
    "```ad-note\n%% xyzzy %%\n> [!secret]\n> xyzzy\n```",
    "a %% xyzzy %% b <!-- xyzzy --> c",
    "%%\nxyzzy\n\n```\nxyzzy\n```\n%%",
    "%%\n```mermaid\n%% xyzzy\nxyzzy\n```\nxyzzy\n%%",
    "<!--\n```mermaid\na --> xyzzy\n```\nxyzzy\n-->",
    "%% it`s xyzzy %%",
    "`a\nb` %% xyzzy %% `c`",
    "    %% xyzzy %%",
    "| a | b |\n|-|-|\n| ` | %% xyzzy %% ` |",
    "## Heading %% xyzzy %%",
    "[[Note|a %% xyzzy %%]]",
    "<div>%% xyzzy %%</div>",
    "<!-- gm-only -->\n# xyzzy\n\n```\n<!-- /gm-only -->\n```\nxyzzy\n<!-- /gm-only -->",
    "a <!--spoiler-->xyzzy<!--/spoiler--> b",
    "## GM Notes\nxyzzy\n### xyzzy\nxyzzy\n---\nxyzzy\n## After",
    "DM Notes\n--------\nxyzzy\n\nAfter\n-----",
    "> ## gm notes\n> xyzzy",
    "- a\n  ## GM Notes\n- xyzzy\n\nxyzzy\n## After",
    "> [!secret]\n> a[^1]\n\n[^1]: xyzzy",
    "[a][1]\n\n> [!secret]\n> [1]: https://xyzzy.example",
    "```statblock\nname: A %% xyzzy %%\n%%\nhp: xyzzy\n%%\nac: 1 # xyzzy\n```",
    "```statblock\nname: A\ngm_notes: xyzzy\ntraits:\n- name: GM Notes\n  desc: xyzzy\n```",
    '```statblock\nname: A\ndesc: "a\\n> [!secret]\\n> xyzzy"\n```',
    "> [!secret]\n> rank:: xyzzy\n\n`= this.rank`",
    "%% a\n```\n%%\nxyzzy\n``` %%",
    "%%```\n%%\nxyzzy\n```\nxyzzy%%",
    "%% ```js\nxyzzy\n``` %%\n\n%% xyzzy %%\n\n```\n%% after\n```",
    "%%\nxyzzy\n```\nxyzzy\n```\n%%\n\n```\n%%\nafter\n```",
    "%% kanban:settings\n```\nxyzzy\n```\n%%\n\n" * 30,
    "%% ```\nxyzzy\n``` %%\n\n" * 30,
    "```mermaid\ngraph TD\n  %% A --> xyzzy\n  B --> after\n```",
    "```timeline\n+ after %% xyzzy %%\n\n> [!secret]\n> xyzzy\n```",
    "````col\n```col-md\nafter\n\n> [!secret]\n> xyzzy\n```\n````",
]
NEAR = [
    "> [!secrets]\n> xyzzy",
    "> [!secert]\n> xyzzy",
    "> [!gm-only]\n> xyzzy",
    "> [!spoiler]\n> xyzzy",
    "> [ !secret ]\n> xyzzy",
    "> [secret]\n> xyzzy",
    "> [!secret\n> xyzzy",
    "> [!note] GM Notes\n> xyzzy",
    "> [!info|secret]\n> xyzzy",
    "> a\n> [!secret]\n> xyzzy\n>\n> xyzzy",
    "[!secret] xyzzy\n> xyzzy",
    "> [!secret]\n\nxyzzy",
    "> [!secret]\n> # xyzzy\nxyzzy",
    "> [!secret]\n> xyzzy\n>\nxyzzy\n> xyzzy",
    "> [!secret] a\n- xyzzy",
    "!!! secret\nxyzzy",
    "!!! note secret\nxyzzy",
    "\t> [!secret]\n\t> xyzzy\n\n# After",
    "<center>\n> [!secret]\n> xyzzy\n\n# After",
    "| a |\n|-|\n| [!secret] xyzzy |",
    "| a | b |\n|-|-|\n| **GM notes** | xyzzy |",
    "```secret\nxyzzy\n```",
    "::: secret\n\nxyzzy\n:::\n# After",
    '<section class="secret">\n\nxyzzy\n</section>\n\n# After',
    "<!-- gm only -->\nxyzzy\n<!-- /gm only -->",
    "<!-- GM_ONLY -->\nxyzzy\n<!-- end gm-only -->",
    "<!-- spoilers -->\nxyzzy\n<!-- /spoilers -->",
    "<!-- secret -->\nxyzzy\n<!-- /secret -->",
    "%% gm-only %%\nxyzzy\n%% /gm-only %%",
    "<!— gm-only —>\nxyzzy\n<!— /gm-only —>",
    "<!-- gm-only -->\n<!-- spoiler -->\nxyzzy\n<!-- /spoiler -->\nxyzzy\n<!-- /gm-only -->",
    "<!-- a <!-- b --> xyzzy -->",
    "## GM Notes:\nxyzzy\n## After",
    "## **GM's notes**\nxyzzy\n## After",
    "## 🔒 DM Note\nxyzzy\n## After",
    "## The vault (GM only)\nxyzzy\n## After",
    "##GM Notes\n\nxyzzy\n## After",
    "<h2>GM Notes</h2>\n\nxyzzy\n## After",
    "**GM Notes**\n\nxyzzy\n## After",
    "**GM note:** xyzzy\nxyzzy",
    "## GM Notes for Act 2\nxyzzy\n## After",
    "secret:: xyzzy",
    "> a\n> [!secret]\n> xyzzy\n> ---\n> xyzzy\n> ---",
    ">\xa0[!secret]\n>\xa0xyzzy",
    "##\xa0GM\xa0Notes\n\nxyzzy\n## After",
    "> \\[!secret\\]\n> xyzzy",
    "- GM notes:\n\t- xyzzy\n- after",
    "```statblock\nname: A: B\nsecret: xyzzy\n```",
    "```statblock\nname: xyzzy\nsecret: true\n```",
    '<div class="gm-only">\n\n# xyzzy\n<div>xyzzy</div>\n\nxyzzy\n</div>\n\nafter',
    'a <span class="secret">xyzzy</span> after',
    '<div hidden>xyzzy</div> <p style="display: none">xyzzy</p>',
    "<gm-only>\nxyzzy\n</gm-only>",
    "<details>\n<summary><b>GM Notes</b></summary>\n\n# xyzzy\n</details>\n\nafter",
    "::: secret\n::: tip\nxyzzy\n:::\n# xyzzy\n:::\nafter",
    "<!-- gm-onyl -->\nxyzzy\n<!-- /gm-onyl -->",
    "<!-- spolier -->\nxyzzy\n<!-- /spolier -->",
    "## Session 3 GM Notes\nxyzzy\n## After",
    "## Hooks, DM only\nxyzzy\n## After",
    "## Secrets (DM)\nxyzzy\n## After",
    "He smiles (**GM note:** xyzzy).",
    "| a |\n|-|\n| b [DM only: xyzzy] |\n| after |",
    "## Notes (GM)\nxyzzy\n## After",
    "## Hidden DM Notes\nxyzzy\n## After",
    "> [!info]- Secret\n> xyzzy",
    "```ad-warning\ntitle: Spoilers!\nxyzzy\n```",
    "<details><summary>Secret</summary>xyzzy</details>\n\nafter",
]
UNCLOSED = [
    "%% xyzzy",
    "<!-- xyzzy",
    "<!-- gm-only -->",
    "<!-- spoiler -->\n<!-- gm-only -->\n<!-- /gm-only -->",
    "```ad-secret",
    "%% xyzzy\n\n%% xyzzy %%",
    "%% a <!-- b %% xyzzy -->",
    "<!-- a %% b --> xyzzy %%",
    "%% a`b %% c`d %% xyzzy %% e %% f`g %% h`i",
    "%%\n```\na\n\n```\n%%\nxyzzy\n```\nxyzzy\n%%\n\n```js\na\n```",
    "%%\n```\n%%\n\n# GM Notes\n```\n%%\nxyzzy\n```",
    '<div class="secret">\n<div>\n</div>',
    "%%\n```\n%%\n\n::: secret\n```\n%%\nxyzzy\n```\n:::",
    "<!-- secret -->",
    "<!-- begin secret -->",
    "```ad-secret\n```python\n```\n\nxyzzy\n```",
    "```\ncode\n\n> [!secret]",
]


def around(passage):
    return publish(f"Before.\n\n{passage}\n\nLast.")


@pytest.mark.parametrize("passage", EXACT + NEAR)
def test_the_passage_is_hidden_and_its_neighbours_are_not(passage):
    site = around(passage)
    assert SECRET not in site.everything
    assert "Before." in site.texts("p")
    assert "Last." in site.texts("p")
    assert ("after" in passage.lower()) == ("after" in site.soup().text.lower())
    assert bool(site.problems) == (passage in NEAR)


@pytest.mark.parametrize("passage", UNCLOSED)
def test_what_is_unclosed_is_hidden_to_the_end(passage):
    site = publish(f"Before.\n\n{passage}\n\n# xyzzy\n\nxyzzy")
    assert SECRET not in site.everything
    assert site.texts("p") == ["Before."]
    assert ("Note.md", 3) in site.places


def test_a_secret_fence_that_html_has_swallowed_is_hidden_to_the_end():
    site = publish("<center>\n```ad-secret\n\n### xyzzy\n```")
    assert SECRET not in site.everything
    assert ("Note.md", 2) in site.places


def test_an_end_with_no_beginning_hides_what_is_above():
    site = publish("<!-- gamemaster stuff -->\nxyzzy\n<!-- /gm-only -->\nLast.")
    assert site.texts("p") == ["Last."]
    assert site.places == [("Note.md", 3)]


@pytest.mark.parametrize(
    "text",
    [
        "### Gm Fiat\nshown",
        "# Deeper Secrets\nshown",
        "## Secrets\nshown",
        "## Advice for the GM\nshown",
        "The GM notes that this is shown, and a secret is a secret.",
        "`%%` shown `%%`",
        "`<!-- gm-only -->` shown `> [!secret]`",
        "```\n%% shown %%\n> [!secret]\n## GM Notes\n<!-- gm-only -->\n```",
        "- a\n  ~~~js\n  %% shown\n  ~~~",
        "> [!secret-door]\n> shown",
        "> [!secretary] Secret plans\n> shown",
        "%% secret %% shown <!-- gm --> shown %% spoiler %%",
        "> [!secret] a\n\n> shown",
        "> [!secret] a\n## shown",
        "> [!secret]\n> %% a %%\n\nshown",
        "> [secret](https://a.example) shown",
        "a --> shown",
        "Snares are shown (GM: choose how many are shown). `(GM note: shown)`",
        "<GM> shown\n<Ana> shown",
        '<p title="a hidden door" class="secret-door">shown</p> `<div hidden>` shown',
        "> [!quote] GM\n> shown",
        "> [!spoiled] Rations\n> shown",
        "```txt\n%% shown %%\n```",
    ],
)
def test_ordinary_mentions_stay_public(text):
    site = publish(text)
    assert site.soup().text.count("shown") == text.count("shown")
    assert not site.problems


def test_a_heading_in_a_secret_is_in_no_contents_or_anchor():
    site = publish(
        {
            "Note.md": "## Open\n> [!secret]\n> ## xyzzy\n> more",
            "Other.md": "[[Note#xyzzy]] ![[Note#xyzzy]] [a](Note.md#xyzzy)",
        }
    )
    assert [heading.title for heading in site.pages["Note.md"].contents] == ["Open"]
    assert SECRET not in site.everything
    assert site.targets("Other.md") == ["note/", "note/"]


def test_a_plugins_contents_list_names_no_secret_heading():
    contents = "- [[#Open|Open]]\n- [Who: xyzzy](#who-xyzzy)\n\t- [[#xyzzy two|xyzzy two]]"
    site = publish(f"{contents}\n## Open\n## GM Notes\n### Who: *xyzzy*\n#### xyzzy two")
    assert site.texts("li") == ["Open"]
    assert not site.problems


def test_a_stat_blocks_secret_is_listed_and_marked_for_the_gm():
    text = "a\n```statblock\nname: A\ngm_notes: xyzzy\n```"
    assert [hidden[:2] for hidden in publish(text).publication.hidden] == [("Note.md", 2)]
    assert publish(text, gm=True).texts(".secret dd") == [SECRET]


@pytest.mark.parametrize("passage", EXACT[:22] + EXACT[28:34] + NEAR[:20])
def test_the_gm_sees_it_marked(passage):
    soup = publish(f"Before.\n\n{passage}\n\nLast.", gm=True).soup()
    assert SECRET in soup.text
    for marked in soup.select(".secret"):
        marked.extract()
    assert SECRET not in soup.text
    assert "Before." in soup.text
    assert "Last." in soup.text
