"""A ship in a fight: its numbers as it joined, where it is, and what has happened to it."""

from dataclasses import dataclass, replace

from rules_py import Choice, Origin, Roll, Rule
from rules_py.core.errors import RulesError
from rules_py.saga.combat.crew import Hand, Role
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.condition import TRACK_STEPS, penalty
from rules_py.saga.ships.faults import Breakable, Broken, Fault
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.sizes import SIZE_MODIFIER, Size

EDGE = 200
"""How far the board runs from its middle, in hexes."""
FASTEST = 20
LONGEST = 25

_REFLEX = "saga/starship-attacks#reflex-defense"
BASE_REFLEX = Rule("saga.combat.base_reflex", 10, "A ship's Reflex, before modifiers", _REFLEX)
HELPLESS_DEXTERITY = Rule(
    "saga.combat.helpless_dexterity", -5, "Dexterity modifier of a ship that cannot move", _REFLEX
)
DEFENSIVE = Rule(
    "saga.combat.defensive",
    {"reflex": 2, "attack": -2},
    "Flying defensively",
    "saga/starship-combat#after-moving",
    origin=Origin.PROJECT_DEFAULT,
)


class Side(Choice):
    """Whose ship it is."""

    PARTY = "party", "Party and allies"
    ENEMY = "enemy"
    THIRD = "third", "A third side"


class Stance(Choice):
    """How well it can dodge."""

    ALERT = "alert"
    FLAT_FOOTED = "flat-footed", "Flat-footed or unaware"
    OUT_OF_CONTROL = "out-of-control"
    IMMOBILE = "immobile", "Immobilized"


@dataclass(frozen=True)
class Weapon:
    """One gun or launcher."""

    name: str
    kind: Kind
    damage: Roll
    turret: bool = False
    mount: int = 0
    """Hexes forward of the ship's center."""
    facing: int = 0
    """Sixths of a turn clockwise from the bow."""
    fired: bool = False

    def __post_init__(self) -> None:
        if not self.kind.is_weapon or abs(self.mount) > LONGEST:
            raise RulesError(f"{self.name} is not a weapon on the ship.")


@dataclass(frozen=True)
class Build:
    """The numbers that a fight does not change."""

    size: Size
    max_hp: int
    shields: int
    reduction: int
    threshold: int
    armor: int
    dexterity: int
    intelligence: int
    """This and `dexterity` are modifiers."""
    speed: int
    hyperdrive: bool = False
    navicomputer: bool = False
    length: int = 1
    worn: int = 0
    """Lasting steps down the track that no fault accounts for."""

    def __post_init__(self) -> None:
        if not (self.max_hp > 0 and 0 <= self.speed <= FASTEST and 1 <= self.length <= LONGEST):
            raise RulesError(f"The board takes speeds to {FASTEST} and lengths to {LONGEST}.")


