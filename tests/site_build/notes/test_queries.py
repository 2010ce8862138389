import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vaults import publish

VAULT = {
    "People/Ana.md": '---\ntags: [npc/ally]\nlevel: 10\nhome: "[[Port]]"\nskills: [pilot, cook]\n'
    "met: 2030-01-05\nHome World: Ilum\n---",
    "People/Bo.md": "#npc\nlevel:: 9\n[home:: [[Port|the docks]]] and [[Ana]]",
    "People/Old/Cy.md": "---\ntags: npc\nlevel: 2\ndead: true\nmet: 2029-12-01\n---",
    "People/Spy.md": '---\ntags: npc\nlevel: 5\nsecret: true\nhome: "[[Port]]"\n---',
    "Port.md": "---\nregion: Rim\nmotto: '**Pay** first'\n---\n",
}


def on_port(text):
    return publish({**VAULT, "Port.md": VAULT["Port.md"] + text})


@pytest.mark.parametrize(
    ("query", "items"),
    [
        ("LIST FROM #npc", ["Ana", "Bo", "Cy"]),
        ('list from "People" and -"People/Old"', ["Ana", "Bo"]),
        ('LIST FROM #npc/ally OR "People/Old/Cy"', ["Ana", "Cy"]),
        ("LIST FROM [[]]", ["Ana", "Bo"]),
        ("LIST FROM outgoing([[Bo]])", ["Ana", "Port"]),
        ("LIST level FROM #npc SORT level DESC LIMIT 2", ["Ana: 10", "Bo: 9"]),
        ("LIST FROM #npc LIMIT 2 SORT level", ["Bo", "Ana"]),
        ("LIST FROM #npc SORT dead DESC, level ASC", ["Cy", "Bo", "Ana"]),
        ("LIST WITHOUT ID level * 2 + 1 WHERE level >= 9 AND !dead", ["21", "19"]),
        ("LIST WHERE home = this.file.link", ["Ana", "Bo"]),
        ("LIST WHERE contains(home, [[port]]) AND level < 10", ["Bo"]),
        ("LIST WHERE contains(file.outlinks, this.file.link)", ["Ana", "Bo"]),
        ('LIST WHERE contains(skills, "pil")', ["Ana"]),
        ('LIST WHERE econtains(skills, "pil")', []),
        ('LIST WHERE contains(file.tags, "#npc/ally") OR dead = true', ["Ana", "Cy"]),
        ('LIST WHERE home.region = "Rim"', ["Ana", "Bo"]),
        ("LIST WHERE met > date(2030-01-01) AND met < date(today)", ["Ana"]),
        ("LIST WHERE met >= date(today) - dur(6 months)", ["Ana"]),
        ("LIST WHERE date(today) - met > dur(26 weeks)", ["Cy"]),
        ("LIST WHERE this.file.link = home OR level = 2", ["Ana", "Bo", "Cy"]),
        ("LIST WHERE contains(this.file.inlinks, file.link) WHERE level = 9", ["Bo"]),
        ('LIST WHERE contains(home, "dock") OR level > 9', ["Ana", "Bo"]),
        ('LIST WHERE contains(home, "dock") AND level = 9', ["Bo"]),
        ('LIST number(level + " credits") / 2 WHERE level = 9 AND !number("no")', ["Bo: 4.5"]),
        ('LIST home-world WHERE row["Home World"]', ["Ana: Ilum"]),
        ("LIST FROM #npc WHERE home = null // homeless", ["Cy"]),
    ],
)
def test_lists(query, items):
    site = on_port(f"```dataview\n{query}\n```")
    assert site.texts("li", "Port.md") == items
    assert not site.problems


