"""One starship attack, as exact odds and rolled."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from rules_py import (
    Block,
    Dice,
    Figure,
    Input,
    Part,
    Result,
    Roll,
    Step,
    Value,
    calculator,
    odds_chart,
    percent,
    show,
    signed,
)
from rules_py.core.campaign import per_campaign
from rules_py.html.markup import tag
from rules_py.saga.combat.board.drawing import arc_svg
from rules_py.saga.combat.gunnery import ATTACK, added_up, attack_parts
from rules_py.saga.combat.hexes import Hex
from rules_py.saga.combat.ranges import BANDS, Bearing, Line, arc, line_of_fire, longest_range
from rules_py.saga.combat.roster import USUAL_FOE, stock_vessel
from rules_py.saga.combat.shots import Fired, Shot
from rules_py.saga.combat.vessel import BASE_REFLEX, Stance
from rules_py.saga.condition import TRACK_STEPS
from rules_py.saga.ships.fittings import Kind
from rules_py.saga.ships.stock import hulls

_STATE, _NUMBERS = "The target's state", "Your own numbers for the target"
_EXAMPLE = Roll("4d10x2")
Modifier = Annotated[int, Input(least=-50, most=60)]
Own = Annotated[int | None, Input(least=0, most=10**6, blank="as the hull", group=_NUMBERS)]
WeaponKind = Literal[Kind.CANNON, Kind.ION, Kind.MISSILE, Kind.TURBOLASER]


@calculator("Starship attack", page="saga/starship-attacks")
def starship_attack(
    dice: Dice,
    damage: Roll = _EXAMPLE,
    weapon: WeaponKind = Kind.CANNON,
    hexes: Annotated[int, Input("Distance", unit="hexes", least=0, most=500)] = 2,
    bearing: Annotated[Bearing, Input("The target is")] = Bearing.AHEAD,
    base_attack: Modifier = 2,
    ship_int: Annotated[Modifier, Input("Ship's Int modifier")] = 2,
    other: Annotated[Modifier, Input("Other modifiers")] = 0,
    target: Annotated[str, Input(options=lambda _: hulls())] = USUAL_FOE,
    stance: Annotated[Stance, Input("It is", group=_STATE)] = Stance.ALERT,
    condition: Annotated[
        int, Input("Steps down the track", least=0, most=TRACK_STEPS, group=_STATE)
    ] = 0,
    ion: Annotated[int, Input("Ion damage so far", least=0, most=10**6, group=_STATE)] = 0,
    defensive: Annotated[bool, Input("Flying defensively", group=_STATE)] = False,
    players: Annotated[bool, Input("Player characters aboard", group=_STATE)] = False,
    reroll: Annotated[bool, Input("Reroll damage that cannot apply", group=_STATE)] = True,
    hp: Annotated[Own, Input("Hit points left", least=1)] = None,
    shields: Annotated[Own, Input("Shield rating")] = None,
    reduction: Annotated[Own, Input("Damage reduction")] = None,
    threshold: Annotated[Own, Input("Damage threshold")] = None,
    armor: Annotated[Own, Input("Armor bonus")] = None,
    dexterity: Annotated[Own, Input("Dex modifier", least=-5, most=20)] = None,
) -> Result:
    """The exact odds and expected damage of one shot at a ship, and the shot rolled."""
    ship = stock_vessel(target)
    own = {
        "max_hp": hp,
        "shields": shields,
        "reduction": reduction,
        "threshold": threshold,
        "armor": armor,
        "dexterity": dexterity,
    }
    given: dict[str, Any] = {name: value for name, value in own.items() if value is not None}
    ship = replace(
        ship,
        build=replace(ship.build, **given),
        hp=hp or ship.hp,
        stance=stance,
        steps=condition,
        ion=ion,
        defensive=defensive,
        players=players,
    )
    line = line_of_fire(weapon, hexes, bearing)
    parts = attack_parts(base_attack, ship_int, line) | {"other": other}
    shot = Shot(sum(parts.values()), damage, weapon is Kind.ION, ship)
    odds, fired = shot.odds(), shot.fire(dice, reroll=reroll)
    blocks: list[Block] = [
        Value("attack_bonus", "Attack", shot.bonus, "bonus", lead=True),
        Value("reflex", "Reflex", ship.reflex, lead=True),
        Value("hit_chance", "Hits", shot.chance, "chance", lead=True),
        Value("expected_damage", "Expected", odds.expected, lead=True),
        Value("range_modifier", f"Range and arc: {line.band}", line.net, "bonus"),
        Value("shield_drop_chance", "Shields fall", odds.shields_drop, "chance"),
        Value("step_chance", "Down the track", odds.steps_down, "chance"),
        Value("system_damage_chance", "System damage", odds.system_damage, "chance"),
        Value("disabled_chance", "Disabled", odds.disabled, "chance"),
        Value("destroyed_chance", "Destroyed", odds.destroyed, "chance"),
        Part("The shot, rolled", [*fired.told, *_after(fired)]),
    ]
    if through := 1 - odds.taken[0]:
        some = {amount: share / through for amount, share in odds.taken.items() if amount}
        title = f"Damage, for the {percent(through)} of shots that do any"
        blocks.append(odds_chart(title, "Damage past shields and DR", some, fired.taken))
    return Result(
        [*blocks, _diagram(weapon, line)],
        working=[
            Step(f"At {hexes} of {longest_range(weapon)} hexes, the range is {line.band}", BANDS),
            Step(f"Attack {signed(shot.bonus)}: {added_up(parts)}", ATTACK),
            Step(f"Reflex {show(ship.reflex)}: {added_up(ship.reflex_parts)}", BASE_REFLEX),
        ],
    )


def _after(fired: Fired) -> list[Value]:
    return [
        Value("outcome", "Outcome", fired.outcome),
        Value("damage_taken", "Damage", fired.taken),
        Value("hp_left", "Hit points left", fired.target.hp),
        Value("shields_left", "Shields left", fired.target.shields),
        Value("steps_down", "Steps down", fired.target.condition),
        Value("state", "State", fired.target.status),
    ]


@per_campaign
def _diagram(weapon: Kind, line: Line) -> Figure:
    like = (place for place, other in arc(weapon).items() if other == line)
    marked = min(like, key=lambda place: place.degrees_off, default=Hex(line.hexes, 0))
    return Figure(
        "The net modifier across the arc, greenest where it is best. A ring marks this shot.",
        tag("div", arc_svg(weapon, marked), class_="board-view"),
    )
