"""Armor, and the small changes to fighting on foot."""

from rules_py import Choice, Origin, Rule


class Armor(Choice):
    """How heavy it is."""

    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


_ARMOR, _DONNING = "saga/personal-combat#armor", "saga/personal-combat#putting-armor-on"
SECOND_WINDS = Rule(
    "saga.personal_combat.second_winds",
    1,
    "Second winds a day with Extra Second Wind",
    "saga/personal-combat#second-wind",
)
REACH = Rule(
    "saga.personal_combat.reach", 2, "Reach", "saga/personal-combat#reach-weapons", unit="squares"
)
AIM_BONUS = Rule(
    "saga.personal_combat.aim_bonus", 1, "Attack bonus for aiming", "saga/personal-combat#aiming"
)
ARMOR_PENALTY = Rule(
    "saga.personal_combat.armor_penalty",
    {Armor.LIGHT: 2, Armor.MEDIUM: 5, Armor.HEAVY: 10},
    "Penalty for armor without proficiency",
    _ARMOR,
    by="Armor",
    unit="penalty",
    origin=Origin.BASE_GAME,
)
HAMPERED_SKILLS = Rule(
    "saga.personal_combat.hampered_skills",
    ("Acrobatics", "Athletics", "Endurance", "Initiative", "Ride", "Stealth"),
    "Skills that armor hampers",
    _ARMOR,
)
DONNING = Rule(
    "saga.personal_combat.donning",
    {
        Armor.LIGHT: {"on": 2, "off": 1},
        Armor.MEDIUM: {"on": 5, "off": 2},
        Armor.HEAVY: {"on": 10, "off": 3},
    },
    "Time to change armor",
    _DONNING,
    by="Armor",
    unit="rounds",
    headings={"on": "Put on", "off": "Take off"},
)
