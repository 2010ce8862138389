import pytest

from rules_py.core.campaign import Campaign
from site_build.notes import notebook
from tests.vaults import publish

STATBLOCK = """```statblock
layout: Basic 5e Layout
name: Rancor
size: Huge
ac: 15
initiative: +2
stats: [22, 9, 19, 2, 11, 8]
senses: darkvision 60 ft., passive Perception 14
saves:
  - strength: 9
actions:
  - name: Claw
    desc: "`dice: 2d8+6` slashing; see [[Pit]]"
    traits:
      - name: Natural even hit
        desc: Grabbed
```"""


def test_a_stat_block_of_any_game():
    site = publish({"Note.md": STATBLOCK, "Pit.md": ""})
    assert site.texts(".statblock-name, .statblock-kind") == ["Rancor", "Huge"]
    figures = dict(zip(site.texts("dt"), site.texts("dd"), strict=True))
    assert figures.items() >= {"AC": "15", "Initiative": "+2", "STR": "22", "CHA": "8"}.items()
    assert "Saves Strength 9" in site.texts("p")
    assert site.texts("li li") == ["Natural even hit Grabbed"]
    assert site.texts("button.dice") == ["2d8+6"]
    assert site.targets() == ["pit/"]
    assert "Layout" not in site.soup().text


def test_the_shapes_that_importers_write():
    site = publish(
        "```statblock\nspells:\n- The archmage is an 18th-level spellcaster, and knows:\n"
        "- Cantrips: light\ntraits:\n- [Brave, He has advantage on saves against fear.]\n"
        "actions:\n- {name: Club, desc: +2 to hit, attack_bonus: 2}\n```"
    )
    assert site.texts("li b")[-3:] == ["Cantrips", "Brave", "Club"]
    assert site.texts("li")[-1] == "Club +2 to hit"


def test_a_stat_block_that_is_not_yaml_is_shown_as_typed():
    site = publish("```statblock\nname: Rancor\ndesc: Hit: 7\n```")
    assert site.texts("code") == ["name: Rancor desc: Hit: 7"]
    assert site.places == [("Note.md", 3)]


@pytest.mark.parametrize("roll", ["d20", "2d6+1", "1d6*10", "2d20kh", "1d6 * 5"])
def test_inline_dice(roll):
    site = publish(f"`dice: {roll}` `dice:{roll}|nodice`")
    assert [button["data-dice"] for button in site.soup().select("button")] == [roll, roll]


def test_a_roll_that_cannot_be_read_is_reported():
    site = publish("a\n`dice: 2d`")
    assert site.texts("code") == ["2d"]
    assert site.places == [("Note.md", 2)]


@pytest.mark.parametrize(
    ("header", "cell", "die"),
    [
        ("`dice: d6`", "1", "d6"),
        ("**2D6**", "**2–5**", "2d6"),
        ("Roll (d%)", "96-00", "d%"),
        ("dice: 1d8+1", "3+", "1d8+1"),
        ("d6", "Pirates", None),
        ("Level", "1", None),
    ],
)
def test_which_tables_can_be_rolled(header, cell, die):
    assert publish(f"| {header} | b |\n|-|-|\n| {cell} | c |").soup().table.get("data-roll") == die


def test_calculators_take_presets_and_get_their_own_ids():
    fence = "```calculator\nname: dice\nexpression: {}\n```\n"
    site = publish(fence.format("3d4") + fence.format("1d8"))
    assert site.texts("[data-value=maximum]") == ["12", "8"]
    assert len({form["id"] for form in site.soup().select("form")}) == 2
    assert site.pages["Note.md"].has_calculators


def test_only_a_site_with_a_diagram_carries_mermaid():
    fence = "```mermaid\ngraph TD\nA --> B\n```"
    assert "assets/mermaid/mermaid.tiny.js" in publish(fence).publication.attachments
    assert not publish(f"%%\n{fence}\n%%").publication.attachments


def test_a_diagram_stays_as_its_source_if_mermaid_cannot_be_had(monkeypatch):
    monkeypatch.setattr(notebook, "mermaid_files", dict)
    site = publish("```mermaid\nA --> <b>\n```")
    assert site.texts("pre") == ["A --> <b>"]
    assert "could not be downloaded" in site.problems[0].message


def test_a_rule_shows_the_house_rule():
    campaign = Campaign(house_rules={"saga.ships.fuel_price": {"": 77}})
    text = (
        "Fuel costs `rule: saga.ships.fuel_price`.\n```rule-table\nname: saga.hyperspace.speed\n```"
    )
    site = publish(text, campaign)
    assert "77" in site.texts("p")[0]
    assert site.soup().select("table")
    assert not site.problems


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("```calculator\nname: hyperspaec\n```", "Did you mean hyperspace"),
        ("```calculator\nname: dice\nexpression: many\n```", "expression"),
        ("```calculator\nname: dice\nexpresion: d6\n```", "expresion"),
        ("```calculator\nexpression: d6\n```", "name"),
        ("`rule: saga.ships.fuel_prize`", "saga.ships.fuel_price"),
        ("```rule-table\nname: saga.ships.fuel_price\n```", "one value"),
        ("```dataviewjs\ndv.list()\n```", "only in Obsidian"),
    ],
)
def test_a_wrong_macro_is_reported_with_its_place(text, said):
    site = publish(f"---\na: b\n---\n%% one\ntwo %%\n{text}")
    assert site.places == [("Note.md", 6)]
    assert said in site.problems[0].message
