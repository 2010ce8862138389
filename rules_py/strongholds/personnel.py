"""Workers and guards: what they cost, and what they get done."""

from fractions import Fraction
from math import ceil

from rules_py import Origin, Roll, Rule
from rules_py.core.words import slug
from rules_py.strongholds.averages import mean_roll
from rules_py.strongholds.base import Crew
from rules_py.strongholds.kinds import Rank, Terms

_OURS = Origin.PROJECT_DEFAULT
_PAY, _DROIDS = "strongholds/personnel#pay", "strongholds/personnel#droids"
_SLAVES, _CHORES = "strongholds/personnel#slaves", "strongholds/personnel#hauling-and-clearing"
_GATHERING = "strongholds/personnel#gathering"
PAY = Rule(
    "strongholds.personnel.pay",
    {
        rank: {"hiring": 2 * wage, "wage": wage}
        for rank, wage in zip(Rank, (100, 200, 400, 800, 150, 300, 500, 900), strict=True)
    },
    "Cost of a unit",
    _PAY,
    by="Rank",
    unit="credits",
    headings={"wage": "Monthly wage"},
    origin=_OURS,
)
EMPLOYEE_FEE = Rule(
    "strongholds.personnel.employee_fee",
    Fraction(50),
    "An employee's share of the hiring fee",
    "strongholds/personnel#employees",
    unit="%",
)
DROID_PRICE = Rule(
    "strongholds.personnel.droid_price", 5, "Price of droids, in hiring fees", _DROIDS, origin=_OURS
)
MALFUNCTION = Rule(
    "strongholds.personnel.malfunction", 25, "Chance of a malfunction", _DROIDS, unit="%", most=100
)
SLAVE_PRICE = Rule(
    "strongholds.personnel.slave_price",
    {"usual": Roll("2d4kh1*100"), "experienced": Roll("2d4kl1*100")},
    "Price of a unit of slaves",
    _SLAVES,
    by="Buyer",
    unit="credits",
)
UNITS_A_REFRESHER = Rule(
    "strongholds.personnel.units_a_refresher",
    5,
    "Units that one refresher serves",
    "strongholds/personnel#room-and-board",
    least=1,
)
GATHERING = Rule(
    "strongholds.personnel.gathering",
    {Rank.UNTRAINED: 0, Rank.TRAINED: 2, Rank.SKILLED: 5, Rank.EXPERT: 8},
    "Modifier for gathering",
    _GATHERING,
    by="Rank",
    unit="modifier",
)
GATHERING_SPECIALTIES = Rule(
    "strongholds.personnel.gathering_specialties",
    ("Survival", "Scavenging", "Scavenger's kit"),
    "Specialties that help with gathering",
    _GATHERING,
)
HAULING = Rule("strongholds.personnel.hauling", 5, "Crates hauled in a day", _CHORES)
CLEARING = Rule(
    "strongholds.personnel.clearing",
    {"huge": 5, "gargantuan": 1},
    "Objects cleared in a day",
    _CHORES,
)
CRATE_DICE = Rule(
    "strongholds.personnel.crate_dice",
    5,
    "Repair dice from one crate",
    "strongholds/damage#repairs",
    least=1,
)


def hiring_cost(crew: Crew) -> int:
    """What a crew costs to take on. For slaves, it is the average of a rolled price."""
    if crew.terms is Terms.SLAVES:
        return max(ceil(mean_roll(SLAVE_PRICE.value["usual"]) * crew.units), 0)
    fees = PAY.value[crew.rank]["hiring"] * crew.units
    if crew.terms is Terms.DROIDS:
        return fees * DROID_PRICE.value
    return ceil(fees * EMPLOYEE_FEE.value / 100) if crew.terms is Terms.EMPLOYEES else fees


def wage(crew: Crew) -> int:
    """One unit's monthly wage, which for droids is the price of a malfunction."""
    return PAY.value[crew.rank]["wage"]


def mean_wages(crew: Crew) -> Fraction:
    """What a crew costs in an average month."""
    share = Fraction(MALFUNCTION.value, 100) if crew.terms is Terms.DROIDS else Fraction(1)
    return wage(crew) * crew.units * share


def gathering_modifier(crew: Crew) -> int:
    """Skilled and expert workers with no useful specialty gather as trained ones do."""
    helps = any(slug(name) in map(slug, GATHERING_SPECIALTIES.value) for name in crew.specialties)
    plain = crew.rank is Rank.UNTRAINED
    return GATHERING.value[crew.rank if helps or plain else Rank.TRAINED]
