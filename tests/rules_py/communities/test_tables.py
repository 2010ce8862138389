"""Each step of the generator against its table."""

from collections import Counter
from math import sqrt

import pytest

from rules_py import Dice
from rules_py.communities.eras import ERAS, Era
from rules_py.communities.guard import Candidate, muster
from rules_py.communities.power import Center, Kind, roll_centers, roll_conflicts
from rules_py.communities.residents import Heroic, Ordinary, Residents, ladder, roll_residents
from rules_py.communities.sizes import Population, Size, count_heads

TRIES = 2000
OLD_REPUBLIC = ERAS.default[Era.OLD_REPUBLIC]
TOWN = Population(Size.SMALL_TOWN, 10_000, 20)


class Loaded(Dice):
    """Dice that always fall on their highest face, or their lowest."""

    def __init__(self, high):
        super().__init__(0)
        self.high = high

    def die(self, sides, purpose=""):
        return sides if self.high else 1


def assert_frequencies(roll, percents, tries=TRIES):
    """Over consecutive seeds, each outcome is within four standard deviations of its share."""
    counts = Counter()
    for seed in range(tries):
        dice = Dice(seed)
        dice.branch(1)
        counts[roll(dice)] += 1
    assert counts.keys() <= percents.keys()
    for outcome, percent in percents.items():
        share = percent / 100
        assert abs(counts[outcome] - tries * share) <= 4 * sqrt(tries * share * (1 - share))


def residents_of(**levels):
    return Residents({kind: levels.get(kind.name.lower(), {}) for kind in (*Heroic, *Ordinary)}, ())


def test_sizes_come_up_as_often_as_the_table_says():
    percents = dict(zip(Size, (5, 10, 15, 20, 20, 15, 10, 4, 1), strict=True))
    faces = Counter(count_heads(Dice(0, [face]), None, None, None).size for face in range(1, 101))
    assert faces == percents
    assert_frequencies(lambda dice: count_heads(dice, None, None, None).size, percents)


@pytest.mark.parametrize(
    ("size", "fewest", "most"),
    [
        (Size.THORP, 20, 500),
        (Size.LARGE_CITY, 100_001, 10**6),
        (Size.MEGALOPOLIS, 10**7 + 1, 10**8),
    ],
)
def test_rolled_head_counts_span_their_range(size, fewest, most):
    assert count_heads(Loaded(False), size, None, None) == (size, fewest, 10)
    assert count_heads(Loaded(True), size, None, None) == (size, most, 40)


@pytest.mark.parametrize(
    ("size", "percents"),
    [(Size.THORP, (70, 25, 5)), (Size.LARGE_TOWN, (50, 25, 25)), (Size.METROPOLIS, (35, 25, 40))],
)
def test_kinds_of_power_center(size, percents):
    assert_frequencies(
        lambda dice: roll_centers(dice, size, empire=False)[0].kind,
        dict(zip(Kind, percents, strict=False)),
    )


def test_a_tenth_of_governments_have_an_alien_master():
    assert_frequencies(lambda d: len(roll_centers(d, Size.THORP, empire=False)), {1: 93, 2: 7})


def test_cities_have_several_centers_and_the_empire_rules_only_governments():
    mystics = [roll_centers(Loaded(True), size, empire=True) for size in Size]
    assert list(map(len, mystics)) == [1, 1, 1, 1, 1, 2, 3, 4, 5]
    assert len({center.holder for center in mystics[-1]}) == 5
    mayors = roll_centers(Loaded(False), Size.SMALL_CITY, empire=True)
    assert [center.holder for center in mayors].count("Galactic Empire") == 1


def test_only_opposed_aims_conflict():
    centers = [Center(Kind.ALIEN, aim, aim) for aim in ("Freedom", "Profit", "Order", "Order")]
    conflicts = roll_conflicts(Dice(0, [50, 51]), centers)
    assert [(c.first.aim, c.second.aim, c.is_open) for c in conflicts] == [
        ("Freedom", "Order", True),
        ("Freedom", "Order", False),
    ]


