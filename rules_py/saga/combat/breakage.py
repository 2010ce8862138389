"""Rolling system damage on a ship in a fight, and the faults that go on doing harm."""

from collections.abc import Iterator
from dataclasses import replace

from rules_py import Dice, Origin, Rule, Step
from rules_py.saga.combat.harm import Change, fate
from rules_py.saga.combat.vessel import Vessel
from rules_py.saga.ships.effects import LASTING, effect_of
from rules_py.saga.ships.faults import Broken, Fault
from rules_py.saga.ships.sizes import Size
from rules_py.saga.ships.systems import SYSTEM_DAMAGE, Damage

EFFECTS = "saga/system-damage#effects"
_UNFIT = "saga/system-damage#results-that-cannot-apply"
DIE = Rule(
    "saga.combat.system_die",
    {"players": 20, "others": 10, "ion": 8},
    "The die for system damage",
    "saga/system-damage#which-die",
    by="Ship or hit",
    unit="sides",
    headings={"players": "Player characters aboard", "others": "Any other ship", "ion": "Ion"},
    least=2,
)
LEAK_ROOMS = Rule(
    "saga.combat.leak_rooms",
    ("cockpit", "engine room", "cargo hold", "lounge"),
    "Where an air leak can be",
    EFFECTS,
)
CARRIES_CRAFT = Rule(
    "saga.combat.carries_craft",
    (Size.COLOSSAL, Size.FRIGATE, Size.CRUISER, Size.STATION),
    "Sizes that carry craft or escape pods",
    _UNFIT,
    origin=Origin.PROJECT_DEFAULT,
)

_MOST_ROLLS = 100
"""On one hit, so that a house rule cannot make "roll twice more" go on for ever."""


def applies(damage: Damage, ship: Vessel) -> bool:
    """Whether the ship has such a thing left to break."""
    match damage:
        case Damage.WEAPON_DISABLED:
            return any(map(ship.works, ship.weapons))
        case Damage.CRAFT_DAMAGED:
            return ship.build.size in CARRIES_CRAFT.value
    has = {
        Damage.SHIELDS_DISABLED: ship.max_shields,
        Damage.SHIELDS_DAMAGED: ship.max_shields,
        Damage.HYPERDRIVE_DISABLED: ship.build.hyperdrive,
        Damage.NAVICOMPUTER_DAMAGED: ship.build.navicomputer,
        Damage.TARGETING_DAMAGED: ship.weapons,
        Damage.ENGINE_DAMAGED: ship.build.speed > ship.loss(Broken.ENGINE_DAMAGED),
    }
    again = damage in LASTING and not LASTING[damage].stacks and ship.count(LASTING[damage])
    return bool(has.get(damage, True)) and not again


def break_systems(ship: Vessel, dice: Dice, *, ion: bool = False, reroll: bool = True) -> Change:
    """Roll on the table. A result that cannot apply is rolled again, or costs a lasting step."""
    sides = DIE.value["ion" if ion else "players" if ship.players else "others"]
    before, owed = ship, 1
    told: list[Step] = []
    while owed and len(told) < _MOST_ROLLS:
        face, damage = dice.pick(SYSTEM_DAMAGE.value, "system damage", sides)
        text = f"System damage, {face} on a d{sides}: {damage.label.lower()}"
        if damage is Damage.TWICE:
            owed += 1
            told.append(Step(text, SYSTEM_DAMAGE))
        elif applies(damage, ship):
            owed -= 1
            ship, detail = _broken(ship, damage, dice)
            told.append(Step(f"{text} ({detail})" if detail else text, EFFECTS))
        elif reroll and any(applies(other, ship) for other in _rows_within(sides)):
            told.append(Step(f"{text}, which cannot apply, so roll again", _UNFIT))
        else:
            owed -= 1
            ship = replace(ship, faults=(*ship.faults, Fault(Broken.STRAIN)))
            told.append(Step(f"{text}, which cannot apply: a lasting step down the track", _UNFIT))
    return Change(ship, [*told, *fate(before, ship)])


