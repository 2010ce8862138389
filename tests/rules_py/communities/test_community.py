"""The generator as a GM uses it."""

import pytest
import yaml
from markdown_it import MarkdownIt

from rules_py import Export, Note, Refusal, Table
from rules_py.communities.sizes import Size
from rules_py.core.campaign import Campaign
from rules_py.core.result import walk
from rules_py.general.worlds import GALAXY, World
from tests.support import ask

THORP = {"adults": 200, "nonadult_percent": 40}
WORLDS = [
    World("Capital", region="core", population=10**12, spaceport="A"),
    World("Dust", region="outer-rim", population=200_000, spaceport="C"),
    World("Unsurveyed"),
]


def blocks(result, kind):
    return [block for block in walk(result.blocks) if isinstance(block, kind)]


def table(result, heading):
    return next(t.rows for t in blocks(result, Table) if t.headings[0] == heading)


def species(**inputs):
    return dict(table(ask("community", adults=1000, nonadult_percent=20, **inputs), "Species"))


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        (THORP, {"size": "thorp", "credit_limit": 500, "ready_cash": 5000}),
        (THORP, {"population": 280, "guards": 2, "militia": 14}),
        ({"adults": 205}, {"ready_cash": 5125}),
        ({"adults": 500}, {"size": "thorp"}),
        ({"adults": 501}, {"size": "hamlet", "credit_limit": 1000}),
        ({"adults": "2 billion"}, {"size": "megalopolis", "ready_cash": 10**15}),
        (THORP | {"price": 500, "quantity": 12}, {"can_buy": 10, "can_sell": 10, "proceeds": 5000}),
        (THORP | {"price": 500, "quantity": 12, "sell_percent": 50}, {"proceeds": 3000}),
        (THORP | {"price": 501}, {"can_buy": 0, "can_sell": 9, "adults_needed": 501}),
        (THORP | {"price": 1000, "quantity": 12, "ignore_limit": True}, {"adults_needed": 480}),
        ({"adults": 480, "price": 1000, "ignore_limit": True}, {"can_buy": 12}),
        ({"adults": 20, "price": 1000, "ignore_limit": True}, {"can_buy": 0, "adults_needed": 40}),
        # A hamlet's 50 credits a head would take 2,000 adults, and by 1,001 it is a village.
        (THORP | {"price": 1000, "quantity": 100}, {"adults_needed": 1001}),
    ],
)
def test_worked_examples(inputs, expected):
    values = ask("community", **inputs).values
    assert {key: values[key] for key in expected} == expected


def test_what_no_community_sells():
    notes = blocks(ask("community", size="megalopolis", price=10_000_001), Note)
    assert "No community sells it" in notes[0].text


@pytest.mark.parametrize(
    "inputs", [{"adults": 20}, {"adults": 10**15}, *({"size": s} for s in Size)]
)
def test_the_head_counts_add_up(inputs):
    for seed in range(10):
        result = ask("community", seed=seed, **inputs)
        values = result.values
        assert sum(row[2] for row in table(result, "Class")) == values["adults"]
        assert sum(row[1] for row in table(result, "Species")) == values["population"]
        assert values["adults"] + values["nonadults"] == values["population"]
        assert ask("community", adults=values["adults"]).values["size"] == values["size"]


@pytest.mark.parametrize(
    ("inputs", "field"),
    [
        ({"adults": 19}, "adults"),
        ({"adults": 200, "size": "village"}, "adults"),
        ({"nonadult_percent": 9}, "nonadult_percent"),
        ({"nonadult_percent": 41}, "nonadult_percent"),
        ({"dominant": "Wookiee", "absent": "wookiees"}, "absent"),
    ],
)
def test_a_refusal_names_its_rule(inputs, field):
    with pytest.raises(Refusal) as refused:
        ask("community", **inputs)
    assert refused.value.field == field
    assert refused.value.rule.name.startswith("communities.")


def test_species_move_up_and_drop_out():
    assert species(mix="isolated", dominant="Gungan") == {"Gungan": 1140, "Human": 60}
    usual = species(mix="integrated")
    assert list(usual.values()) == [444, 240, 216, 120, 84, 60, 36]
    assert list(species(mix="integrated", dominant="rodians")) == [
        "rodians", "Human", "Twi'lek", "Duros", "Bothan", "Sullustan", "Trandoshan",
    ]  # fmt: skip
    assert list(species(mix="mixed", dominant="Twilek", minorities="Hutt"))[:4] == [
        "Twilek", "Human", "Hutt", "Rodian",
    ]  # fmt: skip
    del usual["Trandoshan"]
    assert species(mix="integrated", absent="Trandoshans") == usual | {"Human": 444 + 36}


@pytest.mark.parametrize("part", ["name", "power", "classes", "captain"])
def test_rerolling_one_part_keeps_the_rest(part):
    def parts(**inputs):
        result = ask("community", size="large-city", **inputs)
        return result, {
            "name": result.values["name"],
            "size": result.values["population"],
            "power": table(result, "Power center"),
            "classes": table(result, "Class"),
            "captain": result.values["captain"],
        }

    result, first = parts()
    changed = set()
    for _ in range(8):
        result, now = parts(**result.actions[f"reroll-{part}"].sets)
        changed |= {key for key in first if now[key] != first[key]}
    assert changed == {part}


def test_a_world_suggests_the_size_and_the_mix():
    def on(world, **inputs):
        values = ask("community", world=world, **inputs).values
        return values["size"], values["mix"]

    with Campaign(data={GALAXY: {"worlds": WORLDS, "lanes": []}}).in_play():
        assert on("Capital") == ("megalopolis", "integrated")
        assert on("Capital", era="rebellion") == ("megalopolis", "isolated")
        assert on("Capital", era="rebellion", adults=30, mix="mixed") == ("thorp", "mixed")
        assert on("Dust", era="rebellion") == ("small-town", "mixed")
        elsewhere = {on("Dust", chief_port=False, seed=seed)[0] for seed in range(40)}
        assert elsewhere == {"thorp", "hamlet", "village", "small-town"}
        assert len({on("Unsurveyed", seed=seed) for seed in range(10)}) > 1


def test_the_fence_brings_the_same_town_back():
    inputs = {"called": 'No: "1"', "adults": 60_000, "common": "scout, noble", "reroll_power": 2}
    first = ask("community", seed=99, rolls="3", **inputs)
    presets = yaml.safe_load(
        blocks(first, Export)[1].text.strip().strip("`").removeprefix("calculator")
    )
    assert ask(presets.pop("name"), **presets).blocks == first.blocks


def test_the_note_holds_the_town_and_keeps_names_as_text():
    name = "<b>[[A]]|*b*</b> %%"
    result = ask("community", called=name, dominant=name, **THORP)
    note = blocks(result, Export)[0]
    html = MarkdownIt("commonmark").enable("table").render(note.text)
    assert "<td>&lt;b&gt;[[A]]|*b*&lt;/b&gt; %%</td>" in html
    assert "[[" not in note.text
    assert "%%" not in note.text
    assert "<strong>Militia:</strong> 14" in html
    assert html.count("<table>") == 4
    assert note.filename == "b A b b %%.md"
