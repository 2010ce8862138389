"""What the times do to Force users, and whether the Empire rules."""

from dataclasses import dataclass

from rules_py import Choice, Origin, Rule


class Era(Choice):
    """Earliest first."""

    OLD_REPUBLIC = "old-republic", "Old Republic"
    REBELLION = "rebellion"
    LATE_REBELLION = "late-rebellion", "Late Rebellion"
    NEW_JEDI_ORDER = "new-jedi-order", "New Jedi Order"


@dataclass(frozen=True)
class Times:
    """One era's changes to the tables."""

    jedi: bool = True
    jedi_levels: int = 0
    adept_levels: int = 0
    emperors_adepts: int = 0
    empire: bool = False


ERAS = Rule(
    "communities.eras.table",
    {
        Era.OLD_REPUBLIC: Times(),
        Era.REBELLION: Times(jedi=False, adept_levels=-4, emperors_adepts=50, empire=True),
        Era.LATE_REBELLION: Times(jedi_levels=-10, adept_levels=-3, empire=True),
        Era.NEW_JEDI_ORDER: Times(jedi_levels=-5, adept_levels=-2),
    },
    "Eras",
    "communities/residents#eras",
    by="Era",
    headings={
        "jedi": "Roll for Jedi",
        "emperors_adepts": "Emperor's adepts, %",
        "empire": "The Empire rules",
    },
    origins=dict.fromkeys(
        ("rebellion.adept_levels", "late-rebellion.jedi_levels", "late-rebellion.adept_levels"),
        Origin.PROJECT_DEFAULT,
    ),
    most=100,
)
