"""A ship's papers, and what the law does about those that it lacks."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_py import Choice, Origin, Rule, show
from rules_py.saga.ships.fittings import Availability, Fitting
from rules_py.saga.ships.ship import Ship


class Severity(Choice):
    """How badly the law takes it."""

    MINOR = "minor"
    MAJOR = "major"
    SEVERE = "severe"


class Locale(Choice):
    """How firmly the law is kept."""

    CORE = "core"
    MID_RIM = "mid-rim", "Mid Rim"
    OUTER_RIM = "outer-rim", "Outer Rim"
    SHADOWPORT = "shadowport"


class Government(Choice):
    """How one port differs from its region."""

    USUAL = "usual", "As usual there"
    STRONG = "strong"
    LAX = "lax"
    BACKWATER = "backwater"
    NONE = "none", "None: a shadowport"


class Breach(Choice):
    """A way of being outside the law."""

    CAPTAIN = "captain", "No captain’s license"
    SHIP = "ship", "No ship’s license"
    PERMIT = "permit", "No permit for a licensed or restricted system"
    WEAPON = "weapon", "No permit for a licensed or restricted weapon"
    MILITARY = "military", "No permit for military equipment"
    ILLEGAL = "illegal", "Illegal equipment"
    STOLEN = "stolen", "A stolen ship"


@dataclass(frozen=True)
class Sentence:
    """What being caught costs."""

    fine: int = 0
    jail: str = ""
    bribe: bool = False
    noticed: bool = True

    @property
    def label(self) -> str:
        """In words."""
        fine = f"{show(self.fine)} cr {'fine or bribe' if self.bribe else 'fine'}"
        said = " and ".join([f"{self.jail} in jail"] * bool(self.jail) + [fine] * bool(self.fine))
        return said or ("A hard look" if self.noticed else "Nothing")


_PAPERS = "saga/ship-law#licenses-and-permits"
CAPTAINS_LICENSE = Rule(
    "saga.ships.captains_license", 200, "Captain's license", _PAPERS, unit="credits"
)
SHIPS_LICENSE = Rule("saga.ships.ships_license", 1000, "Ship's license", _PAPERS, unit="credits")
PERMIT = Rule(
    "saga.ships.permit",
    {
        Availability.LICENSED: Fraction(5),
        Availability.RESTRICTED: Fraction(10),
        Availability.MILITARY: Fraction(20),
    },
    "Permits",
    _PAPERS,
    by="Emplacement",
    unit="% of its price",
)
SEVERITY = Rule(
    "saga.ships.severity",
    {
        Breach.CAPTAIN: Severity.MINOR,
        Breach.SHIP: Severity.MINOR,
        Breach.PERMIT: Severity.MINOR,
        Breach.WEAPON: Severity.MAJOR,
        Breach.MILITARY: Severity.MAJOR,
        Breach.ILLEGAL: Severity.SEVERE,
        Breach.STOLEN: Severity.SEVERE,
    },
    "How serious each offense is",
    "saga/ship-law#offenses",
    by="Offense",
    unit="severity",
    origins=dict.fromkeys(("illegal", "stolen"), Origin.PROJECT_DEFAULT),
)
_BY_SEVERITY = {
    Locale.CORE: (Sentence(500), Sentence(1000, "1 week"), Sentence(5000, "1 year")),
    Locale.MID_RIM: (
        Sentence(100, bribe=True),
        Sentence(1000, bribe=True),
        Sentence(5000, "1 month"),
    ),
    Locale.OUTER_RIM: (Sentence(), Sentence(500, bribe=True), Sentence(5000, bribe=True)),
    Locale.SHADOWPORT: (Sentence(noticed=False), Sentence(noticed=False), Sentence()),
}
SENTENCES = Rule(
    "saga.ships.sentences",
    {where: dict(zip(Severity, row, strict=True)) for where, row in _BY_SEVERITY.items()},
    "What being caught costs",
    "saga/ship-law#being-caught",
    by="Severity",
    headings={"bribe": "Or a bribe", "noticed": "Officials care"},
)
LOCALE = Rule(
    "saga.ships.locale",
    {
        "Deep Core": Locale.CORE,
        "Core Worlds": Locale.CORE,
        "Colonies": Locale.CORE,
        "Inner Rim": Locale.MID_RIM,
        "Expansion Region": Locale.MID_RIM,
        "Mid Rim": Locale.MID_RIM,
        "Outer Rim": Locale.OUTER_RIM,
        "Hutt Space": Locale.OUTER_RIM,
        "Wild Space": Locale.SHADOWPORT,
        "Unknown Regions": Locale.SHADOWPORT,
    },
    "The law in each region",
    "saga/ship-law#where-you-are",
    by="Region",
    unit="law",
    origins=dict.fromkeys(("Deep Core", "Hutt Space"), Origin.PROJECT_DEFAULT),
)


class Offense(NamedTuple):
    """One thing that an inspector could find."""

    what: str
    severity: Severity


def permit_price(fitting: Fitting) -> int | None:
    """What its permit costs, from its list price, or None if it needs none or can have none."""
    share = PERMIT.value.get(fitting.availability)
    return None if share is None else ceil(fitting.price * share / 100)


def unpermitted(ship: Ship) -> list[Fitting]:
    """The emplacements that need a permit and have none."""
    return [f for f in ship.fittings if not f.permit and f.availability in PERMIT.value]


def with_permits(ship: Ship, wanted: list[Fitting]) -> tuple[Ship, int]:
    """The ship with permits for some emplacements, and their price."""
    names = {fitting.name for fitting in wanted}
    fittings = tuple(replace(f, permit=True) if f.name in names else f for f in ship.fittings)
    return replace(ship, fittings=fittings), sum(permit_price(f) or 0 for f in wanted)


def offenses(ship: Ship) -> list[Offense]:
    """What an inspection would turn up. Whether the ship is stolen is for the GM to raise."""
    lacking = ((Breach.CAPTAIN, ship.captains_license), (Breach.SHIP, ship.ships_license))
    found = [(breach.label, breach) for breach, held in lacking if not held]
    for fitting in unpermitted(ship):
        breach = Breach.WEAPON if fitting.kind.is_weapon else Breach.PERMIT
        military = fitting.availability is Availability.MILITARY
        found.append((f"No permit: {fitting.name}", Breach.MILITARY if military else breach))
    illegal = (f for f in ship.fittings if f.availability is Availability.ILLEGAL)
    found += [(f"Illegal: {fitting.name}", Breach.ILLEGAL) for fitting in illegal]
    return [Offense(what, SEVERITY.value[breach]) for what, breach in found]


def locale_of(region: str, government: Government) -> Locale:
    """The law that a port keeps."""
    usual = LOCALE.value[region]
    match government:
        case Government.STRONG:
            return Locale.CORE
        case Government.LAX if usual is Locale.CORE:
            return Locale.MID_RIM
        case Government.BACKWATER if usual is not Locale.SHADOWPORT:
            return Locale.OUTER_RIM
        case Government.NONE:
            return Locale.SHADOWPORT
    return usual


def sentence_for(found: list[Offense], where: Locale) -> Sentence:
    """The worst offense sets the sentence, and each of the others adds its fine."""
    if not found:
        return Sentence(noticed=False)
    sentences = SENTENCES.value[where]
    worst = max((offense.severity for offense in found), key=list(Severity).index)
    return replace(sentences[worst], fine=sum(sentences[o.severity].fine for o in found))