@dataclass(frozen=True)
class Vessel(Breakable):
    """Penalties for its faults and its condition are worked out by the properties."""

    name: str
    build: Build
    hp: int
    weapons: tuple[Weapon, ...] = ()
    crew: tuple[Hand, ...] = ()
    side: Side = Side.ENEMY
    players: bool = False
    """Whether player characters are aboard."""

    place: tuple[int, int] = (0, 0)
    heading: int = 0
    speed: int = 0
    stance: Stance = Stance.ALERT
    away: bool = False

    shields_lost: int = 0
    ion: int = 0
    steps: int = 0
    ion_steps: int = 0
    faults: tuple[Fault, ...] = ()
    rigged: tuple[Fault, ...] = ()
    """Faults that are held together until the fight ends."""
    cargo_hits: int = 0

    order: int | None = None
    """Its opposed Pilot check, while it has yet to move this round."""
    leap: bool | None = None
    """How this round's try at a sharp change of speed went."""
    boosted: bool = False
    aided: bool = False
    defensive: bool = False

    def __post_init__(self) -> None:
        if max(map(abs, self.place)) > EDGE or not 0 <= self.speed <= 2 * FASTEST:
            raise RulesError(f"The board runs {EDGE} hexes each way from its middle.")

    @property
    def hex(self) -> Hex:
        """Where its center is."""
        return Hex(*self.place)

    @property
    def hexes(self) -> list[Hex]:
        """Every hex that it covers, from stern to bow."""
        length = self.build.length
        return [self.hex.step(self.heading, at - length // 2) for at in range(length)]

    @property
    def lasting_steps(self) -> int:
        """Steps down the track that only repairs or a service will undo."""
        return self.build.worn + self.count(Broken.STRAIN)

    @property
    def condition(self) -> int:
        """Steps down the track, of every kind."""
        return min(self.steps + self.ion_steps + self.lasting_steps, TRACK_STEPS)

    @property
    def destroyed(self) -> bool:
        """Whether it has no hit points."""
        return self.hp <= 0

    @property
    def present(self) -> bool:
        """Whether it is still in the fight, if only as a hulk."""
        return not (self.away or self.destroyed)

    @property
    def disabled(self) -> bool:
        """Whether it has lost its engines, weapons and shields."""
        return self.ion > self.hp or self.condition >= TRACK_STEPS

    @property
    def needs_repair(self) -> bool:
        """Whether it would be disabled even with its ion damage gone."""
        return self.steps + self.lasting_steps >= TRACK_STEPS

    @property
    def steers(self) -> bool:
        """Whether its pilot chooses where it goes."""
        in_hand = self.stance in (Stance.ALERT, Stance.FLAT_FOOTED)
        return in_hand and self.present and not self.disabled

    @property
    def max_shields(self) -> int:
        """What its shields can be recharged to."""
        return max(0, self.build.shields - self.loss(Broken.SHIELDS_DAMAGED))

    @property
    def shields_up(self) -> bool:
        """Whether its shields have power."""
        return not (self.disabled or self.count(Broken.SHIELDS_DISABLED))

    @property
    def shields(self) -> int:
        """Its shield rating now."""
        return max(0, self.max_shields - self.shields_lost) if self.shields_up else 0

    @property
    def threshold(self) -> int:
        """Its damage threshold now."""
        return self.build.threshold + penalty(self.condition)

    @property
    def top_speed(self) -> int:
        """Its maximum speed now, without a boost."""
        return self.slowed(self.build.speed, self.condition)

    @property
    def reflex_parts(self) -> dict[str, int]:
        """What its Reflex Defense adds up from."""
        dexterity = self.build.dexterity
        if self.disabled or self.stance is Stance.IMMOBILE:
            dexterity = HELPLESS_DEXTERITY.value
        elif self.stance is not Stance.ALERT:
            dexterity = min(dexterity, 0)
        return {
            "base": BASE_REFLEX.value,
            "Dexterity": dexterity,
            "size": SIZE_MODIFIER.value[self.build.size],
            "armor": self.build.armor - self.loss(Broken.ARMOR_DAMAGED),
            "condition": penalty(self.condition),
            "defensive": DEFENSIVE.value["reflex"] if self.defensive and self.steers else 0,
        }

    @property
    def reflex(self) -> int:
        """Its Reflex Defense now."""
        return sum(self.reflex_parts.values())

    @property
    def agility(self) -> int:
        """What the ship adds to its crew's Initiative and Pilot checks."""
        return self.build.dexterity + SIZE_MODIFIER.value[self.build.size] + penalty(self.condition)

    @property
    def helm(self) -> Hand:
        """Whoever steers it."""
        return next((h for h in self.crew if h.role is Role.PILOT), Hand("Pilot", Role.PILOT))

    @property
    def status(self) -> str:
        """In a word or two."""
        if not self.present:
            return "Destroyed" if self.destroyed else "Left the fight"
        if self.disabled:
            return "Disabled" if self.needs_repair else "Disabled by ion"
        return "Flying" if self.stance is Stance.ALERT else self.stance.label

    def works(self, weapon: Weapon) -> bool:
        """Whether a weapon has escaped being disabled."""
        return Fault(Broken.WEAPON_DISABLED, weapon.name) not in self.faults

    def with_hand(self, at: int, hand: Hand) -> "Vessel":
        """With one of its crew changed."""
        return replace(self, crew=(*self.crew[:at], hand, *self.crew[at + 1 :]))

    def with_weapon(self, at: int, weapon: Weapon) -> "Vessel":
        """With one of its weapons changed."""
        return replace(self, weapons=(*self.weapons[:at], weapon, *self.weapons[at + 1 :]))