def test_tables():
    query = 'TABLE level, home as Where, join(skills, "/") AS "Can do"\nFROM #npc\nWHERE home'
    site = on_port(f"``` dataview\n{query}\n```")
    assert site.texts("th", "Port.md") == ["File", "level", "Where", "Can do"]
    assert site.texts("td", "Port.md") == [
        "Ana",
        "10",
        "Port",
        "pilot/cook",
        "Bo",
        "9",
        "the docks",
        "",
    ]
    assert site.targets("Port.md") == ["people/ana/", "port/", "people/bo/", "port/"]
    site = on_port("```dataview\nTABLE WITHOUT ID level FROM #npc\n```")
    assert site.texts("th, td", "Port.md") == ["level", "10", "9", "2"]


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("this.region", "Rim"),
        ("this.motto", "Pay first"),
        ("this.nothing", "-"),
        ("this.file.name", "Port"),
        ("[[Ana]].skills", "pilot, cook"),
        ("[[Spy]].level", "-"),
        ('link("Spy").file.name', "-"),
        ("length(this.file.inlinks)", "2"),
        ('choice([[Cy]].dead, "gone", "here")', "gone"),
        ("round([[Ana]].level / 4)", "3"),
        ("[[Ana]].met - [[Cy]].met", "35 days"),
        ("(date(today) - [[Ana]].met).weeks", "23"),
        ("date(2028-01-31) + dur(1 month, 2 days)", "2028-03-02"),
        ('date(tomorrow) - dur("1 yr")', "2029-06-16"),
        ("[[Ana]].met.year", "2030"),
        ("dateformat([[Ana]].met, \"EEEE 'the' d, MMM yyyy\")", "Saturday the 5, Jan 2030"),
        ('[[Ana]].met + " at noon"', "2030-01-05 at noon"),
        ("date(this.region)", "-"),
    ],
)
def test_inline_values(expression, shown):
    assert on_port(f"`= {expression}`").texts("p", "Port.md") == [shown]


@pytest.mark.parametrize(
    ("field", "shown"),
    [
        ("VIEW[{region}][text]", "Rim"),
        ("VIEW[{Ana#level} * 2]", "20"),
        ("INPUT[inlineSelect(option(a:b), option(Core)):region]", "Rim"),
        ("INPUT[number:Spy#level]", "-"),
        ("BUTTON[new-npc]", ""),
    ],
)
def test_meta_bind_fields_show_their_property(field, shown):
    assert on_port(f"It: `{field}`").texts("p", "Port.md") == [f"It: {shown}".strip()]


def test_html_in_a_property_stays_text():
    value = "<img src=x onerror=alert(1)></table><b>"
    table = "```dataview\nTABLE WITHOUT ID a, file.aliases\n```"
    site = publish(f"---\na: {value}\ntitle: {value}\naliases: {value}\n---\n`= this.a`\n{table}")
    assert site.texts("h1, p, td") == [value] * 4


@pytest.mark.parametrize(
    "query",
    [
        "TASK",
        "LIST GROUP BY level",
        "LIST FLATTEN skills",
        "LIST typeof(level)",
        "LIST WHERE",
        "LIST met - 1",
    ],
)
def test_anything_else_is_left_out_with_a_warning(query):
    site = on_port(f"```dataview\n{query}\n```")
    assert site.soup("Port.md").text.strip() == "Port"
    assert site.places == [("Port.md", 5)]


ATOMS = st.sampled_from(
    ["level", "home", "skills", "met", "this", "file", "row", "file.link", "[[Ana]]", "[[Spy]]",
     "[[No]]", '"a"', "0", "2.5", "null", "true", "[]", "file.frontmatter",
     "dur(9999 years)", "dur(1 d)", "date(now)"]
)  # fmt: skip
FORMS = st.sampled_from(
    [f"({{}} {sign} {{}})" for sign in ("+", "-", "/", "%", "<", "=", "and")]
    + [
        f"{name}({{}}, {{}})"
        for name in ("contains", "dateformat", "join", "round", "link", "max", "replace")
    ]
    + [f"{name}({{}})" for name in ("sum", "embed", "number", "sort", "length", "date", "link")]
    + ["{}[{}]", "[{}, {}]", "{}.file", "date()"]
)
EXPRESSIONS = st.recursive(
    ATOMS, lambda inner: st.builds(str.format, FORMS, inner, inner), max_leaves=4
)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(EXPRESSIONS, EXPRESSIONS)
def test_any_query_gives_an_answer_or_a_warning(one, other):
    queries = (f"TABLE {one} AS x SORT {other}", f"LIST WHERE {one} = {other}", f"LIST LIMIT {one}")
    site = on_port("".join(f"```dataview\n{query}\n```\n" for query in queries))
    answers = site.soup("Port.md").select(".table, .query, .query-empty")
    assert len(answers) + sum("left out" in problem.message for problem in site.problems) == 3
    assert "spy" not in site.everything


def test_a_query_that_one_note_spoils_names_the_note():
    [problem] = on_port("```dataview\nLIST skills * 2\n```").problems
    assert "People/Ana.md" in problem.message
