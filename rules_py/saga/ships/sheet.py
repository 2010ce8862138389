"""The ship sheet: one ship on one printable page."""

from collections.abc import Iterable, Iterator, Sequence

from rules_py import Figure, Note, Part, Value, counted, show, signed
from rules_py.html.markup import Child, Html, tag
from rules_py.saga.calendar import MONTH_DAYS
from rules_py.saga.combat.ranges import longest_range
from rules_py.saga.condition import TRACK_STEPS, penalty
from rules_py.saga.ships.effects import effect_of
from rules_py.saga.ships.faults import Broken
from rules_py.saga.ships.fittings import Availability, Fitting, Kind
from rules_py.saga.ships.law import PERMIT
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import SIZE_MODIFIER


def sheet(ship: Ship) -> Figure:
    """Every number as it stands today, with faults and lasting steps counted."""
    about = ("" if ship.model == ship.name else ship.model, ship.size.label, ship.bought_as)
    lists = (
        _list("Damage", _damage(ship), "ship-damage"),
        _list("Weapons", ((_marked(gun), _firepower(gun)) for gun in ship.weapons)),
        _list(
            f"Systems ({show(ship.free_points)} EP free)",
            ((_marked(f), f"{f.points} EP") for f in ship.fittings if not f.kind.is_weapon),
        ),
        _list("Quirks", ((quirk, "") for quirk in ship.quirks)),
        _list("Papers", _papers(ship)),
    )
    drawing = tag(
        "div",
        tag(
            "div",
            tag("p", tag("strong", ship.name), tag("span", " · ".join(filter(None, about)))),
            tag("button", "Print", type="button", data_command="print"),
            class_="ship-head",
        ),
        _gauges(ship),
        _numbers("In a fight", _fighting(ship)),
        _numbers("At work", _working(ship)),
        _track(ship),
        tag("div", lists, class_="ship-lists"),
        class_="ship-sheet",
    )
    return Figure("Damage and the condition track are already counted on this sheet.", drawing)


def past(ship: Ship) -> Iterator[Part]:
    """Its hooks, and whether it was stolen: folded away, as the crew may not know yet."""
    if ship.hooks or ship.stolen:
        hooks = [Note(hook, rule="saga/buying-a-ship#hooks") for hook in ship.hooks]
        yield Part("For the GM: its past", [Value("stolen", "Stolen", ship.stolen), *hooks], True)


def _fighting(ship: Ship) -> dict[str, str]:
    worn = penalty(ship.lasting_steps)
    shields = max(0, ship.shield_rating - ship.loss(Broken.SHIELDS_DAMAGED))
    handling = ship.dex_modifier + SIZE_MODIFIER.value[ship.size]
    return {
        "Reflex": show(ship.reflex - ship.loss(Broken.ARMOR_DAMAGED) + worn),
        "Fortitude": show(ship.fortitude + worn),
        "Threshold": show(ship.threshold + worn),
        "Shields": show(0 if ship.count(Broken.SHIELDS_DISABLED) else shields),
        "DR": show(ship.damage_reduction),
        "Speed": show(ship.speed_now),
        "Attack": signed(ship.int_modifier - ship.loss(Broken.TARGETING_DAMAGED) + worn),
        "Pilot": signed(handling - ship.loss(Broken.CONTROLS_DAMAGED) + worn),
        "Strength": show(ship.strength),
        "Dexterity": show(ship.dexterity),
        "Intelligence": show(ship.intelligence),
    }


def _working(ship: Ship) -> dict[str, str]:
    backup = ship.rating(Kind.BACKUP)
    main = None if ship.on_backup else ship.hyperdrive
    return {
        "Hyperdrive": f"×{show(main)}" if main else "None working",
        "Backup": f"×{show(backup)}" if backup else "None",
        "Crew": show(ship.crew) + (" + droid" if ship.astromech else ""),
        "Passengers": show(ship.berths),
        "Stores": counted(ship.stores_days, "day"),
        "Spare parts": show(ship.parts),
        "Cost modifier": f"×{show(ship.cost_modifier)}",
        "Service in": counted(max(0, MONTH_DAYS.value - ship.days_unserviced), "day"),
    }


def _gauges(ship: Ship) -> Html:
    gauges = (
        ("Hit points", ship.hp, ship.max_hp),
        ("Fuel, liters", ship.fuel, ship.tank),
        ("Free tons", ship.free_hold, ship.hold),
    )
    return tag(
        "dl",
        (
            tag(
                "div",
                tag("dt", label),
                tag("dd", show(now, 3), tag("small", f" of {show(most, 3)}")),
                style=f"--full:{min(100, max(0, 100 * now // most)) if most else 0}%",
            )
            for label, now, most in gauges
        ),
        class_="ship-gauges",
    )


def _numbers(title: str, numbers: dict[str, str]) -> Html:
    tiles = (tag("div", tag("dt", label), tag("dd", text)) for label, text in numbers.items())
    return _section(title, tag("dl", tiles, class_="ship-numbers"))


def _track(ship: Ship) -> Html:
    at = TRACK_STEPS if ship.disabled else ship.lasting_steps
    labels = ["Sound", *(signed(penalty(step)) for step in range(1, TRACK_STEPS)), "Disabled"]
    steps = (
        tag("span", text, aria_current="true" if step == at else None)
        for step, text in enumerate(labels)
    )
    return _section("Condition track", tag("p", steps, class_="ship-track"))


def _damage(ship: Ship) -> Iterator[tuple[str, str]]:
    if ship.knocked_out:
        yield "Disabled", "until it is restarted"
    if missed := ship.missed_maintenance:
        yield f"{counted(missed, 'service')} missed", f"{counted(missed, 'step')} down"
    yield from ((fault.label, effect_of(fault.broken)) for fault in ship.faults)


def _firepower(gun: Fitting) -> str:
    reach = f"{longest_range(gun.kind)}\N{NO-BREAK SPACE}hexes"
    return f"{gun.damage}{' ion' if gun.kind is Kind.ION else ''}, {reach}"


def _papers(ship: Ship) -> Iterator[tuple[str, str]]:
    yield "Captain’s license", "held" if ship.captains_license else "missing"
    yield "Ship’s license", "held" if ship.ships_license else "missing"
    if ship.warranty_days:
        yield "Warranty", f"{counted(ship.warranty_days, 'day')} left"


def _marked(fitting: Fitting) -> Sequence[Child]:
    if fitting.availability is Availability.ILLEGAL:
        return fitting.name, " ", tag("em", "illegal")
    lacking = fitting.availability in PERMIT.value and not fitting.permit
    return (fitting.name, " ", tag("em", "no permit")) if lacking else (fitting.name,)


def _list(title: str, lines: Iterable[tuple[Child, str]], kind: str = "") -> Child:
    items = [tag("li", tag("span", what), detail and tag("b", detail)) for what, detail in lines]
    return _section(title, tag("ul", items, class_=kind or None)) if items else None


def _section(title: str, inside: Child) -> Html:
    return tag("div", tag("p", title, class_="ship-title"), inside, class_="ship-section")