@pytest.mark.parametrize(
    ("kind", "top", "rungs"),
    [
        (Heroic.SOLDIER, 5, {5: 1, 3: 2, 1: 4}),
        (Heroic.SOLDIER, 9, {9: 1, 5: 2, 3: 4, 1: 8}),
        (Heroic.SOLDIER, 20, {20: 1, 10: 2, 5: 4, 3: 8, 1: 16}),
        (Heroic.FORCE_ADEPT, 2, {2: 1, 1: 2}),
        (Heroic.SOLDIER, 1, {1: 1}),
        (Heroic.SOLDIER, 0, {}),
        (Ordinary.THUG, 5, {5: 1, 3: 2}),
        (Ordinary.THUG, 1, {}),
        (Heroic.JEDI_GUARDIAN, 16, {16: 1, 8: 1, 4: 1}),
        (Heroic.JEDI_CONSULAR, 15, {15: 1, 7: 1}),
        (Heroic.JEDI_CONSULAR, 1, {1: 1}),
        (Heroic.JEDI_CONSULAR, -3, {}),
    ],
)
def test_ladders(kind, top, rungs):
    assert dict(ladder(kind, top)) == rungs


@pytest.mark.parametrize(
    ("kind", "common", "percents"),
    [
        (Heroic.NOBLE, (), dict.fromkeys(range(1, 5), 25)),
        (Heroic.NOBLE, (Heroic.NOBLE,), dict.fromkeys(range(1, 9), 12.5)),
        (Ordinary.THUG, (), {level: 6.25 * (4 - abs(level - 5)) for level in range(2, 9)}),
    ],
)
def test_highest_levels_follow_their_dice(kind, common, percents):
    assert_frequencies(
        lambda dice: roll_residents(dice, TOWN, OLD_REPUBLIC, common).level(kind), percents, 500
    )


def test_those_left_over_are_split_at_first_level():
    # On all ones, only the commoners' 4d4 − 3 is above 0, and level 1 joins the rest.
    levels = roll_residents(Loaded(False), Population(Size.THORP, 250, 10), OLD_REPUBLIC).levels
    assert {kind: found for kind, found in levels.items() if found} == {
        "commoner": {1: 229}, "thug": {1: 12}, "expert": {1: 7}, "diplomat": {1: 2},
    }  # fmt: skip


def test_a_tiny_place_loses_its_lowest_rungs():
    residents = roll_residents(Loaded(True), Population(Size.THORP, 20, 10), OLD_REPUBLIC)
    levels = [
        at for found in residents.levels.values() for at, n in found.items() for _ in range(n)
    ]
    assert sorted(levels, reverse=True) == [13, 9, 7, 7, *[5] * 5, *[4] * 4, *[3] * 7]


@pytest.mark.parametrize(
    ("era", "jedi", "adept"),
    [(Era.OLD_REPUBLIC, 20, 19), (Era.NEW_JEDI_ORDER, 18, 17), (Era.REBELLION, 0, 15)],
)
def test_an_era_applies_before_the_level_cap(era, jedi, adept):
    city = Population(Size.MEGALOPOLIS, 10**8, 10)
    residents = roll_residents(Loaded(True), city, ERAS.value[era], [Heroic.JEDI_GUARDIAN])
    assert residents.level(Heroic.JEDI_GUARDIAN) == jedi
    assert residents.level(Heroic.FORCE_ADEPT) == adept


def test_padawans_and_the_emperors_adepts():
    assert residents_of(jedi_consular={15: 1, 7: 1}, jedi_guardian={6: 1, 3: 1}).padawans == 2
    assert residents_of(jedi_consular={3: 1, 1: 1}).padawans == 1
    adepts = residents_of(force_adept={2: 1, 1: 2})
    assert [adepts.emperors_adepts(ERAS.value[era]) for era in Era] == [0, 2, 0, 0]


def test_who_leads_the_guard():
    everyone = residents_of(thug={4: 1}, soldier={8: 1, 4: 2}, jedi_consular={9: 1})

    def captain(dice, wanted=None, residents=everyone):
        return muster(dice, TOWN, residents, wanted)[2:4]

    assert_frequencies(captain, {("thug", 4): 60, ("soldier", 4): 20, ("soldier", 8): 20})
    assert captain(Dice(0), Candidate.JEDI) == ("jedi-consular", 9)
    assert captain(Dice(0), Candidate.JEDI, residents_of(thug={2: 1}, noble={5: 1})) == ("thug", 2)
    assert captain(Dice(0), residents=residents_of(commoner={3: 1})) == ("commoner", 3)
