"""The skills and their subskills, and reading their names as players write them."""

from typing import NamedTuple

from rules_py import Choice, Origin, Rule
from rules_py.core.words import slug, titled
from rules_py.saga.characters.abilities import Ability


class Skill(Choice):
    """A skill that has no subskills. The three fields of Knowledge each count as one."""

    ACROBATICS = "acrobatics"
    ATHLETICS = "athletics"
    DECEPTION = "deception"
    ENDURANCE = "endurance"
    GALACTIC_LORE = "galactic-lore", "Galactic Lore"
    GAMBLE = "gamble"
    GATHER_INFORMATION = "gather-information", "Gather Information"
    INITIATIVE = "initiative"
    MECHANICS = "mechanics"
    PERCEPTION = "perception"
    PERSUASION = "persuasion"
    PILOT = "pilot"
    RIDE = "ride"
    SCIENCES = "sciences"
    STEALTH = "stealth"
    SURVIVAL = "survival"
    TACTICS = "tactics"
    TREAT_INJURY = "treat-injury", "Treat Injury"
    USE_COMPUTER = "use-computer", "Use Computer"
    USE_THE_FORCE = "use-the-force", "Use the Force"


CRAFT, PERFORM, PROFESSION = FAMILIES = ("Craft", "Perform", "Profession")
"""The skills that are trained one subskill at a time."""

_BY_ABILITY = {
    Ability.STRENGTH: "Athletics",
    Ability.DEXTERITY: "Acrobatics, Initiative, Pilot, Ride, Stealth",
    Ability.CONSTITUTION: "Endurance",
    Ability.INTELLIGENCE: "Craft, Galactic Lore, Mechanics, Sciences, Tactics, Use Computer",
    Ability.WISDOM: "Gamble, Perception, Profession, Survival, Treat Injury",
    Ability.CHARISMA: "Deception, Gather Information, Perform, Persuasion, Use the Force",
}
KEY_ABILITY = Rule(
    "saga.skills.ability",
    dict(sorted((name, key) for key, names in _BY_ABILITY.items() for name in names.split(", "))),
    "The skills",
    "saga/skills#the-skills",
    by="Skill",
    unit="ability",
    origins=dict.fromkeys(("Sciences", "Tactics"), Origin.PROJECT_DEFAULT),
)
FORCE_CRAFTS = Rule(
    "saga.skills.force_crafts",
    ("Lightsaber", "Holocron"),
    "Crafts that need training in the Force",
    "saga/craft#subskills",
)
SUBSKILLS = Rule(
    "saga.skills.subskills",
    {
        CRAFT: ("Armor", "Droid", "Drug", "Electronics", "Engine", "Starship", "Vehicle", "Weapon"),
        PERFORM: ("Acting", "Art", "Dance", "Music", "Oratory", "Singing", "Writing"),
        PROFESSION: ("Administrator", "Cook", "Farmer", "Merchant", "Miner", "Steward"),
    },
    "Common subskills",
    "saga/skills#subskills",
    by="Skill",
    unit="subskills",
    origin=Origin.PROJECT_DEFAULT,
)

_PLAIN = (
    {skill.value: skill.label for skill in Skill}
    | dict.fromkeys(("climb", "jump", "swim"), Skill.ATHLETICS.label)
    | {"persuade": Skill.PERSUASION.label}
)


class SkillName(NamedTuple):
    """A skill, with its subskill if it has one: `Pilot`, `Craft (Droid)`."""

    skill: str
    subskill: str = ""

    def __str__(self) -> str:
        return f"{self.skill} ({self.subskill})" if self.subskill else self.skill


def skill_named(text: str) -> SkillName | None:
    """The skill meant by `use computer`, `Knowledge (Tactics)`, `Craft` or `craft: droid`."""
    key = slug(text)
    if plain := _PLAIN.get(key.removeprefix("knowledge-")):
        return SkillName(plain)
    family, _, subskill = key.partition("-")
    return SkillName(titled(family), titled(subskill)) if titled(family) in FAMILIES else None


def common_subskills() -> list[str]:
    """Such as `Craft (Droid)`."""
    return [f"{family} ({each})" for family, names in SUBSKILLS.value.items() for each in names]


def needs_the_force(name: SkillName) -> bool:
    """Whether only someone who is sensitive to the Force may learn it."""
    if name.skill == CRAFT:
        return slug(name.subskill) in map(slug, FORCE_CRAFTS.value)
    return name.skill == Skill.USE_THE_FORCE.label
