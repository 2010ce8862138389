"""Medical kits, and the Treat Injury checks that they help."""

from dataclasses import dataclass

from rules_py import Choice, Origin, Rule


class Kit(Choice):
    """Something to treat a patient with."""

    MEDPAC = "medpac"
    ADVANCED = "advanced", "Advanced medpac"
    ANTIDOTE = "antidote", "Antidote kit"
    LIFE_SUPPORT = "life-support", "Life support pack"


class Treatment(Choice):
    """A use of Treat Injury."""

    FIRST_AID = "first-aid"
    POISON = "poison", "Treat poison"
    REVIVE = "revive"


@dataclass(frozen=True)
class Aid:
    """A kit's price and its bonus to each treatment, or None where it is no use."""

    price: int
    first_aid: int | None = None
    poison: int | None = None
    revive: int | None = None

    def bonus(self, treatment: Treatment) -> int | None:
        """What it adds."""
        bonus: int | None = getattr(self, treatment.name.lower())
        return bonus


KITS = Rule(
    "forum.medicine.kits",
    {
        Kit.MEDPAC: Aid(100, first_aid=0, poison=0, revive=2),
        Kit.ADVANCED: Aid(250, first_aid=5, poison=0, revive=2),
        Kit.ANTIDOTE: Aid(250, poison=5),
        Kit.LIFE_SUPPORT: Aid(500, first_aid=10, poison=0, revive=5),
    },
    "Medical kits and their bonuses",
    "forum/medical-kits#the-kits",
    by="Kit",
    origins=dict.fromkeys(("medpac", "advanced.revive"), Origin.BASE_GAME),
)
DC = Rule(
    "forum.medicine.dc",
    {Treatment.FIRST_AID: 15, Treatment.REVIVE: 25},
    "Treat Injury",
    "forum/medical-kits#the-checks",
    by="Treatment",
    unit="DC",
    origin=Origin.BASE_GAME,
)