def smoulder(ship: Vessel, dice: Dice) -> Change:
    """A round's worth of fires, which shields and DR do not stop, and of a leaking reactor."""
    before, told = ship, []
    for _ in range(ship.count(Broken.ENGINE_FIRE)):
        burned = _rolled(Damage.ENGINE_FIRE, dice)
        ship = replace(ship, hp=max(0, ship.hp - burned))
        told.append(Step(f"{ship.name} burns for {burned}, leaving {ship.hp} hit points", EFFECTS))
    if ship.count(Broken.REACTOR_LEAK):
        harm = _against_everyone(Damage.REACTOR_LEAK, "radiation", dice)
        told.append(Step(f"The reactor leaks on {ship.name}: {harm}", EFFECTS))
    return Change(ship, [*told, *fate(before, ship)])


def _rows_within(sides: int) -> Iterator[Damage]:
    for damage, row in SYSTEM_DAMAGE.value.items():
        if sides > 0 and row.faces and damage is not Damage.TWICE:
            yield damage
        sides -= row.faces


def _broken(ship: Vessel, damage: Damage, dice: Dice) -> tuple[Vessel, str]:
    if damage not in LASTING:
        hits = ship.cargo_hits + (damage is Damage.CARGO_DAMAGED)
        return replace(ship, cargo_hits=hits), _detail(ship, damage, dice)
    fault = Fault(LASTING[damage])
    if damage is Damage.WEAPON_DISABLED:
        working = [weapon.name for weapon in ship.weapons if ship.works(weapon)]
        fault = Fault(fault.broken, _one_of(working, dice, "which weapon"))
    # What was rigged and breaks again is still one thing to repair.
    rigged = tuple(f for f in ship.rigged if f != fault or fault.broken.stacks)
    ship = replace(ship, faults=(*ship.faults, fault), rigged=rigged)
    ship = replace(ship, shields_lost=min(ship.shields_lost, ship.max_shields))
    return ship, fault.weapon or _detail(ship, damage, dice)


def _detail(ship: Vessel, damage: Damage, dice: Dice) -> str:
    row = SYSTEM_DAMAGE.value[damage]
    match damage:
        case Damage.STATION_EXPLOSION:
            victim = _one_of([hand.name for hand in ship.crew], dice, "which of the crew")
            harm = f"{_rolled(damage, dice)} ion damage to {victim or 'one of the crew'}"
            return f"{harm}, which the living resist"
        case Damage.RECOIL:
            harm = _against_everyone(damage, "falling", dice)
            return f"{harm}, unless trained Acrobatics meets DC {row.dc}"
        case Damage.AIR_LEAK:
            return "in the " + _one_of(list(LEAK_ROOMS.value), dice, "where")
        case Damage.FUEL_LEAK:
            return f"the tank is dry in {_rolled(damage, dice)} hours"
        case Damage.CRAFT_DAMAGED:
            return f"it loses {row.percent or 0}% of its full hit points"
        case Damage.CARGO_DAMAGED:
            return f"{row.percent or 0}% is destroyed"
    return effect_of(LASTING[damage])


def _one_of(names: list[str], dice: Dice, purpose: str) -> str:
    return names[dice.die(len(names), purpose) - 1] if len(names) > 1 else "".join(names)


def _rolled(damage: Damage, dice: Dice) -> int:
    roll = SYSTEM_DAMAGE.value[damage].roll
    return max(0, dice.roll(roll, damage.label.lower()).total) if roll else 0


def _against_everyone(damage: Damage, kind: str, dice: Dice) -> str:
    attack = dice.die(20, "attack on Fortitude") + (SYSTEM_DAMAGE.value[damage].attack or 0)
    return f"anyone with Fortitude {attack} or less takes {_rolled(damage, dice)} {kind} damage"
