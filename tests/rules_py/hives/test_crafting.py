import pytest

from rules_py import Note
from rules_py.hives.crafting import knows_unenhanced, rarest_at
from rules_py.hives.engineers import Mod, bonus_cap, breaches
from rules_py.hives.tiers import Tier
from tests.support import ask


@pytest.mark.parametrize(
    ("level", "tier", "known", "rarity"),
    [
        (3, "proficient", 2, "standard"),
        (5, "expertise", 5, "premium"),
        (8, "trained", 0, "premium"),
        (9, "grand-mastery", 9, "prototype"),
    ],
)
def test_blueprints_known(level, tier, known, rarity):
    values = ask("blueprints", level=level, **{"tools.1.tier": tier}).values
    assert (values["blueprints"], values["rarity"]) == (known, rarity)


def test_each_tool_is_counted_by_itself():
    tools = {"tools.1.tier": "proficient", "tools.2.tier": "proficient"}
    assert ask("blueprints", level=3, **tools).values["blueprints"] == 2 + 2


def test_rarities_open_by_level():
    assert [level for level in range(2, 21) if rarest_at(level) != rarest_at(level - 1)] == [
        5, 9, 13, 17, 20,
    ]  # fmt: skip


def test_unenhanced_items_come_with_proficiency():
    assert [knows_unenhanced(tier) for tier in Tier] == [False] * 2 + [True] * 5


def test_a_new_engineer_may_use_an_artifact_and_one_augment():
    values = ask("engineer-mods", level=4).values
    assert (values["legal"], values["augment_cap"], values["attunements"]) == (True, 1, 1)


def test_the_cap_is_half_the_proficiency_bonus_rounded_up():
    assert [bonus_cap(bonus) for bonus in range(2, 7)] == [1, 2, 2, 3, 3]


def test_duplicates_are_capped_for_each_kind_of_bonus():
    mods = [Mod("Scope", adds_to="Attack")] * 2 + [Mod("Edge", adds_to="keen", bonus=2)]
    assert not list(breaches(mods, 3, None))
    (fault,) = breaches([*mods, Mod("Grip", adds_to="attack")], 3, None)
    assert "+3 to Attack" in fault.text


def test_one_bonus_is_one_however_it_is_spelled():
    mods = {"mods.1.adds_to": "Attack", "mods.2.adds_to": "attack rolls"}
    assert not ask("engineer-mods", level=4, **mods).values["legal"]


def test_augments_are_capped_and_count_as_modifications():
    result = ask("engineer-mods", slots=1, **{"mods.1.augment": "yes", "mods.2.augment": "yes"})
    notes = [block for block in result.blocks if isinstance(block, Note)]
    assert result.values["legal"] is False
    assert [("2 augments" in note.text, "room for 1" in note.text) for note in notes] == [
        (True, False),
        (False, True),
    ]
